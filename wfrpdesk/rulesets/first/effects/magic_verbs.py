"""What spells do besides."""

from dataclasses import replace

from wfrpdesk.core.effects.amounts import is_dice
from wfrpdesk.core.effects.model import Step
from wfrpdesk.core.effects.sentences import count_text, name_for
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import GameMaster, Table, total
from wfrpdesk.rulesets.common.model.definitions import CONDITIONS
from wfrpdesk.rulesets.first.combat import instability, psychology, reaching
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.content.conditions import kind_of
from wfrpdesk.rulesets.first.content.spells import CASTING
from wfrpdesk.rulesets.first.effects.verbs import amount_of, rolled_or_given, verb
from wfrpdesk.rulesets.first.health.enchantments import enchant, end_spell, spells_on
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, VOCABULARY
from wfrpdesk.rulesets.first.model.figures import Aim
from wfrpdesk.rulesets.first.stats.fighter import Fighter

# A stronger aura cannot be dispelled.
HIGHEST_AURA = 2


def _how_much(step: Step) -> str:
    return step.dice or count_text(VOCABULARY, step.amount)


@verb(lambda step: f"is hit for {step.dice or 'd6'}", "dice")
def strike(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    if not who.dead:
        by = now.who if step.to else now.foe
        reaching.strike(table, who, by, source, now.aim or Aim(), step.dice or "d6")


@verb(lambda step: f"regains {_how_much(step)} Magic Points", "amount dice")
def regain_magic(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    sheet = who.sheet
    if sheet.magic_points < sheet.most_magic_points:
        gained = rolled_or_given(table, step, who, now, source)
        sheet.magic_points = min(sheet.most_magic_points, sheet.magic_points + gained)
        table.note("Magic Points", "{} has {} of {}", who, sheet.magic_points, sheet.most_magic_points)


@verb(lambda step: f"loses {_how_much(step)} Magic Points", "amount dice")
def lose_magic(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    who.sheet.magic_points = max(0, who.sheet.magic_points - rolled_or_given(table, step, who, now, source))
    table.note("Magic Points", "{} has {} left", who, who.sheet.magic_points)


def _about_curing(step: Step) -> str:
    kind = DEFINITIONS.find(CONDITIONS, step.condition)
    return f"is rid of “{kind.name if kind else name_for(step.condition)}”"


@verb(_about_curing, "condition")
def cure(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    if condition := who.condition(step.condition):
        who.cure(step.condition)
        table.note("Ends", "{}: {}", who, kind_of(condition).name)


@verb("stops fleeing, and is no longer afraid")
def rally(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    who.state.fleeing = False
    who.cure("must_flee", "afraid")
    table.note("Effect", "{} takes heart", who)


@verb("a Fear test", "rounds")
def frighten(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    most = (
        total(table, "duration", GameMaster(), "Rounds of fear", str(step.rounds)).value
        if is_dice(step.rounds)
        else amount_of(step.rounds, now, source)
    )
    psychology.frighten(table, who, max(0, most))


@verb("rolls on the instability chart")
def waver(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    instability.waver(table, who)


@verb("goes over to the other's side", needs="foe")
def change_side(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    state, leader = who.state, now.who if step.to else now.foe
    state.side, state.target, state.fleeing = leader.state.side, "", False
    for friend in (each for each in who.battlefield.fighters if each.state.side == state.side):
        Fight.part(who, friend)
    who.changed()
    table.note("Effect", "{} {} {}", who, link("sides with", CASTING), leader)


@verb(f"any aura of level {HIGHEST_AURA} or less ends")
def dispel_aura(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    for aura in spells_on(who, "aura"):
        if kind_of(aura).figures.level <= HIGHEST_AURA:
            end_spell(table, who, aura)


@verb("the latest curse ends")
def lift_curse(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    for curse in spells_on(who, "curse")[-1:]:
        end_spell(table, who, curse)


@verb("their illusions end")
def dispel_illusions(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    for illusion in spells_on(who, "illusion"):
        end_spell(table, who, illusion)


@verb("takes over the caster's aura", needs="foe", kinds="spells")
def take_aura(table: Table, step: Step, who: Fighter, now: Situation, source: Source) -> None:
    for aura in spells_on(now.foe, "aura"):
        now.foe.end(aura)
        enchant(table, who, replace(aura, by="" if who.id == aura.source else now.foe.name))
        table.note("Effect", "{} passes to {}", link(kind_of(aura).name, CASTING), who)
