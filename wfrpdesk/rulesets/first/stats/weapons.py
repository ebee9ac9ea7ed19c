"""A weapon's figures in one character's hands, with no opponent in view."""

from wfrpdesk.core.effects.active import Modifier
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.figure import Figure, half
from wfrpdesk.rulesets.common.encounter.cache import cached_by_stats
from wfrpdesk.rulesets.first.content import specialist
from wfrpdesk.rulesets.first.model.encounter import Draw
from wfrpdesk.rulesets.first.model.items import Item, Melee, Missile
from wfrpdesk.rulesets.first.stats import shields
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import Halving, attacks, in_play

TABLE = "1e.reach.table"
MISSILES = "1e.missile.table"
FISTS = Item(name="Unarmed", kind="Unarmed", melee=Melee(style="unarmed", reach="short", damage=-6))
_CLUBBED_LANCE = Melee(style="lance", reach="short")


def melee_figures(item: Item, *, couched: bool = False) -> Melee:
    """A lance has its own figures only in a mounted charge."""
    assert item.melee
    return _CLUBBED_LANCE if item.melee.style == "lance" and not couched else item.melee


def _strange(fighter: Fighter, item: Item) -> list[Halving]:
    return [] if specialist.why_known(fighter.sheet, item) else [("never used or practised", specialist.RULE)]


@cached_by_stats
def melee_skill(fighter: Fighter, item: Item, couched: bool = False) -> Figure:
    figure = in_play(fighter, "WS", *_strange(fighter, item))
    figure = figure.plus(melee_figures(item, couched=couched).to_hit, item.name, TABLE)
    if item.hand == "off":
        penalty = min(0, fighter.effects.total("off_hand", Situation(fighter)) - 10)
        figure = figure.plus(penalty, "wrong hand", "1e.base.to-hit")
    return fighter.effects_with(item).apply("to_hit", figure, fighter.wielding(item))


@cached_by_stats
def melee_damage(fighter: Fighter, item: Item, couched: bool = False) -> Figure | None:
    """What is added to the d6. A net does none."""
    melee = melee_figures(item, couched=couched)
    if melee.style == "net":
        return None
    label, rule = ("unarmed", "1e.unarmed") if melee.style == "unarmed" else (item.name, TABLE)
    figure = in_play(fighter, "S").plus(melee.damage, label, rule)
    return fighter.effects_with(item).apply("damage", figure, fighter.wielding(item))


def can_parry_with(item: Item) -> bool:
    return item.shield is not None or (item.melee is not None and not item.natural)


def parry_skill(fighter: Fighter, item: Item) -> Figure:
    figure = in_play(fighter, "WS", *_strange(fighter, item))
    if item.shield:
        return figure.plus(shields.PARRY_BONUS[shields.size_of(fighter, item)], item.name, "1e.shield.parry")
    return figure.plus(melee_figures(item).parry, item.name, "1e.parry.reduction")


def too_weak(fighter: Fighter, missile: Missile) -> bool:
    """By S before any passing effect."""
    return fighter.sheet.current("S") < missile.minimum_strength


@cached_by_stats
def missile_skill(fighter: Fighter, item: Item) -> Figure:
    assert item.missile
    halvings = _strange(fighter, item)
    if too_weak(fighter, item.missile):
        halvings.append((f"needs S {item.missile.minimum_strength}", "1e.missile.minimum-strength"))
    figure = in_play(fighter, "BS", *halvings).plus(item.missile.to_hit, item.name, MISSILES)
    return fighter.effects_with(item).apply("to_hit", figure, fighter.wielding(item, True))


@cached_by_stats
def missile_damage(fighter: Fighter, item: Item, ammunition: str = "", draw: Draw = "") -> Figure | None:
    """What is added to the d6; None for a missile that works in another way."""
    missile = item.missile
    assert missile
    if missile.effect not in ("damage", "blast"):
        return None
    if missile.adds_strength:
        figure = in_play(fighter, "S").plus(missile.strength, item.name, MISSILES)
    else:
        figure = Figure.of(item.name, missile.strength, MISSILES)
    figure = figure.plus(missile.ammunition.get(ammunition, 0), ammunition, MISSILES)
    if draw:
        figure = figure.plus(2 if draw == "over" else -2, f"{draw}-drawn", f"1e.bow.{draw}-draw")
    return fighter.effects_with(item).apply("damage", figure, fighter.wielding(item, True))


def ranges(fighter: Fighter, missile: Missile) -> tuple[int, ...]:
    if missile.launch == "thrown" and too_weak(fighter, missile):
        return tuple(half(yards) for yards in missile.ranges)
    return missile.ranges


def rate(fighter: Fighter, missile: Missile, draw: Draw = "") -> int:
    """Shots in a round. An over-drawn rate of 1 is also a shot only every second round."""
    usual = min(missile.rate, attacks(fighter)) if missile.limited_by_attacks else missile.rate
    return usual + 1 if draw == "under" else half(usual) if draw == "over" else usual


@cached_by_stats
def against_parries(fighter: Fighter) -> tuple[Modifier, ...]:
    return tuple(fighter.effects.terms("foe_parry", fighter.wielding(None)))
