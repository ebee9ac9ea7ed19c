"""A d100 is shown with both its digits, and no other die is."""

from tests.rulesets.first import support as first
from tests.rulesets.fourth import support as fourth
from wfrpdesk.core.dice import D10, D100
from wfrpdesk.core.documents import Command
from wfrpdesk.core.phrase import plain


def test_only_a_d100_is_padded():
    assert [D100.shown(8), D100.shown(80), D100.shown(100), D10.shown(8)] == ["08", "80", "100", "8"]


def test_a_first_edition_hit_and_its_critical():
    game = first.Game(first.quick("Sword"), first.foe(W=8))
    script = game.attack("hit=8 damage=2 critical=3")
    assert script.said("Rolled 08: a hit") and script.said("Rolled 03: ")


def test_a_fourth_edition_test():
    assert fourth.Game(fourth.person("a"), phase="between").do("test", "test:a=8").said("Rolled 08: passed")


def test_free_dice():
    game = first.Game(first.quick(), first.foe())
    assert game.do("dice", "dice=8", dice="d%").log[-2:] == ["08 (d100)", "d% gives 08"]
    assert game.do("dice", "dice=3 dice=8", dice="d6+d100").said("3 (d6) + 08 (d100) = 11")


def test_an_overruled_roll(tmp_path):
    play = first.Game.open_fight(tmp_path / "c.wfrp", first.quick("Sword", real_dice=True), first.foe())
    for step in (
        lambda: play.begin(Command(action="start")),
        lambda: play.begin(Command(action="attack", actor="a")),
        lambda: play.answer(8),
        lambda: play.change_roll("hit", 7),
    ):
        for change in step():
            play.campaign.apply(change)
    assert any("from 08 to 07" in plain(line.text) for line in play.progress().entries[-1].lines)
    play.campaign.close()
