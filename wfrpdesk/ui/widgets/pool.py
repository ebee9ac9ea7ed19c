"""Widgets that are put by and used again, as making and styling one costs far more than showing it."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from PySide6.QtWidgets import QWidget

WidgetT = TypeVar("WidgetT", bound=QWidget)
MOST_SPARE = 100


class WidgetPool:
    """Call `start`, then `take` each widget that is wanted and give it a parent, and then `finish`."""

    def __init__(self) -> None:
        self._wanted: dict[Hashable, QWidget] = {}
        self._earlier: dict[Hashable, QWidget] = {}
        # Hidden, with the longest unused first.
        self._spare: dict[Hashable, QWidget] = {}

    def __contains__(self, widget: object) -> bool:
        """Whether it is in use."""
        return widget in self._wanted.values()

    def start(self) -> None:
        self._earlier, self._wanted = self._wanted, {}

    def take(self, key: Hashable, make: Callable[[], WidgetT]) -> WidgetT:
        widget = self._earlier.pop(key, None) or self._spare.pop(key, None) or make()
        self._wanted[key] = widget
        return cast(WidgetT, widget)

    def finish(self) -> None:
        """Show what was taken, and hide the rest."""
        for widget in self._earlier.values():
            widget.hide()
        self._spare |= self._earlier
        self._earlier = {}
        while len(self._spare) > MOST_SPARE:
            self._spare.pop(next(iter(self._spare))).deleteLater()
        for widget in self._wanted.values():
            widget.show()
