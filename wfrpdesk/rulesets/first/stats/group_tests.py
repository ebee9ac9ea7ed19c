"""One test for several people, whose real dice are asked for together."""

from collections.abc import Mapping

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import Words
from wfrpdesk.core.table import Table, d100_against
from wfrpdesk.rulesets.first.stats import luck
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.standard_tests import TESTS


def failing(table: Table, test: str, targets: Mapping[Fighter, Figure], prompt: Words) -> list[Fighter]:
    label = f"{TESTS[test].name} test"
    rolls = {
        each: (f"{test}:{each.id}", each, each.name if len(targets) > 1 else label, targets[each]) for each in targets
    }
    table.ask_together(test, label, prompt, lambda: [d100_against(*roll) for roll in rolls.values()])
    return [each for each, roll in rolls.items() if not luck.passes(table, *roll)]
