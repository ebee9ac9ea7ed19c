"""AP by location: layers, shields, and what gets past them."""

from typing import NamedTuple

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import harm, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.encounter.cache import cached_by_gear, cached_by_stats
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import LOCATIONS, Location
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.character import Character
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import added, named_modifiers
from wfrpdesk.rulesets.fourth.stats.weapons import QUALITIES

RULE = "4e.base.armour"
COVERAGE = "4e.shield.coverage"


class Threat(NamedTuple):
    """What there is about a hit that armour cares for."""

    even: bool = False
    critical: bool = False
    impale: bool = False
    penetrating: bool = False
    # Whether the shield opposed it, and the AP that a Sure Shot ignores.
    blocked: bool = False
    ignored: int = 0


def _layer(item: Item) -> str:
    assert item.armour
    return "soft" if item.armour.material == "soft leather" else "flexible" if "Flexible" in item.qualities else "rigid"


def _worn_at(sheet: Character, location: Location) -> list[tuple[Item, int]]:
    worn = (item for item in sheet.items if item.place == "worn" and item.quantity and not item.broken)
    return [(item, points) for item in worn if item.armour and (points := item.armour.points_at(location))]


def layers(sheet: Character, location: Location) -> list[tuple[Item, int]]:
    """The pieces that count, outermost first, with their AP: one rigid, one Flexible and one of soft leather."""
    worn = sorted(_worn_at(sheet, location), key=lambda pair: pair[1])
    best = {_layer(item): (item, points) for item, points in worn}
    return [best[layer] for layer in ("rigid", "flexible", "soft") if layer in best]


@cached_by_gear
def pieces_with(fighter: Fighter, location: Location, quality: str) -> list[Item]:
    return [item for item, _ in layers(fighter.sheet, location) if quality in item.qualities]


def layering_warnings(sheet: Character) -> list[str]:
    idle: dict[str, list[str]] = {}
    for location, name in LOCATIONS.items():
        counting = [item.id for item, _ in layers(sheet, location)]
        for item, _ in _worn_at(sheet, location):
            if item.id not in counting:
                idle.setdefault(item.name, []).append(name)
    return [f"{piece} adds nothing on the {', '.join(parts)}: that layer is taken." for piece, parts in idle.items()]


def shield_in_hand(fighter: Fighter) -> Item | None:
    return next((item for item in fighter.held() if item.is_shield), None)


def covered_by(sheet: Character, shield: Item) -> tuple[Location, ...]:
    parts: tuple[Location, ...] = (gear.arm_of(sheet, shield.hand or "off"), "body", "head")
    return parts[: shield.qualities["Shield"]]


def shield_points(fighter: Fighter, location: Location, *, blocked: bool) -> int:
    shield = shield_in_hand(fighter)
    if shield is None or location not in covered_by(fighter.sheet, shield):
        return 0
    counts = blocked or fighter.settings.shield_points == "always"
    return max(0, shield.qualities["Shield"] - shield.damage) if counts else 0


def _gap(item: Item, threat: Threat) -> str:
    """The quality by which this piece gives nothing."""
    assert item.armour
    if "Partial" in item.qualities and (threat.even or threat.critical):
        return "Partial"
    if "Weakpoints" in item.qualities and threat.critical and threat.impale:
        return "Weakpoints"
    return "Penetrating" if threat.penetrating and not item.armour.metal else ""


@cached_by_stats
def protection(fighter: Fighter, location: Location, threat: Threat | None = None) -> Figure:
    """With no threat, the AP that is worn, without a shield."""
    parts, against = [], threat or Threat()
    for item, points in layers(fighter.sheet, location):
        parts.append((points, item.name, RULE))
        if gap := _gap(item, against):
            parts.append((-points, gap, QUALITIES))
    parts += [(fighter.ranks["Armour"], "Armour", abilities.RULE), *named_modifiers(fighter, "armour")]
    piercing = against.penetrating
    parts.append((-(piercing and sum(points for points, _, _ in parts) > 0), "Penetrating", QUALITIES))
    if threat and (shield := shield_in_hand(fighter)):
        points = shield_points(fighter, location, blocked=threat.blocked)
        parts += [(points, shield.name, COVERAGE), (-points if piercing else 0, "Penetrating", QUALITIES)]
    parts.append((-min(against.ignored, max(0, sum(points for points, _, _ in parts))), "Sure Shot", abilities.RULE))
    (first, label, rule), *rest = [part for part in parts if part[0]] or [(0, "No armour", RULE)]
    return added(Figure.of(label, first, rule), rest).at_least(0)


def damage_item(table: Table, owner: Fighter, item: Item, location: Location | None = None) -> None:
    """One point off a weapon, a shield, or a piece of armour at one location."""
    if item.natural or "Unbreakable" in item.qualities:
        return
    if item.absorbed < item.qualities.get("Durable", 0):
        item.absorbed += 1
        owner.gear_changed()
        table.note("Effect", "{}'s {} is {} and takes no harm", owner, item.name, link("Durable", QUALITIES))
        return
    if item.armour and location:
        # A new one, so that a simulation can put the old one back.
        dents = item.armour.damage | {location: item.armour.damage.get(location, 0) + 1}
        item.armour = item.armour.model_copy(update={"damage": dents})
    else:
        item.damage += 1
    owner.gear_changed()
    table.note("Effect", "{}'s {} {}", owner, item.name, harm("loses a point", QUALITIES))
