"""First edition, with its house rules."""

# No definition can be read until its vocabulary is there.
from wfrpdesk.rulesets.first import effects

__all__ = ["effects"]
