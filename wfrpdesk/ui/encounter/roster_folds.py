"""Which rows of the turn order are folded into one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.scene import RosterRow

FALLEN, RESERVES = ":fallen", ":reserves"
SMALLEST_GROUP = 3


@dataclass(slots=True, frozen=True)
class Fold:
    id: str
    name: str
    members: tuple[RosterRow, ...]
    open: bool

    @property
    def health(self) -> tuple[int, int] | None:
        """Of a group that is in the fight."""
        each = [row.health for row in self.members if row.health]
        return (
            (sum(a for a, _ in each), sum(b for _, b in each)) if each and self.id not in (FALLEN, RESERVES) else None
        )

    @property
    def caption(self) -> str:
        if self.id in (FALLEN, RESERVES):
            return "" if self.open else ", ".join(row.name for row in self.members[:12])
        states = Counter(tag.text for row in self.members for tag in row.tags if tag.tone != "plain")
        counts = {
            "engaged": sum(bool(row.against) for row in self.members),
            "out": sum(row.out for row in self.members),
        }
        return ", ".join(f"{number} {text}" for text, number in (counts | states).items() if number)


def kind_of(sheet: Sheet) -> str:
    """What like foes have in common."""
    return sheet.made_as if sheet.made_as and sheet.encounter else sheet.name.rstrip("0123456789 ") or sheet.name


def folded(
    rows: Sequence[RosterRow],
    reserves: Sequence[RosterRow],
    kinds: Mapping[str, str],
    opened: Set[str],
    acting: str,
    *,
    hide_fallen: bool,
) -> list[RosterRow | Fold]:
    """Those with a kind are grouped. Whoever is acting is always in view, and so is the party, even when down."""
    groups: dict[str, list[RosterRow]] = defaultdict(list)
    for row in rows:
        if hide_fallen and row.out and row.side != "party":
            groups[FALLEN].append(row)
        else:
            groups[f":{row.side}/{kinds[row.id]}" if row.id in kinds else row.id].append(row)
    last = {FALLEN: groups.pop(FALLEN, []), RESERVES: list(reserves)}
    folds = {
        members[0].id: Fold(key, f"{key.partition('/')[2]} × {len(members)}", tuple(members), key in opened)
        for key, members in groups.items()
        if len(members) >= SMALLEST_GROUP
    }
    names = {FALLEN: "Out of it", RESERVES: "In reserve"}
    below = [Fold(key, names[key], tuple(members), key in opened) for key, members in last.items() if members]
    inside = {row.id for fold in (*folds.values(), *below) for row in fold.members}
    shown: list[RosterRow | Fold] = []
    for each in (*(folds.get(row.id, row) for row in rows if row.id in folds or row.id not in inside), *below):
        shown.append(each)
        if isinstance(each, Fold):
            shown += [row for row in each.members if each.open or row.id == acting]
    return shown
