"""Corruption, and the mutations that come of it."""

from wfrpdesk.core.dice import D100
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import harm, link, percentile, strong
from wfrpdesk.core.table import Roll, Table
from wfrpdesk.rulesets.common.model.definitions import MUTATIONS, TRAITS
from wfrpdesk.rulesets.fourth.content.spells import lore_tables
from wfrpdesk.rulesets.fourth.model.abilities import Ability
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import CORRUPTION, Test, plain_test, take

EXPOSURES = ("Minor", "Moderate", "Major")


def threshold(fighter: Fighter) -> Figure:
    sheet = fighter.sheet
    figure = Figure.of("TB", sheet.bonus("T"), CORRUPTION).plus(sheet.bonus("WP"), "WPB")
    return fighter.effects.apply("corruption_borne", figure, Situation(fighter))


def test_against(fighter: Fighter, skill: str) -> Test:
    return plain_test(fighter, skill, 0, "exposure", "Corruption", "against corruption")


def expose(table: Table, test: Test, strength: int) -> None:
    """`strength` is from 1 to 3, and is what a failure costs. A pass takes 1 off, and 1 more for every 2 SL."""
    result = take(table, test)
    corrupt(table, test.who, strength - (1 + max(0, result.levels) // 2 if result.passed else 0))


def corrupt(table: Table, fighter: Fighter, points: int) -> None:
    sheet = fighter.sheet
    if points <= 0:
        return
    sheet.corruption += points
    limit = threshold(fighter)
    table.note(
        "Corruption", "{} gains {}, and has {}. They can bear {}", fighter, harm(points), sheet.corruption, limit
    )
    test = plain_test(fighter, "Endurance", 0, "mutation", "Mutation", "against mutation")
    if sheet.corruption > limit.value and not take(table, test).passed:
        sheet.corruption = max(0, sheet.corruption - sheet.bonus("WP"))
        mutate(table, fighter)


def _of_the_body(species: str) -> int:
    """The chance of that, and not of the mind."""
    chances: dict[str, int] = lore_tables()["physical_mutation"]
    return next((chance for name, chance in chances.items() if name in species.lower()), chances["human"])


def mutate(table: Table, fighter: Fighter, kind: str = "") -> None:
    sheet, chance = fighter.sheet, _of_the_body(fighter.sheet.species)
    kind = kind or table.roll(
        Roll("body-or-mind", fighter, "Body or mind", D100, ("Up to {} is the body", chance)),
        lambda face: "physical" if face <= chance else "mental",
        lambda face, found: ("Rolled {}: {}", percentile(face), strong(found)),
    )
    known = DEFINITIONS.shipped(MUTATIONS) | {each.id: each for each in fighter.own if each.kind == MUTATIONS}
    # Of two with the same number, the GM's own comes first.
    rows = sorted(
        (each for each in reversed(known.values()) if each.mutation == kind and each.upto), key=lambda each: each.upto
    )
    if not rows:
        table.note("Mutation", "The library has none of that kind to roll")
        return
    found = rows[
        table.roll(
            Roll("which-mutation", fighter, "Mutation", D100, ("On the {} table", link(kind, CORRUPTION))),
            lambda face: next((number for number, each in enumerate(rows) if face <= each.upto), -1),
            lambda face, at: ("Rolled {}: {}. {}", percentile(face), harm(rows[at].name), rows[at].meaning),
        )
    ]
    sheet.traits.append(Ability(name=found.name, own=DEFINITIONS.relied_on(fighter.own, [(MUTATIONS, found.id)])))
    fighter.sheet_changed()
    held = sum(bool((each := trait.definition(TRAITS)) and each.mutation == kind) for trait in sheet.traits)
    if held > (most := sheet.bonus("T" if kind == "physical" else "WP")):
        table.note(
            "Effect", "{} has {}, more than {}, and {}", fighter, held, most, harm("is lost to Chaos", CORRUPTION)
        )
