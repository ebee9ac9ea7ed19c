"""A single blow or shot, with both fighters unhurt and nobody else about."""

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.odds import Odds
from wfrpdesk.rulesets.common.encounter.cache import Cache
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.fourth.combat.attack import Attack, attack_test
from wfrpdesk.rulesets.fourth.combat.defence import Defence, defences, odds_against
from wfrpdesk.rulesets.fourth.model.character import Character, Health
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.model.settings import Settings
from wfrpdesk.rulesets.fourth.stats import weapons
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter


def _fresh(sheet: Character, settings: Settings) -> Fighter:
    return Fighter(sheet.loose_copy(Health()), settings)


def _weapons(fighter: Fighter) -> dict[str, Item]:
    found: dict[str, Item] = {}
    for item in weapons.all_weapons(fighter):
        found.setdefault(item.name, item)
    return found


def weapon_names(sheet: Character, settings: Settings) -> list[str]:
    return list(_weapons(_fresh(sheet, settings)))


def _defence(attack: Attack, wanted: str) -> Defence:
    for each in defences(attack):
        if wanted == ("shield" if each.with_shield else "weapon" if each.wielded else "dodge"):
            return each
    if attack.ranged:
        raise Refusal(f"At normal range only a large enough shield in hand can oppose {attack.item.name}.")
    raise Refusal(f"{attack.target.name} has no {wanted} in hand to oppose with.")


def odds_of(striker: Character, struck: Character, settings: Settings, weapon: str, defence: str) -> Odds:
    attacker, target = _fresh(striker, settings), _fresh(struck, settings)
    item = _weapons(attacker)[weapon]
    if not attacker.ready(item):
        gear.take_up(attacker.sheet, item)
    cache = Cache()
    for fighter in (attacker, target):
        fighter.cache_in(cache)
    attack = Attack(attacker, target, weapons.wield_as_usual(attacker, item))
    if not attack.wielded.usable:
        raise Refusal(f"{item.name} cannot be used without Ranged ({item.group}).")
    attack.yards = weapons.range_of(attacker, attack.wielded) if attack.ranged else 0
    odds = odds_against(attack, attack_test(attack, 0), None if defence == "none" else _defence(attack, defence))
    assert odds
    return odds
