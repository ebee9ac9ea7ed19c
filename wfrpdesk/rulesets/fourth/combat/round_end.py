"""What happens to each fighter as a round ends, and as the next begins."""

from collections.abc import Sequence

from wfrpdesk.core.dice import D10, D100
from wfrpdesk.core.phrase import counted, harm, link, percentile, strong
from wfrpdesk.core.table import Roll, Table
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.body import is_double
from wfrpdesk.rulesets.fourth.combat import damage, psychology
from wfrpdesk.rulesets.fourth.combat.attack import numbers
from wfrpdesk.rulesets.fourth.content.conditions import INJURY, KINDS, RULE
from wfrpdesk.rulesets.fourth.health.inflict import calm, clear, end_condition, inflict, loose, shaken_off
from wfrpdesk.rulesets.fourth.health.injuries import let_go
from wfrpdesk.rulesets.fourth.health.wounds import die, lose_wounds, regain_wounds
from wfrpdesk.rulesets.fourth.model import abilities
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.stats import advantage
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import plain_test, take

REVIVES = 8


def due_at_end(fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those for whom `end_of_round` could do anything."""
    return [
        each
        for each in fighters
        if not each.dead
        if each.kinds
        or each.down
        or each.state.fears
        or each.state.frenzied
        or each.sheet.health.rounds_poisoned
        or "Swarm" in each.about
        or "Unstable" in each.about
    ]


def end_of_round(table: Table, fighter: Fighter) -> None:
    """Harm first, then recovery, then the reckoning at 0 Wounds."""
    for kind, step in _STEPS:
        if (not kind or kind in fighter.kinds) and not (fighter.dead or "spared" in fighter.kinds):
            step(table, fighter)
    for kind in ("blinded", "deafened"):
        if kind in fighter.kinds:
            _fade(table, fighter, kind)
    if "surprised" in fighter.kinds:
        fighter.end(*(each for each in fighter.conditions if each.kind == "surprised" and not each.held))


def _fade(table: Table, fighter: Fighter, kind: str) -> None:
    """A stack goes as the round after it was gained ends, and every second round from then."""
    if condition := next((each for each in fighter.conditions if each.kind == kind and not each.held), None):
        due, condition.fades = condition.fades, not condition.fades
        if due:
            clear(table, fighter, kind, 1)


def _burn(table: Table, fighter: Fighter) -> None:
    damage.damage_least_armoured(table, fighter, "Ablaze", RULE, fighter.stacks("ablaze") - 1, fire=True)


def _bleed(table: Table, fighter: Fighter) -> None:
    stacks = fighter.stacks("bleeding")
    if fighter.wounds:
        loss = max(0, stacks - fighter.ranks["Implacable"])
        ignored = (
            (", with {} ignored as {}", stacks - loss, link("Implacable", abilities.RULE)) if loss < stacks else ""
        )
        table.note("Bleeding", "{} {}{}", link("Costs", RULE), counted(loss, "Wound"), ignored)
        lose_wounds(table, fighter, loss)
        return
    inflict(table, fighter, Condition("unconscious", until="healed"))
    hint = ("{} at 0 Wounds: {} or less is death, but a double clots", link("Bleeding", RULE), 10 * stacks)
    fate = table.roll(
        Roll("bleeding", fighter, "Bleeding", D100, hint),
        lambda face: "clots" if is_double(face) else "dies" if face <= 10 * stacks else "lingers",
        lambda face, fate: ("{}. Rolled {}: {}", hint, percentile(face), fate),
    )
    if fate == "dies":
        die(table, fighter)
    clear(table, fighter, "bleeding", fate == "clots")


def _sicken(table: Table, fighter: Fighter) -> None:
    health, poison = fighter.sheet.health, fighter.condition("poisoned")
    health.rounds_poisoned = health.rounds_poisoned + 1 if poison and fighter.helpless else 0
    if poison is None:
        return
    table.note("Poisoned", "{} {}", link("Costs", RULE), counted(fighter.stacks("poisoned"), "Wound"))
    lose_wounds(table, fighter, min(fighter.wounds, fighter.stacks("poisoned")))
    last = health.rounds_poisoned >= max(1, fighter.sheet.bonus("T"))
    if not fighter.gone and (last or loose(fighter, "poisoned")):
        result = take(
            table, plain_test(fighter, "Endurance", poison.amount, "poison", "Poison" + (", or die" if last else ""))
        )
        clear(table, fighter, "poisoned", shaken_off(result))
        if last and not result.passed:
            die(table, fighter)
        health.rounds_poisoned *= not last


def _gnawed(table: Table, fighter: Fighter) -> None:
    if not ("Swarm" in fighter.about or "Unstable" in fighter.about):
        return
    foes = [foe for foe in fighter.engaged() if foe.state.side != fighter.state.side]
    if swarms := sum(bool(foe.ranks["Swarm"]) for foe in foes):
        table.note("Swarm", "{} {}", link("Costs", abilities.RULE), counted(swarms, "Wound"))
        lose_wounds(table, fighter, swarms)
    gap = max(map(advantage.held, foes), default=0) - advantage.held(fighter)
    if fighter.ranks["Unstable"] and gap > 0:
        table.note(
            "Unstable", "A foe has {} more Advantage, which {} as many Wounds", gap, link("costs", abilities.RULE)
        )
        lose_wounds(table, fighter, gap)


def _split_hand(table: Table, fighter: Fighter) -> None:
    for hand in [each for each in fighter.conditions if each.kind == "losing_fingers"]:
        lost = [
            each for each in fighter.conditions if (each.kind, each.part, each.label) == ("lost", hand.part, "finger")
        ]
        last = sum(each.stacks for each in lost) >= 4
        fighter.end(*([hand, *lost] if last else []))
        inflict(table, fighter, Condition("lost", part=hand.part, label="hand" if last else "finger"))
        if last and hand.part:
            let_go(table, fighter, gear.in_hand_of(fighter.sheet, hand.part))


def _recover(table: Table, fighter: Fighter) -> None:
    if fighter.helpless or fighter.state.fled:
        return
    for kind, skill in (("stunned", "Endurance"), ("broken", "Cool")):
        if kind in fighter.kinds and loose(fighter, kind) and not (kind == "broken" and fighter.engaged()):
            difficulty = 20 if kind == "broken" and not fighter.foes() else 0
            test = plain_test(fighter, skill, difficulty, kind, KINDS[kind].label)
            clear(table, fighter, kind, shaken_off(take(table, test)))
    fears = fighter.state.fears
    for source in [each for each in fighter.combatants if each.id in fears] if fears else ():
        if source.down or fighter.down:
            del fears[source.id]
        elif not fighter.unmoved:
            psychology.face_fear(table, source, fighter)
    if fighter.state.frenzied and not fighter.foes():
        calm(table, fighter)


def fading(fighter: Fighter) -> bool:
    """Whether they have too many Critical Wounds to outlive falling unconscious."""
    return not fighter.wounds and len(fighter.sheet.health.criticals) > fighter.levels["T"] // 10


def _at_zero(table: Table, fighter: Fighter) -> None:
    sheet = fighter.sheet
    if fighter.wounds or not sheet.health.wounds_lost:
        return
    sheet.health.rounds_at_zero += 1
    if sheet.health.rounds_at_zero >= fighter.levels["T"] // 10 and not any(
        each.until == "healed" for each in fighter.conditions
    ):
        table.note("At 0 Wounds", "{} without healing", link(counted(sheet.health.rounds_at_zero, "round"), INJURY))
        inflict(table, fighter, Condition("unconscious", until="healed"))
    if fighter.helpless and fading(fighter):
        many = harm(counted(len(sheet.health.criticals), "Critical Wound"), INJURY)
        table.note("At 0 Wounds", "Unconscious with {}, more than TB {}", many, sheet.bonus("T"))
        die(table, fighter)


# Each with the condition that calls for it, if one does.
_STEPS = (
    ("ablaze", _burn),
    ("bleeding", _bleed),
    ("", _sicken),
    ("", _gnawed),
    ("losing_fingers", _split_hand),
    ("", _recover),
    ("", _at_zero),
)


def decay_advantage(table: Table, fighter: Fighter) -> None:
    """At most 1 Advantage goes as a round ends."""
    many, few = numbers(fighter) if fighter.state.engaged[1:] else (0, 0)
    if many > few or not fighter.state.now.gained:
        advantage.lose(table, fighter, "being outnumbered" if many > few else "having gained none", 1)


def due_at_start(fighters: Sequence[Fighter]) -> list[Fighter]:
    return [each for each in fighters if (each.ranks["Regenerate"] or each.ranks["Stupid"]) and not each.dead]


def start_of_round(table: Table, fighter: Fighter) -> None:
    if fighter.ranks["Regenerate"] and not fighter.gone:
        _regenerate(table, fighter)
    guided = any(not friend.ranks["Stupid"] for friend in fighter.friends())
    if fighter.combatants and fighter.ranks["Stupid"] and not (guided or fighter.down or fighter.hindrance()):
        test = plain_test(fighter, "Int", 40, label="Stupid")
        if not take(table, test).passed:
            fighter.state.now.spent = ["move", "full", "fast"]
            table.note("Effect", "{} {}", fighter, link("stands and gapes", abilities.RULE))


def _regenerate(table: Table, fighter: Fighter) -> None:
    sheet, health = fighter.sheet, fighter.sheet.health
    most = min(sheet.full_wounds, health.wounds_lost) - health.burns
    if most <= 0 and not health.criticals:
        return
    face = table.throw("regenerate", fighter, "Regenerate", D10)
    table.note("Regenerate", "{} {}", link("Rolled", abilities.RULE), strong(face))
    regain_wounds(table, fighter, min(most, face if sheet.wounds else int(face >= REVIVES)))
    if face == 10 and health.criticals:
        healed = health.criticals.pop()
        table.note("Effect", "A Critical Wound closes: {}", healed.text)
        for condition in [each for each in fighter.conditions if each.wound == healed.id]:
            end_condition(table, fighter, condition)


def to_come(fighter: Fighter) -> list[str]:
    """What the end of the round has in store for them."""
    if fighter.gone:
        return []
    due = [KINDS[kind].label for kind in ("ablaze", "bleeding", "poisoned") if fighter.stacks(kind)]
    due += [KINDS[kind].label for kind in ("stunned", "broken") if loose(fighter, kind) and not fighter.helpless]
    if fighter.state.fears and not fighter.unmoved:
        due.append("Fear")
    many, few = numbers(fighter) if fighter.state.advantage else (0, 0)
    return due + (["Advantage"] if advantage.held(fighter) and (many > few or not fighter.state.now.gained) else [])
