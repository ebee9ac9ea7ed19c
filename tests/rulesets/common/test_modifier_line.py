"""A modifier in one line."""

import pytest

from wfrpdesk.core.errors import Refusal
from wfrpdesk.rulesets.common.actions.modifier_line import read_modifier

STATS = {"tests": "All tests", "to_hit": "To hit", "armour": "AP", "WS": "Weapon Skill (WS)", "S": "Strength (S)"}
PEOPLE = {"a": "Anna Vogt", "1": "Orc 1", "2": "Orc 2"}


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("−10 WS for 3 rounds", ("", "WS", -10, 3, [])),
        ("Curse: -10 to weapon skill, 2 rounds on anna", ("Curse", "WS", -10, 2, ["a"])),
        ("ws +10", ("", "WS", 10, None, [])),
        ("+20 to hit on Orc 1 and orc 2 for a round", ("", "to_hit", 20, 1, ["1", "2"])),
        ("-10% on all tests 3r", ("", "tests", -10, 3, [])),
        ("+1 AP barkskin", ("barkskin", "armour", 1, None, [])),
        ("Half-blind", None),
    ],
)
def test_it_is_read_as_people_type_it(line, read):
    assert read_modifier(line, STATS, PEOPLE) == read


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("-10 luck", "what it changes"),
        ("-10 WS on orc", "several"),
        ("-10 WS on Bert", "Nobody"),
        ("-10 WS for 2 days", "number of rounds"),
        ("-10 WS for d6 rounds", "number of rounds"),
        ("-10 WS -1 S", "one amount"),
    ],
)
def test_what_is_unclear_is_refused(line, why):
    with pytest.raises(Refusal, match=why):
        read_modifier(line, STATS, PEOPLE)
