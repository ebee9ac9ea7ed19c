"""The registry of rule sets."""

from wfrpdesk.rulesets.first.ruleset import FIRST_EDITION
from wfrpdesk.rulesets.fourth.ruleset import FOURTH_EDITION
from wfrpdesk.rulesets.kriegshacker.ruleset import KRIEGSHACKER

RULE_SETS = {rules.key: rules for rules in (FIRST_EDITION, FOURTH_EDITION, KRIEGSHACKER)}
