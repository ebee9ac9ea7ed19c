"""What poisons, diseases and unnatural flesh do."""

from wfrpdesk.core.dice import D100
from wfrpdesk.core.effects.model import Step
from wfrpdesk.core.effects.sentences import count_text, name_for
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.phrase import link, listed, percentile
from wfrpdesk.core.table import GameMaster, Roll, Table, total
from wfrpdesk.rulesets.common.model.definitions import CONDITIONS, DISEASES
from wfrpdesk.rulesets.first.content.conditions import is_poison, kind_of
from wfrpdesk.rulesets.first.effects import verbs
from wfrpdesk.rulesets.first.effects.verbs import amount_of, rolled_or_given, verb
from wfrpdesk.rulesets.first.health import disease, injuries, insanity, wasting, wounds
from wfrpdesk.rulesets.first.health.poison import RULE, cancel_dose, poisons_in, succumbs, take_dose
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, Condition
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, VOCABULARY
from wfrpdesk.rulesets.first.model.encounter import ROUNDS_IN_A_TURN
from wfrpdesk.rulesets.first.stats import luck
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import target_for
from wfrpdesk.rulesets.first.stats.standard_tests import TESTS


def _name(kind: str, key: str) -> str:
    return known.name if (known := DEFINITIONS.find(kind, key)) else name_for(key)


def _about_poison(step: Step) -> str:
    time = f" for {count_text(VOCABULARY, step.rounds)} rounds" if step.rounds else ""
    return f"a Poison test, or {_name(CONDITIONS, step.condition).lower()}{time}"


@verb(_about_poison, "condition rounds")
def poison(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    """A condition that counts doses gains one. Any other is simply suffered."""
    if succumbs(table, who):
        who.supply(condition := Condition(step.condition), source.own)
        if is_poison(kind_of(condition)):
            take_dose(table, who, condition)
        else:
            verbs.inflict(table, step, who, now, source)


@verb(lambda step: f"a WP test, or paralysis for {step.dice or 1} turns", "dice")
def paralyse(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    if not (who.down or who.sheet.undead or luck.passes(table, "effect", who, "WP test", target_for(who, "WP"))):
        turns = total(table, "duration", GameMaster(), "Turns paralysed", step.dice or "1").value
        injuries.inflict(table, who, Condition("held", rounds=max(1, turns) * ROUNDS_IN_A_TURN))


@verb("is rid of a dose of poison")
def antidote(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    cancel_dose(table, who)


def _about_infecting(step: Step) -> str:
    chance = f"a chance of {count_text(VOCABULARY, step.amount)} in 100 of " if step.amount else ""
    return f"{chance}a Disease test against {_name(DISEASES, step.against)}"


@verb(_about_infecting, "against amount")
def infect(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> bool:
    """One wound carries one disease at most. A foe who is seen for one encounter has no time to fall ill."""
    sickness = DEFINITIONS.find(DISEASES, step.against, (*source.own, *who.own))
    if sickness is None or not disease.can_catch(who, sickness) or (who.sheet.encounter and not who.sheet.party):
        return False
    chance, name = amount_of(step.amount, now, source) or 100, link(sickness.name, RULE)
    exposed = chance >= 100 or table.roll(
        Roll("infection", GameMaster(), "Infection", D100, ("{} on {} or less", name, chance), chance),
        lambda face: face <= chance,
        lambda face, hit: (
            "{} on {} or less. Rolled {}: {}",
            name,
            chance,
            percentile(face),
            "exposed" if hit else "clean",
        ),
    )
    if exposed:
        disease.expose(table, who, sickness, source.own)
    return exposed


@verb("regains all Wounds, and is rid of poisons and diseases")
def restore(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    for condition in (*poisons_in(who), *disease.sicknesses(who)):
        who.end(condition)
    wounds.set_wounds(who.sheet, who.sheet.current("W"))
    who.changed()
    table.note("Wounds", "{} has all {}", who, who.sheet.wounds)


@verb(lambda step: verbs.about_wounds("regains", step) + ", but none lost to fire or acid", "amount dice")
def regenerate(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    sheet = who.sheet
    if (most := sheet.health.wounds_lost - sheet.health.burnt) > 0 and not who.dead:
        regained = min(most, rolled_or_given(table, step, who, now, source))
        wounds.set_wounds(sheet, sheet.wounds + regained)
        who.changed()
        regenerates = link("regenerates", source.definition.rule)
        table.sum_up("{} {} {} W, and has {} of {}", who, regenerates, regained, sheet.wounds, sheet.current("W"))


@verb(lambda step: f"loses a step of {step.stat or 'S'}, and is helpless with no S", "stat")
def sap(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    stat = step.stat or "S"
    if not who.dead and wasting.left_of(who, stat):
        wasting.lose(who, [stat])
        table.note(now.day or source.name, "{} has {} {}", who, stat, wasting.left_of(who, stat))
        if stat == "S" and not wasting.left_of(who, stat):
            injuries.inflict(table, who, Condition("helpless", until="rested"))


@verb("tests every characteristic but M, W and A, or loses a step of it; dies with no S and no T")
def waste(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    """The app rolls, as there are eleven tests a day."""
    tested = (stat for stat in CHARACTERISTICS if stat in TESTS and wasting.left_of(who, stat))
    lost = [stat for stat in tested if table.throw("wasting", GameMaster(), stat, D100) > target_for(who, stat).value]
    wasting.lose(who, lost)
    table.note(now.day or source.name, "{}", f"Loses a step of {listed(lost)}" if lost else "No worse")
    if not (wasting.left_of(who, "S") or wasting.left_of(who, "T")):
        wounds.die(table, who)


@verb(lambda step: f"gains {step.dice or count_text(VOCABULARY, step.amount)} Insanity Points", "amount dice")
def madden(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    if insanity.keeps_count(who):
        insanity.gain(table, who, rolled_or_given(table, step, who, now, source))
