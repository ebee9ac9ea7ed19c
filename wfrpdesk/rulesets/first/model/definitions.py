"""The entries that carry effects: skills and conditions."""

from wfrpdesk.core.effects.definition import BaseDefinition
from wfrpdesk.core.effects.vocabulary import Vocabulary
from wfrpdesk.rulesets.common.model.definitions import CONDITIONS, SKILLS, Definitions

# The package `effects` fills it in.
VOCABULARY = Vocabulary()


class Definition(BaseDefinition):
    vocabulary = VOCABULARY

    # Of a skill: what learning it adds to the starter profile, and the Specialist Weapon skills that it replaces.
    raises: dict[str, str] = {}
    specialisms: tuple[str, ...] = ()
    # Whether the words in its brackets name a school and level whose spells can be bought.
    teaches_spells: bool = False
    # Of a condition: whether a second is suffered as well as the first, whether the undead are spared it, and whether
    # Fate ends it.
    stacks: bool = False
    living_only: bool = False
    worsens: bool = False


DEFINITIONS = Definitions(Definition, "first", {SKILLS: "1e.base.skills", CONDITIONS: "1e.base.critical-effects"})
