"""Skills as the GM's library has them. A sheet holds whatever differs from the shipped one."""

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library, Section
from wfrpdesk.core.typed import folded
from wfrpdesk.rulesets.common.model.definitions import SKILLS
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, Character, Characteristic, Skill
from wfrpdesk.rulesets.fourth.model.skills import all_skills, shipped_skills, skill_kind, skill_name


class SkillEntry(Document):
    name: Name
    stat: Characteristic = "Int"
    advanced: bool = False


def _root(name: str) -> str:
    return name.partition(" (")[0]


def _follow(skill: Skill, entry: SkillEntry | None) -> Skill:
    kind = skill_kind(skill.name)
    if entry:
        skill.stat = "" if kind and kind.stat == entry.stat else entry.stat
        skill.advanced = None if kind and kind.advanced == entry.advanced else entry.advanced
    return skill


def new_skill(library: Library, text: str) -> Skill:
    name = skill_name(text)
    entry = library.own(SKILLS).get(folded(_root(name)))
    return _follow(Skill(name=entry.name + name.removeprefix(_root(name)) if entry else name), entry)


def knows_skill(library: Library, name: str) -> bool:
    return bool(skill_kind(name) or folded(_root(name)) in library.own(SKILLS))


def skill_names(library: Library) -> list[str]:
    return sorted({*all_skills(), *(each.name for each in library.own(SKILLS).values() if not skill_kind(each.name))})


def _describe_skill(entry: SkillEntry, form: Form, library: Library) -> None:
    entry.stat = form.pick(
        "stat", "Characteristic", {stat: f"{name} ({stat})" for stat, name in CHARACTERISTICS.items()}, entry.stat
    )
    entry.advanced = form.flag("advanced", "Advanced: it needs an advance", entry.advanced)


def _correct_skills(sheet: Character, old: SkillEntry | None, new: SkillEntry | None) -> None:
    for skill in sheet.skills if new else ():
        if (
            new
            and folded(_root(skill.name)) == folded(new.name)
            and skill.stat == _follow(Skill(name=skill.name), old).stat
        ):
            _follow(skill, new)


SECTION = Section(
    SKILLS,
    "Skills",
    "skill",
    SkillEntry,
    lambda name: SkillEntry(name=name),
    lambda library: [
        SkillEntry(name=name, stat=each.stat, advanced=each.advanced) for name, each in shipped_skills().items()
    ],
    _describe_skill,
    _correct_skills,
    "A correction holds for whoever has the skill on their sheet.",
)
