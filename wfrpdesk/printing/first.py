"""The first-edition character sheet."""

from wfrpdesk.core.phrase import signed
from wfrpdesk.printing import blocks, parts
from wfrpdesk.printing.blocks import BOLD, NOTE, Column, Strip
from wfrpdesk.printing.parts import FIGURE
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.first import criticals, encumbrance, skills, summary
from wfrpdesk.rulesets.first.character import CHARACTERISTICS, Character
from wfrpdesk.rulesets.first.conditions import describe, kind_of
from wfrpdesk.rulesets.first.defence import MISSILE_DODGE
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.location import CHART
from wfrpdesk.rulesets.first.profile import in_play, target_for
from wfrpdesk.rulesets.first.settings import Settings
from wfrpdesk.rulesets.first.stun import stun_number


def sheet_strips(sheet: Character, settings: Settings, width: float) -> list[Strip]:
    fighter = Fighter(sheet, settings)
    strips, load = parts.title(sheet, summary.subtitle(sheet), width), fighter.load
    if sheet.role != "stash":
        strips += [blocks.gap(6), _counters(sheet, width), *_profile(fighter, width), *_weapons(fighter, width)]
        strips += [
            parts.armour_and_odds(summary.armour_text(fighter), CHART, "unless it parried", _odds(fighter), width)
        ]
        strips += [*_conditions(fighter, width), *_abilities(sheet, width)]
    else:
        strips += blocks.paragraph(f"Money: {sheet.money}", width)
    totals = load.carried, load.allowance, load.penalties
    strips += parts.trappings(sheet, lambda item: str(encumbrance.weight(item)), "ENC", totals, width)
    return strips + parts.notes(sheet, width)


def _counters(sheet: Character, width: float) -> Strip:
    boxes = [("Wounds", f"{sheet.wounds} of {sheet.current('W')}", 1.3), ("Fate", str(sheet.fate), 0.8)]
    boxes += [("Insanity", str(sheet.insanity), 0.8), ("Experience", str(sheet.experience), 1.1)]
    if sheet.spells or sheet.most_magic_points or sheet.magic_points:
        boxes.append(("Magic Points", f"{sheet.magic_points} of {sheet.most_magic_points}", 1.2))
    return parts.counters([*boxes, ("Money", str(sheet.money), 2)], width)


def _profile(fighter: Fighter, width: float) -> list[Strip]:
    sheet = fighter.sheet
    rows = {
        "Starter": [str(sheet.starter[stat]) for stat in CHARACTERISTICS],
        "Advance scheme": [signed(sheet.scheme[stat]) if sheet.scheme[stat] else "" for stat in CHARACTERISTICS],
        "Advances taken": [signed(sheet.advances[stat]) if sheet.advances[stat] else "" for stat in CHARACTERISTICS],
        "Current": [str(sheet.current(stat)) for stat in CHARACTERISTICS],
    }
    return parts.profile(rows, {stat: in_play(fighter, stat) for stat in CHARACTERISTICS}, width)


def _weapons(fighter: Fighter, width: float) -> list[Strip]:
    columns = [Column("Weapon", 2.5, BOLD), Column("In hand", 1.05), Column("To hit", 0.9, FIGURE)]
    columns += [Column("Damage", 1.35, FIGURE), Column("Parry", 0.9, FIGURE), Column("Reach or range", 1.9)]
    columns += [Column("Rate", 1.4), Column("Notes", 3, NOTE)]
    rows = [
        [
            row.name,
            gear.hand_name(fighter.sheet, row.item.hand) if row.first else "",
            str(row.to_hit.value) if row.to_hit else "–",
            row.damage_text,
            str(row.parry.value) if row.parry else "–",
            row.reach,
            row.rate,
            ", ".join(remark.text for remark in row.remarks),
        ]
        for row in summary.weapon_rows(fighter, fists=True)
    ]
    return blocks.table("Weapons", width, columns, rows)


def _odds(fighter: Fighter) -> list[list[str]]:
    dodge, load = in_play(fighter, "I").value, fighter.load
    arrows, guns = (max(0, dodge + MISSILE_DODGE[launch]) for launch in ("bow", "firearm"))
    free = "; one dodge or parry a round is free" if fighter.knows(skills.DODGE_BLOW) else ""
    return [
        ["Dodge", f"{dodge}; arrows {arrows}, guns {guns}. Say so before the roll"],
        ["Parry", f"Stops d6 + {in_play(fighter, 'S').value}{free}"],
        ["Critical", f"Any blow of {criticals.threshold(fighter.sheet).value + 1} or more Wounds"],
        ["Head wound", f"Roll {stun_number(fighter, 0).value} or less, at −5 a Wound, or be stunned"],
        ["At 0 Wounds", f"Roll {target_for(fighter, 'T').value} or less at each wound, or collapse"],
        ["Risk", f"{target_for(fighter, 'moving_risk').value}{' when moving' if load.steps else ''}"],
    ]


def _conditions(fighter: Fighter, width: float) -> list[Strip]:
    rows = [[describe(condition), kind_of(condition).meaning] for condition in fighter.conditions]
    return blocks.table("Conditions", width, [Column("", 1, BOLD), Column("", 1.6)], rows)


def _abilities(sheet: Character, width: float) -> list[Strip]:
    named = [f"{skill}: {skills.APPLIED[skill][0]}" if skill in skills.APPLIED else skill for skill in sheet.skills]
    spells = [[spell.name, spell.level, spell.cost, spell.effect] for spell in sheet.spells]
    careers = [[career.name, ", ".join(career.weapons)] for career in sheet.careers]
    spell_columns = [Column("Spell", 2, BOLD), Column("Level", 1), Column("MP", 0.8), Column("Effect", 5)]
    return [
        *parts.short_list("Skills", named, width),
        *blocks.table("Spells", width, spell_columns, spells),
        *blocks.table("Careers", width, [Column("", 1, BOLD), Column("", 3)], careers),
    ]
