"""A character in play: the sheet, the fight's state, and what is costly to work out twice."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.encounter.cache import Cache, Lookup, cached_by_gear, cached_by_state, cached_by_stats
from wfrpdesk.rulesets.common.encounter.turn_based import BaseFighter
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import HitChart
from wfrpdesk.rulesets.common.model.trappings import Hand
from wfrpdesk.rulesets.fourth.content.catalogue import CHART, LEFT_HANDED_CHART, Tables, shipped_tables
from wfrpdesk.rulesets.fourth.content.conditions import kind_of
from wfrpdesk.rulesets.fourth.model.character import SIZES, Character, Condition
from wfrpdesk.rulesets.fourth.model.encounter import Combatant
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.model.settings import Settings
from wfrpdesk.rulesets.fourth.stats.encumbrance import Load, load_of

_WHEREABOUTS = attrgetter("hand", "place", "inside", "quantity", "broken", "damage", "absorbed")
_BEARING = attrgetter("kind", "stacks", "part", "label", "stat", "amount", "wound")
# While a fight lasts.
_CHANGE_NO_FIGURE = {"ablaze", "bleeding", "lodged", "losing_fingers", "reopens", "scar", "toe_at_risk"}


@dataclass(slots=True, eq=False)
class Fighter(BaseFighter):
    sheet: Character
    settings: Settings
    state: Combatant = field(default_factory=lambda: Combatant(""))
    # Everyone in the fight, this one too. Empty outside a fight, where there is no Advantage and no budget.
    combatants: Sequence["Fighter"] = ()
    tables: Tables = field(default_factory=shipped_tables)
    # Of their talents and traits, and the names of all that anyone in the company has.
    ranks: defaultdict[str, int] = field(init=False)
    about: Collection[str] = field(init=False, default=())
    # Of their skills and characteristics, before anything bears on them.
    levels: Lookup = field(init=False)
    size: int = field(init=False)
    _full_wounds: int = field(init=False)

    def __post_init__(self) -> None:
        BaseFighter.__post_init__(self)
        self.size, self.ranks = SIZES.index(self.sheet.size), defaultdict(int)
        for ability in (*self.sheet.talents, *self.sheet.traits):
            self.ranks[ability.name] += ability.rank

    def cache_in(self, cache: Cache | None) -> None:
        self.levels = Lookup(self.sheet.skill_level, keep=cache is not None)
        self._full_wounds = self.sheet.full_wounds if cache else 0
        BaseFighter.cache_in(self, cache)

    def gear_key(self) -> Hashable:
        items = self.sheet.items
        dents = [(item.id, *item.armour.damage.items()) for item in items if item.armour and item.armour.damage]
        return *items, *map(_WHEREABOUTS, items), *dents

    def state_key(self) -> Hashable:
        state, health = self.state, self.sheet.health
        flags = state.fled, state.steeled > 0, state.frenzied, health.wounds_lost >= self._full_wounds
        return id(self.gear_cache), flags, *map(_BEARING, health.conditions)

    def stats_key(self) -> Hashable:
        felt = (each for each in self.felt() if each.kind not in _CHANGE_NO_FIGURE)
        return self.state.fled, self.state.frenzied, *map(_BEARING, felt)

    @property
    def asked(self) -> bool:
        """Whether their small choices are put to the table, or made for them."""
        return self.sheet.defence == "ask"

    @cached_by_state
    def chart(self) -> HitChart:
        return LEFT_HANDED_CHART if self.sheet.left_handed else CHART

    @cached_by_state
    def full_wounds(self) -> int:
        return self._full_wounds or self.sheet.full_wounds

    @property
    def wounds(self) -> int:
        left = self.full_wounds - self.sheet.health.wounds_lost
        return left if left > 0 else 0

    @property
    def load(self) -> Load:
        load: Load = self._load or self._weigh()
        self._load = load
        return load

    @cached_by_gear
    def _weigh(self) -> Load:
        return load_of(self.sheet)

    def note_load(self, table: Table) -> None:
        self.gear_changed()
        load = self.load
        if load.allowance:
            penalties = f": {load.penalties}" if load.tier else ""
            table.note("Load", "{} carries {} of {}{}", self, load.carried.value, load.allowance.value, penalties)

    @property
    def conditions(self) -> list[Condition]:
        return self.sheet.health.conditions

    def condition(self, *kinds: str) -> Condition | None:
        for condition in self.sheet.health.conditions:
            if condition.kind in kinds:
                return condition
        return None

    @cached_by_state
    def kinds(self) -> dict[str, int]:
        """The stacks of each kind of condition that they have."""
        kinds: dict[str, int] = {}
        for condition in self.sheet.health.conditions:
            kinds[condition.kind] = kinds.get(condition.kind, 0) + condition.stacks
        return kinds

    def stacks(self, kind: str) -> int:
        return self.kinds.get(kind, 0)

    def keep_only(self, conditions: list[Condition]) -> None:
        self.sheet.health.conditions[:] = conditions
        self.changed()

    def end(self, *ended: Condition) -> None:
        if over := set(map(id, ended)):
            self.keep_only([each for each in self.conditions if id(each) not in over])

    def cure(self, *kinds: str) -> None:
        self.keep_only([condition for condition in self.conditions if condition.kind not in kinds])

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

    @cached_by_state
    def dead(self) -> bool:
        return "dead" in self.kinds

    @cached_by_state
    def gone(self) -> bool:
        return self.state.fled or self.condition("dead", "spared") is not None

    @cached_by_state
    def helpless(self) -> bool:
        return "unconscious" in self.kinds

    @cached_by_state
    def down(self) -> bool:
        return self.gone or self.helpless or (self.sheet.health.wounds_lost > 0 and not self.wounds)

    @cached_by_state
    def able(self) -> bool:
        """To act, and to oppose."""
        return self.hindrance() is None

    @property
    def unmoved(self) -> bool:
        """By psychology: the frenzied, the mindless, and whoever has spent Resolve on it."""
        return bool(self.state.frenzied or self.state.fearless or self.ranks["Construct"] or self.ranks["Swarm"])

    def hindrance(self) -> tuple[str, str] | None:
        """Why they can neither act nor oppose, with the rule."""
        if self.state.fled:
            return f"{self.name} has fled.", "4e.move.disengage"
        if condition := self.condition("dead", "spared", "unconscious", "surprised"):
            return f"{self.name} is {kind_of(condition).label}.", kind_of(condition).rule
        return None

    @cached_by_stats
    def can_use(self, hand: Hand) -> bool:
        if hand == "both":
            return self.can_use("main") and self.can_use("off")
        arm = gear.arm_of(self.sheet, hand)
        return not any(
            each.part == arm and (each.kind in ("useless", "fracture") or each.label in ("hand", "arm"))
            for each in self.felt()
        )

    @cached_by_stats
    def held(self) -> list[Item]:
        """What is in hand and can be used, the weapon hand first."""
        items = [item for item in self.sheet.items if item.hand and item.quantity and not item.broken]
        return sorted((item for item in items if self.can_use(item.hand)), key=lambda item: item.hand == "off")

    @cached_by_state
    def armed_with(self) -> list[int]:
        """The weapons in hand, by id."""
        return [item.id for item in self.held() if item.wielded and not item.is_shield]

    @cached_by_state
    def reloadable(self) -> list[Item]:
        return [item for item in self.sheet.items if item.weapon and item.weapon.range]

    @cached_by_state
    def shoots(self) -> bool:
        """Whether they have a missile weapon in hand, or one of their own."""
        return bool(self.ranks["Ranged"]) or any(item.ranged for item in self.held())

    def break_off_loading(self) -> None:
        for item in self.reloadable:
            item.loading = 0

    def ready(self, item: Item) -> bool:
        return item.natural or any(held is item for held in self.held())

    def foes(self) -> list["Fighter"]:
        side = self.state.side
        return [other for other in self.combatants if other.state.side != side and not other.down]

    def friends(self) -> list["Fighter"]:
        side = self.state.side
        return [other for other in self.combatants if other.state.side == side and other is not self and not other.down]

    def engaged(self) -> list["Fighter"]:
        keys = self.state.engaged
        return (
            [other for other in self.combatants if other.id in keys and not other.down]
            if keys and not self.down
            else []
        )

    @property
    def distracted(self) -> bool:
        return "Distracting" in self.about and any(foe.ranks["Distracting"] for foe in self.engaged())

    def pinned_by(self) -> list["Fighter"]:
        """The foes who keep them from walking off: never the Prone, and the smaller only after an attack."""
        standing = [foe for foe in self.engaged() if not foe.condition("prone")]
        return standing if self.state.now.attacked else [foe for foe in standing if foe.size >= self.size]

    def melee_around(self) -> list["Fighter"]:
        """The others in the same knot of engagements."""
        knot = [self]
        for member in knot:
            knot += [other for other in member.engaged() if other not in knot]
        return knot[1:]

    def engage(self, foe: "Fighter") -> None:
        for one, other in ((self, foe), (foe, self)):
            key, state = other.id, one.state
            if key not in state.engaged:
                state.engaged.append(key)
            if key not in state.now.crossed:
                state.now.crossed.append(key)

    def part_from(self, *foes: "Fighter") -> None:
        for foe in foes:
            if foe.id in self.state.engaged:
                self.state.engaged.remove(foe.id)
            if self.id in foe.state.engaged:
                foe.state.engaged.remove(self.id)
