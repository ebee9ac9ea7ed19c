"""Whatever is chosen, some things must always hold."""

from collections import Counter

from tests.rulesets.kriegshacker.support import Game, foe, player
from tests.rulesets.random_play import RandomFight, random_fights


class KriegshackerFight(RandomFight):
    game = Game
    left_alone = tuple(f"lost:{key}" for key in "abcde")

    @staticmethod
    def owned(campaign):
        return Counter(thing for sheet in campaign.characters.values() for thing in sheet.possessions)

    def combatant(self, key):
        rng = self.rng
        if key != "a" and rng.random() < 0.4:
            return foe(key, rng.randint(0, 3))
        skills = {f"Skill {number}": rng.randint(0, 6) for number in range(rng.randint(0, 3))}
        return player(key, rng.randint(0, 7), skills=skills, luck=rng.randint(0, 3), possessions=["Rope"])

    def check(self, before, command, answers, after):
        for old in before.characters.everyone():
            new = after.characters[old.id]
            assert [each.text for each in new.injuries[: len(old.injuries)]] == [each.text for each in old.injuries]
            if command.action in ("fight", "test"):
                assert new.wounds - old.wounds in (0, 1) and new.luck <= old.luck
                assert len(new.injuries) - len(old.injuries) <= 2 * (new.wounds - old.wounds)
            assert old.party or (new.wounds, new.injuries) == (0, [])


@random_fights(Game.rules, 8)
def test_any_fight(tmp_path_factory, seed, size, switches):
    KriegshackerFight(seed).run(tmp_path_factory.mktemp("fight"), size, switches)
