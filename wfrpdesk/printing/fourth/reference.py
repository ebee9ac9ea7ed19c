"""Fourth edition in brief, as one campaign plays it."""

from collections.abc import Sequence

from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import signed
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.printing.quick_reference import Rows, Topic, in_a_line, outcomes, tables_in
from wfrpdesk.rulesets.fourth.combat import defence, hits
from wfrpdesk.rulesets.fourth.model.settings import Settings
from wfrpdesk.rulesets.fourth.stats.skill_tests import CRITICAL, FUMBLE, HOPELESS, SURE
from wfrpdesk.rulesets.fourth.views.rules_page import reference


def topics(settings: Settings, library: Library, own: Sequence[RandomTable]) -> list[Topic]:
    tables, shipped = tables_in(reference(library)), tables_in(reference(Library()))
    criticals = list(zip(tables["4e.base.criticals"], shipped["4e.base.criticals"], strict=True))[1:]
    circumstances, shots = tables["4e.base.modifiers"]
    return [
        _tests(settings, tables["4e.base.tests"][0]),
        _round(),
        _attacks(settings, shots),
        Topic("Circumstances", rows=[["", *circumstances[0][1:]], *circumstances[1:]]),
        _harm(settings, tables["4e.base.armour"][0]),
        Topic("Conditions", {row[0]: row[1] for row in tables["4e.base.conditions"][0][1:]}),
        Topic("Fumbles", rows=outcomes(tables["4e.base.fumbles"][0], shipped["4e.base.fumbles"][0])),
        *(Topic(f"Critical Wounds: {rows[0][0].lower()}", rows=outcomes(rows, was)) for rows, was in criticals),
    ]


def _tests(settings: Settings, difficulties: Rows) -> Topic:
    wider = " Impale adds a success ending in 0, and Dangerous a failure showing a 9." if settings.wider_ranges else ""
    return Topic(
        "Tests",
        {
            "SL": f"The target's tens less the roll's. 01–{SURE:02d} always passes, and {HOPELESS}–00 fails. Opposed, "
            "the higher SL wins.",
            "Difficulty": in_a_line(difficulties),
            "Criticals": f"01–{CRITICAL:02d} on any test, and fumbles {FUMBLE}–00. Doubles are nothing.{wider}",
            "Advantage": "+10 each, up to the tens of the skill in use. Gain 1 by winning, charging, surprise, or an "
            "unopposed wound. Lose all by losing, a Wound or a condition; and 1 at the round's end if outnumbered, "
            "or none was gained.",
            "Points": "Fortune rerolls a failure or adds 1 SL. Fate cheats death. Resolve lifts a stack of a "
            "condition. Resilience names the roll.",
        },
    )


def _round() -> Topic:
    return Topic(
        "The round",
        {
            "Order": "Loaded missiles first, by I. Then all of the leading side, by I, and then the other. The "
            "surprised lose the round.",
            "Each has": "A Move, a Full Action (anything with a die) and a Fast Action (draw, drop, a pouch, nock an "
            "arrow).",
            "Squares": "2 yards each. Walk M; run 2 × M with the Full Action; charge between the two; sprint 4 × M "
            "with the whole round.",
            "Seize the lead": "A Full Action and Leadership, ±10 for numbers and ±10 for Advantage. One foe may "
            "oppose.",
            "Delay": "The leading side may wait for a named event, and then win an Initiative test to break in, or "
            "lose the action.",
            "Getting away": "Give up a greater Advantage, or win a Dodge as a Full Action. Fleeing gives each foe 1 "
            "Advantage and a free blow at +20.",
        },
    )


def _attacks(settings: Settings, shots: Rows) -> Topic:
    off = " The off hand is at −20 besides." if settings.off_hand_penalty else ""
    blow = "a larger attacker's hit, or any kill" if settings.deathblow else "a larger attacker's hit"
    return Topic(
        "Attacking",
        {
            "Opposing": "Once each with the main weapon, the off hand and Dodge: the second at "
            f"{signed(defence.STEP)}, the third at {signed(2 * defence.STEP)}.{off} An unopposed blow always hits.",
            "Melee": "Two to one +20, three to one +40; flank, rear or Prone +20; a larger foe +10; a longer weapon "
            "−10; off hand or called −20.",
            "Shots": in_a_line(shots),
            "Size": "A parry loses 2 SL a step. One step up is Damaging; more add Impact, and multiply damage by the "
            f"steps. A Deathblow follows {blow}.",
        },
    )


def _harm(settings: Settings, locations: Rows) -> Topic:
    levels = "the gap in SL" if settings.damage_levels == "net" else "the attacker's own SL"
    helm = "helm" if settings.helm_sacrifice == "anywhere" else "(on the head) a helm"
    when = "while it is in hand" if settings.shield_points == "always" else "only when it opposed"
    return Topic(
        "Damage",
        {
            "Wounds": f"The weapon + {levels} − AP, and at least 1. No SB and no TB; +1 for S over 50.",
            "Where": f"Reverse the roll, or after 01–{CRITICAL:02d} roll afresh: {in_a_line(locations)}",
            "Shields": f"Rating 1 covers its arm, 2 the body too, 3 the head too, {when}.",
            "Critical Wounds": f"From a critical, or damage past 0 Wounds: at {signed(hits.LESSER)} if the excess is "
            f"under TB. Ruining a shield or {helm} first cancels the whole hit.",
            "At 0 Wounds": "Prone, and after TB rounds Unconscious; then dead with more Critical Wounds than TB.",
            "Recovery": "Heal restores IntB + SL. A night's sleep and Endurance +20 restore TB + SL; a day's rest, "
            "TB more.",
        },
    )
