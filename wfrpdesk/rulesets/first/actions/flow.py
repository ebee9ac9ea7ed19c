"""Starting, turning and ending a fight, and who is in it."""

from wfrpdesk.core.documents import SIDES, Side
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import link, listed, strong
from wfrpdesk.core.scene import Deed
from wfrpdesk.core.table import Option, Selection, Table
from wfrpdesk.rulesets.first import healing, order, rounds, specialist
from wfrpdesk.rulesets.first.actions.common import names, pick_any, pick_one, someone
from wfrpdesk.rulesets.first.character import Health
from wfrpdesk.rulesets.first.encounter import Combatant, ThisRound
from wfrpdesk.rulesets.first.fight import Fight
from wfrpdesk.rulesets.first.fighter import Fighter

MOST_COPIES = 50


def _side(form: Form, default: str, first: dict[str, str]) -> Side | None:
    chosen = form.pick("side", "Side", dict([*first.items(), *SIDES.items()]), default)
    return next((side for side in SIDES if side == chosen), None)


def _check_free(fight: Fight, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if other := fight.cast.elsewhere.get(fighter.id):
            raise Refusal(f"{fighter.name} is still in {other}. Close that encounter first.")


def start(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    if not fight.fighters:
        raise Refusal("Add the combatants first.")
    _check_free(fight, fight.fighters)
    sides = {side: name for side, name in SIDES.items() if any(each.state.side == side for each in fight.fighters)}
    side = form.pick(
        "side", "Surprise", {"": "Nobody is surprised", **{key: f"{name} surprised" for key, name in sides.items()}}
    )
    caught = [each for each in fight.fighters if each.state.side == side]
    surprised = pick_any(form, f"surprised:{side}", "Who", caught, caught) if caught else []
    if len(fight.sides_standing()) < 2:
        form.object("There are not two sides standing.")
    form.describe("The fight begins" if fight.encounter.phase == "prepared" else "The fight breaks out again")

    def deed(table: Table) -> None:
        fight.encounter.phase, fight.encounter.acting = "fighting", ""
        rounds.start_round(table, fight)
        table.sum_up("")
        table.begin("{}", form.title)
        for fighter in fight.fighters:
            fighter.state.surprised = fighter in surprised
            fighter.sheet.has_fought = True
        if surprised:
            table.note("Surprise", "{} can do nothing this round", names(surprised))
        rounds.next_turn(table, fight)

    return deed


def next_turn(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    acting = fight.acting
    following = next((each for each in order.yet_to_act(fight) if not each.down), None)
    form.describe(*(("End the turn of {}", acting) if acting else ("Go on",)))
    form.preview("Next", "{}", following or f"Round {fight.encounter.round + 1}")

    def deed(table: Table) -> None:
        table.sum_up("")
        rounds.next_turn(table, fight)

    return deed


def end_fight(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    standing = [name for side, name in SIDES.items() if side in fight.sides_standing()]
    form.describe("The fight is over{}", f": {standing[0]} left standing" if len(standing) == 1 else "")
    hurt = [each for each in fight.living() if healing.in_danger(each) or healing.losing_blood(each)]
    if hurt:
        form.preview("Aftermath", "{} will need help", names(hurt))

    def deed(table: Table) -> None:
        _offer_strange_weapons(table, fight)
        rounds.finish_turn(table, fight)
        encounter = fight.encounter
        encounter.phase, encounter.acting, encounter.rounds_since_fight = "aftermath" if hurt else "ended", "", 0
        for fighter in fight.fighters:
            fighter.state.engaged, fighter.state.stance, fighter.state.surprised = [], "", False
            fighter.state.beating, fighter.state.now.dealt, fighter.state.now.borrowed = [], {}, 0
            fighter.cure("must_flee", "entangled")
        if not hurt:
            _close(fight)

    return deed


def _offer_strange_weapons(table: Table, fight: Fight) -> None:
    used = {f"{each.id}:{kind}": (each, kind) for each in fight.living() for kind in each.state.strange_weapons}
    used = {key: (each, kind) for key, (each, kind) in used.items() if kind not in each.sheet.known_weapons}
    if used:
        options = tuple(Option(key, f"{each.name}: {kind}") for key, (each, kind) in used.items())
        prompt = ("Mark these weapons as used? They will no longer {}.", link("halve WS or BS", specialist.RULE))
        for key in table.select(Selection("used", "Weapons used", prompt, options, tuple(used))):
            fighter, kind = used[key]
            fighter.sheet.known_weapons[kind] = "used"
            table.note("Familiar", "{} has now {} {}", fighter, link("used", specialist.RULE), kind)
    for fighter in fight.fighters:
        fighter.state.strange_weapons = []


def _close(fight: Fight) -> None:
    fight.encounter.phase = "ended"
    for fighter in fight.fighters:
        fighter.leave_the_fight()
        fighter.state.now = ThisRound()


def close(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    form.describe("The encounter is closed")
    hurt = [each for each in fight.living() if healing.in_danger(each) or healing.losing_blood(each)]
    if hurt:
        form.preview("Untreated", "{}. Their clocks go on under Between fights", names(hurt))
    return lambda table: _close(fight)


def join(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    encounter, cast = fight.encounter, fight.cast
    free = [
        sheet
        for sheet in sorted(cast.everyone(), key=lambda sheet: not sheet.party)
        if sheet.role != "stash" and not fight.find(sheet.id) and not (encounter.running and sheet.id in cast.elsewhere)
    ]
    if not free:
        raise Refusal("There is nobody left to add. Make a character or an NPC in the sidebar, or copy one.")
    party = [] if any(each.sheet.party for each in fight.fighters) else [sheet.id for sheet in free if sheet.party]
    keys = form.several("who", "Who", {sheet.id: sheet.name for sheet in free}, party)
    side = _side(form, "", {"": "Players as Party, NPCs as Foes"})
    chosen = [sheet for sheet in free if sheet.id in keys]
    number = 1 if all(sheet.party for sheet in chosen) else form.number("number", "Of each NPC", 1, 1, MOST_COPIES)
    someone(chosen)
    arrivals = listed(sheet.name if sheet.party or number == 1 else f"{sheet.name} × {number}" for sheet in chosen)
    form.describe("{} {}", strong(arrivals), "joins" if len(chosen) == 1 and number == 1 else "join")

    def deed(table: Table) -> None:
        for sheet in chosen:
            serial = f"{encounter.seed:x}-{encounter.actions}"
            copies = [
                cast.add_copy(sheet, f"{serial}-{len(cast.touched)}") for _ in range(0 if sheet.party else number - 1)
            ]
            for copy in copies:
                copy.health = Health()
            for each in (cast[sheet.id], *copies):
                encounter.seats.append(Combatant(each.id, side or ("party" if each.party else "foes")))
                each.has_fought |= fight.fighting

    return deed


def leave(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    leaving = pick_any(form, "who", "Who", fight.fighters, [actor])
    someone(leaving)
    form.describe("The GM takes {} out of the encounter", names(leaving))

    def deed(table: Table) -> None:
        was_acting = fight.acting in leaving
        if was_acting:
            rounds.finish_turn(table, fight)
        for fighter in leaving:
            fight.disengage(fighter)
            if fight.encounter.running:
                fighter.leave_the_fight()
            fight.fighters.remove(fighter)
            fight.encounter.seats.remove(fighter.state)
        if was_acting:
            rounds.next_turn(table, fight)

    return deed


def change_side(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    fighter = pick_one(form, "who", "Who", fight.fighters, actor)
    side = _side(
        form, fighter.state.side if fighter.state.fled else "foes" if fighter.state.side == "party" else "party", {}
    )
    assert side
    form.describe("{} {} the side of the {}", fighter, "comes back on" if fighter.state.fled else "takes", SIDES[side])

    def deed(table: Table) -> None:
        fighter.state.side, fighter.state.fled = side, False
        fight.disengage(fighter)

    return deed


def settle_tie(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    counts = {each: order.initiative(fight, each).value for each in fight.living()}
    tied = [each for each in counts if list(counts.values()).count(counts[each]) > 1]
    if not tied:
        raise Refusal("No two combatants have the same I.")
    first = pick_one(form, "who", "Who", tied, actor)
    second = pick_one(
        form,
        "before",
        "Goes before",
        [each for each in tied if each is not first and counts[each] == counts[first]],
        None,
    )
    form.describe("{} goes before {} on a {}", first, second, link("tie", order.RULE))

    def deed(table: Table) -> None:
        seats = fight.encounter.seats
        if seats.index(first.state) > seats.index(second.state):
            seats.remove(first.state)
            seats.insert(seats.index(second.state), first.state)

    return deed
