"""Reads advances as a GM types them: “ws 5, dodge 3, hardy”, or “dodge -1” to take one back."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import listed
from wfrpdesk.rulesets.common.library import advances
from wfrpdesk.rulesets.common.library.advances import CAREER, CHARACTERISTIC, MOST_AT_ONCE, SPELL, Advance, Advancing

MOST_ENTRIES = 30
_COUNTED = re.compile(r"(.+?)(?: ?[x×+] ?| ?(?=-)| )(-?[0-9]{1,6})|([0-9]{1,6})(?: ?[x×])? (.+)")


class Entry(NamedTuple):
    name: str
    number: int
    # The closest first.
    matches: list[tuple[int, Advance]]


class AdvanceSearch:
    """For one state of a sheet. What is on offer is worked out once, however much is typed."""

    def __init__(self, sheet: Any, library: Library, rules: Advancing) -> None:
        self.sheet, self._library, self._rules = sheet, library, rules
        self._on_offer: dict[bool, list[Advance]] = {}

    def on_offer(self, *, everything: bool) -> list[Advance]:
        if everything not in self._on_offer:
            found = self._rules.on_offer(self.sheet, self._library, everything=everything)
            listed_there = {each.key for each in found}
            self._on_offer[everything] = found + [each for each in self._to_take_back() if each.key not in listed_there]
        return self._on_offer[everything]

    def _to_take_back(self) -> Iterator[Advance]:
        """Spells, and the latest career, are no longer on offer once they are bought."""
        bought = [key.partition(":")[::2] for key in advances.times_bought(self.sheet)]
        careers = [each for each in bought if each[0] == CAREER and self._rules.knows_career(each[1], self._library)]
        for kind, name in (*(each for each in bought if each[0] == SPELL), *careers[-1:]):
            yield self._rules.advance(self.sheet, self._library, kind, name)

    def _like(self, name: str) -> list[tuple[int, Advance]]:
        found = []
        for advance in self.on_offer(everything=True):
            spellings = (advance.name, advance.about) if advance.kind == CHARACTERISTIC else (advance.name,)
            if ranks := [rank for each in spellings if (rank := typed.closeness(name, each)) is not None]:
                # WS is no plural of W.
                found.append((-1 if typed.folded(name) == typed.folded(advance.name) else min(ranks), advance))
        if all(rank > 0 for rank, _ in found) and (unlisted := self._rules.read(name, self._library)):
            found.append((1 if found else 0, self._rules.advance(self.sheet, self._library, *unlisted)))
        return sorted(found, key=lambda pair: (pair[0], not pair[1].in_career))

    def entries(self, text: str) -> list[Entry]:
        found = []
        for entry in typed.comma_list(typed.plain_digits(text))[: MOST_ENTRIES + 1]:
            matches, parts = self._like(entry), _COUNTED.fullmatch(entry)
            # Watchman 2 is a career, not two of anything.
            if parts and not (matches and "-" not in (parts[2] or "") and matches[0][1].name[-1].isdecimal()):
                name = parts[1] or parts[4]
                number, matches, bought = int(parts[2] or parts[3]), self._like(name), advances.times_bought(self.sheet)
                held = [pair for pair in matches if number < 0 and pair[1].key in bought]
                found.append(Entry(name, number, held or matches))
            else:
                found.append(Entry(entry, 1, matches))
        return found

    def matching(self, text: str) -> list[Advance]:
        """The best match of each entry comes before the rest."""
        entries = self.entries(text)
        ordered = [*(each.matches[:1] for each in entries), *(each.matches for each in entries)]
        return list({advance.key: advance for matches in ordered for _, advance in matches}.values())

    def order(self, text: str) -> list[tuple[Advance, int]]:
        if len(entries := self.entries(text)) > MOST_ENTRIES:
            raise Refusal(f"Type {MOST_ENTRIES} advances at most at a time.")
        return [(_the_one(each), each.number) for each in entries]

    def carry_out(self, text: str, copy: Any) -> None:
        for advance, number in self.order(text):
            buy_or_take_back(copy, self._library, self._rules, advance.key, number)


def _the_one(entry: Entry) -> Advance:
    if not entry.matches:
        raise Refusal(f"There is no advance called “{entry.name[:40]}”.")
    rank, best = entry.matches[0]
    rivals = [each.name for other, each in entry.matches if (other, each.in_career) == (rank, best.in_career)]
    if rivals[1:]:
        raise Refusal(f"“{entry.name[:40]}” could be {listed(rivals[:4] + ['more'] * (len(rivals) > 4))}.")
    return best


def buy_or_take_back(sheet: Any, library: Library, rules: Advancing, key: str, number: int) -> None:
    if not 0 < abs(number) <= MOST_AT_ONCE:
        raise Refusal(f"Buy or take back at least 1, and {MOST_AT_ONCE} at most.")
    if number < 0:
        advances.take_back(sheet, rules, key, -number)
    else:
        advances.buy(sheet, library, rules, key, number)
