"""Losing and regaining Wounds, and dying."""

from wfrpdesk.core.effects import triggers
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.phrase import counted, harm, link
from wfrpdesk.core.table import Choice, Option, Table
from wfrpdesk.rulesets.fourth.content.conditions import FATE, INJURY, kind_of
from wfrpdesk.rulesets.fourth.health.inflict import inflict, wake
from wfrpdesk.rulesets.fourth.model.character import Character, Condition
from wfrpdesk.rulesets.fourth.stats import advantage
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter


def set_wounds(sheet: Character, wounds: int) -> None:
    """The number, and no more than must follow from it: Prone at 0, and coming round above it."""
    health, before, full = sheet.health, sheet.wounds, sheet.full_wounds
    wounds = max(0, min(wounds, full))
    health.wounds_lost = full - wounds
    health.burns = min(health.burns, health.wounds_lost)
    health.dressed &= wounds >= before
    kinds = {condition.kind for condition in health.conditions}
    if "bleeding" not in kinds:
        over = ("staunched", "healed") if wounds else ("staunched",)
        health.conditions = [condition for condition in health.conditions if condition.until not in over]
    if wounds:
        health.rounds_at_zero = 0
    elif before and not kinds & {"prone", "dead"}:
        health.conditions.append(Condition("prone"))


def lose_wounds(table: Table, victim: Fighter, amount: int, *, fire: bool = False) -> None:
    if amount <= 0 or victim.dead:
        return
    sheet, before = victim.sheet, victim.wounds
    taken, full = min(amount, before), victim.full_wounds
    left = before - taken
    sheet.health.wounds_lost = full - left
    if fire:
        sheet.health.burns += taken
    sheet.health.dressed = False
    table.note("Wounds", "{} has {} of {} left", victim, left, full)
    if not left:
        victim.changed()
    advantage.lose(table, victim, "being wounded")
    if victim.reloadable:
        victim.break_off_loading()
    if left:
        if "lost_wounds" in victim.effects:
            triggers.fire(table, "lost_wounds", Situation(victim, wounds=taken))
    elif not ("reached_zero" in victim.effects and triggers.fire(table, "reached_zero", Situation(victim))):
        inflict(table, victim, Condition("prone"))
        if victim.stacks("bleeding"):
            inflict(table, victim, Condition("unconscious", until="healed"))


def healable(patient: Fighter) -> int:
    effects = patient.effects
    if patient.dead or (not patient.wounds and "no_healing_at_zero" in effects):
        return 0
    return max(0, patient.full_wounds - patient.wounds - effects.total("unhealed", Situation(patient)))


def regain_wounds(table: Table, patient: Fighter, amount: int) -> int:
    sheet, amount = patient.sheet, max(0, min(amount, healable(patient)))
    if amount:
        health = sheet.health
        health.wounds_lost = patient.full_wounds - patient.wounds - amount
        health.burns, health.rounds_at_zero = min(health.burns, health.wounds_lost), 0
        patient.changed()
        table.note("Wounds", "{} regains {}, and has {} of {}", patient, amount, patient.wounds, patient.full_wounds)
        wake(table, patient)
    return amount


def face_death(table: Table, victim: Fighter, *, blow: bool) -> str:
    """Says how they choose: "die", "survive", or against a blow "cancel"."""
    sheet = victim.sheet
    if not sheet.fate:
        return "die"
    options = [Option("survive", "Fate: live, and leave the fight", ("{} would be left", sheet.fate - 1))]
    if blow:
        options.append(Option("cancel", "Fate: the blow never lands", ("Takes no harm from it, and fights on",)))
    options.append(Option("die", "Die", ("Keeps {}, for what it is worth", counted(sheet.fate, "Fate point"))))
    prompt = ("{} is about to die. Spend a Fate point?", victim)
    chosen = table.choose(Choice("fate", "Fate", prompt, tuple(options), "survive", not (victim.asked or sheet.party)))
    if chosen != "die":
        sheet.fate -= 1
        sheet.fortune = min(sheet.fortune, sheet.most_fortune)
        how = "lives" if chosen == "survive" else "is untouched"
        table.note("Fate", "{} spends a {} and {}, with {} left", victim, link("Fate point", FATE), how, sheet.fate)
    return chosen


def die(table: Table, victim: Fighter, chosen: str = "") -> None:
    """`chosen` is the answer to `face_death`, if that has been asked."""
    if victim.condition("dead", "spared"):
        return
    victim.state.advantage = 0
    if (chosen or face_death(table, victim, blow=False)) == "survive":
        victim.keep_only([each for each in victim.conditions if not kind_of(each).worsens])
        victim.conditions.append(Condition("spared", until="fight"))
        # They wake with a Wound, or the same Critical Wounds would kill them again.
        before = victim.wounds
        set_wounds(victim.sheet, max(1, before))
        victim.changed()
        if victim.wounds != before:
            table.note(
                "Wounds", "{} leaves {} with {} of {}", link("Fate", FATE), victim, victim.wounds, victim.full_wounds
            )
        return
    victim.keep_only([Condition("dead")])
    table.note("Death", "{} is {}", victim, harm("dead", INJURY))
