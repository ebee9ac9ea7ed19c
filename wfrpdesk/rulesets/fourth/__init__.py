"""Fourth edition, with its combat house rules."""
