"""First edition on paper."""

from wfrpdesk.printing.first.reference import topics
from wfrpdesk.printing.first.sheet import blank_strips, sheet_strips

__all__ = ["blank_strips", "sheet_strips", "topics"]
