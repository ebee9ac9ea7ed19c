"""The battlefield: tokens on a plain field, and what an action shows on it."""
