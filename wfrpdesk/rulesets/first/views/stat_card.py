"""A character at a glance, with the house rules beside the published figures."""

from wfrpdesk.core.phrase import Phrase, link, phrase, strong
from wfrpdesk.core.preparation import FightCard, StatCard
from wfrpdesk.rulesets.common.equipment.outfit import written
from wfrpdesk.rulesets.common.views.stat_lines import armour_line, joined, plain_lines, power
from wfrpdesk.rulesets.first.combat.criticals import threshold
from wfrpdesk.rulesets.first.health.stun import stun_number
from wfrpdesk.rulesets.first.health.wounds import UNDEAD
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, Character
from wfrpdesk.rulesets.first.model.settings import Settings
from wfrpdesk.rulesets.first.model.skills import find_skill
from wfrpdesk.rulesets.first.stats import armour, weapons
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import in_play
from wfrpdesk.rulesets.first.views import sheet_summary


def _natural(sheet: Character) -> Phrase:
    hide, own = armour.hide(sheet), sheet.natural_armour
    house = link("house rule", armour.NATURAL)
    published = f"{own} published" if own else "None published that we know of"
    toughness = f"T {armour.species_toughness(sheet)} − 4" if hide else "T is not above 4"
    return phrase("{}. {}, and {} by the {} ({})", strong(hide + own), published, hide, house, toughness)


def _defence(fighter: Fighter) -> Phrase:
    parries = [weapons.parry_skill(fighter, item).value for item in fighter.held() if weapons.can_parry_with(item)]
    parry = ("parry {}; ", strong(max(parries))) if parries else ""
    dodge, critical = in_play(fighter, "I").value, threshold(fighter.sheet).value + 1
    stun = link("undead", UNDEAD) if fighter.sheet.undead else ("stun {}", strong(stun_number(fighter, 0).value))
    return phrase("{}dodge {}; critical from {} Wounds; {}", parry, strong(dodge), strong(critical), stun)


def _weapons(fighter: Fighter) -> list[tuple[sheet_summary.WeaponRow, int]]:
    rows = sheet_summary.weapon_rows(fighter, fists=not any(item.melee for item in fighter.sheet.items))
    return [(row, row.to_hit.value) for row in rows if row.to_hit]


def card(sheet: Character, settings: Settings) -> StatCard:
    fighter = Fighter(sheet, settings)
    attacks = [
        phrase("{} hits at {} for {}", row.name, strong(hit), strong(row.damage_text)) for row, hit in _weapons(fighter)
    ]
    lines = [("Attacks", joined(attacks)), ("Armour", armour_line(sheet_summary.armour_text(fighter)))]
    lines.append(("Defence", _defence(fighter)))
    natural = [("Natural AP", _natural(sheet))] if not sheet.player_race or bool(sheet.natural_armour) else []
    lists = {
        "Skills": sheet.skills,
        "Trappings": [written(item) for item in sheet.items if not item.natural],
        "Purse": [str(sheet.money)] if sheet.money.coins else [],
        "Spells": [spell.name for spell in sheet.spells],
    }
    profile = {stat: sheet.current(stat) for stat in CHARACTERISTICS}
    return StatCard(
        sheet_summary.subtitle(sheet),
        profile,
        lines + plain_lines(lists),
        natural,
        {stat: in_play(fighter, stat).value for stat in profile},
    )


def fight_card(sheet: Character, settings: Settings) -> FightCard:
    fighter = Fighter(sheet, settings)
    attacks = [phrase("{} {}, {}", row.name, strong(hit), row.damage_text) for row, hit in _weapons(fighter)]
    lines = [("Attacks", joined(attacks)), ("Armour", armour_line(sheet_summary.armour_text(fighter)))]
    return FightCard(
        sheet_summary.subtitle(sheet),
        {stat: in_play(fighter, stat).value for stat in CHARACTERISTICS},
        [*lines, ("Defence", _defence(fighter)), *plain_lines({"Spells": [spell.name for spell in sheet.spells]})],
        [power(name, find_skill(name, sheet.own)) for name in sheet.skills],
    )
