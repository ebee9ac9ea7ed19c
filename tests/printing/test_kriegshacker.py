import pytest

from tests.helpers import AWKWARD_NAMES, named
from tests.printing.conftest import check_flow
from tests.rulesets.kriegshacker.support import player
from wfrpdesk.rulesets.kriegshacker.model.character import new_character


@pytest.fixture
def rules():
    return "kriegshacker"


def test_everyone_in_the_sample_takes_a_page(printed, sample):
    assert len(printed(sample.active("party", "npc"))) == 6
    assert (
        "Sword and Buckler 4 3 dice Rank 4 − 1 Wound = 3 12.5% 45.4% 42.1%" in printed([named(sample, "Old Kuno")])[0]
    )


@pytest.mark.rule("kh.maimed", "kh.injury")
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_character_maimed_twice_still_takes_one_page(printed, paper):
    skills = {f"Skill {number}": 3 for number in range(8)}
    (page,) = printed([player(injuries=12, wounds=7, skills=skills, possessions=["Thing"] * 8, notes="A note")], paper)
    assert "Maimed!! −2d on every roll" in page and "Old injury 11" in page and "number 18 maims" in page


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_print_as_text(printed, name):
    assert printed([new_character("x", name, "party")])[0].startswith(name)


@pytest.mark.parametrize("length", [0, 90])
def test_long_lists_flow_on_inside_the_margins(printed, length):
    numbers = [f"{number:03d}" for number in range(length)]
    things = [f"Thing{number} with a name long enough to need a second line, or even a third" for number in numbers]
    sheet = player(injuries=length, wounds=length, skills={f"Skill{n}": 2 for n in numbers}, possessions=things)
    expected = [f"{kind}{number}" for kind in ("Thing", "Skill") for number in numbers]
    check_flow(printed([sheet]), expected + [f"Old injury {number}" for number in range(length)], "A ·")
