"""Skills and conditions in the GM's library."""

from collections.abc import Iterator

from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library
from wfrpdesk.rulesets.common.library.definition_sections import DefinitionLibrary, Holder
from wfrpdesk.rulesets.common.model.definitions import CONDITIONS, SKILLS
from wfrpdesk.rulesets.first.model.character import Character
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, Definition


def _holders(sheet: Character) -> Iterator[Holder]:
    yield Holder(sheet, [(SKILLS, key) for name in sheet.skills for key in (name, name.partition(" (")[0])])
    for item in sheet.items:
        yield Holder(item, (), item.effects)
    for condition in sheet.health.conditions:
        yield Holder(condition, [(CONDITIONS, condition.kind)])


def _condition_fields(entry: Definition, form: Form, library: Library) -> None:
    entry.stacks = form.flag("stacks", "A second adds to the first", entry.stacks)
    entry.living_only = form.flag("living_only", "The undead are spared it", entry.living_only)


LIBRARY = DefinitionLibrary(DEFINITIONS, _holders, lambda library: {})
SECTIONS = (
    LIBRARY.section(SKILLS, "Skills", "skill"),
    LIBRARY.section(CONDITIONS, "Conditions", "condition", _condition_fields),
)
