"""Fear and Terror."""

from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.phrase import harm, link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.fourth.combat.attack import PSYCHOLOGY
from wfrpdesk.rulesets.fourth.health.inflict import inflict
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.stats import advantage
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import AMOUNT
from wfrpdesk.rulesets.fourth.stats.skill_tests import Test, plain_test, take

SHRUGGING_OFF = 20


def cool_test(fighter: Fighter, difficulty: int, label: str, *purposes: str, foe: Fighter | None = None) -> Test:
    test = plain_test(fighter, "Cool", difficulty, "", label, *purposes, foe=foe)
    test.target = advantage.applied(test.target, fighter, "Cool")
    return test


def dread(source: Fighter, victim: Fighter) -> tuple[int, int]:
    """The Fear and the Terror that one causes the other, by their effects or by size."""
    steps, effects, now = source.size - victim.size, source.effects, Situation(source, foe=victim)
    terror = max([steps if steps > 1 else 0, *map(AMOUNT, effects.terms("terror", now))])
    return max([0, min(1, steps), terror, *map(AMOUNT, effects.terms("fear", now))]), terror


def frighten(table: Table, source: Fighter, victim: Fighter) -> None:
    fear, terror = dread(source, victim)
    proof = victim.effects.granted("ignores_fear", Situation(victim, foe=source))
    if victim.fearless or (proof and not terror):
        table.note(victim.name, "{}", link("Immune", PSYCHOLOGY))
        return
    nerve = victim.effects.granted("shrugs_off_fear", Situation(victim, foe=source))
    if nerve and take(table, cool_test(victim, SHRUGGING_OFF, f"{nerve.label}: {victim.name}", foe=source)).passed:
        table.note("Effect", "{} is unmoved by {}, being {}", victim, source, link(nerve.label, nerve.rule))
        return
    if not terror:
        victim.state.fears[source.id] = fear
        face_fear(table, source, victim)
        return
    result = take(table, cool_test(victim, 0, f"Terror: {victim.name}", foe=source))
    if not result.passed:
        inflict(table, victim, Condition("broken", terror + max(0, -result.levels)))
    # What is proof against Fear does nothing against Terror, but spares them the Fear that follows.
    if not proof:
        victim.state.fears[source.id] = fear
        table.note("Effect", "{} now has {} of {}", victim, harm(f"Fear {fear}", PSYCHOLOGY), source)


def face_fear(table: Table, source: Fighter, victim: Fighter) -> None:
    """An extended test: the SL add up, and a total below 0 starts again."""
    fears = victim.state.fears
    needed = fears[source.id]
    test = cool_test(victim, 0, f"Fear: {victim.name}", foe=source)
    result = take(table, test, lambda result: result.levels >= needed)
    fears[source.id] = min(max(needed, dread(source, victim)[0]), needed - result.levels)
    if fears[source.id] > 0:
        table.note(
            "Effect", "{} {} {}, and needs {} more SL", victim, harm("fears", PSYCHOLOGY), source, fears[source.id]
        )
    else:
        del fears[source.id]
        table.note("Effect", "{} does not {} {}", victim, link("fear", PSYCHOLOGY), source)
