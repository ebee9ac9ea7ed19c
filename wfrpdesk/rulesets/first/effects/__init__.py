"""What effects may say in first edition. Importing this fills in the vocabulary."""

from wfrpdesk.rulesets.first.effects import facts, hooks, verbs

__all__ = ["facts", "hooks", "verbs"]
