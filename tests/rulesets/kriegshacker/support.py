"""Characters made to order, and fights played with scripted dice."""

from tests.rulesets.support import ScriptedGame
from wfrpdesk.core.documents import ParticipantState
from wfrpdesk.rulesets.kriegshacker.health.harm import maimed_text
from wfrpdesk.rulesets.kriegshacker.model.character import Character
from wfrpdesk.rulesets.kriegshacker.ruleset import RULE_SET


def player(key="a", injuries=0, **fields):
    """With Brawl 3 and Sneak 1, unless told."""
    skills = [{"name": name, "rank": rank} for name, rank in fields.pop("skills", {"Brawl": 3, "Sneak": 1}).items()]
    old = [{"text": f"Old injury {number}"} for number in range(injuries)]
    return Character(id=key, name=key.upper(), role="party", real_dice=True, skills=skills, injuries=old, **fields)


def foe(key="x", difficulty=0):
    return Character(id=key, name=key.upper(), difficulty=difficulty)


class Game(ScriptedGame):
    rules, new_participant = RULE_SET, ParticipantState

    def __init__(self, *sheets, phase="prepared", **settings):
        super().__init__(*sheets, phase=phase, **settings)

    @classmethod
    def side_of(cls, number, sheet):
        return "party" if sheet.party else "foes"

    def fight(self, answers, **fields):
        return self.do("fight", answers, **fields)

    def row(self, kind, key="a", action="fight", **fields):
        return next(each for each in self.form(action, **fields).fields if each.key == f"{kind}:{key}")

    def dice(self, key="a", action="fight", **fields):
        return self.row("working", key, action, **fields).words[1].value

    def chances(self, key="a", **fields):
        return [share.chance for share in self.row("odds", key, **fields).odds]

    def hurts(self, key="a"):
        return self.sheets[key].wounds, len(self.sheets[key].injuries)

    def maimed(self, key="a"):
        return maimed_text(self.sheets[key], self.settings)
