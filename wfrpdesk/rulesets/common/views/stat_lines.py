"""Lines that the stat cards of all rule sets share."""

from collections.abc import Mapping, Sequence

from wfrpdesk.core.phrase import Phrase, Span, phrase, strong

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
