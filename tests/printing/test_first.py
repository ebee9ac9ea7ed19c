import pytest

from tests.helpers import AWKWARD_NAMES, named
from tests.printing.conftest import check_flow
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.first.content.catalogue import shipped_catalogue
from wfrpdesk.rulesets.first.model.character import Spell, new_character


def test_the_page_has_the_figures_for_a_fight(printed, sample):
    page = printed([named(sample, "Gretchen Vogt")], "letter")[0]
    for expected in (
        "Flail 11 d6+4 11 Medium 1 Unfamiliar, Fumbles +20",
        "Shield Left – – 61",
        "Left arm 2+3",
        "Any blow of 5 or more",
        "Load 375 of 300: −2 M, −20 I, −20 Risk",
        "Roll 70 or less, at −5 a Wound",
        "Wounds 8 of 8",
        "Powder and shot 5",
    ):
        assert expected in page


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "Griffin the fifth"])
def test_names_print_as_text(printed, name):
    assert printed([new_character("x", name, "party")])[0].startswith(name)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("length", [0, 7, 23, 200])
def test_long_lists_flow_on_inside_the_margins(printed, paper, length):
    sheet = new_character("x", "Packrat " + "W" * length, "party")
    numbers = [f"{number:03d}" for number in range(length)]
    for number in numbers:
        gear.add(sheet, shipped_catalogue().make(f"Thing{number} with a name long enough to need a second line"))
        gear.add(sheet, shipped_catalogue().make("Sword")).name = f"Blade{number}"
    sheet.skills = [f"Skill{number}" for number in numbers]
    sheet.spells = [Spell(name=f"Spell{number}", effect="It does much. " * 12) for number in numbers]
    sheet.notes = "\n".join(f"Note{number} 🐀" for number in numbers)
    pages = printed([sheet], paper)
    check_flow(pages, [f"{kind}{n}" for kind in ("Thing", "Blade", "Skill", "Spell", "Note") for n in numbers])
