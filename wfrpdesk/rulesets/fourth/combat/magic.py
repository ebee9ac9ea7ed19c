"""Spells and prayers: the test, the casting number, and a magic missile's damage. The rest is the GM's."""

from collections import Counter
from dataclasses import dataclass, replace

from wfrpdesk.core.effects.active import Modifier
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import fire
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import counted, harm, link
from wfrpdesk.core.table import Choice, Option, Table
from wfrpdesk.rulesets.common.model.body import LOCATIONS
from wfrpdesk.rulesets.fourth.combat import damage
from wfrpdesk.rulesets.fourth.combat.attack import FUMBLES, Attack, attack_test
from wfrpdesk.rulesets.fourth.combat.defence import choose_defence
from wfrpdesk.rulesets.fourth.combat.hits import Hit, land, outcome_of
from wfrpdesk.rulesets.fourth.combat.locations import location_of
from wfrpdesk.rulesets.fourth.combat.melee import defenders_luck, lost_defence
from wfrpdesk.rulesets.fourth.model.character import Character, Spell
from wfrpdesk.rulesets.fourth.stats import advantage, armour, weapons
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.natural_weapons import UNARMED
from wfrpdesk.rulesets.fourth.stats.profile import added, target_for
from wfrpdesk.rulesets.fourth.stats.skill_tests import (
    Result,
    Test,
    contest,
    plain_test,
    seen_by_talents,
    take,
    with_talents,
)

RULE = "4e.base.magic"
MAGICK = "Language (Magick)"
MISCASTS = ("", "minor miscast", "major miscast")


@dataclass(slots=True)
class Casting:
    caster: Fighter
    spell: Spell
    target: Fighter | None = None
    ingredient: bool = False
    from_book: bool = False
    dispeller: Fighter | None = None
    modifier: Modifier = (0, "", "")

    @property
    def skill(self) -> str:
        return "Pray" if self.spell.prayer else MAGICK

    @property
    def full_number(self) -> int:
        return 0 if self.spell.prayer else self.spell.casting_number * (1 + self.from_book)

    @property
    def channelled(self) -> bool:
        state = self.caster.state
        return state.channelling == self.spell.name and state.channelled >= self.full_number

    @property
    def number(self) -> int:
        return 0 if self.channelled else self.full_number


def channelling_skill(sheet: Character) -> str:
    known = (skill.name for skill in sheet.skills if skill.name.startswith("Channelling") and skill.advances)
    return max(known, key=sheet.skill_level, default="Channelling")


def _test(casting: Casting, skill: str, label: str) -> Test:
    caster, target = casting.caster, casting.target
    figure = target_for(caster, skill, [(caster.state.now.penalty, "after a fumble", FUMBLES)])
    if skill == casting.skill:
        figure = advantage.applied(figure, caster, skill)
    levels: list[Modifier] = []
    if not casting.spell.prayer:
        levels.append((-max(armour.protection(caster, each).value for each in LOCATIONS), "for armour", RULE))
        if target:
            resistance: Counter[tuple[str, str]] = Counter()
            for amount, name, rule in target.effects.terms("foe_casting_sl", Situation(target, foe=caster)):
                resistance[name, rule] += amount
            levels += [(amount, *why) for why, amount in resistance.items()]
    figure = added(figure, [casting.modifier])
    return with_talents(Test("cast", caster, label, skill, figure, levels, levels, needs_face=True, in_combat=True))


def casting_test(casting: Casting) -> Test:
    return _test(casting, casting.skill, "Prayer" if casting.spell.prayer else "Casting")


def channelling_test(casting: Casting) -> Test:
    return _test(casting, channelling_skill(casting.caster.sheet), "Channelling")


def missile_damage(casting: Casting) -> Figure | None:
    spell, caster = casting.spell, casting.caster
    if spell.damage is None:
        return None
    figure = Figure.of(spell.name, spell.damage, RULE)
    if spell.prayer:
        return caster.effects.apply("miracle_damage", figure, Situation(caster))
    return figure.plus(caster.sheet.bonus("WP"), "WPB")


def _overflows(caster: Fighter, skill: str, result: Result) -> bool:
    """Whether a critical brings a miscast with it."""
    return result.critical and not caster.effects.granted("no_miscast", seen_by_talents(caster, skill))


def miscast(table: Table, caster: Fighter, grade: int, *, ingredient: bool = False) -> None:
    if name := MISCASTS[max(0, grade - ingredient)]:
        table.note("Miscast", "{} has a {}. Roll it on your book's table", caster, harm(name, RULE))
    elif grade:
        table.note("Miscast", "The {} takes it up", link("ingredient", RULE))


def lose_store(fighter: Fighter) -> None:
    fighter.state.channelled, fighter.state.channelling = 0, ""


def disturb(table: Table, caster: Fighter) -> None:
    if caster.state.channelling and not take(table, plain_test(caster, "Cool", -20, label="Concentration")).passed:
        lose_store(caster)
        miscast(table, caster, 1)


def channel(table: Table, casting: Casting) -> None:
    caster, state, needed = casting.caster, casting.caster.state, casting.full_number
    stored = state.channelled if state.channelling == casting.spell.name else 0
    result = take(table, channelling_test(casting))
    state.channelling = casting.spell.name
    state.channelled = max(needed if result.critical else 0, stored + result.levels)
    if result.fumble:
        lose_store(caster)
    grade = 2 if result.fumble else int(_overflows(caster, channelling_skill(caster.sheet), result))
    miscast(table, caster, grade, ingredient=casting.ingredient)
    table.sum_up("{} has {} {} of {} for {}", caster, link("channelled", RULE), state.channelled, needed, casting.spell)


def _boon(table: Table, casting: Casting, result: Result, *, dispelled: bool) -> str:
    options = [Option("power", "Cast it whatever the CN")]
    if casting.spell.damage is not None:
        options.append(Option("wound", "Add a Critical Wound"))
    options += [Option("sure", "It cannot be dispelled")]
    usual = "sure" if dispelled else "power" if result.levels < casting.number else options[1].key
    prompt = ("{} has a critical casting. What does it bring?", casting.caster)
    return table.choose(Choice("boon", "Critical casting", prompt, tuple(options), usual, not casting.caster.asked))


def cast(table: Table, casting: Casting) -> None:
    caster, spell, number, dispeller = casting.caster, casting.spell, casting.number, casting.dispeller
    advantage.use(table, caster, casting.skill)
    test, ruling = casting_test(casting), table.ruling("damage", "Damage") if spell.damage is not None else None
    if dispeller:
        dispeller.state.now.extras.append("Dispel")
        met = contest(table, test, plain_test(dispeller, MAGICK, key="dispel", label="Dispel"))
        rolled, held = met.mine, not met.won
        result = rolled if held else rolled._replace(levels=met.net)
    else:
        result = rolled = take(table, test, lambda result: result.passed and result.levels >= number)
        held = False
    boon = _boon(table, casting, result, dispelled=held) if result.critical and not spell.prayer else ""
    if boon == "sure":
        result, held = rolled, False
    enough = result.levels >= number or spell.prayer or boon == "power"
    works = result.passed and enough and not held
    _consequences(table, casting, result, works=works)
    if not works:
        why = "fails" if not result.passed else "is dispelled" if held else f"falls short of CN {number}"
        table.sum_up("{}'s {} {}", caster, spell, link(why, RULE))
        return
    table.sum_up("{} {} {}", caster, "is granted" if spell.prayer else "casts", spell)
    if spare := max(0, result.levels - number) // 2:
        table.note(
            "To spare", "{}, for the GM to apply", link(counted(spare, "boost" if spell.prayer else "overcast"), RULE)
        )
    if spell.effect:
        table.note("Effect", "{} (for the GM to apply)", spell.effect)
    target, bonus = casting.target, missile_damage(casting)
    if target and (not spell.touch or _touches(table, caster, target)):
        if bonus:
            hit = Hit(target, caster, critical=boon == "wound", result=result, magical=True, effects=caster.effects)
            hit.location = location_of(table, caster, target, result)
            gaps = armour.gaps_at(target, hit.location, result._replace(critical=hit.critical), None)
            points = armour.protection(target, hit.location, armour.Threat(gaps))
            hit.wounds = damage.after_armour(table, target, bonus.plus(result.levels, "SL", RULE), points, ruling)
            if land(table, hit):
                advantage.gain(table, caster, "for wounding")
            table.sum_up("{}'s {} hits {}{}", caster, spell, target, outcome_of(hit))
        if not spell.prayer:
            fire(table, "startled", Situation(target))


def _consequences(table: Table, casting: Casting, result: Result, *, works: bool) -> None:
    caster, sin = casting.caster, casting.caster.sheet.sin
    if not casting.spell.prayer:
        grade = _overflows(caster, MAGICK, result) or result.fumble or (casting.channelled and not works)
        miscast(table, caster, int(grade), ingredient=casting.ingredient)
        lose_store(caster)
    elif result.fumble or result.units <= sin:
        wrath = harm("Wrath of the Gods", RULE)
        table.note("Wrath", "{} meets the {}. Roll it on your book's table, at +{}", caster, wrath, 10 * sin)


def _touches(table: Table, caster: Fighter, target: Fighter) -> bool:
    if target.state.side == caster.state.side:
        return True
    reach = Attack(caster, target, weapons.wield(caster, UNARMED), touch=True)
    test = replace(attack_test(reach, advantage.held(caster)), label="Touch", in_combat=False)
    if caster.combatants:
        caster.engage(target)
        caster.state.now.attacked = target.state.now.alerted = True
    defence = choose_defence(table, reach, test)
    if defence is None:
        return True
    met = contest(table, test, defence.test)
    if met.won:
        advantage.gain(table, caster, "for winning")
        lost_defence(table, target, defence)
    else:
        advantage.decide(table, target, caster)
        table.sum_up("{} casts, but cannot {} {}", caster, link("touch", RULE), target)
    defenders_luck(table, reach, defence, met)
    return met.won
