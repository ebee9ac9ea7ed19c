"""What effects may say in fourth edition. Importing this fills in the vocabulary."""

from wfrpdesk.rulesets.fourth.effects import combat_verbs, condition_verbs, facts, hooks, injury_verbs, verbs

__all__ = ["combat_verbs", "condition_verbs", "facts", "hooks", "injury_verbs", "verbs"]
