"""The stored character, and the figures that need nothing but the sheet."""

from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field

from wfrpdesk.core.documents import Count, Document, Name
from wfrpdesk.core.effects.active import Effects
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import Location
from wfrpdesk.rulesets.common.model.definitions import PRAYERS, SPELLS, TALENTS, TRAITS
from wfrpdesk.rulesets.common.model.trappings import Owner
from wfrpdesk.rulesets.fourth.model.abilities import Ability, effects_of_abilities
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.model.magic import Magic
from wfrpdesk.rulesets.fourth.model.skills import skill_kind

RULE = "4e.base.profile"
CHARACTERISTICS = {
    "WS": "Weapon Skill",
    "BS": "Ballistic Skill",
    "S": "Strength",
    "T": "Toughness",
    "I": "Initiative",
    "Ag": "Agility",
    "Dex": "Dexterity",
    "Int": "Intelligence",
    "WP": "Willpower",
    "Fel": "Fellowship",
}
PROFILE = {"M": "Movement", **CHARACTERISTICS}
MOST_IN_PROFILE = 999
Size = Literal["Tiny", "Little", "Small", "Average", "Large", "Enormous", "Monstrous"]
SIZES: tuple[Size, ...] = get_args(Size)
DEFENCES = {"ask": "Ask each time", "best": "Best defence", "dodge": "Dodge first", "none": "No defence"}
# "staunched" is when the last Bleeding goes, "healed" the first Wound back, and "treated" medical attention.
Until = Literal["", "treated", "surgery", "staunched", "healed", "fight", "turn", "closed", "cause"]


def _whole(profile: dict[str, int]) -> dict[str, int]:
    if profile.keys() != PROFILE.keys():
        raise ValueError("needs M and all ten characteristics")
    return profile


def _characteristic(stat: str) -> str:
    if stat and stat not in CHARACTERISTICS:
        raise ValueError("is no characteristic")
    return stat


Profile = Annotated[dict[str, Annotated[int, Field(ge=0, le=MOST_IN_PROFILE)]], AfterValidator(_whole)]
Characteristic = Annotated[str, AfterValidator(_characteristic)]


@dataclass(slots=True)
class Condition:
    """Anything that lasts: one of the twelve, an injury, or a status in a fight. With rounds, days or `until`, no
    ordinary test clears it."""

    kind: str
    stacks: int = 1
    rounds: int = 0
    days: int = 0
    until: Until = ""
    part: Location | None = None
    label: str = ""
    stat: str = ""
    # A modifier, the Strength of what entangles, or the difficulty of a poison.
    amount: int = 0
    # The Critical Wound that it came from, and whoever has hold of an Entangled victim.
    wound: int = 0
    source: str = ""
    # A round is counted off only if the condition was there when it began.
    running: bool = False
    # Of Blinded and Deafened: whether a stack goes as this round ends.
    fades: bool = False
    # The GM's own definitions that it relies on.
    own: tuple[Definition, ...] = ()
    minutes: int = 0
    # With `until` as "cause": the kind of the spell or disease that it ends with.
    cause: str = ""
    # Of a spell: the SL gathered towards dispelling it.
    dispelled: int = 0

    @property
    def held(self) -> bool:
        return bool(self.rounds or self.days or self.until or self.minutes)


@dataclass(slots=True)
class CriticalWound:
    id: int
    location: Location
    text: str


@dataclass(slots=True)
class Health:
    wounds_lost: Count = 0
    # Of those, the ones that fire took.
    burns: Count = 0
    conditions: list[Condition] = field(default_factory=list)
    criticals: list[CriticalWound] = field(default_factory=list)
    rounds_at_zero: Count = 0
    rounds_poisoned: Count = 0
    # Until the next wound.
    dressed: bool = False


class Skill(Document):
    name: Name
    advances: Count = 0
    # Only where the skill is not as shipped.
    stat: Characteristic = ""
    advanced: bool | None = None


class Spell(Document):
    """As a sheet has it. Any figure that is given here stands in place of the library's."""

    name: Name
    prayer: bool = False
    casting_number: Count | None = None
    # Only a magic missile has damage.
    damage: int | None = None
    touch: bool = False
    # Of one that was bought: petty, arcane, blessing or miracle.
    kind: str = ""
    effect: str = ""
    # The GM's own definitions that it relies on.
    own: tuple[Definition, ...] = ()

    @property
    def section(self) -> str:
        return PRAYERS if self.prayer else SPELLS

    @property
    def entry(self) -> Definition | None:
        return DEFINITIONS.find(self.section, self.name, self.own)

    @property
    def definition(self) -> Definition:
        return self.entry or _unlisted(self.section, self.name)

    @property
    def magic(self) -> Magic:
        magic, given = (
            self.definition.magic,
            {"cn": self.casting_number, "damage": self.damage, "touch": self.touch or None},
        )
        assert magic
        changes = {key: value for key, value in given.items() if value is not None}
        return magic.model_copy(update=changes) if changes else magic

    @property
    def summary(self) -> str:
        return self.effect or (entry.summary if (entry := self.entry) else "")


@lru_cache(maxsize=256)
def _unlisted(section: str, name: str) -> Definition:
    return Definition(kind=section, name=name, rule=DEFINITIONS.rules[section], magic=Magic(lore=""))


_HELD = attrgetter("name", "rank", "detail", "counted", "own")
_LARGE = SIZES[SIZES.index("Large") :]
_OF_THE_LARGE = tuple(Ability(name=name) for name in read_toml("fourth/sizes.toml")["traits_of_the_large"])


@lru_cache(maxsize=4096)
def _additions(effects: Effects, stat: str) -> list[tuple[int, str]]:
    now = Situation(None, stat=stat)
    return [(each.amount(now), each.label) for each in effects.applying("profile", now) if not each.source.counted]


class Character(Owner[Item]):
    species: str = "Human"
    career: str = ""
    # 0 if it is not known.
    career_level: Annotated[int, Field(ge=0, le=4)] = 0
    past_careers: list[Name] = []
    status: str = ""
    size: Size = "Average"
    initial: Profile = {"M": 4} | dict.fromkeys(CHARACTERISTICS, 30)
    advances: Profile = dict.fromkeys(PROFILE, 0)
    typed_wounds: Count | None = None
    skills: list[Skill] = []
    talents: list[Ability] = []
    traits: list[Ability] = []
    # Traits that only some of a creature's kind have.
    optional_traits: list[Name] = []
    spells: list[Spell] = []
    fate: Count = 0
    fortune: Count = 0
    resilience: Count = 0
    resolve: Count = 0
    corruption: Count = 0
    sin: Count = 0
    fortune_offered: Literal["lost", "defending", "never"] = "lost"
    minor: bool = False
    health: Health = Field(default_factory=Health)

    IN_PLAY = ("health", "items", "money", "fate", "fortune", "resilience", "resolve")

    def stored(self) -> dict[str, Any]:
        held = {TALENTS: self.talents, TRAITS: self.traits}
        return super().stored() | {kind: [each.stored_among(kind) for each in held[kind]] for kind in held}

    def make_whole(self) -> None:
        self.health = Health()
        gear.recover_all(self)

    @property
    def career_text(self) -> str:
        return f"{self.career} {self.career_level}" if self.career_level else self.career

    @property
    def by_size(self) -> tuple[Ability, ...]:
        """The traits that come with being large."""
        return _OF_THE_LARGE if self.size in _LARGE else ()

    @property
    def effects(self) -> Effects:
        """Of talents and traits."""
        traits = (*self.traits, *_OF_THE_LARGE) if self.size in _LARGE else self.traits
        return effects_of_abilities(tuple(map(_HELD, self.talents)), tuple(map(_HELD, traits)))

    def additions(self, stat: str) -> list[tuple[int, str]]:
        """To the profile, from talents and traits."""
        return _additions(self.effects, stat)

    def current(self, stat: str) -> int:
        return max(0, self.initial[stat] + self.advances[stat] + sum(amount for amount, _ in self.additions(stat)))

    def bonus(self, stat: str) -> int:
        return self.current(stat) // 10

    def max_rank(self, talent: str) -> int | None:
        known = DEFINITIONS.find(TALENTS, talent, [definition for each in self.talents for definition in each.own])
        return self.most_ranks_of(known) if known else None

    def most_ranks_of(self, definition: Definition) -> int | None:
        limit = definition.max_rank
        return max(1, self.bonus(limit.removesuffix("B"))) if isinstance(limit, str) else limit

    def talent_rank(self, name: str) -> int:
        return sum(each.rank for each in self.talents if each.name == name)

    def skill(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.name == name), None)

    def trained(self, name: str) -> bool:
        return any(skill.name == name and skill.advances for skill in self.skills)

    def stat_of(self, name: str) -> str:
        """The characteristic that a skill goes by. A characteristic goes by itself."""
        if name in PROFILE:
            return name
        skill, kind = self.skill(name), skill_kind(name)
        return (skill and skill.stat) or (kind.stat if kind else "Int")

    def lacks_training(self, name: str) -> bool:
        """Whether it is an advanced skill in which they have no advance."""
        skill, kind = self.skill(name), skill_kind(name)
        advanced = skill.advanced if skill and skill.advanced is not None else bool(kind and kind.advanced)
        return advanced and not self.trained(name)

    def skill_level(self, name: str) -> int:
        skill = self.skill(name)
        return self.current(self.stat_of(name)) + (skill.advances if skill else 0)

    def wounds_by_formula(self) -> Figure:
        effects, now = self.effects, Situation(None, sheet=self)
        toughness, will = self.bonus("T"), "S" if "wounds_by_strength" in effects else "WP"
        size = SIZES.index(self.size) - SIZES.index("Average")
        if size >= -1:
            figure = Figure.of("2 × TB", 2 * toughness, RULE).plus(self.bonus(will), f"{will}B")
            figure = figure.plus(self.bonus("S") if size >= 0 else 0, "SB")
        else:
            figure = Figure.of("TB", toughness, RULE) if self.size == "Little" else Figure.of("Tiny", 1, RULE)
        figure = effects.apply("wounds", figure, now)
        figure = figure.times(2**size, f"for being {self.size}", RULE) if size > 0 else figure
        return effects.apply("total_wounds", figure, now).at_least(0)

    @property
    def full_wounds(self) -> int:
        return self.wounds_by_formula().value if self.typed_wounds is None else self.typed_wounds

    @property
    def wounds(self) -> int:
        return max(0, self.full_wounds - self.health.wounds_lost)

    @property
    def most_fortune(self) -> int:
        return max(0, self.fate + self.effects.total("fortune", Situation(None, sheet=self)))

    @property
    def most_resolve(self) -> int:
        return max(0, self.resilience + self.effects.total("resolve", Situation(None, sheet=self)))

    def set_points(self, field: str, value: int) -> None:
        """Fortune that was full follows Fate, and Resolve follows Resilience."""
        full = self.fortune == self.most_fortune, self.resolve == self.most_resolve
        setattr(self, field, value)
        if field == "fate":
            self.fortune = self.most_fortune if full[0] else min(self.fortune, self.most_fortune)
        if field == "resilience":
            self.resolve = self.most_resolve if full[1] else min(self.resolve, self.most_resolve)

    @property
    def dead(self) -> bool:
        return any(condition.kind == "dead" for condition in self.health.conditions)


def new_character(key: str, name: str, role: str) -> Character:
    """Players roll their own dice and are asked how they defend; NPCs do neither."""
    party = role == "party"
    own = {
        "species": "Store" if role == "stash" else "Human",
        "real_dice": party,
        "defence": "ask" if party else "best",
    }
    return Character.model_validate({"id": key, "name": name, "role": role, **own})
