"""A redesign changes no die, question, figure or line of the log."""

import pytest

from tests.rulesets.recorded.play import FIGHTS, RecordedFight, records


@pytest.mark.parametrize(("key", "number"), [(key, number) for key in FIGHTS for number in range(FIGHTS[key])])
def test_a_fight_goes_as_recorded(key, number):
    played, recorded = RecordedFight(key, number).play().split("\n"), records(key)[number].split("\n")
    first = next((n for n, (new, old) in enumerate(zip(played, recorded, strict=False)) if new != old), None)
    if first is not None:
        lead = "\n".join(line[:200] for line in played[max(0, first - 8) : first])
        pytest.fail(f"After\n{lead}\nwas recorded\n{recorded[first]}\nbut came\n{played[first]}", pytrace=False)
    assert len(played) == len(recorded)
