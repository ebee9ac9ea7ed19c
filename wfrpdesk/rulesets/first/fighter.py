"""A character in play: the sheet, the fight's state, and what is costly to work out twice."""

from dataclasses import dataclass, field

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.armed import Armed
from wfrpdesk.rulesets.common.body import Location
from wfrpdesk.rulesets.common.trappings import Hand
from wfrpdesk.rulesets.first.catalogue import Tables, shipped_tables
from wfrpdesk.rulesets.first.character import Character, Condition
from wfrpdesk.rulesets.first.conditions import USELESS_ARM, Limit, kind_of
from wfrpdesk.rulesets.first.encounter import Combatant
from wfrpdesk.rulesets.first.encumbrance import Load, load_of
from wfrpdesk.rulesets.first.items import Item
from wfrpdesk.rulesets.first.settings import Settings


@dataclass(slots=True, eq=False)
class Fighter(Armed):
    sheet: Character
    settings: Settings
    state: Combatant = field(default_factory=lambda: Combatant(""))
    tables: Tables = field(default_factory=shipped_tables)
    armour_worn: dict[Location, Figure] = field(default_factory=dict)
    _load: Load | None = None

    @property
    def load(self) -> Load:
        if self._load is None:
            self._load = load_of(self.sheet, self.settings)
        return self._load

    def repack(self) -> None:
        """Call after moving, spending or breaking anything."""
        self._load = None
        self.armour_worn.clear()

    def note_load(self, table: Table) -> None:
        self.repack()
        load = self.load
        if load.allowance:
            penalties = f": {load.penalties}" if load.steps else ""
            table.note("Load", "{} carries {} of {}{}", self, load.carried.value, load.allowance.value, penalties)

    def knows(self, skill: str) -> bool:
        return skill in self.sheet.skills

    @property
    def conditions(self) -> list[Condition]:
        return self.sheet.health.conditions

    def condition(self, *kinds: str) -> Condition | None:
        return next((condition for condition in self.conditions if condition.kind in kinds), None)

    def cure(self, *kinds: str) -> None:
        self.conditions[:] = [condition for condition in self.conditions if condition.kind not in kinds]

    def end(self, condition: Condition) -> None:
        self.conditions[:] = [other for other in self.conditions if other is not condition]

    def leave_the_fight(self) -> None:
        self.conditions[:] = [condition for condition in self.conditions if condition.until != "fight"]

    def suffer(self, new: Condition) -> None:
        """The same thing twice lasts as long as the longer, except that a death clock never gains time."""
        for old in self.conditions:
            if kind_of(new).stacks or (old.kind, old.part, old.until) != (new.kind, new.part, new.until):
                continue
            worse = _span(new) < _span(old) if new.kind == "dying" else _span(new) >= _span(old)
            old.then = new.then = new.then or old.then
            if not worse:
                return
            self.end(old)
            break
        self.conditions.append(new)

    @property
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

    @property
    def prone(self) -> bool:
        return self.limit >= Limit.PRONE

    @property
    def down(self) -> bool:
        return self.limit >= Limit.DOWN

    @property
    def gone(self) -> bool:
        return self.limit >= Limit.GONE

    @property
    def pinned(self) -> Condition | None:
        """What keeps them from moving."""
        return self.condition("entangled", "floored", "needs_support", "paralysed")

    @property
    def must_flee(self) -> bool:
        return self.condition("must_flee") is not None and not self.pinned

    def can_use(self, hand: Hand) -> bool:
        if hand == "both":
            return self.can_use("main") and self.can_use("off")
        arm = gear.arm_of(self.sheet, hand)
        return not any(condition.kind in USELESS_ARM and condition.part == arm for condition in self.conditions)

    def held(self) -> list[Item]:
        """What is in hand and can be used, the weapon hand first."""
        items = [item for item in self.sheet.items if item.hand and item.quantity and not item.broken]
        return sorted((item for item in items if self.can_use(item.hand)), key=lambda item: item.hand == "off")

    def holds(self, item: Item) -> bool:
        return any(held is item for held in self.held())


def _span(condition: Condition) -> float:
    return condition.days * 8640 + condition.rounds or float("inf")
