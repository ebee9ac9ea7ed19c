"""A skill, a condition and a weapon's effects that are nothing but data."""

from tests.rulesets.first.support import Game, person
from wfrpdesk.rulesets.first.model.definitions import Definition

NUMB = Definition(kind="conditions", name="Numb", effects=[{"on": "characteristic", "when": ["stat:WS"], "add": -5}])
ICY = Definition(
    kind="skills",
    name="Icy Touch",
    effects=[{"on": "damage", "add": 2}, {"on": "wounded_foe", "do": "inflict", "to": "foe", "condition": "numb"}],
)


def test_a_skill_inflicts_a_condition():
    game = Game(
        person("a", "Sword", skills=["Icy Touch"], own=(ICY, NUMB), S=3),
        person("b", "Sword", W=30, WS=40, I=1, defence="none"),
    )
    game.attack("hit=27 damage=1")
    game.until(1, "b")
    assert (game.lost(), game.to_hit("b")) == (1 + 3 + 2, 40 - 5)


def test_a_swords_own_effect_is_for_the_undead_alone():
    sheet = person("a", "Sword", S=3)
    effects = [{"on": "damage_to_foe", "when": ["foe.undead"], "add": 3}]
    sheet.items[0] = sheet.items[0].model_validate(sheet.items[0].model_dump() | {"effects": effects})
    games = [Game(sheet, person("b", race=race, I=1, defence="none")) for race in ("Human", "Skeleton")]
    assert [game.damage() for game in games] == [3, 3 + 3]
    living, undead = (game.form("attack").odds() for game in games)
    assert round((undead.mean_wounds - living.mean_wounds) / living.lands, 6) == 3
