"""The fourth-edition character sheet."""

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import signed
from wfrpdesk.printing import blocks, parts
from wfrpdesk.printing.blocks import BOLD, NOTE, Column, Strip
from wfrpdesk.printing.parts import CENTRED, FIGURE
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.body import LOCATIONS
from wfrpdesk.rulesets.fourth import encumbrance, hits, movement, summary
from wfrpdesk.rulesets.fourth.abilities import lore
from wfrpdesk.rulesets.fourth.character import CHARACTERISTICS, PROFILE, Character
from wfrpdesk.rulesets.fourth.conditions import describe, kind_of
from wfrpdesk.rulesets.fourth.fighter import Fighter
from wfrpdesk.rulesets.fourth.items import Item
from wfrpdesk.rulesets.fourth.profile import in_play, target_for
from wfrpdesk.rulesets.fourth.settings import Settings

LONGEST_IN_A_FIGHT = 24


def sheet_strips(sheet: Character, settings: Settings, width: float) -> list[Strip]:
    fighter = Fighter(sheet, settings)
    strips, load = parts.title(sheet, summary.subtitle(sheet), width), fighter.load
    if sheet.role != "stash":
        shield = "while it is in hand" if settings.shield_points == "always" else "when it opposed"
        strips += [blocks.gap(6), _counters(sheet, width), *_profile(fighter, width), *_weapons(fighter, width)]
        strips.append(parts.armour_and_odds(summary.armour_text(fighter), fighter.chart, shield, _odds(fighter), width))
        strips += [*_ailments(sheet, width), *_skills(fighter, width), *_abilities(sheet, width)]
    else:
        strips += blocks.paragraph(f"Money: {sheet.money}", width)

    def weigh(item: Item) -> str:
        return ("{}" if item.inside is None else "({})").format(encumbrance.burden(sheet, item))

    strips += parts.trappings(sheet, weigh, "Enc", (load.carried, load.allowance, load.penalties), width)
    return strips + parts.notes(sheet, width)


def _counters(sheet: Character, width: float) -> Strip:
    boxes = [("Wounds", f"{sheet.wounds} of {sheet.full_wounds}", 1.6)]
    points = ["fate", "fortune", "resilience", "resolve", "corruption"]
    points += ["sin"] * bool(sheet.sin or any(spell.prayer for spell in sheet.spells))
    boxes += [(field.capitalize(), str(getattr(sheet, field)), 1.0) for field in points]
    return parts.counters([*boxes, ("XP", str(sheet.experience), 1.1), ("Money", str(sheet.money), 2)], width)


def _profile(fighter: Fighter, width: float) -> list[Strip]:
    sheet = fighter.sheet
    rows = {
        "Initial": [*(str(sheet.initial[stat]) for stat in PROFILE), ""],
        "Advances": [*(signed(sheet.advances[stat]) if sheet.advances[stat] else "" for stat in PROFILE), ""],
        **({"Talents": [*added, ""]} if (added := summary.additions(sheet)) else {}),
        "Current": [*(str(sheet.current(stat)) for stat in PROFILE), str(sheet.full_wounds)],
        "Bonus": ["", *(str(sheet.bonus(stat)) for stat in CHARACTERISTICS), ""],
    }
    figures = {stat: in_play(fighter, stat) for stat in PROFILE}
    return parts.profile(rows, figures | {"W": Figure.of("W", sheet.full_wounds)}, width)


def _weapons(fighter: Fighter, width: float) -> list[Strip]:
    columns = [Column("Weapon", 2.4, BOLD), Column("In hand", 1.05), Column("To hit", 0.9, FIGURE)]
    columns += [Column("Damage", 1.3, FIGURE), Column("Adv. cap", 1.15, FIGURE), Column("Reach or range", 2.7)]
    columns += [Column("Qualities and notes", 4, NOTE)]
    rows = [
        [
            row.item.name,
            gear.hand_name(fighter.sheet, row.item.hand),
            str(row.to_hit.value) if row.to_hit else "–",
            row.damage_text,
            str(row.cap),
            " / ".join(map(str, row.bands)) or row.reach,
            ", ".join(filter(None, [*row.qualities, *(remark.text for remark in row.remarks)])),
        ]
        for row in summary.weapon_rows(fighter, unarmed=True)
    ]
    return blocks.table("Weapons", width, columns, rows)


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_IN_A_FIGHT else name[: LONGEST_IN_A_FIGHT - 1] + "…"


def _odds(fighter: Fighter) -> list[list[str]]:
    rows = []
    for each in summary.defences(fighter):
        first, second, third = (step.value for step in summary.ladder(each))
        levels = summary.extra_levels(each)
        rows.append(
            [
                _short(each.label),
                f"Opposes at {first}; {second} if second, {third} if third" + f". {levels}" * bool(levels),
            ]
        )
    walk, run = movement.walk(fighter).value, movement.run(fighter).value
    charge = f", charge {walk + 1}–{run - 1}" if walk + 2 < run else f", charge {run - 1}" * (walk + 1 < run)
    spare = " or ".join(
        dict.fromkeys("a shield" if each.is_shield else "a helm" for each in hits.sacrifices(fighter, head=True))
    )
    rows.append(["Squares", f"Walk {walk}{charge}, run {run}, sprint {movement.sprint(fighter).value}"])
    rows.append(["Criticals", "01–03, and fumbles 98–00" + f". Ruin {spare} to cancel one" * bool(spare)])
    if any(item.ranged for item in fighter.sheet.items):
        rows.append(["Ranges", "The five bands are at +40, +20, 0, −10 and −30"])
    return rows


def _ailments(sheet: Character, width: float) -> list[Strip]:
    rows = [[describe(condition), kind_of(condition).meaning] for condition in sheet.health.conditions]
    rows += [[f"Critical Wound ({LOCATIONS[each.location]})", each.text] for each in sheet.health.criticals]
    return blocks.table("Conditions and Critical Wounds", width, [Column("", 1, BOLD), Column("", 1.6)], rows)


def _skills(fighter: Fighter, width: float) -> list[Strip]:
    """A player's sheet has every basic skill, so that nothing needs working out."""
    sheet = fighter.sheet
    advances = {skill.name: skill.advances for skill in sheet.skills}
    roots = {name.partition(" (")[0] for name in advances}
    basic = [name for name, kind in lore().skills.items() if sheet.party and not (kind.advanced or name in roots)]
    rows = [
        [name, signed(advances[name]) if advances.get(name) else "", str(target_for(fighter, name).value)]
        for name in sorted([*advances, *basic])
    ]
    columns = [Column("Skill", 3.5), Column("Adv.", 1, CENTRED), Column("Test", 1.1, CENTRED._replace(bold=True))]
    return parts.folded("Skills", width, columns, rows, 3)


def _abilities(sheet: Character, width: float) -> list[Strip]:
    named = [
        f"{each}: {known[each.name].effect}" if each.name in known else str(each)
        for held, known in ((sheet.talents, lore().talents), (sheet.traits, lore().traits))
        for each in held
    ]
    columns = [
        Column("Name", 2.2, BOLD),
        Column("CN", 0.9, CENTRED),
        Column("Damage", 1.1, CENTRED),
        Column("Effect", 6),
    ]
    spells = [
        [
            spell.name + " (touch)" * spell.touch,
            "Prayer" if spell.prayer else str(spell.casting_number),
            "" if spell.damage is None else f"SL{signed(spell.damage + sheet.bonus('WP') * (not spell.prayer))}",
            spell.effect,
        ]
        for spell in sheet.spells
    ]
    title = "Talents and traits" if sheet.traits else "Talents"
    return [*parts.short_list(title, named, width), *blocks.table("Spells and prayers", width, columns, spells)]
