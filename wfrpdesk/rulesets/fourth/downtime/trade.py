"""Haggling."""

from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.form import Form
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.encounter.market import Haggling, Market
from wfrpdesk.rulesets.fourth.content.catalogue import STOCK, catalogue_of
from wfrpdesk.rulesets.fourth.model.character import new_character
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.skill_tests import OPPOSED, contest, plain_test

RULE = "4e.money.trade"
SKILL, USUAL_TRADER = "Haggle", 40
WON, BEST, ASTOUNDING = 10, 20, 6


def _haggle(haggler: Fighter, form: Form) -> Haggling:
    trader = new_character("trader", "The trader", "npc")
    trader.initial["Fel"] = form.number("trader", "The trader's Haggle", USUAL_TRADER, 1, 200)
    mine = plain_test(haggler, SKILL, 0, "haggle", "", OPPOSED)
    theirs = plain_test(Fighter(trader, haggler.settings), SKILL, 0, "trader", trader.name)
    form.preview("Haggle", "{}{}", mine.target, mine.helps)

    def roll(table: Table) -> int:
        met = contest(table, mine, theirs)
        more = haggler.effects.total("haggling", Situation(haggler))
        return max(0, min(BEST, (BEST if met.net >= ASTOUNDING else WON) + more)) if met.won else 0

    return roll


MARKET = Market(RULE, STOCK, catalogue_of, lambda fighter: fighter.sheet.skill_level(SKILL), _haggle, BEST)
