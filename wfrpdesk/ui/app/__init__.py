"""The window, and what is always in it."""
