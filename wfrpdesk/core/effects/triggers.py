"""Runs triggers, and the steps of a table's result."""

import re
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from wfrpdesk.core.effects.active import NO_EFFECTS, ActiveEffect, Effects
from wfrpdesk.core.effects.model import Step, Trigger
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.phrase import Words, link
from wfrpdesk.core.table import Table

# Triggers set each other off no deeper than this, and none sets itself off.
DEEPEST = 10
_ORDER = attrgetter("order")


def fire(table: Table, hook: str, situation: Situation, using: Effects = NO_EFFECTS) -> bool:
    """The bearer's triggers, and those of the thing in use. Says whether one of them took the place of the rest.

    They are looked up afresh after each, as one may bring or end another.
    """
    bearer, last = situation.who, None
    while True:
        effects, due = bearer.effects, None
        for each in effects[hook] + using[hook] if hook in using else effects[hook]:
            if (last is None or each.order > last) and (due is None or each.order < due.order):
                due = each
        if due is None:
            return False
        last = due.order
        if due.applies(situation) and _run(table, due, situation):
            return True


def fire_own(table: Table, hook: str, situation: Situation, effects: Effects) -> bool:
    """Those of one source, which the bearer may no longer have."""
    due = sorted(effects[hook], key=_ORDER) if hook in effects else ()
    return any(each.applies(situation) and _run(table, each, situation) for each in due)


def _run(table: Table, active: ActiveEffect, situation: Situation) -> bool:
    trigger, outer, mark = active.effect, table.firing, (situation.who, active.order)
    assert isinstance(trigger, Trigger)
    if mark in outer or outer[DEEPEST - 1 :]:
        if active.source.own or mark not in outer:
            table.note(
                "Stopped", "{} would set itself off without end, so it stops here", link(active.name, active.rule)
            )
        return False
    table.firing = (*outer, mark)
    try:
        return perform(table, trigger, situation.who, situation, active.source) or trigger.instead
    finally:
        table.firing = outer


def perform(table: Table, step: Step, subject: Any, situation: Situation, source: Source) -> bool:
    if step.to:
        subject = situation.foe
        if subject is None or subject.gone:
            return False
    if step.say:
        table.note("Effect" if step.do != "test" else source.name, "{}", _said(step.say, situation.who, source))
    return source.definition.vocabulary.verbs[step.do].perform(table, step, subject, situation, source) is True


def perform_all(table: Table, steps: Iterable[Step], subject: Any, situation: Situation, source: Source) -> None:
    for step in steps:
        perform(table, step, subject, situation, source)


def _said(text: str, who: Any, source: Source) -> Words:
    """The GM's text never becomes a template."""
    rule = source.definition.rule
    filled = {"{who}": who, "{name}": link(source.name, rule)}
    parts = [
        filled.get(part) or (part if "{name}" in text else link(part, rule))
        for part in re.split(r"(\{who\}|\{name\})", text)
    ]
    return "{}" * len(parts), *parts
