"""Fourth edition, with its combat house rules."""

# No definition can be read until its vocabulary is there.
from wfrpdesk.rulesets.fourth import effects

__all__ = ["effects"]
