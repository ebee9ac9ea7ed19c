"""Armour Points by location, shields aside."""

from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import listed
from wfrpdesk.rulesets.common.encounter.cache import cached_by_gear
from wfrpdesk.rulesets.common.model.body import LEGS, LOCATIONS, Location
from wfrpdesk.rulesets.first.model.character import Character
from wfrpdesk.rulesets.first.model.items import Armour
from wfrpdesk.rulesets.first.stats.fighter import Fighter

RULE = "1e.base.armour"
NATURAL = "1e.toughness.natural-armour"


def species_toughness(sheet: Character) -> int:
    if sheet.toughens_with_age:
        return sheet.current("T")
    return sheet.starter["T"] if sheet.species_toughness is None else sheet.species_toughness


def hide(sheet: Character) -> int:
    """The AP that a creature gets in place of soaking damage."""
    return 0 if sheet.player_race else max(0, species_toughness(sheet) - 4)


def worn_on(sheet: Character, location: Location) -> list[tuple[str, Armour]]:
    return [
        (item.name, item.armour)
        for item in sheet.items
        if item.armour and item.place == "worn" and item.quantity and not item.broken and location in item.armour.covers
    ]


def _layers(fighter: Fighter, location: Location) -> list[tuple[str, int]]:
    """Mail and plate add up. Leather counts only alone."""
    settings, pieces = fighter.settings, worn_on(fighter.sheet, location)
    mail = [(name, settings.mail) for name, piece in pieces if piece.material == "mail"][:1]
    plates = [(name, piece) for name, piece in pieces if piece.material == "plate"]
    choices = [[*(mail if piece.adds_to_mail else []), (name, settings.plate)] for name, piece in plates]
    best = max([*choices, mail], key=lambda layers: sum(points for _, points in layers))
    return best or [(name, settings.leather) for name, _ in pieces][:1]


@cached_by_gear
def _worn(fighter: Fighter, location: Location) -> Figure:
    sheet = fighter.sheet
    parts = [(name, points, RULE) for name, points in _layers(fighter, location)]
    parts += [("tough hide", hide(sheet), NATURAL), ("natural armour", sheet.natural_armour, NATURAL)]
    first, *rest = [part for part in parts if part[1]] or [("No armour", 0, RULE)]
    figure = Figure.of(*first)
    for label, points, rule in rest:
        figure = figure.plus(points, label, rule)
    return figure


def armour_at(fighter: Fighter, location: Location) -> Figure:
    return fighter.effects.apply("armour", _worn(fighter, location), Situation(fighter, location=location)).at_least(0)


def _may_overlap(pieces: list[Armour], location: Location) -> bool:
    materials = [piece.material for piece in pieces]
    if "leather" in materials:
        return len(pieces) == 1
    layers = [piece for piece in pieces if not piece.accessory]
    if len(layers) != 2:
        return len(layers) < 2
    if location in LEGS:
        return sorted("body" in piece.covers for piece in layers) == [False, True]
    return {piece.material for piece in layers} == {"mail", "plate"}


def layering_warnings(sheet: Character) -> list[str]:
    clashes: dict[str, None] = {}
    for location in LOCATIONS:
        pieces = worn_on(sheet, location)
        if not _may_overlap([piece for _, piece in pieces], location):
            clashes[f"{listed(name for name, _ in pieces)} cannot be worn together."] = None
    return list(clashes)


def published_points(fighter: Fighter) -> int:
    """What casting is paid on: 1 for each layer of metal where it is thickest, and 1 for a shield."""
    metal = [
        len(_layers(fighter, location))
        for location in LOCATIONS
        if any(piece.material != "leather" for _, piece in worn_on(fighter.sheet, location))
    ]
    return max(metal, default=0) + any(item.shield for item in fighter.held())
