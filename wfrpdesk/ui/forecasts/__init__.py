"""The pages that weigh up a fight or a choice."""
