"""A character at a glance, with the house rules beside the published figures."""

from wfrpdesk.core.phrase import Phrase, link, phrase, strong
from wfrpdesk.core.preparation import StatCard
from wfrpdesk.rulesets.common.cards import armour_line, joined, plain_lines
from wfrpdesk.rulesets.common.outfit import written
from wfrpdesk.rulesets.first import armour, summary
from wfrpdesk.rulesets.first.character import CHARACTERISTICS, Character
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.settings import Settings


def _natural(sheet: Character) -> Phrase:
    hide, own = armour.hide(sheet), sheet.natural_armour
    house = link("house rule", armour.NATURAL)
    published = f"{own} published" if own else "None published that we know of"
    toughness = f"T {armour.species_toughness(sheet)} − 4" if hide else "T is not above 4"
    return phrase("{}. {}, and {} by the {} ({})", strong(hide + own), published, hide, house, toughness)


def card(sheet: Character, settings: Settings) -> StatCard:
    fighter = Fighter(sheet, settings)
    attacks = [
        phrase("{} hits at {} for {}", row.name, strong(row.to_hit.value), strong(row.damage_text))
        for row in summary.weapon_rows(fighter, fists=not any(item.melee for item in sheet.items))
        if row.to_hit
    ]
    lines = [("Attacks", joined(attacks)), ("Armour", armour_line(summary.armour_text(fighter)))]
    if not sheet.player_race or sheet.natural_armour:
        lines.append(("Natural AP", _natural(sheet)))
    lists = {
        "Skills": sheet.skills,
        "Trappings": [written(item) for item in sheet.items if not item.natural],
        "Spells": [spell.name for spell in sheet.spells],
    }
    profile = {stat: sheet.current(stat) for stat in CHARACTERISTICS}
    return StatCard(summary.subtitle(sheet), profile, lines + plain_lines(lists))
