"""Kriegshacker: a light game with no turns, no hit points and no rolls for foes."""
