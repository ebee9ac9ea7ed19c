"""The fourth-edition sheet editor."""

from wfrpdesk.ui.fourth.sheet import sheet_page

__all__ = ["sheet_page"]
