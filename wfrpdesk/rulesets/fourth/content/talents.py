"""Skills and talents as the GM's library has them. A sheet holds whatever differs from the shipped one."""

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.form import Form
from wfrpdesk.core.library import Library, Section
from wfrpdesk.core.typed import folded
from wfrpdesk.rulesets.common.library.sections import SKILLS, TALENTS
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.abilities import Ability, Known, definitions, read_ability, skill_kind, skill_name
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, PROFILE, SIZES, Character, Characteristic, Skill


class SkillEntry(Document):
    name: Name
    stat: Characteristic = "Int"
    advanced: bool = False


class TalentEntry(Document):
    name: Name
    adds: dict[str, int] = {}
    about: str = ""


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
    return sorted(
        {*abilities.all_skills(), *(each.name for each in library.own(SKILLS).values() if not skill_kind(each.name))}
    )


def talents_of(library: Library) -> dict[str, Known]:
    return library.once(_talents)


def _talents(library: Library) -> dict[str, Known]:
    talents = dict(definitions().talents)
    for entry in library.own(TALENTS).values():
        shipped = talents.get(entry.name, Known())
        talents[entry.name] = shipped.model_copy(update={"adds": entry.adds, "left": entry.about})
    return talents


def _adds(name: str, entry: TalentEntry | None) -> dict[str, int] | None:
    return dict(entry.adds) if entry and entry.adds != definitions().talents.get(name, Known()).adds else None


def new_talent(library: Library, text: str) -> Ability:
    talent = read_ability(text, talents_of(library))
    talent.adds = _adds(talent.name, library.own(TALENTS).get(folded(talent.name)))
    return talent


def gain(sheet: Character, field: str, new: Ability, at: int | None = None) -> bool:
    """Says whether it took a line of its own. A talent taken again gains a rank, and a size is no trait."""
    held: list[Ability] = getattr(sheet, field)
    same = next((each for each in held if (each.name, each.detail) == (new.name, new.detail)), None)
    size = abilities.spelled(new.detail if folded(new.name) == "size" else new.name, SIZES)
    if size in SIZES:
        sheet.size = next(each for each in SIZES if each == size)
    elif same:
        same.rank = new.rank + (same.rank if field == "talents" else 0)
    else:
        held.insert(len(held) if at is None else at, new)
    return size not in SIZES and not same


def _describe_skill(entry: SkillEntry, form: Form, library: Library) -> None:
    entry.stat = form.pick(
        "stat", "Characteristic", {stat: f"{name} ({stat})" for stat, name in CHARACTERISTICS.items()}, entry.stat
    )
    entry.advanced = form.flag("advanced", "Advanced: it needs an advance", entry.advanced)


def _describe_talent(entry: TalentEntry, form: Form, library: Library) -> None:
    stats = list(PROFILE)
    for key, title, part in (("adds", "Adds to the profile", stats[:6]), ("adds2", "", stats[6:])):
        for stat in part:
            if amount := form.number(stat, stat, entry.adds.pop(stat, 0), -99, 99):
                entry.adds[stat] = amount
        form.row(key, title, len(part))
    entry.about = form.text("about", "Left to the GM", entry.about)
    if does := definitions().talents.get(entry.name, Known()).does:
        form.preview("The app", "{}", does)


def _correct_skills(sheet: Character, old: SkillEntry | None, new: SkillEntry | None) -> None:
    for skill in sheet.skills if new else ():
        if (
            new
            and folded(_root(skill.name)) == folded(new.name)
            and skill.stat == _follow(Skill(name=skill.name), old).stat
        ):
            _follow(skill, new)


def _correct_talents(sheet: Character, old: TalentEntry | None, new: TalentEntry | None) -> None:
    for talent in sheet.talents:
        if new and folded(talent.name) == folded(new.name):
            talent.name, talent.adds = new.name, _adds(new.name, new)


SECTIONS = (
    Section(
        SKILLS,
        "Skills",
        "skill",
        SkillEntry,
        lambda name: SkillEntry(name=name),
        lambda library: [
            SkillEntry(name=name, stat=each.stat, advanced=each.advanced) for name, each in definitions().skills.items()
        ],
        _describe_skill,
        _correct_skills,
        "A correction holds for whoever has the skill on their sheet.",
    ),
    Section(
        TALENTS,
        "Talents",
        "talent",
        TalentEntry,
        lambda name: TalentEntry(name=name),
        lambda library: [
            TalentEntry(name=name, adds=each.adds, about=each.left) for name, each in definitions().talents.items()
        ],
        _describe_talent,
        _correct_talents,
        "The app adds the figures to the profile, and shows the rest beside the talent.",
    ),
)
