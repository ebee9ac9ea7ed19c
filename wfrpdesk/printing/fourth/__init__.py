"""Fourth edition on paper."""

from wfrpdesk.printing.fourth.reference import topics
from wfrpdesk.printing.fourth.sheet import blank_strips, sheet_strips

__all__ = ["blank_strips", "sheet_strips", "topics"]
