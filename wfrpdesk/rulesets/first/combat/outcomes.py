"""Says in a headline what a spell, a power or an affliction did to those whom it reached."""

from collections.abc import Iterable
from dataclasses import replace

from wfrpdesk.core.phrase import Words, harm, lowered
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.first.content.conditions import describe, name_of, time_left
from wfrpdesk.rulesets.first.stats.fighter import Fighter

_UNSAID = ("severe", "sudden_death")


class Outcomes:
    """It compares each with how they were when it was first told of them."""

    def __init__(self, own_kind: str = "") -> None:
        """`own_kind` is that of the spell's own condition, which needs no naming."""
        self._own_kind = own_kind
        self._before: dict[Fighter, tuple[int, int, int, str, list[tuple[int, str]]]] = {}
        self._kept: list[object] = []
        # Such as “resists”, for those to whom nothing else happens.
        self.spared: dict[Fighter, str] = {}

    def watch(self, fighters: Iterable[Fighter]) -> None:
        for each in fighters:
            sheet = each.sheet
            # Held on to, so that no new condition can take the id of one that has ended.
            self._kept += each.conditions
            conditions = [(id(condition), name_of(condition)) for condition in each.conditions]
            self._before.setdefault(
                each, (sheet.wounds, sheet.magic_points, sheet.insanity, each.state.side, conditions)
            )

    def _of(self, fighter: Fighter) -> tuple[str, bool]:
        """In words, and whether it is harm."""
        sheet, (wounds, magic, insanity, side, before) = fighter.sheet, self._before[fighter]
        change = sheet.wounds - wounds
        parts = [f"{'regains' if change > 0 else 'loses'} {abs(change)} W"] if change else []
        if fighter.dead:
            return ", ".join([*parts, "destroyed" if sheet.undead else "killed"]), True
        parts += [f"regains {sheet.magic_points - magic} MP"] if sheet.magic_points > magic else []
        parts += [f"Insanity {sheet.insanity}"] if sheet.insanity != insanity else []
        parts += ["changes side"] if fighter.state.side != side else []
        now = {id(each) for each in fighter.conditions}
        for each in fighter.conditions:
            if (id(each), name_of(each)) in before or each.kind in _UNSAID:
                continue
            if each.kind != self._own_kind:
                parts.append(lowered(describe(replace(each, rounds=0, days=0), brief=True)))
            else:
                lasts = f" for {time_left(each)}" if time_left(each) else ""
                parts.append(f"{each.label or ('out' if fighter.down else 'affected')}{lasts}")
        if not parts:
            parts = [f"rid of {name}" for key, name in before if key not in now]
        return ", ".join(parts) or self.spared.get(fighter, "no effect"), change < 0 or bool(parts and fighter.down)

    def words(self) -> Words:
        """Each sentence starts with a full stop and a space."""
        alike: dict[tuple[str, bool], list[Fighter]] = {}
        for each in self._before:
            alike.setdefault(self._of(each), []).append(each)
        parts = [(". {}: {}", names(fighters), harm(text) if bad else text) for (text, bad), fighters in alike.items()]
        return "{}" * len(parts), *parts
