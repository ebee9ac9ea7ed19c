"""Fear and Terror, and whatever else comes of seeing someone."""

from collections.abc import Sequence
from functools import partial

from wfrpdesk.core.effects.active import Effects
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import fire, fire_own
from wfrpdesk.core.phrase import harm, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.fourth.combat.attack import PSYCHOLOGY, is_afraid
from wfrpdesk.rulesets.fourth.health.inflict import inflict
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.stats import advantage
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import AMOUNT
from wfrpdesk.rulesets.fourth.stats.skill_tests import Test, plain_test, take, take_together

RULE = "4e.psychology.fear"
SHRUGGING_OFF = 20


def cool_test(fighter: Fighter, difficulty: int, label: str, *purposes: str, foe: Fighter | None = None) -> Test:
    test = plain_test(fighter, "Cool", difficulty, "", label, *purposes, foe=foe)
    test.target = advantage.applied(test.target, fighter, "Cool")
    return test


def is_frightening(fighter: Fighter) -> bool:
    """By their effects, whatever their size."""
    return "fear" in fighter.effects or "terror" in fighter.effects


def dread(source: Fighter, victim: Fighter) -> tuple[int, int]:
    """The Fear and the Terror that one causes the other, by their effects or by size."""
    steps, effects, now = source.size - victim.size, source.effects, Situation(source, foe=victim)
    terror = max([steps if steps > 1 else 0, *map(AMOUNT, effects.terms("terror", now))])
    return max([0, min(1, steps), terror, *map(AMOUNT, effects.terms("fear", now))]), terror


def _rating(source: Fighter, victim: Fighter) -> tuple[int, int]:
    return dread(source, victim)[::-1]


def frighten(table: Table, sources: Sequence[Fighter], victims: Sequence[Fighter]) -> None:
    """Each victim tests once, against the worst of those whom they have cause to dread."""
    facing: list[tuple[Fighter, list[Fighter], Test]] = []
    for victim in victims:
        feared = [each for each in sources if each.state.side != victim.state.side and dread(each, victim)[0] > 0]
        if (
            feared
            and not victim.down
            and not _is_proof(table, worst := max(feared, key=partial(_rating, victim=victim)), victim)
        ):
            label = f"{'Terror' if dread(worst, victim)[1] else 'Fear'}: {victim.name}"
            facing.append((worst, feared, cool_test(victim, 0, label, foe=worst)))
    if facing:
        prompt = "Everyone tests Cool against {}", names(dict.fromkeys(worst for worst, _, _ in facing))
        take_together(table, "Fear", prompt, [test for _, _, test in facing])
    for worst, feared, test in facing:
        victim, (fear, terror) = test.who, dread(worst, test.who)
        ratings = {each.id: dread(each, victim)[0] for each in feared}
        if not terror:
            victim.state.fears |= ratings
            _face(table, test, feared)
            continue
        if not (result := take(table, test)).passed:
            inflict(table, victim, Condition("broken", terror + max(0, -result.levels)))
        # What is proof against Fear does nothing against Terror, but spares them the Fear that follows.
        if not victim.effects.granted("ignores_fear", Situation(victim, foe=worst)):
            victim.state.fears |= ratings
            table.note("Effect", "{} now has {} of {}", victim, harm(f"Fear {fear}", PSYCHOLOGY), names(feared))


def _is_proof(table: Table, source: Fighter, victim: Fighter) -> bool:
    now = Situation(victim, foe=source)
    if victim.fearless or (victim.effects.granted("ignores_fear", now) and not dread(source, victim)[1]):
        table.note(victim.name, "{}", link("Immune", PSYCHOLOGY))
        return True
    nerve = victim.effects.granted("shrugs_off_fear", now)
    if nerve and take(table, cool_test(victim, SHRUGGING_OFF, f"{nerve.label}: {victim.name}", foe=source)).passed:
        table.note("Effect", "{} is unmoved by {}, being {}", victim, source, link(nerve.label, nerve.rule))
        return True
    return False


def _face(table: Table, test: Test, sources: Sequence[Fighter]) -> None:
    """An extended test: the SL add up, and a total below 0 starts again. One roll serves against all who are feared."""
    victim, fears = test.who, test.who.state.fears
    most = max(fears[each.id] for each in sources)
    result = take(table, test, lambda result: result.levels >= most)
    for source in sources:
        needed = fears.pop(source.id)
        if result.levels < needed or not (result.passed or needed):
            fears[source.id] = max(0, min(max(needed, dread(source, victim)[0]), needed - result.levels))
    if still := [each for each in sources if each.id in fears]:
        left = max(fears[each.id] for each in still)
        table.note("Effect", "{} {} {}, and needs {} more SL", victim, harm("fears", PSYCHOLOGY), names(still), left)
    else:
        table.note("Effect", "{} does not {} {}", victim, link("fear", PSYCHOLOGY), names(sources))


def feared_by(victim: Fighter) -> list[Fighter]:
    fears = victim.state.fears
    return (
        [
            each
            for each in victim.combatants
            if each.id in fears and not each.down and is_afraid(victim, each, Situation(victim, foe=each))
        ]
        if fears
        else []
    )


def face_fears(table: Table, afraid: Sequence[Fighter]) -> None:
    """As a round ends."""
    facing = []
    for victim in afraid:
        standing = [
            each for each in victim.combatants if each.id in victim.state.fears and not (each.down or victim.down)
        ]
        victim.state.fears = {each.id: victim.state.fears[each.id] for each in standing}
        if standing and not victim.fearless:
            facing.append((cool_test(victim, 0, f"Fear: {victim.name}", foe=standing[0]), standing))
    if facing:
        table.begin_if_noted("Fear, as the round ends")
        take_together(table, "Fear", ("Those who are afraid test Cool",), [test for test, _ in facing])
    for test, sources in facing:
        _face(table, test, sources)


def _reacts(fighter: Fighter) -> bool:
    return "first_sight" in fighter.effects or "seen" in fighter.effects


def stirs(fighters: Sequence[Fighter]) -> bool:
    """Whether the sight of any of them could move another."""
    sizes = {(each.state.side, each.size) for each in fighters}
    looms = any(side != other and size > smaller for side, size in sizes for other, smaller in sizes)
    return looms or any(is_frightening(each) or _reacts(each) for each in fighters)


def meet(table: Table, fighters: Sequence[Fighter]) -> None:
    """Whoever has just come into view, and those who were there, see each other."""
    new = [each for each in fighters if each.state.unmet and not each.state.hidden]
    if not new:
        return
    seen = [each for each in fighters if not (each.down or each.state.hidden)]
    old = [each for each in seen if not each.state.unmet]
    for each in new:
        each.state.unmet = False
    new = [each for each in new if not each.down]
    smallest = min((each.size for each in seen), default=0)
    fearsome = [each for each in seen if each.size > smallest or is_frightening(each)]
    for sources, victims in (
        ([each for each in fearsome if each in new], seen),
        ([each for each in fearsome if each in old], new),
    ):
        dreaded = [
            each
            for each in sources
            if any(other.state.side != each.state.side and dread(each, other)[0] > 0 for other in victims)
        ]
        if dreaded:
            table.begin("{} {} {}", names(dreaded), "strike" if dreaded[1:] else "strikes", link("dread", RULE))
            frighten(table, dreaded, victims)
    for fighter in seen:
        if _reacts(fighter):
            _react(table, fighter, [each for each in (seen if fighter in new else new) if each is not fighter])


def _react(table: Table, fighter: Fighter, others: Sequence[Fighter]) -> None:
    table.begin_if_noted("{}, at first sight", fighter)
    others = sorted(others, key=lambda each: each.state.side == fighter.state.side)
    for effect in fighter.effects["first_sight"]:
        if other := next((each for each in others if effect.applies(Situation(fighter, foe=each))), None):
            fire_own(table, "first_sight", Situation(fighter, foe=other), Effects([effect]))
    for other in others if "seen" in fighter.effects else ():
        if other.state.side != fighter.state.side:
            fire(table, "seen", Situation(fighter, foe=other))


def dares(table: Table, victim: Fighter, source: Fighter) -> bool:
    """To go nearer."""
    if take(table, cool_test(victim, 0, "Cool, to go nearer", foe=source)).passed:
        return True
    table.sum_up("{} {} {}", victim, harm("dares not go nearer", RULE), source)
    return False


def approached(table: Table, victim: Fighter, source: Fighter) -> None:
    """Once a round at most."""
    if source in feared_by(victim) and not victim.down and "Approached" not in victim.state.now.extras:
        victim.state.now.extras.append("Approached")
        table.begin("{} {} {}", source, link("bears down on", RULE), victim)
        if not take(table, cool_test(victim, 0, "Cool, to stand", foe=source)).passed:
            inflict(table, victim, Condition("broken"))
