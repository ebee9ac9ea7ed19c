"""Undo and redo. Each step is saved in the same transaction as its change, so both outlive a restart."""

import json
import zlib
from collections.abc import Sequence

from pydantic import TypeAdapter, ValidationError

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.change import HOME, Change
from wfrpdesk.campaign.history_table import HISTORY, Step, StepRow
from wfrpdesk.campaign.play import Play
from wfrpdesk.campaign.store import Key
from wfrpdesk.core.errors import Refusal

MOST_STEPS, MOST_BYTES = 1000, 8 * 2**20
# A log stands or falls with its encounter, a portrait never changes, and the library at home checks its own entries.
_UNCHECKED = ("log", "portrait", HOME)


class History:
    """Only the list of steps is held. A step's change is read when it is undone or redone."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._steps = campaign.store.steps()
        # How many of the steps are in force. The rest have been undone.
        self.position = next((place for place, step in enumerate(self._steps) if step.undone), len(self._steps))
        # These go to the file with the next change, so that merely opening a campaign writes nothing.
        self._unwritten: dict[Key, StepRow] = {}
        if not self._steps:
            self._recall_paused_actions()

    @property
    def next_undo(self) -> Step | None:
        return self._steps[self.position - 1] if self.position else None

    @property
    def next_redo(self) -> Step | None:
        return self._steps[self.position] if self.position < len(self._steps) else None

    def commit(self, changes: Sequence[Change], page: str) -> set[Key]:
        """Make the changes, each as a step, and say what they touched; or refuse, with nothing changed."""
        steps, rows = self._steps[: self.position], {}
        for change in _chained(changes):
            step, row = _new_step(steps, change, page)
            steps.append(step)
            rows[_key(step)] = row
        excess = _excess(steps, keep=len(changes))
        dropped = dict.fromkeys(map(_key, [*steps[:excess], *self._steps[self.position :]]))
        touched = self._campaign.apply(*changes, history={**self._unwritten, **dropped, **rows})
        self._steps, self._unwritten = steps[excess:], {}
        self.position = len(self._steps)
        return touched

    def undo(self) -> set[Key]:
        touched = self._travel(self.position - 1, undoing=True)
        self.position -= 1
        return touched

    def redo(self) -> set[Key]:
        touched = self._travel(self.position, undoing=False)
        self.position += 1
        return touched

    def _travel(self, place: int, *, undoing: bool) -> set[Key]:
        campaign, step = self._campaign, self._steps[place]
        cannot = f"“{step.label}” cannot be {'undone' if undoing else 'redone'}"
        unwritten = self._unwritten.get(_key(step))
        packed = unwritten.change if unwritten else campaign.store.change_of(step.number)
        change = _unpack(step.label, packed)
        if change is None:
            raise Refusal(f"{cannot}: the record of it is damaged. The campaign itself is unharmed.")
        if undoing:
            change = change.reversed()
        for key, body in change.before.items():
            if key.kind not in _UNCHECKED and campaign.body_of(key) != body:
                what = _name_in(campaign.body_of(key) or body) or "the campaign"
                raise Refusal(f"{cannot}: {what} has been changed since, from outside this window.")
        row = StepRow(step.label, step.page, undoing, packed)
        touched = campaign.apply(self._sparing_portraits(change), history=self._unwritten | {_key(step): row})
        self._steps[place], self._unwritten = step._replace(undone=undoing), {}
        return touched

    def _sparing_portraits(self, change: Change) -> Change:
        """Someone imported by the command line since may have the same picture."""
        others = (each for each in self._campaign.characters.values() if Key("character", each.id) not in change.after)
        in_use = {Key("portrait", each.portrait) for each in others if each.portrait}
        fights = (each for each in self._campaign.encounters.values() if Key("encounter", each.id) not in change.after)
        in_use |= {Key("portrait", each.picture.id) for each in fights if each.picture}
        after = {key: body for key, body in change.after.items() if body or key not in in_use}
        return Change(change.label, change.before, after)

    def _recall_paused_actions(self) -> None:
        """A file of an older format has no steps, but the dice of an action paused in it can still be undone."""
        for key, encounter in self._campaign.encounters.items():
            if encounter.pending and not encounter.archived:
                for change in Play(self._campaign, key).steps_so_far():
                    step, row = _new_step(self._steps, change, key)
                    self._steps.append(step)
                    self._unwritten[_key(step)] = row
        self.position = len(self._steps)


def _key(step: Step) -> Key:
    return Key(HISTORY, str(step.number))


def _new_step(earlier: Sequence[Step], change: Change, page: str) -> tuple[Step, StepRow]:
    number = earlier[-1].number + 1 if earlier else 1
    label, packed = change.label.encode(errors="replace").decode(), _pack(change)
    return Step(number, label, page, False, len(packed)), StepRow(label, page, False, packed)


def _chained(changes: Sequence[Change]) -> list[Change]:
    """Changes made together were all described from the same start, but each is undone to the one before."""
    left: dict[Key, str | None] = {}
    chained = []
    for change in changes:
        before = {key: left.get(key, change.before[key]) for key in change.after}
        chained.append(Change(change.label, before, change.after))
        left |= change.after
    return chained


def _excess(steps: Sequence[Step], keep: int) -> int:
    """How many of the oldest must go. The latest `keep` stay, however large."""
    count, size = 0, sum(step.size for step in steps)
    while count < len(steps) - keep and (len(steps) - count > MOST_STEPS or size > MOST_BYTES):
        size -= steps[count].size
        count += 1
    return count


def _pack(change: Change) -> bytes:
    """Each document's two versions lie side by side, where the second costs almost nothing."""
    rows = [(*key, change.before[key], after) for key, after in change.after.items()]
    return zlib.compress(json.dumps(rows).encode(), level=1)


def _unpack(label: str, packed: bytes) -> Change | None:
    """zlib's checksum shows any damage."""
    try:
        rows = TypeAdapter(list[tuple[str, str, str | None, str | None]]).validate_json(zlib.decompress(packed))
    except (zlib.error, ValidationError):
        return None
    before = {Key(kind, key): body for kind, key, body, _ in rows}
    return Change(label, before, {Key(kind, key): body for kind, key, _, body in rows})


def _name_in(body: str | None) -> str:
    return str(json.loads(body).get("name", "")) if body else ""
