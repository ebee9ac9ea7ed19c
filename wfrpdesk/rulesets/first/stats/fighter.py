"""A character in play: the sheet, the fight's state, and what is costly to work out twice."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from operator import attrgetter

from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.encounter.cache import cached_by_gear, cached_by_state, cached_by_stats
from wfrpdesk.rulesets.common.encounter.turn_based import BaseFighter
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.trappings import Hand
from wfrpdesk.rulesets.first.content.catalogue import Tables, shipped_tables
from wfrpdesk.rulesets.first.content.conditions import KINDS, USELESS_ARM, Limit, is_brief, kind_of
from wfrpdesk.rulesets.first.model.character import Character, Condition
from wfrpdesk.rulesets.first.model.encounter import Combatant
from wfrpdesk.rulesets.first.model.items import Item
from wfrpdesk.rulesets.first.model.settings import Settings
from wfrpdesk.rulesets.first.stats.encumbrance import Load, load_of

PINNING = ("entangled", "floored", "needs_support", "paralysed")
_CHANGE_NO_FIGURE = {
    *("severe", "dying", "bleeding", "burning", "must_flee", "sudden_death", "unsteady", "fading", "needs_support"),
    *(name for name, kind in KINDS.items() if kind.limit and name != "shield_only"),
}
_WHEREABOUTS = attrgetter("hand", "place", "inside", "quantity", "broken")
_BEARING = attrgetter("kind", "part", "stat", "amount")


@dataclass(slots=True, eq=False)
class Fighter(BaseFighter):
    sheet: Character
    settings: Settings
    state: Combatant = field(default_factory=lambda: Combatant(""))
    tables: Tables = field(default_factory=shipped_tables)

    def gear_key(self) -> Hashable:
        return *self.sheet.items, *map(_WHEREABOUTS, self.sheet.items)

    def state_key(self) -> Hashable:
        return self.state.fled, self.state.surprised, *map(_BEARING, self.sheet.health.conditions)

    def stats_key(self) -> Hashable:
        return tuple(_BEARING(each) for each in self.conditions if each.kind not in _CHANGE_NO_FIGURE)

    @property
    def load(self) -> Load:
        load: Load = self._load or self._weigh()
        self._load = load
        return load

    @cached_by_gear
    def _weigh(self) -> Load:
        return load_of(self.sheet, self.settings)

    def note_load(self, table: Table) -> None:
        self.gear_changed()
        load = self.load
        if load.allowance:
            penalties = f": {load.penalties}" if load.steps else ""
            table.note("Load", "{} carries {} of {}{}", self, load.carried.value, load.allowance.value, penalties)

    def knows(self, skill: str) -> bool:
        return skill in self.sheet.skills

    @property
    def conditions(self) -> list[Condition]:
        return self.sheet.health.conditions

    @cached_by_state
    def kinds(self) -> frozenset[str]:
        return frozenset(condition.kind for condition in self.conditions)

    def condition(self, *kinds: str) -> Condition | None:
        for condition in self.sheet.health.conditions:
            if condition.kind in kinds:
                return condition
        return None

    def keep_only(self, conditions: list[Condition]) -> None:
        self.sheet.health.conditions[:] = conditions
        self.changed()

    def cure(self, *kinds: str) -> None:
        self.keep_only([condition for condition in self.conditions if condition.kind not in kinds])

    def end(self, condition: Condition) -> None:
        self.keep_only([other for other in self.conditions if other is not condition])

    @property
    def passing_effects(self) -> list[Condition]:
        """Those that do not outlast an encounter."""
        return [each for each in self.conditions if each.until == "fight" or is_brief(each)]

    def leave_the_fight(self) -> None:
        for condition in self.passing_effects:
            self.end(condition)
        for item in self.sheet.items:
            item.loading = 0

    def suffer(self, new: Condition) -> None:
        """The same thing twice lasts as long as the longer, except that a death clock never gains time."""
        for old in self.sheet.health.conditions:
            if old.kind != new.kind or kind_of(new).stacks or (old.part, old.until) != (new.part, new.until):
                continue
            worse = _span(new) < _span(old) if new.kind == "dying" else _span(new) >= _span(old)
            old.then = new.then = new.then or old.then
            if not worse:
                return
            self.end(old)
            break
        self.sheet.health.conditions.append(new)
        self.changed()

    @cached_by_state
    def limit(self) -> Limit:
        limit = Limit.GONE if self.state.fled else Limit.NO_ACTIONS if self.state.surprised else Limit.NONE
        for condition in self.conditions:
            limit = max(limit, kind_of(condition).limit)
        return limit

    def hindrance(self, limit: Limit) -> tuple[str, str] | None:
        """Why they are limited this much, with the rule; None if they are not."""
        if self.limit < limit:
            return None
        if self.state.fled:
            return f"{self.name} has fled.", "1e.base.order"
        worst = max((kind_of(condition) for condition in self.conditions), key=lambda kind: kind.limit, default=None)
        if worst is None or worst.limit < limit:
            return f"{self.name} is surprised.", "1e.base.order"
        return f"{self.name}: {worst.label.lower()}.", worst.rule

    @cached_by_state
    def prone(self) -> bool:
        return self.limit >= Limit.PRONE

    @cached_by_state
    def dead(self) -> bool:
        return "dead" in self.kinds

    @cached_by_state
    def able(self) -> bool:
        """To act, and to defend."""
        return self.limit < Limit.NO_ACTIONS

    @cached_by_state
    def down(self) -> bool:
        return self.limit >= Limit.DOWN

    @cached_by_state
    def gone(self) -> bool:
        return self.limit >= Limit.GONE

    @property
    def pinned(self) -> Condition | None:
        """What keeps them from moving."""
        return self.condition(*PINNING)

    @cached_by_state
    def mobile(self) -> bool:
        return not self.pinned

    @cached_by_state
    def troubled(self) -> bool:
        """Whether they may not attack, or have something more pressing to do."""
        return self.limit >= Limit.NO_ATTACKS or self.must_flee or "burning" in self.kinds

    @cached_by_state
    def must_flee(self) -> bool:
        return self.condition("must_flee") is not None and not self.pinned

    def can_use(self, hand: Hand) -> bool:
        if hand == "both":
            return self.can_use("main") and self.can_use("off")
        arm = gear.arm_of(self.sheet, hand)
        return not any(condition.kind in USELESS_ARM and condition.part == arm for condition in self.conditions)

    @cached_by_stats
    def held(self) -> list[Item]:
        """What is in hand and can be used, the weapon hand first."""
        items = [item for item in self.sheet.items if item.hand and item.quantity and not item.broken]
        return sorted((item for item in items if self.can_use(item.hand)), key=lambda item: item.hand == "off")

    def holds(self, item: Item) -> bool:
        return any(held is item for held in self.held())


def _span(condition: Condition) -> float:
    return condition.days * 8640 + condition.rounds or float("inf")
