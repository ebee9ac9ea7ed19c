"""A character at a glance, with the house rules beside the published figures."""

from wfrpdesk.core.phrase import Phrase, link, phrase, strong
from wfrpdesk.core.preparation import StatCard
from wfrpdesk.rulesets.common.cards import armour_line, joined, plain_lines
from wfrpdesk.rulesets.common.outfit import written
from wfrpdesk.rulesets.fourth import summary, weapons
from wfrpdesk.rulesets.fourth.abilities import ATTACK_TRAITS
from wfrpdesk.rulesets.fourth.character import PROFILE, Character
from wfrpdesk.rulesets.fourth.fighter import Fighter
from wfrpdesk.rulesets.fourth.settings import Settings


def _attack(sheet: Character, row: summary.WeaponRow) -> Phrase:
    item = row.item
    hits = (
        ("{} hits at {} for {}", item.name, strong(row.to_hit.value), strong(row.damage_text))
        if row.to_hit
        else ("{} cannot be used", item.name)
    )
    if not (item.natural and item.kind in ATTACK_TRAITS):
        return phrase(*hits)
    # A trait's attack is numbered from -2 down, in the order of the traits.
    printed = sheet.traits[-item.id - 2].rank
    less = printed - row.arms.weapon.damage
    house = (", {}", link(f"less SB {less}", weapons.DAMAGE)) if less else ""
    return phrase("{} (published +{}{})", hits, printed, house)


def card(sheet: Character, settings: Settings) -> StatCard:
    fighter = Fighter(sheet, settings)
    rows = summary.weapon_rows(fighter) or summary.weapon_rows(fighter, unarmed=True)
    lines = [
        ("Attacks", joined([_attack(sheet, row) for row in rows])),
        ("Armour", armour_line(summary.armour_text(fighter))),
    ]
    lists = {
        "Traits": [*[f"Size ({sheet.size})"] * (sheet.size != "Average"), *map(str, sheet.traits)],
        "Skills": [f"{skill.name} {sheet.skill_level(skill.name)}" for skill in sheet.skills],
        "Talents": [str(talent) for talent in sheet.talents],
        "Trappings": [written(item) for item in sheet.items],
        "Spells": [spell.name for spell in sheet.spells],
    }
    profile = {stat: sheet.current(stat) for stat in PROFILE} | {"W": sheet.full_wounds}
    return StatCard(summary.subtitle(sheet), profile, lines + plain_lines(lists))
