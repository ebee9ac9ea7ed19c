"""Each rule set's sheet editor is loaded when it is first wanted."""

from importlib import import_module
from typing import Protocol

from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.pages.page import Page


class SheetEditor(Protocol):
    """A rule set's package in `ui`."""

    def sheet_page(self, controller: Controller, character: str) -> Page: ...


def sheet_page(controller: Controller, character: str) -> Page:
    editor: SheetEditor = import_module(f"wfrpdesk.ui.{controller.campaign.rules.package}")
    return editor.sheet_page(controller, character)
