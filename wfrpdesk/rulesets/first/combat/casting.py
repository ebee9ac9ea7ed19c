"""Casting a spell: its cost, the roll, how long it lasts, and on whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from wfrpdesk.core.dice import Dice
from wfrpdesk.core.effects.model import Trigger
from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.ground import Point
from wfrpdesk.core.phrase import Words, harm, link, signed, strong
from wfrpdesk.core.table import GameMaster, Roll, Table, total
from wfrpdesk.rulesets.common.model.definitions import lasting
from wfrpdesk.rulesets.first.combat import conjuring
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.outcomes import Outcomes
from wfrpdesk.rulesets.first.combat.reaching import Reach
from wfrpdesk.rulesets.first.content.conditions import ROUNDS_IN_AN_HOUR, time_left
from wfrpdesk.rulesets.first.content.spells import CASTING, RULE, caster_level
from wfrpdesk.rulesets.first.health.enchantments import enchant, end_spell, zone_of
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.first.model.encounter import ROUNDS_IN_A_TURN
from wfrpdesk.rulesets.first.stats.armour import published_points
from wfrpdesk.rulesets.first.stats.fighter import Fighter

# With this many Magic Points, no roll is needed.
SURE = 12
CASTING_DICE = Dice(2, 6)
FOR_AN_AP = 2
_ROUNDS = {"round": 1, "turn": ROUNDS_IN_A_TURN, "ten_turns": 10 * ROUNDS_IN_A_TURN, "hour": ROUNDS_IN_AN_HOUR}
_DAYS = {"day": 1, "week": 7}


@dataclass(slots=True)
class Casting:
    caster: Fighter
    spell: Definition
    # For one of whatever it is paid by.
    price: int
    targets: Sequence[Fighter] = ()
    centre: Point = (0, 0)
    times: int = 1
    # Magic Points that go to make it harder to resist.
    extra: int = 0
    # The characteristic or the enemy that it is about.
    choice: str = ""
    named: str = ""
    # In place of its own duration.
    rounds: int = 0

    @property
    def cost(self) -> Figure:
        figure = Figure.of("Cost", self.price, RULE)
        figure = figure.times(self.times) if self.times > 1 else figure
        figure = figure.plus(FOR_AN_AP * published_points(self.caster), "for armour", CASTING)
        return figure.plus(self.extra, "against the Magic test", CASTING)

    @property
    def lingers(self) -> bool:
        """One with effects that need time has some, even if the library gives it none."""
        slow = any(not isinstance(each, Trigger) or each.on != "cast" for each in self.spell.effects)
        return bool(self.rounds) or slow or self.spell.figures.unit != "instant"


def chance_to_cast(points: int) -> int:
    """In percent."""
    return round(100 * sum(one + other <= points for one in range(1, 7) for other in range(1, 7)) / 36)


def _works(table: Table, caster: Fighter, held: int) -> bool:
    if held >= SURE:
        table.note("Casting", "No roll, with {} Magic Points or more", link(str(SURE), CASTING))
        return True
    hint = "It works on {} or less, the Magic Points held", held
    return table.roll(
        Roll("casting", caster, "Casting roll", CASTING_DICE, hint, chance_to_cast(held)),
        lambda face: face <= held,
        lambda face, works: ("{}. Rolled {}: {}", hint, strong(face), "it works" if works else harm("it fails")),
    )


def _enchantment(table: Table, fight: Fight, casting: Casting) -> Condition:
    """What each bearer gets a copy of."""
    caster, spell, figures = casting.caster, casting.spell, casting.spell.figures
    condition = Condition(lasting(spell), casting.rounds, label=casting.named, source=caster.id)
    if DEFINITIONS.shipped(spell.kind).get(spell.id) is not spell:
        condition.own = DEFINITIONS.relied_on((spell, *caster.sheet.own, *caster.own), [(spell.kind, spell.id)])
    if not casting.rounds and figures.unit in (*_ROUNDS, *_DAYS):
        dice = str(casting.times) if figures.per == figures.unit else figures.lasts
        time = total(table, "duration", GameMaster(), "Duration", dice or "1").at_least(1)
        time = time.times(caster_level(caster.sheet), "for the caster's level", RULE) if figures.per_level else time
        condition.rounds, condition.days = (time.value * each.get(figures.unit, 0) for each in (_ROUNDS, _DAYS))
        table.note("Lasts", "{} {}: {}", time, f"({figures.unit.replace('_', ' ').rstrip('s')}s)", time_left(condition))
    elif not casting.rounds and figures.unit != "ended":
        condition.until = "fight" if fight.fighting and figures.unit != "morning" else "rested"
    if dice := figures.choices.get(casting.choice, figures.amount):
        amount = total(table, "amount", caster, spell.name, dice)
        table.note("Amount", "{}", amount)
        condition.stat, condition.amount = casting.choice, amount.value
        if casting.choice:
            condition.label = f"{signed(amount.value)} {casting.choice}"
        elif any(getattr(each, "grant", "") == "soaks" for each in spell.effects):
            condition.label = f"{amount.value} W"
    return condition


def cast(table: Table, fight: Fight, casting: Casting) -> None:
    caster, spell, sheet, cost = casting.caster, casting.spell, casting.caster.sheet, casting.cost
    name, held = link(spell.name, RULE), sheet.magic_points
    sheet.magic_points = max(0, held - cost.value)
    table.note("Magic Points", "{}, leaving {} of {}", cost, sheet.magic_points, max(held, sheet.most_magic_points))
    if zone := zone_of(caster):
        end_spell(table, caster, zone, "another spell is cast")
    if _works(table, caster, held):
        result = _take_effect(table, fight, casting)
        if spell.left:
            table.note("Left to the GM", "{}", spell.left)
        table.sum_up("{} casts {}{}", caster, name, result)
    else:
        table.sum_up("{} {} to cast {}", caster, harm("fails"), name)


def _take_effect(table: Table, fight: Fight, casting: Casting) -> Words:
    caster, spell, figures = casting.caster, casting.spell, casting.spell.figures
    level, outcomes = caster_level(caster.sheet), Outcomes(lasting(spell))
    enchantment = cache(lambda: _enchantment(table, fight, casting))

    def take_hold(bearer: Fighter) -> None:
        enchant(table, bearer, replace(enchantment(), by="" if bearer is caster else caster.name))

    reach = Reach(caster, Source(spell, level, own=caster.sheet.own), "cast", figures, casting.targets, outcomes)
    reach.extra, reach.spread = casting.extra, level if figures.volley else 1
    # The caster keeps count of a spell that is on nobody.
    on_nobody = figures.at == "thing" or figures.summons or figures.ground
    if casting.lingers and on_nobody:
        take_hold(caster)
    elif casting.lingers:
        reach.take_hold = take_hold
    if not on_nobody or spell.triggers_on("cast"):
        for _ in range(casting.times if figures.per != figures.unit else 1):
            reach.fall(table)
    conjuring.lay_ground(fight, caster, spell, casting.centre)
    return "{}{}", outcomes.words(), conjuring.summon(table, fight, caster, spell) if figures.summons else ""
