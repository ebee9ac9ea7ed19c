"""The entries that carry effects: talents, traits, qualities and conditions."""

from typing import Literal

from wfrpdesk.core.effects.definition import BaseDefinition
from wfrpdesk.core.effects.model import Grant
from wfrpdesk.core.effects.vocabulary import Vocabulary
from wfrpdesk.rulesets.common.model.definitions import CONDITIONS, QUALITIES, TALENTS, TRAITS, Definitions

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
    },
)
