"""Wounds, conditions and injuries."""
