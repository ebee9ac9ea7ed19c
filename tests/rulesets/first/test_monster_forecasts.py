"""The forecast, and NPCs who are played for the GM, among creatures with powers."""

import pytest

from tests.forecast.support import check_quick_fights, check_through_the_encounter
from wfrpdesk.campaign import line_up
from wfrpdesk.forecast.setup import Setup


@pytest.mark.rule("1e.creature.powers")
@pytest.mark.parametrize("names", ["", "Dragon", "Ghost Ghoul", "Spectre Wight Zombie", "Basilisk Goblin Orc"])
def test_a_forecast_ends_as_its_commands_do(sample, names):
    for name in names.split():
        sample.apply(line_up.add(sample, "barrow", sample.library.find("creatures", name), 1, "foes"))
    check_quick_fights(Setup.of(sample, "barrow"), range(4))
    check_through_the_encounter(sample, "barrow", 0)
