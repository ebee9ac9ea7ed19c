"""Figures and words, ready for the screen, the printout and the commands."""
