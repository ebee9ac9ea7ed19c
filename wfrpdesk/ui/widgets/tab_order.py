"""Tab goes as the window reads. Left to itself, Qt goes in the order that things were made."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    numbers = list(range(layout.count() if layout else 0))
    if isinstance(layout, QGridLayout):
        numbers.sort(key=lambda number: cast(tuple[int, ...], layout.getItemPosition(number)))
    for number in numbers:
        if layout and (item := layout.itemAt(number)):
            yield from [widget] if (widget := item.widget()) else _laid_out(item.layout())


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
        return
    loose = sorted(
        (each for each in widget.children() if isinstance(each, QWidget)), key=lambda each: (each.y(), each.x())
    )
    for child in dict.fromkeys([*_laid_out(widget.layout()), *loose]):
        if child.isVisible() and not child.isWindow():
            yield from _stops(child)


def put_in_order(window: QWidget) -> None:
    for before, after in pairwise(list(_stops(window))):
        QWidget.setTabOrder(before, after)
