import pytest

from tests.rulesets.first.support import Game, foe, person, quick

pytestmark = pytest.mark.rule("1e.missile.rate")


class Crew(Game):
    @classmethod
    def side_of(cls, number, sheet):
        return "foes" if sheet.id == "b" else "party"


@pytest.mark.parametrize("initiative", [95, 80])
def test_a_heavy_crossbow_shoots_in_rounds_1_and_7_however_many_help(initiative):
    game = Crew(quick("Heavy crossbow"), foe(), person("c", I=initiative), person("d", I=initiative))
    game.item("a", "Heavy crossbow").loaded = 1
    shots = []
    while game.encounter.round < 9:
        number, actor = game.now
        if actor == "a" and not game.objection("attack", target="b"):
            game.attack("hit=98", target="b")
            shots.append(number)
        elif actor != "b" and game.scene.allowed("load", actor):
            game.do("load", actor=actor)
        game.next()
    assert shots == [1, 7]
