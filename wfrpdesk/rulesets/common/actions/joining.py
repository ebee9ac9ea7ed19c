"""Who is in an encounter, and on which side."""

from collections.abc import Sequence
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.actions import IN_AN_ENCOUNTER, UNTIL_IT_ENDS, Resolver, action
from wfrpdesk.core.documents import SIDES, Sheet, Side
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import CREATURES
from wfrpdesk.core.phrase import listed, strong
from wfrpdesk.core.preparation import NpcMaker, NpcRequest, Outfitter
from wfrpdesk.core.scene import Characters, numbered
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import pick_any, pick_one, someone
from wfrpdesk.rulesets.common.encounter.scene import BaseScene, ParticipantT, names
from wfrpdesk.rulesets.common.encounter.turn_based import FighterT, TurnBasedScene
from wfrpdesk.rulesets.common.library.npc_line import foes_like, make_npcs

MOST_COPIES = 50


def pick_side(form: Form, key: str, label: str, options: dict[Any, str], default: str = "") -> Side | None:
    chosen = form.pick(key, label, options, default)
    return next((side for side in SIDES if side == chosen), None)


def _must_be_copied(fight: BaseScene[Any], sheet: Sheet) -> bool:
    busy = fight.encounter.running and sheet.id in fight.characters.elsewhere
    return busy or sheet.dead or fight.find(sheet.id) is not None


def recruit(
    characters: Characters[Any], original: Sheet, keys: Sequence[str], outfitter: Outfitter | None = None
) -> list[Any]:
    """A copy for each key. With an outfitter, they take the creature's kits in turn."""
    name, kits = original.name, ["", *getattr(original, "kits", [])]
    here = {original.id, *characters.lined_up}
    taken = [each.name for each in characters.everyone() if each.encounter == characters.encounter or each.id in here]
    earlier = sum(each.rstrip("0123456789 ") == name for each in taken)
    copies = [characters.add_copy(original, key) for key in keys]
    for number, copy in enumerate(copies, earlier):
        if original.id not in characters:
            bare_one = name in taken
            copy.name = numbered(name, [*taken, name], 1 + bare_one) if len(keys) > 1 or earlier else name
            taken.append(copy.name)
        if outfitter and (kit := kits[number % len(kits)]):
            outfitter.write(copy, kit, characters.library)
    return copies


def from_bestiary(fight: BaseScene[Any], form: Form) -> tuple[Sheet | None, list[str]]:
    """The creature that the GM has typed, and a key for each one of it."""
    foe, keys = _typed_foe(fight, form, None)
    return foe if isinstance(foe, Sheet) else None, keys


def _typed_foe(fight: BaseScene[Any], form: Form, npcs: NpcMaker | None) -> tuple[Sheet | NpcRequest | None, list[str]]:
    library, encounter = fight.characters.library, fight.encounter
    label = "Creature or career" if npcs else f"From {library.sections[CREATURES].title}"
    if not ((npcs or library.on(CREATURES)) and (text := form.text("find", label))):
        return None, []
    number, query = typed.how_many(text, MOST_COPIES)
    found = foes_like(query, library, npcs) if query else []
    if not found:
        raise Refusal("Type a number and a name, such as “3 wolves”. Nothing matches yet.")
    if found[1:] and typed.closeness(query, _name(found[0])) != 0:
        form.preview("Or", "{}", ", ".join(map(_name, found[1:7])))
    return found[0], [f"{encounter.seed:x}-{encounter.actions}-b{n}" for n in range(number)]


def _name(foe: Sheet | NpcRequest) -> str:
    return foe.name if isinstance(foe, Sheet) else str(foe)


def _newcomers(fight: TurnBasedScene[Any], foe: Sheet | NpcRequest, keys: Sequence[str]) -> list[Sheet]:
    characters = fight.characters
    if isinstance(foe, Sheet):
        return recruit(characters, foe, keys)
    taken = [each.name for each in characters.everyone()]
    return [characters.add_own(each) for each in make_npcs(foe, keys, keys[0], characters.library, fight.npcs, taken)]


@action("join", "Add combatants", "gm", key="J", phases=IN_AN_ENCOUNTER)
def join(fight: TurnBasedScene[FighterT], actor: FighterT | None, form: Form) -> Resolver:
    """Several of an NPC are all copies, so that the sheet which the GM typed is good for the next fight too."""
    creature, recruits = _typed_foe(fight, form, fight.npcs)
    people = [sheet for sheet in fight.characters.everyone() if sheet.role != "stash"]
    people = [sheet for sheet in people if not (sheet.party and _must_be_copied(fight, sheet))]
    people.sort(key=lambda sheet: (not sheet.party, _must_be_copied(fight, sheet)))
    party = [] if any(each.sheet.party for each in fight.fighters) else [sheet.id for sheet in people if sheet.present]
    labels = {sheet.id: sheet.name + (" (a copy)" if _must_be_copied(fight, sheet) else "") for sheet in people}
    keys = form.several("who", "Who", labels, party) if people else []
    side = pick_side(form, "side", "Side", dict([("", "Players as Party, NPCs as Foes"), *SIDES.items()]))
    chosen = [sheet for sheet in people if sheet.id in keys]
    npcs = [sheet for sheet in chosen if not sheet.party]
    number = form.number("number", "Of each NPC", 1, 1, MOST_COPIES) if npcs else 1
    optional = number == 1 and not all(_must_be_copied(fight, sheet) for sheet in npcs)
    copying = form.flag("copy", "Bring a copy, and leave the original unhurt") if optional else True
    hidden = form.flag("hidden", "Hidden from the players")
    copied = [sheet for sheet in npcs if copying or _must_be_copied(fight, sheet)]
    if not (chosen or creature):
        raise Refusal("Type a creature, such as “3 wolves”" + (", or tick someone." if people else "."))
    arrivals = [f"{sheet.name} × {number}" if sheet in copied else sheet.name for sheet in chosen]
    arrivals += [f"{_name(creature)} × {len(recruits)}"] if creature else []
    form.describe("{} {}", strong(listed(arrivals)), "joins" if len(chosen) * number + len(recruits) == 1 else "join")
    if copied or isinstance(creature, Sheet):
        form.preview("Copies", "Each is numbered, unhurt, and has a sheet of its own")

    def carry_out(table: Table) -> None:
        encounter, coming = fight.encounter, []
        for place, sheet in enumerate(chosen):
            copies = [
                f"{encounter.seed:x}-{encounter.actions}-{place}-{n}" for n in range(number if sheet in copied else 0)
            ]
            coming += recruit(fight.characters, sheet, copies) or [fight.characters[sheet.id]]
        for each in coming + (_newcomers(fight, creature, recruits) if creature else []):
            fight.arrive(each, side or ("party" if each.party else "foes"))
            encounter.participants[-1].hidden = hidden and not each.party

    return carry_out


@action("leave", "Remove combatants", "gm", phases=IN_AN_ENCOUNTER)
def leave(fight: BaseScene[ParticipantT], actor: ParticipantT | None, form: Form) -> Resolver:
    leaving = pick_any(form, "who", "Who", fight.fighters, [actor])
    someone(leaving)
    form.describe("The GM takes {} out of the encounter", names(leaving))
    return lambda table: fight.withdraw(table, leaving)


@action("side", "Change side", "gm", phases=UNTIL_IT_ENDS)
def change_side(fight: TurnBasedScene[FighterT], actor: FighterT | None, form: Form) -> Resolver:
    fighter = pick_one(form, "who", "Who", fight.fighters, actor)
    state = fighter.state
    likely = state.side if state.fled else "foes" if state.side == "party" else "party"
    side = pick_side(form, "side", "Side", SIDES, likely)
    assert side
    form.describe("{} {} the side of the {}", fighter, "comes back on" if state.fled else "takes", SIDES[side])

    def carry_out(table: Table) -> None:
        state.side, state.fled = side, False
        fight.disengage(fighter)

    return carry_out


@action("hide", "Hide or reveal", "gm", phases=UNTIL_IT_ENDS)
def hide(fight: BaseScene[ParticipantT], actor: ParticipantT | None, form: Form) -> Resolver:
    others = [each for each in fight.fighters if not each.sheet.party]
    if not others:
        raise Refusal("There are no NPCs here to hide.")
    hidden = pick_any(form, "who", "Hidden", others, [each for each in others if each.state.hidden])
    changed = [each for each in others if each.state.hidden != (each in hidden)]
    if not changed:
        raise Refusal("Tick those whom the players cannot see, and untick those whom they can.")
    shown = [each for each in changed if each.state.hidden]
    form.describe(*(("{} can now be seen", names(shown)) if shown else ("The GM hides {}", names(changed))))

    def carry_out(table: Table) -> None:
        for each in changed:
            each.state.hidden = not each.state.hidden

    return carry_out
