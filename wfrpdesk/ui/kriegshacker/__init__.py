"""The Kriegshacker sheet editor."""

from wfrpdesk.ui.kriegshacker.sheet import sheet_page

__all__ = ["sheet_page"]
