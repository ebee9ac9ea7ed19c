"""What effects may say in fourth edition. Importing this fills in the vocabulary."""

from wfrpdesk.rulesets.fourth.effects import (
    affliction_verbs,
    combat_verbs,
    condition_verbs,
    facts,
    hooks,
    injury_verbs,
    magic_verbs,
    verbs,
)

__all__ = [
    "affliction_verbs",
    "combat_verbs",
    "condition_verbs",
    "facts",
    "hooks",
    "injury_verbs",
    "magic_verbs",
    "verbs",
]
