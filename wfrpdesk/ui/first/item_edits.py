"""First edition's items, as the shared tables see them, and the form for one's figures."""

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import Phrase, link, phrase, strong
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.trappings import MOST
from wfrpdesk.rulesets.first import encumbrance, specialist
from wfrpdesk.rulesets.first.catalogue import shipped_catalogue
from wfrpdesk.rulesets.first.character import Character
from wfrpdesk.rulesets.first.items import Item, Loader, Melee, Missile
from wfrpdesk.ui.belongings.kit import Kit, capacity_field, hands_field
from wfrpdesk.ui.grid import Cell

REACHES = {"short": "Short", "medium": "Medium", "long": "Long"}
_MATERIALS = {"leather": "Leather", "mail": "Mail", "plate": "Plate"}


def _add(sheet: Character, item: Item) -> None:
    specialist.receive(sheet, gear.equip(sheet, item))


def _fields(sheet: Character, item: Item, form: Form) -> None:
    if item.wielded and not (item.shield or item.natural):
        item.kind = shipped_catalogue().kind_of(typed.name(form.text("kind", "Type, for familiarity", item.kind)))
    item.enc = form.number("enc", "ENC each", item.enc, 0, MOST)
    if item.melee or item.missile:
        hands_field(sheet, item, form)
    if item.melee:
        _melee_fields(item.melee, form)
    if item.missile:
        _missile_fields(sheet, item, item.missile, form)
    if item.armour:
        material = form.pick("material", "Material", _MATERIALS, item.armour.material)
        item.armour = item.armour.model_copy(update={"material": material})
    if not (item.wielded or item.armour):
        capacity_field(sheet, item, form, "ENC")
        item.clothing = form.flag("clothing", "Clothing: weighs nothing when worn", item.clothing)
    item.broken = form.flag("broken", "Broken", item.broken)


def set_reach(sheet: Character, item: Item, reach: str) -> None:
    assert item.melee
    item.melee = item.melee.model_copy(update={"reach": reach})


def _melee_fields(melee: Melee, form: Form) -> None:
    for field, label in (("initiative", "I"), ("to_hit", "To hit"), ("damage", "Damage"), ("parry", "Parry")):
        setattr(melee, field, form.number(field, f"{label} modifier", getattr(melee, field), -99, 99))


def _missile_fields(sheet: Character, item: Item, missile: Missile, form: Form) -> None:
    missile.to_hit = form.number("missile_to_hit", "Missile to hit modifier", missile.to_hit, -99, 99)
    label = "Added to S" if missile.adds_strength else "Strength"
    missile.strength = form.number("strength", label, missile.strength, -99, 99)
    bands = zip(("Short", "Long", "Extreme"), missile.ranges, strict=True)
    short, long, extreme = (form.number(name.lower(), f"{name} range", yards, 1, 9999) for name, yards in bands)
    if not short <= long <= extreme:
        raise Refusal("Each range must be at least as long as the one before.")
    missile.ranges = short, long, extreme
    missile.minimum_strength = form.number("least", "Minimum S", missile.minimum_strength, 0, 99)
    if missile.load_rounds:
        item.loaded = form.number("loaded", "Shots loaded", item.loaded, 0, missile.magazine)
    if specialist.loading_skill(item):
        other = item.loader if item.loader and item.loader.id != sheet.id else None
        options = {"": "Its owner", "trained": "Someone trained", "untrained": "Someone untrained"}
        if other and other.id:
            options["other"] = other.name
        now = "" if other is None else "other" if other.id else "trained" if other.trained else "untrained"
        chosen = form.pick("loader", "Made ready by", options, now)
        if chosen != now:
            item.loader = Loader(id="", name="someone else", trained=chosen == "trained") if chosen else None


def _weight_cell(sheet: Character, item: Item) -> Cell:
    title = strong(f"{item.name}:")
    if item.clothing and item.place == "worn":
        return Cell("0", phrase("{} clothes {} while worn.", title, link("weigh nothing", encumbrance.RULE)))
    figure = Figure.of("ENC", item.enc, encumbrance.RULE)
    figure = figure if item.quantity == 1 else figure.times(item.quantity)
    return Cell(str(figure.value), phrase("{} {}", title, figure))


def _about_place(sheet: Character, item: Item) -> Phrase:
    return phrase("Armour protects only when worn. What is dropped {}.", link("weighs nothing", encumbrance.RULE))


KIT = Kit(
    shipped_catalogue, "ENC", encumbrance.RULE, _add, _fields, _weight_cell, encumbrance.weight_inside, _about_place
)
