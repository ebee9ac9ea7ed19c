"""What effects may say in first edition. Importing this fills in the vocabulary."""

from wfrpdesk.rulesets.first.effects import body_verbs, facts, hooks, magic_verbs, verbs

__all__ = ["body_verbs", "facts", "hooks", "magic_verbs", "verbs"]
