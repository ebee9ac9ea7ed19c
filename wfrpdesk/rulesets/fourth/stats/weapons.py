"""A weapon as one fighter uses it: the skill, the qualities that count, and the house-rule damage."""

import re
from dataclasses import dataclass

from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.common.encounter.cache import cached_by_gear, cached_by_sheet, cached_by_stats
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.abilities import Ability
from wfrpdesk.rulesets.fourth.model.character import SIZES, Character
from wfrpdesk.rulesets.fourth.model.items import Item, Natural, Weapon
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import Modifier, added, in_play, named_modifiers

DAMAGE = "4e.damage.formula"
QUALITIES = "4e.base.qualities"
STRONG = 50
UNARMED = Natural(
    name="Unarmed",
    kind="Unarmed",
    weapon=Weapon(group="Brawling", reach="Personal", strength=True),
    qualities={"Undamaging": 1},
)
# What the untrained cannot get out of a weapon. Flaws stay, and so does what it simply is.
_KNACKS = "Accurate Damaging Defensive Distract Entangle Fast Hack Impact Impale Penetrating Pistol Precise Pummel"
_NEEDS_TRAINING = {*_KNACKS.split(), "Trap-blade", "Wrap"}
_OVERRIDES = {"Slow": ("Fast",), "Imprecise": ("Precise",), "Undamaging": ("Damaging", "Impact")}
_RANGED_WORDS = {
    "crossbow": "Crossbow",
    "sling": "Sling",
    **dict.fromkeys(("gun", "pistol", "rifle", "blunderbuss"), "Blackpowder"),
    **dict.fromkeys(("javelin", "throw", "dart", "rock"), "Throwing"),
}
_USUAL_RANGE = 50


def _from_trait(sheet: Character, trait: Ability) -> Weapon | None:
    """A printed rating holds SB, unless the attack never used it."""
    base = trait.rank - (sheet.initial["S"] + sheet.advances["S"]) // 10
    match trait.name:
        case "Weapon":
            return Weapon(group="Basic", damage=base, strength=True)
        case "Bite" | "Horns" | "Tail" | "Tentacles":
            return Weapon(group="Brawling", damage=base, strength=True)
        case "Chill Grasp":
            return Weapon(group="Brawling", effect="chill")
        case "Breath":
            return Weapon(group="Breath", damage=trait.rank, range=20 + sheet.bonus("T"))
        case "Ranged":
            group = next((group for word, group in _RANGED_WORDS.items() if word in trait.detail.lower()), "Bow")
            yards, muscle = re.search(r"[1-9]\d{0,3}", trait.detail), group in ("Bow", "Throwing")
            reach = int(yards[0]) if yards else _USUAL_RANGE
            return Weapon(group=group, damage=base if muscle else trait.rank, strength=muscle, range=reach)
    return None


def naturals(sheet: Character) -> list[Item]:
    found: list[Item] = []
    for number, trait in enumerate(sheet.traits, 2):
        if weapon := _from_trait(sheet, trait):
            called = re.sub(r"[\d,]+", "", trait.detail).strip() if trait.name in ("Weapon", "Ranged") else ""
            qualities = {"Blast": sheet.bonus("S")} if trait.name == "Breath" else {}
            qualities |= {"Magical": 1} if trait.name in ("Breath", "Chill Grasp") or sheet.rank("Daemonic") else {}
            name, many = called or trait.name, trait.count
            found.append(
                Natural(id=-number, name=name, kind=trait.name, quantity=many, weapon=weapon, qualities=qualities)
            )
    if SIZES.index(sheet.size) > SIZES.index("Average"):
        found.append(Natural(id=-1, name="Stomp", kind="Stomp", weapon=Weapon(group="Brawling", strength=True)))
    return found


def trait_attacks(sheet: Character) -> list[tuple[Ability, Item]]:
    """Each trait that is an attack, with that attack."""
    return [(sheet.traits[-item.id - 2], item) for item in naturals(sheet) if item.id < -1]


@cached_by_sheet
def own_attacks(fighter: Fighter) -> list[Item]:
    return naturals(fighter.sheet)


@cached_by_stats
def primary(fighter: Fighter) -> Item | None:
    """What they parry with first: a Weapon trait, what the weapon hand holds, or that hand if it is empty."""
    if fighter.ranks["Weapon"]:
        return next((item for item in own_attacks(fighter) if item.kind == "Weapon"), None)
    item = next((item for item in fighter.held() if item.hand != "off" and item.wielded), None)
    if item is None:
        return UNARMED if fighter.can_use("main") else None
    return None if item.ranged else item


def secondary(fighter: Fighter) -> Item | None:
    return next((item for item in fighter.held() if item.hand == "off" and item.wielded and not item.ranged), None)


@cached_by_stats
def all_weapons(fighter: Fighter) -> list[Item]:
    """What is in hand, then a creature's own attacks and fists, then the rest. A shield comes after a weapon."""
    sheet, held = fighter.sheet, [item for item in fighter.held() if item.wielded]
    owned = [item for item in sheet.items if item.wielded and item.quantity and not item.broken]
    rest = [item for item in owned if not fighter.ready(item) and gear.is_carried(sheet, item)]
    own = sorted(own_attacks(fighter), key=lambda item: item.kind != "Weapon")
    return [*sorted([*held, *own], key=lambda item: item.is_shield), UNARMED, *rest]


def ammunition_for(sheet: Character, item: Item) -> list[Item]:
    """A stack of each kind that is left."""
    stacks = (each for each in sheet.items if each.kind in item.shoots and each.quantity)
    return list({each.kind: each for each in stacks if gear.is_carried(sheet, each)}.values())


def out_of_shot(sheet: Character, item: Item) -> bool:
    """Ammunition that was never listed is not counted."""
    return any(each.kind in item.shoots for each in sheet.items) and not ammunition_for(sheet, item)


@dataclass(slots=True, frozen=True, eq=False)
class WieldedWeapon:
    item: Item
    weapon: Weapon
    skill: str
    qualities: dict[str, int]
    trained: bool
    # Whether they may use it at all.
    usable: bool
    ammunition: Item | None = None

    def has(self, quality: str) -> bool:
        return quality in self.qualities


def _skill_for(sheet: Character, item: Item) -> tuple[str, bool, bool]:
    """The skill, whether the weapon keeps its qualities, and whether it can be used."""
    group = item.group
    own = f"{'Ranged' if item.ranged else 'Melee'} ({group})"
    skills = [own, *(["Ranged (Engineering)"] if group in ("Blackpowder", "Explosives") else [])]
    if known := [skill for skill in skills if sheet.trained(skill)]:
        return max(known, key=sheet.skill_level), True, True
    stat = "BS" if item.ranged else "WS"
    if not sheet.party or item.natural or group in ("Basic", "Brawling"):
        return stat, True, True
    if group == "Engineering" and sheet.trained("Ranged (Blackpowder)"):
        return "Ranged (Blackpowder)", False, True
    return stat, False, not item.ranged or group in ("Crossbow", "Throwing")


def overridden(qualities: dict[str, int]) -> dict[str, int]:
    lost = {each for flaw, others in _OVERRIDES.items() if flaw in qualities for each in others}
    return {name: rating for name, rating in qualities.items() if name not in lost}


def wield(fighter: Fighter, item: Item, ammunition: Item | None = None, *, charge: bool = False) -> WieldedWeapon:
    return _wield(fighter, item, ammunition, charge)


@cached_by_gear
def _wield(fighter: Fighter, item: Item, ammunition: Item | None, charge: bool) -> WieldedWeapon:
    assert item.weapon
    weapon, qualities = item.weapon, dict(item.qualities)
    skill, trained, usable = _skill_for(fighter.sheet, item)
    for name, rating in ammunition.qualities.items() if ammunition else ():
        qualities[name] = rating + (qualities.get(name, 0) if name == "Blast" else 0)
    lost = set() if trained else set(_NEEDS_TRAINING)
    if not trained and weapon.group == "Flail":
        qualities["Dangerous"] = 1
    if "Tiring" in qualities and not charge:
        lost |= {"Damaging", "Impact"}
    if "Couched" in qualities and not charge:
        weapon, lost, qualities["Undamaging"] = weapon.model_copy(update={"damage": 1}), _NEEDS_TRAINING, 1
    qualities = overridden({name: rating for name, rating in qualities.items() if name not in lost})
    return WieldedWeapon(item, weapon, skill, qualities, trained, usable, ammunition)


@cached_by_gear
def wield_as_usual(fighter: Fighter, item: Item) -> WieldedWeapon:
    return wield(fighter, item, next(iter(ammunition_for(fighter.sheet, item)), None))


@cached_by_gear
def range_of(fighter: Fighter, wielded: WieldedWeapon) -> int:
    yards = wielded.weapon.range * (max(1, fighter.sheet.bonus("S")) if wielded.weapon.range_by_strength else 1)
    shot = wielded.ammunition.shot if wielded.ammunition else None
    return max(1, (yards + shot.range) // (1 + shot.half_range)) if shot else yards


def _strength(fighter: Fighter, foe: Fighter | None, charge: bool) -> int:
    """What once added to SB now counts towards being over 50."""
    strength = in_play(fighter, "S").value
    if foe and fighter.ranks["Slayer"]:
        strength = max(strength, foe.sheet.current("T"))
    return strength + 10 * (fighter.state.frenzied + (fighter.ranks["Resolute"] if charge else 0))


def damage_of(
    fighter: Fighter, wielded: WieldedWeapon, foe: Fighter | None = None, *, charge: bool = False
) -> Figure | None:
    """What is added to the SL. There is no SB in it."""
    return _damage_of(fighter, wielded, foe if fighter.ranks["Slayer"] else None, charge)


@cached_by_stats
def _damage_of(fighter: Fighter, wielded: WieldedWeapon, foe: Fighter | None, charge: bool) -> Figure | None:
    item, weapon = wielded.item, wielded.weapon
    if weapon.effect != "damage":
        return None
    figure = Figure.of(item.name, weapon.damage, DAMAGE).plus(
        -item.damage if not item.is_shield else 0, "damaged", QUALITIES
    )
    figure = figure.plus(weapon.strength and _strength(fighter, foe, charge) > STRONG, "for S over 50", DAMAGE)
    if wielded.ammunition and wielded.ammunition.shot:
        figure = figure.plus(wielded.ammunition.shot.damage, wielded.ammunition.name, QUALITIES)
    talents = ["Accurate Shot"] if item.ranged else ["Strike Mighty Blow", *(["Berserk Charge"] if charge else [])]
    if weapon.group == "Brawling":
        talents.append("Dirty Fighting")
    if item.kind in abilities.ATTACK_TRAITS and item.natural:
        # A printed rating already holds the talents that were printed with it.
        talents = [
            name
            for name in talents
            if name == "Berserk Charge" or not any(each.name == name and each.counted for each in fighter.sheet.talents)
        ]
    bonuses: list[Modifier] = [(fighter.ranks[name], name, abilities.RULE) for name in talents]
    return added(figure, [*bonuses, *named_modifiers(fighter, "damage")])


def off_hand(fighter: Fighter, item: Item) -> Modifier:
    return (
        -max(0, 20 - 10 * fighter.ranks["Ambidextrous"]) if item.hand == "off" else 0,
        "off hand",
        "4e.base.modifiers",
    )
