"""The first-edition sheet editor."""

from wfrpdesk.ui.first.sheet import sheet_page

__all__ = ["sheet_page"]
