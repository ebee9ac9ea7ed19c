"""A condition's definition, and its name in words."""

from collections.abc import Iterable

from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import counted, signed
from wfrpdesk.rulesets.common.model.body import LOCATIONS
from wfrpdesk.rulesets.common.model.definitions import CONDITIONS, SYMPTOMS
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS, Definition

RULE = "4e.base.conditions"
INJURY = "4e.base.criticals"
FATE = "4e.base.fate"
INCUBATING = "incubating"


MODIFIED = {"tests": "to all tests", "to_hit": "to hit", "damage": "damage", "armour": "AP"}
_UNTIL = {"treated": "until treated", "surgery": "until surgery", "staunched": "until the bleeding stops"}


def of_nature(nature: str, library: Library | None = None) -> dict[str, Definition]:
    kinds = DEFINITIONS.by_id(library, CONDITIONS) if library else DEFINITIONS.shipped(CONDITIONS)
    return {key: each for key, each in kinds.items() if each.nature == nature}


def kind_of(condition: Condition) -> Definition:
    shipped = DEFINITIONS.conditions
    if condition.kind in shipped and not condition.own:
        return shipped[condition.kind]
    return DEFINITIONS.of_condition(condition.kind, condition.own)


def source_of(condition: Condition, stacks: int) -> Source:
    kind = kind_of(condition)
    if kind.nature == "condition":
        return Source(kind, stacks, own=condition.own)
    rule = INJURY if condition.wound else ""
    figures = condition.part or "", condition.label or "injury", condition.stat, condition.amount
    return Source(kind, stacks, (), False, *figures, condition.source, rule, condition.own)


def sources_of(conditions: Iterable[Condition]) -> list[Source]:
    """The stacks of one condition count together. Each injury is a source of its own."""
    sources: dict[object, Source] = {}
    for each in conditions:
        source = source_of(each, each.stacks)
        if source.definition.kind != CONDITIONS:
            # The same spell or symptom twice does no more than once, and a disease nothing while it incubates.
            if each.label != INCUBATING and (each.kind not in sources or sources[each.kind].rank < source.rank):
                sources[each.kind] = source
            continue
        key = each.kind if source.definition.nature == "condition" else id(each)
        sources[key] = source._replace(rank=sources[key].rank + each.stacks) if key in sources else source
    return list(sources.values())


def name_of(condition: Condition) -> str:
    label, part = kind_of(condition).name, LOCATIONS[condition.part] if condition.part else ""
    if condition.kind == "modifier":
        return f"{condition.label} {signed(condition.amount)} {MODIFIED.get(condition.stat, condition.stat)}".strip()
    if condition.kind == "lost":
        label, part = f"Lost {condition.label}", "" if condition.part == "head" else part.split(" ")[0]
    if condition.label == INCUBATING:
        part = INCUBATING
    if grades := kind_of(condition).takes if kind_of(condition).kind == SYMPTOMS else ():
        grade = grades[min(condition.stacks, len(grades)) - 1]
        return f"{label} ({grade})" if grade else label
    if condition.kind in ("torn", "hard_of_hearing"):
        label += f" {signed(condition.amount)}"
    return label + (f" {condition.stacks}" if condition.stacks > 1 else "") + (f" ({part})" if part else "")


def time_text(minutes: int) -> str:
    return counted(minutes // 60, "hour") if minutes >= 60 and not minutes % 60 else counted(minutes, "minute")


def describe(condition: Condition, *, brief: bool = False) -> str:
    time = counted(condition.days, "day") if condition.days else counted(condition.rounds, "round")
    time = time if condition.days or condition.rounds else time_text(condition.minutes) if condition.minutes else ""
    ends = [time, "" if brief else _UNTIL.get(condition.until, "")]
    return ", ".join(filter(None, [name_of(condition), " or ".join(filter(None, ends))]))
