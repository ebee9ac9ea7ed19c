"""Who is in an encounter, on which side, and in what order."""

from wfrpdesk.core.documents import SIDES, Side
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import link, listed, strong
from wfrpdesk.core.scene import Deed
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.first import gear, order, rounds
from wfrpdesk.rulesets.first.actions.common import names, pick_any, pick_one, someone
from wfrpdesk.rulesets.first.character import Character, Health
from wfrpdesk.rulesets.first.encounter import Combatant
from wfrpdesk.rulesets.first.fight import Fight
from wfrpdesk.rulesets.first.fighter import Fighter

MOST_COPIES = 50


def _side(form: Form, default: str, first: dict[str, str]) -> Side | None:
    chosen = form.pick("side", "Side", dict([*first.items(), *SIDES.items()]), default)
    return next((side for side in SIDES if side == chosen), None)


def _must_be_copied(fight: Fight, sheet: Character) -> bool:
    busy = fight.encounter.running and sheet.id in fight.cast.elsewhere
    return busy or sheet.dead or fight.find(sheet.id) is not None


def join(fight: Fight, actor: Fighter | None, form: Form) -> Deed:
    """Several of an NPC are all copies, so that the sheet which the GM typed is good for the next fight too."""
    people = [sheet for sheet in fight.cast.everyone() if sheet.role != "stash"]
    people = [sheet for sheet in people if not (sheet.party and _must_be_copied(fight, sheet))]
    people.sort(key=lambda sheet: (not sheet.party, _must_be_copied(fight, sheet)))
    if not people:
        raise Refusal("There is nobody left to add. Make a character or an NPC in the sidebar.")
    party = [] if any(each.sheet.party for each in fight.fighters) else [sheet.id for sheet in people if sheet.party]
    labels = {sheet.id: sheet.name + " (a copy)" * _must_be_copied(fight, sheet) for sheet in people}
    keys = form.several("who", "Who", labels, party)
    side = _side(form, "", {"": "Players as Party, NPCs as Foes"})
    chosen = [sheet for sheet in people if sheet.id in keys]
    npcs = [sheet for sheet in chosen if not sheet.party]
    number = form.number("number", "Of each NPC", 1, 1, MOST_COPIES) if npcs else 1
    optional = number == 1 and not all(_must_be_copied(fight, sheet) for sheet in npcs)
    copying = form.flag("copy", "Bring a copy, and leave the original unhurt") if optional else True
    copied = [sheet for sheet in npcs if copying or _must_be_copied(fight, sheet)]
    someone(chosen)
    arrivals = listed(f"{sheet.name} × {number}" if sheet in copied else sheet.name for sheet in chosen)
    form.describe("{} {}", strong(arrivals), "joins" if len(chosen) == 1 and number == 1 else "join")
    if copied:
        form.preview("Copies", "Each is numbered, unhurt, and has a sheet of its own")

    def deed(table: Table) -> None:
        for sheet in chosen:
            for each in (
                [_fresh_copy(fight, sheet) for _ in range(number)] if sheet in copied else [fight.cast[sheet.id]]
            ):
                fight.encounter.seats.append(Combatant(each.id, side or ("party" if each.party else "foes")))
                each.has_fought |= fight.fighting

    return deed


def _fresh_copy(fight: Fight, original: Character) -> Character:
    encounter = fight.encounter
    copy = fight.cast.add_copy(original, f"{encounter.seed:x}-{encounter.actions}-{len(fight.cast.touched)}")
    copy.health = Health()
    for item in copy.items:
        if item.place == "dropped" and not item.broken:
            gear.recover(copy, item)
    return copy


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
