"""Simulates a fight many times with the real rules."""
