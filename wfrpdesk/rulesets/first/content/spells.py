"""The spells that a character knows, and their figures in words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wfrpdesk.core.library import Library
from wfrpdesk.core.typed import capitalised, folded
from wfrpdesk.rulesets.common.model.definitions import SPELLS
from wfrpdesk.rulesets.first.model.character import Character, Spell
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.first.model.figures import Aim, SpellFigures, Unit
from wfrpdesk.rulesets.first.model.skills import find_skill
from wfrpdesk.rulesets.first.model.traits import in_brackets

CASTING, RULE = "1e.magic.casting", "1e.magic.spells"
# We have no list of any god's spells.
PRIESTLY = {"Clerical": "Battle"}
UNCOUNTED: dict[Unit, str] = {
    "instant": "instant",
    "morning": "until morning",
    "fight": "for the fight",
    "ended": "until ended",
    "unknown": "duration not known",
}


class KnownSpell(NamedTuple):
    typed: Spell
    # For a spell that the library lacks, one that is made of what was typed.
    definition: Definition
    listed: bool

    @property
    def name(self) -> str:
        return self.typed.name

    @property
    def cost(self) -> int | None:
        typed = re.match(r"([0-9]{1,4})(?![0-9d])", self.typed.cost)
        return int(typed[1]) if typed else self.definition.figures.cost

    @property
    def level_text(self) -> str:
        return self.typed.level or (school_of(self.definition.figures) if self.listed else "")

    @property
    def cost_text(self) -> str:
        per = self.definition.figures.per
        return self.typed.cost or ("?" if self.cost is None else f"{self.cost}/{per}" if per else str(self.cost))

    @property
    def about(self) -> str:
        """What the library says of it."""
        return f"{figures_text(self.definition.figures)}. {self.definition.meaning}" if self.listed else ""


@lru_cache(maxsize=256)
def _as_typed(name: str, effect: str) -> Definition:
    return Definition(kind=SPELLS, name=name, left=effect, rule=RULE, spell=SpellFigures(at="thing"))


def spellbook(sheet: Character, own: Sequence[Definition] = ()) -> list[KnownSpell]:
    """`own` are the library's."""
    found = ((each, DEFINITIONS.find(SPELLS, each.name, (*sheet.own, *own))) for each in sheet.spells)
    return [KnownSpell(each, known or _as_typed(each.name, each.effect), bool(known)) for each, known in found]


def schools(sheet: Character) -> list[str]:
    """Those that their skills open, such as Battle 2."""
    named = ((find_skill(each, sheet.own), in_brackets(each)) for each in sheet.skills)
    return [detail or "Petty" for known, detail in named if known and known.teaches_spells]


def level_in(school: str) -> int:
    return int(digit[0]) if (digit := re.search("[1-9]", school)) else 0


def caster_level(sheet: Character) -> int:
    """By their skills; or with none, by their highest spell."""
    levels = [level_in(each) for each in schools(sheet)] or [level_in(each.level_text) for each in spellbook(sheet)]
    return max([1, *levels])


def school_of(figures: SpellFigures) -> str:
    return f"{figures.school} {figures.level}" if figures.level else figures.school


def yet_to_learn(sheet: Character, school: str, library: Library) -> list[Definition]:
    root, _, level = school.partition(" ")
    wanted = folded(school), folded(PRIESTLY.get(root, root) + level)
    known = {folded(each.name) for each in sheet.spells}
    spells = DEFINITIONS.by_id(library, SPELLS).values()
    return [each for each in spells if folded(school_of(each.figures)) in wanted and folded(each.name) not in known]


def does(definition: Definition, verb: str, hook: str = "cast") -> bool:
    return any(each.do == verb for each in definition.triggers_on(hook))


def range_text(aim: Aim) -> str:
    if aim.at == "self":
        return "self"
    return "range not limited" if aim.yards is None else f"{aim.yards} yd" if aim.yards else "touch"


def duration_text(figures: SpellFigures) -> str:
    if figures.unit in UNCOUNTED:
        return UNCOUNTED[figures.unit]
    if figures.per == figures.unit:
        return f"by the {figures.per}"
    unit = "× 10 turns" if figures.unit == "ten_turns" else figures.unit + ("" if figures.lasts == "1" else "s")
    return f"{figures.lasts} {unit}" + (" a level" if figures.per_level else "")


def figures_text(figures: SpellFigures) -> str:
    parts = [figures.family, range_text(figures), duration_text(figures), "Magic test" if figures.resisted else ""]
    text = ", ".join(filter(None, parts))
    return capitalised(text)
