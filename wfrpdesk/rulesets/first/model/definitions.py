"""The entries that carry effects: skills, creatures' powers, spells, diseases and conditions."""

from wfrpdesk.core.effects.definition import BaseDefinition
from wfrpdesk.core.effects.model import Trigger
from wfrpdesk.core.effects.vocabulary import Clause, Vocabulary
from wfrpdesk.core.ground import AREAS
from wfrpdesk.rulesets.common.model.definitions import CONDITIONS, DISEASES, SKILLS, SPELLS, TRAITS, Definitions
from wfrpdesk.rulesets.first.model.figures import Course, PowerFigures, SpellFigures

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
    spell: SpellFigures | None = None
    # Of the action that it gives, if it has a trigger on being used.
    power: PowerFigures | None = None
    course: Course | None = None

    @property
    def figures(self) -> SpellFigures:
        return self.spell or SpellFigures()

    @property
    def effect(self) -> str:
        if self.does or not self.spell:
            return super().effect
        summons, ground = self.spell.summons, self.spell.ground
        more = summons and f"summons {self.spell.number} × {summons}", ground and f"makes {AREAS[ground].lower()}"
        return "; ".join(filter(None, [super().effect, *more]))

    def triggers_on(self, hook: str) -> list[Trigger]:
        return [each for each in self.effects if isinstance(each, Trigger) and each.on == hook]

    def asks(self, fact: str) -> bool:
        return any(Clause.read(clause).fact == fact for each in self.effects for clause in each.when)


DEFINITIONS = Definitions(
    Definition,
    "first",
    {
        SKILLS: "1e.base.skills",
        TRAITS: "1e.creature.powers",
        CONDITIONS: "1e.base.critical-effects",
        SPELLS: "1e.magic.spells",
        DISEASES: "1e.body.poison",
    },
)
