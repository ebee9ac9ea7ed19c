"""A sheet's worked-out figures, shared by the screen, the printout and the commands."""

from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.kriegshacker.combat import pool
from wfrpdesk.rulesets.kriegshacker.health import harm
from wfrpdesk.rulesets.kriegshacker.model.character import Character, Injury, Skill
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings


def dice_now(sheet: Character, settings: Settings, skill: Skill | None) -> Figure:
    """With no skill, LUCK with none of it spent."""
    return pool.pool_of(sheet, settings, pool.rank_of(sheet, settings, skill))


def subtitle(sheet: Character) -> str:
    if sheet.role == "npc":
        return f"Foe or hazard, −{sheet.difficulty}d" if sheet.difficulty else "Foe or hazard, no penalty"
    return " · ".join(filter(None, [sheet.career, "Dead or gone" if sheet.lost else ""])) if sheet.party else "Stash"


def injuries_text(sheet: Character) -> str:
    return "1 Injury" if len(sheet.injuries) == 1 else f"{len(sheet.injuries)} Injuries"


def injury_text(injury: Injury) -> str:
    return injury.text + (" (hidden)" if injury.hidden else "")


def as_json(sheet: Character, settings: Settings) -> dict[str, object]:
    shared: dict[str, object] = {"name": sheet.name, "party": sheet.party, "career": None, "money": 0}
    shared |= {"talents": [], "traits": [], "spells": [], "trappings": sheet.possessions}
    if sheet.role == "npc":
        return shared | {"difficulty": sheet.difficulty}
    return shared | {
        "career": sheet.career,
        "skills": {skill.name: skill.rank for skill in sheet.skills},
        "dice": {skill.name: dice_now(sheet, settings, skill).value for skill in sheet.skills},
        "luck": sheet.luck,
        "corruption": sheet.corruption,
        "wounds": sheet.wounds,
        "injuries": [{"text": injury.text, "hidden": injury.hidden} for injury in sheet.injuries],
        "maimed": harm.maimings(sheet, settings),
        "possessions": sheet.possessions,
    }


def as_text(sheet: Character, settings: Settings) -> str:
    lines = [
        " ".join(
            filter(None, [sheet.name, subtitle(sheet) and f"({subtitle(sheet)})", harm.maimed_text(sheet, settings)])
        )
    ]
    if sheet.party:
        lines.append(f"  Wounds {sheet.wounds}, LUCK {sheet.luck}, Corruption {sheet.corruption}")
        for skill in sheet.skills:
            lines.append(
                f"  {skill.name} {skill.rank}: {pool.handful(dice_now(sheet, settings, skill).value, settings)}"
            )
    lists = {"Terrible Injuries": list(map(injury_text, sheet.injuries)), "Possessions": sheet.possessions}
    return "\n".join([*lines, *(f"  {label}: {'; '.join(entries)}" for label, entries in lists.items() if entries)])
