"""An ambush from 40 yards with bows, which closes to melee, gains reinforcements and ends in flight."""

import pytest

from tests.ui import conftest as first
from tests.ui.fourth import conftest as fourth
from wfrpdesk.ui.dialogs.find_dialog import FindDialog


def people(rules):
    """Hardy enough to last, with the app's dice."""
    if rules == "1e":
        made, bow, blade, more = first, "Normal bow", "Sword", {"W": 60, "T": 5, "M": 4, "defence": "none"}
    else:
        made, bow, blade, more = (
            fourth,
            "Bow",
            "Hand Weapon",
            {"T": 200, "defence": "none", "skills": {"Ranged (Bow)": 5}},
        )
    more |= {"real_dice": False}
    party = made.person("Anna", bow, **more), made.person("Bert", blade, **more)
    return *party, made.foe("Archer", bow, **more), made.foe("Thug", blade, **more)


def enter_until(gm, done):
    for _ in range(120):
        if not gm.panel.busy and done():
            return
        gm.press("Return")
    raise AssertionError(gm.log)


def by_name(gm, command):
    gm.press("Ctrl+K")
    gm.activate(gm.window.findChild(FindDialog))
    gm.enter(command)
    gm.activate(gm.window)


@pytest.mark.parametrize("how", ["field", "folded", "keys"])
@pytest.mark.parametrize("rules", ["1e", "4e"])
def test_an_ambush_is_played_to_its_end(fight, rules, how):
    gm = fight(*people(rules), yards_apart=40, surprised="party", seed=2, begin=False)
    gm.press(*["F8"] * (how == "folded"))
    enter_until(gm, lambda: gm.title.startswith("Archer shoots"))
    assert 40 in gm.panel.declaration.form.values.values() and "Anna shoots" not in gm.log
    enter_until(gm, lambda: gm.acting == "Bert" and gm.panel.declaration.command.action != "next")
    if how != "folded":
        x, y = gm.at("Bert")
        if how == "field":
            gm.drag("Bert", (x + 2, y))
        else:
            gm.press("Shift+Right", "Return")
        assert gm.at("Bert") == (x + 2, y)
    enter_until(gm, lambda: gm.standing("Thug").against)
    gm.press("J")
    gm.enter("2 goblins")
    assert gm.just_now == "Goblin × 2 join" and gm.standing("Goblin 2").side == "foes"
    by_name(gm, "A group flees")
    gm.press("Return")
    enter_until(gm, lambda: gm.page.header.period.text() == "Over")
    assert all("Fled" in gm.tags(name) for name in ("Archer", "Thug", "Goblin 1", "Goblin 2"))
