import pytest

from tests.helpers import pdf_pages
from wfrpdesk.ui.dialogs.print_dialog import PrintDialog


@pytest.mark.rule("1e.base.profile", "1e.encumbrance.penalty", "1e.parry.reduction", "1e.critical.threshold")
def test_from_a_new_campaign_to_printed_sheets(gm, home, tmp_path):
    gm.launch()
    gm.enter("Bögenhafen")
    profile = "4 41 35 3 4 8 40 1 29 33 28 34 31 27"
    page = gm.make("Player character", "Ulla Brandt", profile, ["sword", "shield"], ["Mail shirt"], ["dodge blow"])
    assert page.load.text() == "170 of 300"
    assert [gm.cell(page.weapons, "Sword", column) for column in ("To hit", "Damage", "Parry")] == ["41", "d6+3", "41"]

    gm.add(page.trappings, "Anvil")
    gm.write(page.trappings, "Anvil", "Each", 195)
    assert page.load.text() == "365 of 300"
    assert [gm.cell(page.profile, "In play", stat) for stat in ("M", "I", "Risk")] == ["2▾", "20▾", "30▾"]

    page = gm.make("NPC", "Orc", "4 33 25 3 4 7 30 1 29 29 18 29 29 18", ["axe"])
    gm.set(page.details, dice="Real dice")
    gm.menu(gm.view.add_button, "Encounter")
    gm.enter("The cellar", "Orc")
    gm.press("Ctrl+Return", "Return")
    assert gm.acting == "Orc"  # I 30, against her 40 less 20 for the load

    gm.press("Return")
    gm.resolve(("Dodge", "No dodge"), ("To hit", 27), ("Parry", "Take the blow"), ("Damage", 3))
    assert gm.sheet("Ulla Brandt").wounds == 4  # 3 + S 3 − 2 for the mail
    gm.press("Ctrl+Z")
    assert (gm.question, gm.sheet("Ulla Brandt").wounds) == ("Damage", 8)
    assert "hits" not in gm.log
    gm.press("Ctrl+Z")
    gm.answer(("Parry", "Shield"), ("Parry", 61))

    gm.launch()
    assert gm.question == "Damage parried"
    gm.press("Ctrl+Z")
    gm.answer(("Parry", 60))
    gm.resolve(("Damage parried", 1), ("Damage", 5))
    assert gm.sheet("Ulla Brandt").wounds == 6  # 5 + 3 − (1 + 3) − 2
    assert "27 reversed is 72: body" in gm.log

    gm.press("Return", "Return")
    gm.resolve(("To hit", 27), ("Parry", 90), ("Damage", 4), ("Critical chart", 95))
    assert "7 is 3 over 4, half of 7 Wounds: critical +3" in gm.log
    assert gm.tags("Orc") == ["Dead"]
    gm.press("Return")
    assert gm.page.header.period.text() == "Over"
    assert gm.go("Ulla Brandt").wounds.text() == "6"

    gm.press("Ctrl+P")
    dialog = gm.window.findChild(PrintDialog)
    gm.pick(dialog.who, "The whole party")
    assert dialog.preview.pageCount() == 1
    gm.click(dialog.pdf)
    gm.choose_file(dialog, tmp_path / "party.pdf")
    (text,) = pdf_pages(tmp_path / "party.pdf")
    for expected in (
        "Ulla Brandt",
        "6 of 8",
        "In play 2 41 35 3 4 8 20",
        "Sword Right 41 d6+3 41",
        "365 of 300",
        "Anvil",
    ):
        assert expected in text
    assert [path.name for path in (home / "campaigns").glob("*.wfrp")] == ["Bögenhafen.wfrp"]


def test_the_sample_fight_can_be_played_to_its_end_with_enter_alone(gm):
    gm.launch()
    gm.click(gm.view.samples["1e"])
    page = gm.go("Toll bridge ambush")
    assert [row.side for row in page.roster.rows].count("foes") == 6
    for _ in range(1500):
        if page.header.period.text() == "Over":
            break
        gm.press("Return")
    assert page.header.period.text() == "Over"
    assert len({row.side for row in page.roster.rows if not row.out}) <= 1
    assert not gm.window.banner.isVisible()
