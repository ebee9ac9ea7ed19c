"""Shared parts of stat cards, the party table and the rules page."""
