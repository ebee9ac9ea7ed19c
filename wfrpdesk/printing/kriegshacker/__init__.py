"""Kriegshacker on paper."""

from wfrpdesk.printing.kriegshacker.reference import topics
from wfrpdesk.printing.kriegshacker.sheet import blank_strips, sheet_strips

__all__ = ["blank_strips", "sheet_strips", "topics"]
