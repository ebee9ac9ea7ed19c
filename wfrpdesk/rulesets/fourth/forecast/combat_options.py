"""What a fighter can bring to bear, as the tactics see it."""

from dataclasses import dataclass

from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.fourth.actions import handling
from wfrpdesk.rulesets.fourth.combat import missiles, movement
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.stats import encumbrance, weapons
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.weapons import WieldedWeapon

_EXTRA_TRAITS = ("Tentacles", "Breath", "Bite", "Tail", "Stomp")


@dataclass(slots=True)
class CombatOptions:
    """What a fighter can do as they now stand."""

    weapon: WieldedWeapon
    charging: WieldedWeapon
    second: WieldedWeapon | None
    # A weapon to take up before they strike.
    swap: handling.Swap | None
    # What they keep shooting with, for want of a melee weapon in hand.
    missile: WieldedWeapon | None
    # Their own attacks that can come on top of the Full Action.
    horns: list[Item]
    extras: list[Item]
    heals: bool
    mobile: bool
    walk: int
    run: int

    @property
    def reach(self) -> int:
        """From how far they can attack."""
        return max(self.walk, self.run - 1)


def _strikes(item: Item) -> bool:
    harms = item.weapon and item.weapon.effect == "damage" and "Entangle" not in item.qualities
    return bool(harms) and not (item.ranged or item.is_shield)


def harms(wielded: WieldedWeapon) -> bool:
    return wielded.weapon.effect == "damage" and not (wielded.has("Entangle") or wielded.weapon.group == "Explosives")


@cached_by_stats
def options_of(actor: Fighter) -> CombatOptions:
    ready = [item for item in weapons.all_weapons(actor) if actor.ready(item)]
    item, other = next(filter(_strikes, ready)), weapons.secondary(actor)
    armed = not item.natural or item.kind == "Weapon"
    best = None if armed else handling.best_to_draw(actor, shooting=False)
    hand = best and gear.hand_for(best, "main" if actor.can_use("main") else "off")
    shots = [wielded for wielded in missiles.shootable(actor) if harms(wielded) and (wielded.item.natural or not armed)]
    dual = other and other is not item and actor.ranks["Dual Wielder"] and _strikes(other)
    return CombatOptions(
        weapons.wield(actor, item),
        weapons.wield(actor, item, charge=True),
        weapons.wield(actor, other) if other and dual else None,
        handling.Swap(best, hand, stow=False) if best and hand and _strikes(best) and actor.can_use(hand) else None,
        shots[0] if shots else None,
        [each for each in weapons.own_attacks(actor) if each.kind == "Horns"],
        [each for each in weapons.own_attacks(actor) if each.kind in _EXTRA_TRAITS],
        actor.sheet.trained("Heal"),
        actor.load.tier < encumbrance.LAST_TIER and not actor.condition("prone", "entangled"),
        movement.walk(actor).value,
        movement.run(actor).value,
    )
