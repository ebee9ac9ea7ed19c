"""Lines that the stat cards of all rule sets share."""

from collections.abc import Mapping, Sequence

from wfrpdesk.core.effects.definition import BaseDefinition
from wfrpdesk.core.effects.model import Grant
from wfrpdesk.core.phrase import Phrase, Span, phrase, strong
from wfrpdesk.core.preparation import Power

# What these change is in the profile already, or is no part of a fight.
_OUTSIDE_A_FIGHT = {
    *("profile", "wounds", "total_wounds", "fortune", "resolve", "carry", "test", "test_sl", "haggling", "earnings"),
    *("reverses_failure", "units_on_a_test", "career_skill", "career_talent", "learns", "illegal_earnings", "trained"),
}
_PAIRS = {"arms": ("right_arm", "left_arm"), "legs": ("right_leg", "left_leg")}


def joined(parts: Sequence[Phrase]) -> Phrase:
    return tuple(span for number, part in enumerate(parts) for span in (*([Span("; ")] if number else []), *part))


def plain_lines(lists: Mapping[str, Sequence[str]]) -> list[tuple[str, Phrase]]:
    return [(label, phrase("{}", ", ".join(entries))) for label, entries in lists.items() if entries]


def armour_line(points: Mapping[str, str]) -> Phrase:
    if len(set(points.values())) == 1:
        return phrase("None") if points["head"] == "0" else phrase("{} all over", strong(points["head"]))
    shown = {"head": points["head"], "body": points["body"]}
    for pair, (right, left) in _PAIRS.items():
        same = points[right] == points[left]
        shown |= {pair: points[right]} if same else {each.replace("_", " "): points[each] for each in (right, left)}
    return joined([phrase("{} {}", part, strong(text)) for part, text in shown.items()])


def power(name: str, definition: BaseDefinition | None, *, innate: bool = False) -> Power:
    """What is `innate` to a creature is always spelt out. Of the rest, only what bears on blows is."""
    if definition is None:
        return Power(name, "", "", "", quiet=True)
    hooks = {each.grant if isinstance(each, Grant) else each.on for each in definition.effects}
    return Power(name, definition.effect, definition.left, definition.rule, not innate and hooks <= _OUTSIDE_A_FIGHT)
