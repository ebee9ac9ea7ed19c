"""A character in play: the sheet, the fight's state, and what is costly to work out twice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.armed import Armed
from wfrpdesk.rulesets.common.body import HitChart
from wfrpdesk.rulesets.common.trappings import Hand
from wfrpdesk.rulesets.fourth.catalogue import CHART, LEFT_HANDED_CHART, Tables, shipped_tables
from wfrpdesk.rulesets.fourth.character import SIZES, Character, Condition
from wfrpdesk.rulesets.fourth.conditions import kind_of
from wfrpdesk.rulesets.fourth.encounter import Combatant
from wfrpdesk.rulesets.fourth.encumbrance import Load, load_of
from wfrpdesk.rulesets.fourth.items import Item
from wfrpdesk.rulesets.fourth.settings import Settings


@dataclass(slots=True, eq=False)
class Fighter(Armed):
    sheet: Character
    settings: Settings
    state: Combatant = field(default_factory=lambda: Combatant(""))
    # Everyone in the fight, this one too. Empty outside a fight, where there is no Advantage and no budget.
    company: Sequence["Fighter"] = ()
    tables: Tables = field(default_factory=shipped_tables)
    ranks: Counter[str] = field(init=False)

    def __post_init__(self) -> None:
        Armed.__post_init__(self)
        self.ranks = Counter()
        for ability in (*self.sheet.talents, *self.sheet.traits):
            self.ranks[ability.name] += ability.rank

    @property
    def asked(self) -> bool:
        """Whether their small choices are put to the table, or made for them."""
        return self.sheet.defence == "ask"

    @property
    def size(self) -> int:
        return SIZES.index(self.sheet.size)

    @property
    def chart(self) -> HitChart:
        return LEFT_HANDED_CHART if self.sheet.left_handed else CHART

    @property
    def load(self) -> Load:
        if self._load is None:
            self._load = load_of(self.sheet)
        load: Load = self._load
        return load

    def note_load(self, table: Table) -> None:
        self.repack()
        load = self.load
        if load.allowance:
            penalties = f": {load.penalties}" if load.tier else ""
            table.note("Load", "{} carries {} of {}{}", self, load.carried.value, load.allowance.value, penalties)

    @property
    def conditions(self) -> list[Condition]:
        return self.sheet.health.conditions

    def condition(self, *kinds: str) -> Condition | None:
        return next((condition for condition in self.conditions if condition.kind in kinds), None)

    def stacks(self, kind: str) -> int:
        return sum(condition.stacks for condition in self.conditions if condition.kind == kind)

    def end(self, *ended: Condition) -> None:
        self.conditions[:] = [each for each in self.conditions if not any(each is other for other in ended)]

    def cure(self, *kinds: str) -> None:
        self.conditions[:] = [condition for condition in self.conditions if condition.kind not in kinds]

    def leave_the_fight(self) -> None:
        self.end(*(each for each in self.conditions if each.until == "fight" or each.kind == "surprised"))

    def felt(self) -> list[Condition]:
        """Their conditions, less the injuries that Resolve or being Painless lets them ignore."""
        if not (self.state.steeled or self.ranks["Painless"]):
            return self.conditions
        numbed = ("torn", "fracture", "useless", "slippery")
        # These two may also be the GM's, for a spell.
        if_wounded = ("modifier", "slowed")
        return [
            each for each in self.conditions if not (each.kind in numbed or (each.wound and each.kind in if_wounded))
        ]

    @property
    def gone(self) -> bool:
        return self.state.fled or self.condition("dead", "spared") is not None

    @property
    def helpless(self) -> bool:
        return self.condition("unconscious") is not None

    @property
    def down(self) -> bool:
        return self.gone or self.helpless or (self.sheet.health.wounds_lost > 0 and not self.sheet.wounds)

    @property
    def unmoved(self) -> bool:
        """By psychology: the frenzied, the mindless, and whoever has spent Resolve on it."""
        return bool(self.state.frenzied or self.state.fearless or self.ranks["Construct"])

    def hindrance(self) -> tuple[str, str] | None:
        """Why they can neither act nor oppose, with the rule."""
        if self.state.fled:
            return f"{self.name} has fled.", "4e.move.disengage"
        if condition := self.condition("dead", "spared", "unconscious", "surprised"):
            return f"{self.name} is {kind_of(condition).label}.", kind_of(condition).rule
        return None

    def can_use(self, hand: Hand) -> bool:
        if hand == "both":
            return self.can_use("main") and self.can_use("off")
        arm = gear.arm_of(self.sheet, hand)
        return not any(
            each.part == arm and (each.kind in ("useless", "fracture") or each.label in ("hand", "arm"))
            for each in self.felt()
        )

    def held(self) -> list[Item]:
        """What is in hand and can be used, the weapon hand first."""
        items = [item for item in self.sheet.items if item.hand and item.quantity and not item.broken]
        return sorted((item for item in items if self.can_use(item.hand)), key=lambda item: item.hand == "off")

    def ready(self, item: Item) -> bool:
        return item.natural or any(held is item for held in self.held())

    def foes(self) -> list["Fighter"]:
        return [other for other in self.company if other.state.side != self.state.side and not other.down]

    def friends(self) -> list["Fighter"]:
        allies = (other for other in self.company if other.state.side == self.state.side)
        return [other for other in allies if other is not self and not other.down]

    def engaged(self) -> list["Fighter"]:
        if self.down or not self.state.engaged:
            return []
        return [other for other in self.company if other.id in self.state.engaged and not other.down]

    def pinned_by(self) -> list["Fighter"]:
        """The foes who must be disengaged from: not the Prone, and not the smaller."""
        return [foe for foe in self.engaged() if foe.size >= self.size and not foe.condition("prone")]

    def melee_around(self) -> list["Fighter"]:
        """The others in the same knot of engagements."""
        knot = [self]
        for member in knot:
            knot += [other for other in member.engaged() if other not in knot]
        return knot[1:]

    def engage(self, foe: "Fighter") -> None:
        for one, other in ((self, foe), (foe, self)):
            for ids in (one.state.engaged, one.state.now.crossed):
                ids += [other.id] * (other.id not in ids)

    def part_from(self, *foes: "Fighter") -> None:
        for foe in foes:
            for one, other in ((self, foe), (foe, self)):
                one.state.engaged = [key for key in one.state.engaged if key != other.id]
