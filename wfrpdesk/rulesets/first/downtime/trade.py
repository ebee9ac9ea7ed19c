"""Bargaining."""

from wfrpdesk.core.effects.asking import tick_boxes
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.form import Form
from wfrpdesk.rulesets.common.encounter.market import Haggling, Market
from wfrpdesk.rulesets.first.content.catalogue import STOCK, catalogue_of
from wfrpdesk.rulesets.first.stats import luck
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.profile import target_for

RULE = "1e.money.trade"
WON = 10


def _bargain(haggler: Fighter, form: Form) -> Haggling:
    ticked = tick_boxes(form, ["test"], [(haggler.effects, Situation(haggler, test="bargain"))])
    target = target_for(haggler, "bargain", ticked)
    form.preview("Bargain", "{}", target)
    return lambda table: WON if luck.passes(table, "haggle", haggler, "Bargain", target) else 0


MARKET = Market(RULE, STOCK, catalogue_of, lambda fighter: target_for(fighter, "bargain").value, _bargain, WON)
