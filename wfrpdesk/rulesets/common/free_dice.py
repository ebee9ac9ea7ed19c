"""Dice rolled for no rule in particular."""

from wfrpdesk.core.dice import expression
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import listed, strong
from wfrpdesk.core.scene import Deed
from wfrpdesk.core.table import GameMaster, Roller, Table, total
from wfrpdesk.rulesets.common.company import Company, MemberT
from wfrpdesk.rulesets.common.fields import pick_any


def dice(fight: Company[MemberT], actor: MemberT | None, form: Form, usual: str = "d100") -> Deed:
    text, reason = form.text("dice", "Dice", usual), form.text("reason", "For")
    rollers = pick_any(form, "who", "One each for", fight.living(), [])
    expression(text)
    form.describe("{}{}", f"{reason}: " if reason else "", strong(text))

    def deed(table: Table) -> None:
        results = []
        everyone: list[Roller] = [*rollers] or [GameMaster()]
        for roller in everyone:
            rolled = total(table, "dice", roller, roller.name, text)
            table.note(roller.name, "{}", rolled)
            results.append(str(rolled.value))
        table.sum_up("{} gives {}", form.title, strong(listed(results)))

    return deed
