"""Fourth edition's items, as the shared tables see them, and the form for one's figures."""

from typing import get_args

from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import Phrase, link, phrase, strong
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.body import LOCATIONS
from wfrpdesk.rulesets.common.trappings import MOST
from wfrpdesk.rulesets.fourth import encumbrance
from wfrpdesk.rulesets.fourth.abilities import lore, qualities_text, read_qualities
from wfrpdesk.rulesets.fourth.actions.budget import FAST, FULL
from wfrpdesk.rulesets.fourth.actions.handling import effort
from wfrpdesk.rulesets.fourth.catalogue import shipped_catalogue
from wfrpdesk.rulesets.fourth.character import Character
from wfrpdesk.rulesets.fourth.items import REACHES, Armour, Item, Material, Weapon
from wfrpdesk.ui.belongings.kit import Kit, capacity_field, hands_field
from wfrpdesk.ui.grid import Cell


def _fields(sheet: Character, item: Item, form: Form) -> None:
    item.enc = form.number("enc", "Enc each", item.enc, 0, MOST)
    item.qualities = read_qualities(
        form.text("qualities", "Qualities and flaws", ", ".join(qualities_text(item.qualities)))
    )
    if item.weapon:
        hands_field(sheet, item, form)
        _weapon_fields(item, item.weapon, form)
    elif item.armour:
        _armour_fields(item, item.armour, form)
    elif item.shot:
        item.shot.damage = form.number("damage", "Adds to damage", item.shot.damage, -99, 99)
        item.shot.range = form.number("range", "Adds to range", item.shot.range, -999, 999)
    else:
        capacity_field(sheet, item, form, "Enc")
        item.quick = bool(item.capacity) and form.flag("quick", "A pouch: reached as a Fast Action", item.quick)
        item.clothing = form.flag("clothing", "Can be worn", item.clothing)
    item.broken = form.flag("broken", "Ruined", item.broken)


def _weapon_fields(item: Item, weapon: Weapon, form: Form) -> None:
    groups = dict.fromkeys([*lore().skills["Ranged" if item.ranged else "Melee"].groups, weapon.group])
    weapon.group = form.pick("group", "Group", {group: group for group in groups}, weapon.group)
    weapon.damage = form.number("damage", "Base damage, without SB", weapon.damage, -99, 99)
    if item.ranged:
        label = "Range, in SB" if weapon.range_by_strength else "Range, in yards"
        weapon.range = form.number("range", label, weapon.range, 1, 9999)
    else:
        reach = form.pick("reach", "Reach", {each: each for each in REACHES if each}, weapon.reach)
        weapon.reach = next(each for each in REACHES if each == reach)
    if item.shots:
        item.loaded = form.number("loaded", "Shots loaded", min(item.loaded, item.shots), 0, item.shots)
    item.damage = form.number("damaged", "Damage taken", item.damage, 0, MOST)
    weapon.strength = form.flag("strength", "+1 for S over 50", weapon.strength)


def _armour_fields(item: Item, armour: Armour, form: Form) -> None:
    materials = {material: material.capitalize() for material in get_args(Material)}
    chosen = form.pick("material", "Material", materials, armour.material)
    armour.material = next(each for each in get_args(Material) if each == chosen)
    armour.points = form.number("points", "AP", armour.points, 0, 99)
    covers = form.several(
        "covers", "Covers", {key: name.capitalize() for key, name in LOCATIONS.items()}, armour.covers
    )
    armour.covers = [location for location in LOCATIONS if location in covers]
    for location in armour.covers:
        taken = armour.damage.pop(location, 0)
        if taken := form.number(f"damaged:{location}", f"Damage to the {LOCATIONS[location]}", taken, 0, MOST):
            armour.damage[location] = taken
    armour.helm = "head" in covers and form.flag("helm", "A helm: can be sacrificed", armour.helm)


def _weight_cell(sheet: Character, item: Item) -> Cell:
    title, figure = strong(f"{item.name}:"), encumbrance.weight(item)
    figure = figure.plus(encumbrance.burden(sheet, item) - figure.value, "that does not fit in it", encumbrance.RULE)
    if container := next(gear.containers_of(sheet, item), None):
        why = phrase(
            "{} {}. While it fits, {}.", title, figure, link(f"only the {container.name} counts", encumbrance.RULE)
        )
        return Cell(f"({figure.value})", why, "muted")
    return Cell(str(figure.value), phrase("{} {}", title, figure))


def _about_place(sheet: Character, item: Item) -> Phrase:
    fast = effort(sheet, item) == "fast"
    cost = link("a Fast Action" if fast else "a Full Action", FAST if fast else FULL)
    taking = "" if item.hand or item.place == "worn" else (" Getting it from there is {}.", cost)
    return phrase(
        "Armour protects only when worn, and what is worn {}.{}", link("counts 1 less", encumbrance.RULE), taking
    )


KIT = Kit(
    shipped_catalogue,
    "Enc",
    encumbrance.RULE,
    gear.equip,
    _fields,
    _weight_cell,
    encumbrance.weight_inside,
    _about_place,
)
