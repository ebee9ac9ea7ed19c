"""First edition's odds, against icepool dice that are written from the rules."""

import pytest
from icepool import Die, d6, d100

from tests.forecast.support import check_against_play, check_odds
from tests.rulesets.first.support import Game, foe, quick
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.first.forecast.duels import odds_of
from wfrpdesk.rulesets.first.model.settings import Settings

PARTS = {"head": 15, "right_arm": 35, "left_arm": 55, "body": 80, "legs": 100}


def part(face):
    number = int(f"{face % 100:02d}"[::-1]) or 100
    return next(name for name, top in PARTS.items() if number <= top)


def blow(skill, bonus, *, base=50, dodge=0, parry=0, armour=None, parried_armour=None):
    """The parrier has S 3, and `base` is what additional damage tests."""
    die = d6.map(lambda face: face if face < 6 else (d100 <= base).if_else(6 + d6.explode(depth=14), 6))

    def struck(face):
        plain = (die + bonus - (armour or {}).get(part(face), 0)).clip(0, None)
        softened = (die + bonus - d6 - 3 - (parried_armour or {}).get(part(face), 0)).clip(0, None)
        return (d100 <= dodge).if_else(0, (d100 <= parry).if_else(softened, plain))

    by_part = {name: struck(next(face for face in range(1, 101) if part(face) == name)) for name in PARTS}
    return Die([by_part[part(face)] if face <= skill else 0 for face in range(1, 101)])


SHIELD_ARM = {"left_arm": 3}
MAIL = {"body": 2, "head": 3}


@pytest.mark.parametrize(
    ("weapon", "kit", "defence", "expected"),
    [
        ("Sword", [], "none", {"skill": 50, "bonus": 3}),
        ("Sword", [], "dodge", {"skill": 50, "bonus": 3, "dodge": 40}),
        ("Sword", ["Sword"], "weapon", {"skill": 50, "bonus": 3, "parry": 50}),
        ("Sword", ["Dagger"], "weapon", {"skill": 50, "bonus": 3, "parry": 30}),
        ("Sword", ["Sword", "Shield"], "none", {"skill": 50, "bonus": 3, "armour": SHIELD_ARM}),
        ("Sword", ["Sword", "Shield"], "shield", {"skill": 50, "bonus": 3, "parry": 70, "armour": SHIELD_ARM}),
        (
            "Sword",
            ["Sword", "Shield"],
            "weapon",
            {"skill": 50, "bonus": 3, "parry": 50, "armour": SHIELD_ARM, "parried_armour": SHIELD_ARM},
        ),
        ("Sword", ["Mail shirt", "Pot helmet"], "none", {"skill": 50, "bonus": 3, "armour": MAIL}),
        ("Sword", ["Spear"], "none", {"skill": 30, "bonus": 3}),
        ("Dagger", ["Spear"], "weapon", {"skill": 10, "bonus": 1, "parry": 50}),
        ("Spear", ["Dagger"], "none", {"skill": 50, "bonus": 3}),
        ("Normal bow", ["Shield"], "none", {"skill": 50, "bonus": 2, "armour": SHIELD_ARM}),
        (
            "Light crossbow",
            ["Mail shirt", "Pot helmet"],
            "dodge",
            {"skill": 50, "bonus": 3, "dodge": 10, "armour": MAIL},
        ),
    ],
)
def test_one_attack(weapon, kit, defence, expected):
    wounds = blow(**expected)
    odds = odds_of(quick("Sword", weapon), foe(*kit, W=7), Settings(), weapon, defence)
    check_odds(odds, wounds, wounds.probability(">", 4))
    assert odds.lands == pytest.approx(expected["skill"] / 100 * (1 - expected.get("dodge", 0) / 100))


@pytest.mark.parametrize(
    ("weapon", "defence", "why"), [("Normal bow", "shield", "cannot be parried"), ("Sword", "shield", "no shield")]
)
def test_a_defence_that_cannot_be_made_is_refused(weapon, defence, why):
    with pytest.raises(Refusal, match=why):
        odds_of(quick(weapon), foe("Sword"), Settings(), weapon, defence)


def test_a_declared_attack_counts_its_situation():
    game = Game(quick("Sword"), foe("Sword", W=7))
    wounds = blow(60, 3)
    check_odds(game.form("attack", charge=True).odds(), wounds, wounds.probability(">", 4))


def test_the_parry_is_weighed_for_the_part_that_was_hit():
    game = Game(quick("Sword"), foe("Sword", "Mail shirt", defence="ask"))
    parry, take = game.attack("dodge?=no hit=7 parry?=no damage=1").asked["parry?"].options
    die = d6.map(lambda face: face if face < 6 else (d100 <= 50).if_else(6 + d6.explode(depth=14), 6))
    assert take.odds().mean_wounds == pytest.approx(float((die + 1).mean()))
    assert (parry.odds().lands, take.odds().lands) == pytest.approx((1, 1))


@pytest.mark.parametrize("defence", ["none", "parry", "dodge"])
def test_play_agrees(defence):
    game = Game(quick("Sword"), foe("Spear", "Mail shirt", W=90, defence=defence), dodge_fumbles=False)
    check_against_play(game, game.form("attack").odds())
