"""Dice, explained figures, questions and actions. Nothing here knows an edition."""
