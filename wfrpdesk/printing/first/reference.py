"""First edition in brief, as one campaign plays it."""

from collections.abc import Sequence

from wfrpdesk.core.library import Library
from wfrpdesk.core.phrase import counted, signed
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.printing.quick_reference import Topic, in_a_line, outcomes, tables_in
from wfrpdesk.rulesets.first.combat.defence import MISSILE_DODGE
from wfrpdesk.rulesets.first.combat.missiles import COVER
from wfrpdesk.rulesets.first.content.catalogue import catalogue_of, tables_of
from wfrpdesk.rulesets.first.content.specialist import UNTRAINED
from wfrpdesk.rulesets.first.health import stun
from wfrpdesk.rulesets.first.model.settings import Settings
from wfrpdesk.rulesets.first.stats import encumbrance, shields
from wfrpdesk.rulesets.first.views.rules_page import reference


def topics(settings: Settings, library: Library, own: Sequence[RandomTable]) -> list[Topic]:
    tables, shipped = tables_in(reference(library)), tables_in(reference(Library()))
    injuries, mishaps = (
        list(zip(tables[key], shipped[key], strict=True)) for key in ("1e.base.critical-effects", "1e.base.fumbles")
    )
    effects = " ".join(row[-1] for rows, _ in (*injuries[1:], *mishaps) for row in rows).lower()
    return [
        _round(settings),
        _attacks(settings, library, in_a_line(tables["1e.base.location"][0])),
        _defence(settings),
        _harm(settings, library),
        Topic("Criticals: * also flees", rows=tables["1e.critical.threshold"][0]),
        _afterwards(settings),
        *(
            Topic(f"{rows[0][1]} (a stand-in of ours)" if rows == was else rows[0][1], rows=outcomes(rows, was))
            for rows, was in mishaps
        ),
        *(Topic(f"Injuries: {rows[0][0].lower()}", rows=outcomes(rows, was)) for rows, was in injuries[1:]),
        Topic(
            "What the injuries mean", {name: meaning for name, meaning in injuries[0][0][1:] if name.lower() in effects}
        ),
    ]


def _round(settings: Settings) -> Topic:
    return Topic(
        "The round",
        {
            "Order": "Highest I first, with the weapon's modifier. Anyone may act later. Six rounds make a turn.",
            "Attacks": "A blow, a shot, a parry, a dodge, drawing and putting away each cost one. Dropping is free.",
            "Surprise": "No acting or defending in the first round.",
            "Leaving a melee": "Each foe strikes once at +10, and cannot be parried.",
            "Tests": "d100, at or under. S and T are × 10, and Risk is 50.",
            "Load": f"S × 100, doubled for a dwarf. Each {encumbrance.STEP} begun beyond it is −1 M, −10 I and −10 on "
            "a Risk of moving." + (" Coins count." if settings.coins_weigh else ""),
        },
    )


def _attacks(settings: Settings, library: Library, locations: str) -> Topic:
    melee = [
        (item.name, item.melee.reach)
        for item in catalogue_of(library).items
        if item.melee and item.melee.style != "lance"
    ]
    short, long = (", ".join(name for name, reach in melee if reach == each) for each in ("short", "long"))
    reach = f"−20 for each step by which the foe's weapon is longer. Short: fists, {short}. Long: {long}."
    return Topic(
        "Attacking",
        {
            "Melee": "WS. +10 each for a charge, winning and higher ground; −10 each for an obstacle and the wrong "
            "hand.",
            "Reach": reach if settings.reach else "",
            "Missiles": f"BS. Long range −10 and −1 damage; extreme −20 and −2. Soft cover {signed(COVER['soft'])}, "
            f"hard {signed(COVER['hard'])}, a small target −10.",
            "Halved": "A player's WS or BS with an unfamiliar type of weapon; anyone's BS below a weapon's least S.",
            "Where": f"Reverse the roll, or call it at −20: {locations}",
            "Damage": "d6 + S + the weapon − AP. T takes nothing off, and fists are −6. On a 6, pass WS or BS to add "
            "a d6, and more while sixes come.",
            "Prone": "A blow hits where you like with no roll, and what gets through is doubled.",
            "Fumbles": "A blow or parry that fails on a double. With powder, any double misfires. The untrained add "
            f"{UNTRAINED} for flails, guns and bombs.",
        },
    )


def _defence(settings: Settings) -> Topic:
    bonus = {size: signed(amount) for size, amount in shields.PARRY_BONUS.items()}
    sizes = (
        f"Large ones parry at {bonus['large']} and add the head or legs to shelter; full-body ones at "
        f"{bonus['full']}, and add all."
    )
    return Topic(
        "Defending",
        {
            "Dodge": f"Declare it before the roll to hit, and test I. Arrows {signed(MISSILE_DODGE['bow'])}, guns "
            f"{signed(MISSILE_DODGE['firearm'])}."
            + (" Failing on a double costs a round on the ground." if settings.dodge_fumbles else ""),
            "Strays": "A dodged shot hits another of the group on a roll of 5 or less for each of them."
            if settings.strays
            else "",
            "Parry": "After a blow hits, test WS to take d6 + S off it. To the front only, and not after a dodge.",
            "Borrowing": "Defences may take up to A of next round's attacks. Dodge Blow gives one free each round.",
            "Armour": f"Leather {settings.leather}, mail {settings.mail}, plate {settings.plate}. Plate adds to mail; "
            "leather counts only alone. A creature adds its published T − 4.",
            "Shields": f"Parry at {bonus['ordinary']}. Otherwise {settings.plate} AP on that arm; sheltering from "
            f"missiles{', or in a wall' if settings.shield_walls else ''}, on the body and both arms. "
            + (sizes if settings.shield_sizes else ""),
        },
    )


def _harm(settings: Settings, library: Library) -> Topic:
    fatal = ", ".join(f"+{column} on {least}" for column, least in enumerate(tables_of(library).sudden_death, 1))
    who = "For minor NPCs, and after some injuries" if settings.sudden_death else "After some injuries"
    when = "a blow does more than the Wounds left" if settings.spare_exact_zero else "a blow leaves them at 0"
    return Topic(
        "Wounds",
        {
            "Critical": "A blow of more than half full W, rounded up. The excess is the column, up to +6.",
            "Sudden Death": f"{who}, a critical kills on this or more, or does nothing: {fatal}.",
            "Head wounds": "Roll T × 10 + 30, less 5 a Wound, or be stunned for d10 − T rounds, with all but T and W "
            f"halved. Miss by {stun.KNOCKOUT_MARGIN}, and be out for d10 − T turns. Each is at least 1.",
            "No Wounds": f"Whenever {when}, they test T, or collapse with T rounds to live.",
            "Fate": "A point cancels a death, and heals nothing.",
        },
    )


def _afterwards(settings: Settings) -> Topic:
    return Topic(
        "Afterwards",
        {
            "Aftermath": "Anyone at 0 Wounds tests T each turn until treated, or collapses.",
            "Attention": "A round and an Int test, with Heal Wounds. It stops bleeding and dying.",
            "Dressing": "The same test, once: d3 Wounds, or 1 with under 2 left, and none after a critical.",
            "Rest": "1 Wound a day. A nurse tests Int + 20 for T Wounds, or half that on a failure.",
            "Magic Points": f"All return with {counted(settings.nights_for_magic, 'night')} of sleep.",
        },
    )
