class Refusal(Exception):
    """Something cannot be done. The message says why, for the GM to read, and nothing has changed."""
