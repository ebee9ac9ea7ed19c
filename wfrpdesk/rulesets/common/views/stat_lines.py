"""Lines that the stat cards of all rule sets share."""

from collections.abc import Mapping, Sequence

from wfrpdesk.core.effects.definition import BaseDefinition
from wfrpdesk.core.effects.model import Grant
from wfrpdesk.core.phrase import Phrase, Span, phrase, strong
from wfrpdesk.core.preparation import Power

# What these change is in the figures already, or seldom comes up in a fight.
_IN_THE_BACKGROUND = {
    *("profile", "wounds", "total_wounds", "fortune", "resolve", "carry", "test", "test_sl", "haggling", "earnings"),
    *("armour", "night_sight"),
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
    """What is `innate` to a creature and left to the GM is always worth a reminder."""
    if definition is None:
        return Power(name, "", "", "", quiet=not innate)
    hooks = {each.grant if isinstance(each, Grant) else each.on for each in definition.effects}
    quiet = hooks <= _IN_THE_BACKGROUND and not (innate and not hooks)
    return Power(name, definition.effect, definition.left, definition.rule, quiet)
