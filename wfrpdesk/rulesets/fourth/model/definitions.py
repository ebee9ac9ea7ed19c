"""The entries that carry effects: talents, traits, qualities, conditions, magic and afflictions."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from wfrpdesk.core.dice import expression
from wfrpdesk.core.effects.definition import BaseDefinition
from wfrpdesk.core.effects.model import Grant
from wfrpdesk.core.effects.sentences import amount_text, name_for
from wfrpdesk.core.effects.vocabulary import Vocabulary
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import listed
from wfrpdesk.rulesets.common.model.definitions import (
    CONDITIONS,
    DISEASES,
    MUTATIONS,
    PRAYERS,
    QUALITIES,
    SPELLS,
    SYMPTOMS,
    TALENTS,
    TRAITS,
    Definitions,
)
from wfrpdesk.rulesets.fourth.model.magic import BLESSING, PIERCING, Course, Magic

# The package `effects` fills it in.
VOCABULARY = Vocabulary()


class Definition(BaseDefinition):
    vocabulary = VOCABULARY

    # Of a talent: a number, or a bonus such as "SB".
    max_rank: int | Literal["WSB", "BSB", "SB", "TB", "IB", "AgB", "DexB", "IntB", "WPB", "FelB"] | None = None
    # The skill whose specialisations are in the same order as what it `takes`.
    goes_with: str = ""
    # The ids of talents that cannot be had beside it.
    bars: tuple[str, ...] = ()
    # Of a trait or quality: whether it needs its number.
    rated: bool = False
    # Of a quality: whether the untrained lose it, and whether ammunition's rating adds to the weapon's.
    needs_training: bool = False
    adds_up: bool = False
    # The rest are a condition's. One of the "condition" nature costs Advantage, and can be cleared a stack at a time.
    # A "status" belongs to the encounter, and comes and goes without a word.
    nature: Literal["condition", "injury", "status", "other"] = "condition"
    stacks: bool = True
    # When ignoring injuries ignores this. Some may also be the GM's, for a spell.
    numbed: Literal["", "always", "if_wounded"] = ""
    on_one_part: bool = False
    outlasts_wound: bool = False
    # Whether each round matters.
    worsens: bool = False
    # Whether it would only crowd the roster in a fight.
    quiet: bool = False
    magic: Magic | None = None
    course: Course | None = None
    # Of a mutation: its table, and the highest d100 that gives it there.
    mutation: Literal["", "physical", "mental"] = ""
    upto: Annotated[int, Field(ge=0, le=100)] = 0

    @model_validator(mode="after")
    def _as_its_kind(self) -> Self:
        if self.kind in (SPELLS, PRAYERS):
            self.magic = self.magic or (Magic() if self.kind == SPELLS else Magic(lore=BLESSING, whom="allies"))
            try:
                for name in ("yards", "targets", "across", "lasts", "damage", "power"):
                    VOCABULARY.check_amount(getattr(self.magic, name) or 0, ("sheet", "levels"), name)
            except Refusal as refusal:
                raise ValueError(str(refusal)) from refusal
        if self.kind == DISEASES:
            self.course = self.course or Course()
            try:
                for dice in (self.course.incubation or "0", self.course.duration):
                    expression(dice)
            except Refusal as refusal:
                raise ValueError(str(refusal)) from refusal
        if self.kind in (SPELLS, PRAYERS, DISEASES, SYMPTOMS):
            self.nature, self.quiet = "other", self.kind in (DISEASES, SYMPTOMS)
        return self

    @property
    def effect(self) -> str:
        parts = [super().effect]
        if self.magic and self.magic.damage is not None:
            ignored = f", ignoring {PIERCING[self.magic.pierces].lower()}" if self.magic.pierces else ""
            parts.insert(0, f"a magic missile of damage {amount_text(VOCABULARY, self.magic.damage)}{ignored}")
        if self.course and self.course.symptoms:
            signs = listed(name_for(key).replace(" And ", " and ") for key, _ in self.course.symptoms)
            wait = f"after {self.course.incubation} days, " if self.course.incubation else ""
            parts.insert(0, f"{wait}{self.course.duration} days of {signs}")
        return "; ".join(filter(None, parts))

    @property
    def also_needs(self) -> tuple[tuple[str, str], ...]:
        return tuple((SYMPTOMS, key) for key, _ in self.course.symptoms) if self.course else ()

    @property
    def is_attack(self) -> bool:
        """Whether its rating is an attack's damage."""
        return self.rated and any(isinstance(each, Grant) and each.grant == "weapon" for each in self.effects)

    @property
    def is_carried(self) -> bool:
        """Whether it stands for a weapon that could be changed for another."""
        return any(isinstance(each, Grant) and getattr(each, "carried", False) for each in self.effects)


DEFINITIONS = Definitions(
    Definition,
    "fourth",
    {
        TALENTS: "4e.base.talents",
        TRAITS: "4e.base.talents",
        QUALITIES: "4e.base.qualities",
        CONDITIONS: "4e.base.conditions",
        SPELLS: "4e.magic.spells",
        PRAYERS: "4e.magic.prayers",
        DISEASES: "4e.body.disease",
        SYMPTOMS: "4e.body.disease",
        MUTATIONS: "4e.body.corruption",
    },
)
