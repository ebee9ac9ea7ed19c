"""Who is in an encounter, and on which side."""

from typing import Any

from wfrpdesk.core.documents import SIDES, Sheet, Side
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import listed, strong
from wfrpdesk.core.scene import Deed
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.armed import ArmedT, Skirmish
from wfrpdesk.rulesets.common.company import Company, MemberT
from wfrpdesk.rulesets.common.fields import names, pick_any, pick_one, someone

MOST_COPIES = 50


def pick_side(form: Form, key: str, label: str, options: dict[Any, str], default: str = "") -> Side | None:
    chosen = form.pick(key, label, options, default)
    return next((side for side in SIDES if side == chosen), None)


def _must_be_copied(fight: Company[Any], sheet: Sheet) -> bool:
    busy = fight.encounter.running and sheet.id in fight.cast.elsewhere
    return busy or sheet.dead or fight.find(sheet.id) is not None


def join(fight: Skirmish[ArmedT], actor: ArmedT | None, form: Form) -> Deed:
    """Several of an NPC are all copies, so that the sheet which the GM typed is good for the next fight too."""
    people = [sheet for sheet in fight.cast.everyone() if sheet.role != "stash"]
    people = [sheet for sheet in people if not (sheet.party and _must_be_copied(fight, sheet))]
    people.sort(key=lambda sheet: (not sheet.party, _must_be_copied(fight, sheet)))
    if not people:
        raise Refusal("There is nobody left to add. Make a character or an NPC in the sidebar.")
    party = [] if any(each.sheet.party for each in fight.fighters) else [sheet.id for sheet in people if sheet.party]
    labels = {sheet.id: sheet.name + " (a copy)" * _must_be_copied(fight, sheet) for sheet in people}
    keys = form.several("who", "Who", labels, party)
    side = pick_side(form, "side", "Side", dict([("", "Players as Party, NPCs as Foes"), *SIDES.items()]))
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
            copies = [_fresh_copy(fight, sheet) for _ in range(number * (sheet in copied))]
            for each in copies or [fight.cast[sheet.id]]:
                fight.arrive(each, side or ("party" if each.party else "foes"))

    return deed


def _fresh_copy(fight: Skirmish[Any], original: Sheet) -> Any:
    encounter = fight.encounter
    copy = fight.cast.add_copy(original, f"{encounter.seed:x}-{encounter.actions}-{len(fight.cast.touched)}")
    fight.make_whole(copy)
    return copy


def leave(fight: Company[MemberT], actor: MemberT | None, form: Form) -> Deed:
    leaving = pick_any(form, "who", "Who", fight.fighters, [actor])
    someone(leaving)
    form.describe("The GM takes {} out of the encounter", names(leaving))
    return lambda table: fight.withdraw(table, leaving)


def change_side(fight: Skirmish[ArmedT], actor: ArmedT | None, form: Form) -> Deed:
    fighter = pick_one(form, "who", "Who", fight.fighters, actor)
    state = fighter.state
    likely = state.side if state.fled else "foes" if state.side == "party" else "party"
    side = pick_side(form, "side", "Side", SIDES, likely)
    assert side
    form.describe("{} {} the side of the {}", fighter, "comes back on" if state.fled else "takes", SIDES[side])

    def deed(table: Table) -> None:
        state.side, state.fled = side, False
        fight.disengage(fighter)

    return deed
