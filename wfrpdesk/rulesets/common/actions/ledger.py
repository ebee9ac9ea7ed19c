"""Experience: every gain and every purchase is a line of the ledger."""

from collections.abc import Sequence
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import strong
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import pick_any, someone
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.common.encounter.turn_based import FighterT, TurnBasedScene
from wfrpdesk.rulesets.common.library.sections import CAREERS
from wfrpdesk.rulesets.common.model.trappings import MOST, LedgerLine, Owner


def enter(sheet: Owner[Any], text: str, amount: int) -> None:
    """XP cannot fall below 0, so a purchase that the GM allows anyway takes what there is."""
    amount = max(-sheet.experience, min(amount, MOST - sheet.experience))
    sheet.experience += amount
    sheet.ledger.append(LedgerLine(text=text, amount=amount))


def set_experience(sheet: Owner[Any], value: int) -> None:
    if value != sheet.experience:
        enter(sheet, "Entered by hand", value - sheet.experience)


def lines(sheet: Owner[Any]) -> Sequence[LedgerLine]:
    """They add up to what is left, with any XP that came before the ledger."""
    earlier = sheet.experience - sum(line.amount for line in sheet.ledger)
    return ([LedgerLine(text="Brought forward", amount=earlier)] if earlier else []) + sheet.ledger


@action("award", "Award XP", "gm", phases=("ended", "between"))
def award(fight: TurnBasedScene[FighterT], actor: FighterT | None, form: Form) -> Resolver:
    players = [each for each in fight.living() if each.sheet.party or each is actor]
    if not players:
        raise Refusal("There is nobody in the party yet.")
    amount, reason = form.number("amount", "XP each", 100, 1, 99_999), form.text("reason", "For")
    earners = pick_any(form, "who", "Who", players, [each for each in players if each.sheet.present])
    someone(earners)
    form.verb = "Award"
    form.describe("{} for {}{}", strong(f"{amount} XP"), names(earners), f": {reason}" if reason else "")

    def carry_out(table: Table) -> None:
        for each in earners:
            enter(each.sheet, reason or "Awarded", amount)

    return carry_out


def charge(form: Form, sheet: Owner[Any], cost: Figure, rule: str) -> None:
    left = sheet.experience - cost.value
    form.preview("Cost", "{} XP", cost)
    if left < 0:
        form.object(f"{sheet.name} has {sheet.experience} XP, which is {-left} too few.", rule)
    else:
        form.preview("Leaves", "{} of {} XP", strong(left), sheet.experience)


def pick_career(form: Form, library: Library, *, optional: bool = False) -> tuple[str, Any]:
    """Its name, and the library's entry if there is one."""
    options = {name: name for name in library.names(CAREERS)}
    other = {"": "None, or one typed in" if optional else "One that is not in the library"}
    choices = other | options if optional else options | other
    chosen = form.pick("career", "Career", choices, next(iter(choices))) if options else ""
    name = chosen or form.text("career_name", "Its name" if options else "Career")
    if not (name or optional):
        raise Refusal("Name the new career. One that is in the Library brings its advances with it.")
    return name and typed.name(name), library.find(CAREERS, name)
