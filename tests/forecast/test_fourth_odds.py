"""Fourth edition's odds, against all 10,000 pairs of rolls, worked out here from the rules."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.forecast.support import check_against_play, check_odds
from tests.rulesets.fourth.support import Game, foe, hero
from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.fourth.forecast.duels import odds_of
from wfrpdesk.rulesets.fourth.model.settings import Settings

PARTS = {"head": 9, "left_arm": 24, "right_arm": 44, "body": 79, "legs": 100}
WOUNDS = 7


def parts(face):
    """Each with its chance. After 01–03 the location is rolled afresh."""
    numbers = range(1, 101) if face <= 3 else [int(f"{face % 100:02d}"[::-1]) or 100]
    names = Counter(next(name for name, top in PARTS.items() if number <= top) for number in numbers)
    return [(name, Fraction(ways, len(numbers))) for name, ways in names.items()]


def levels(target, face):
    plain = target // 10 - face // 10
    return max(1, plain) if face <= 5 else min(-1, plain) if face >= 96 else plain


def attack(
    skill, damage, *, against=None, bonus=0, ties=False, shot=False, armour=None, helm=0, damaging=False, net=False
):
    """The Wounds by their weight, and the chance of a critical. `bonus` is the defender's SL, and `helm` is Partial."""
    wounds, criticals = Counter(), 0
    for mine, theirs in product(range(1, 101), repeat=2):
        lead = levels(skill, mine) - (levels(against, theirs) + bonus if against else 0)
        hits = (not against or lead > 0 or (ties and lead == 0)) and (mine <= skill or not shot)
        added = lead if net else levels(skill, mine)
        if damaging and mine <= skill:
            added = max(added, mine % 10 or 10)
        for part, chance in parts(mine):
            points = (armour or {}).get(part, 0) + helm * (part == "head" and mine % 2 == 1 and mine > 3)
            lost = max(1, damage + added - points) if hits else 0
            wounds[lost] += chance
            criticals += chance * (mine <= 3 or lost > WOUNDS)
    return wounds, Fraction(criticals, 10_000)


SHIELD = {"left_arm": 2, "body": 2}


@pytest.mark.parametrize(
    ("weapon", "kit", "defence", "expected"),
    [
        ("Hand Weapon", [], "none", {"skill": 50, "damage": 4}),
        ("Hand Weapon", [], "dodge", {"skill": 50, "damage": 4, "against": 40, "ties": True}),
        ("Hand Weapon", ["Hand Weapon"], "weapon", {"skill": 50, "damage": 4, "against": 50}),
        (
            "Hand Weapon",
            ["Hand Weapon", "Shield"],
            "shield",
            {"skill": 50, "damage": 4, "against": 50, "bonus": 1, "armour": SHIELD},
        ),
        (
            "Hand Weapon",
            ["Mail Shirt", "Leather Jack", "Open Helm"],
            "none",
            {"skill": 50, "damage": 4, "helm": 2, "armour": {"body": 3, "left_arm": 1, "right_arm": 1}},
        ),
        ("Hand Weapon", ["Spear"], "weapon", {"skill": 40, "damage": 4, "against": 50}),
        ("Zweihander", [], "dodge", {"skill": 50, "damage": 5, "against": 40, "ties": True, "damaging": True}),
        ("Bow", ["Mail Shirt"], "none", {"skill": 50, "damage": 3, "shot": True, "armour": {"body": 2}}),
        (
            "Bow",
            ["Shield"],
            "shield",
            {"skill": 50, "damage": 3, "shot": True, "against": 50, "bonus": 1, "armour": SHIELD},
        ),
    ],
)
def test_one_attack(weapon, kit, defence, expected):
    odds = odds_of(hero("Dagger", weapon), foe(*kit, typed_wounds=WOUNDS), Settings(), weapon, defence)
    check_odds(odds, *attack(**expected))


def test_the_setting_for_the_net_of_both_rolls():
    pair = hero("Hand Weapon"), foe("Hand Weapon", typed_wounds=WOUNDS)
    odds = odds_of(*pair, Settings(damage_levels="net"), "Hand Weapon", "weapon")
    check_odds(odds, *attack(50, 4, against=50, net=True))


def test_plate_turns_some_odd_criticals_and_a_ward_stops_its_share_of_everything():
    plated = odds_of(hero("Hand Weapon"), foe("Breastplate"), Settings(), "Hand Weapon", "none")
    assert plated.critical == pytest.approx(0.01 + 0.02 * 0.65)
    warded = odds_of(hero("Hand Weapon"), foe(traits="Ward 8"), Settings(), "Hand Weapon", "none")
    assert (warded.hurts, warded.critical) == pytest.approx((0.7, 0.03 * 0.7))


def test_a_shot_cannot_be_dodged_at_normal_range():
    with pytest.raises(Refusal, match="only a large enough shield"):
        odds_of(hero("Bow"), foe(), Settings(), "Bow", "dodge")


def test_a_declared_charge_counts_its_advantage_and_the_defence_that_would_be_taken():
    game = Game(hero("Hand Weapon"), foe("Hand Weapon", typed_wounds=WOUNDS, defence="best"))
    check_odds(game.form("attack", squares=5).odds(), *attack(60, 4, against=50))


def test_each_defence_on_offer_has_its_own_odds_on_the_ladder():
    game = Game(hero("Hand Weapon"), foe("Hand Weapon", defence="ask"))
    game["b"].state.now.defences.append("primary")
    dodge, none = game.attack("oppose=none attack=50").asked["oppose"].options
    assert dodge.odds().wounds == pytest.approx(
        {lost: float(n) / 10_000 for lost, n in attack(50, 4, against=30, ties=True)[0].items()}
    )
    assert (none.odds().lands, round(100 - 100 * dodge.odds().lands)) == (pytest.approx(1), dodge.chance)


@pytest.mark.parametrize(("weapon", "defence"), [("Hand Weapon", "none"), ("Hand Weapon", "best"), ("Bow", "best")])
def test_play_agrees(weapon, defence):
    game = Game(hero(weapon), foe("Hand Weapon", "Mail Shirt", defence=defence))
    check_against_play(game, game.form("attack").odds())
