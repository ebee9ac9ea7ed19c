"""The things that can be asked for by name. The keys, the menu, F1 and Ctrl+K all come from these."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

# Where the system has a second way to type it.
_ALSO = {"Ctrl+Shift+Z": "Ctrl+Y"}


class MenuCommand(NamedTuple):
    name: str
    run: Callable[[], object]
    key: str = ""


def in_menu(fill: Callable[[QMenu], object], owner: QWidget) -> list[MenuCommand]:
    """What such a menu would offer now."""
    menu = owner.findChild(QMenu, "commands") or QMenu(owner)
    menu.setObjectName("commands")
    menu.clear()
    fill(menu)
    items = [(each.text().replace("&&", "&").partition("\t"), each) for each in menu.actions() if each.isEnabled()]
    return [MenuCommand(name, item.trigger, key) for (name, _, key), item in items if name]


def bind(owner: QWidget, commands: Iterable[MenuCommand]) -> None:
    for command in commands:
        if command.key:
            shortcut = QShortcut(owner)
            shortcut.setKeys([QKeySequence(key) for key in (command.key, _ALSO.get(command.key)) if key])
            shortcut.activated.connect(command.run)
