"""An open campaign: the top bar, the sidebar and the chosen page."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from wfrpdesk.campaign import edits
from wfrpdesk.core.documents import Sheet
from wfrpdesk.ui.desk import ARCHIVE, RULES, START, TABLES, Desk
from wfrpdesk.ui.encounter.pane import EncounterPane
from wfrpdesk.ui.inputs import NameField, settle_typing
from wfrpdesk.ui.page import Page
from wfrpdesk.ui.plain_pages import ArchivePage, StartPage
from wfrpdesk.ui.rules_page import RulesPage
from wfrpdesk.ui.sidebar import Sidebar
from wfrpdesk.ui.tables_page import TablesPage
from wfrpdesk.ui.widgets import STRETCH, Button, add_item, clear, column, frame, label, menu_button, row

ADDABLE = {
    "party": ("Player character", "Ctrl+N"),
    "npc": ("NPC", "Ctrl+Shift+N"),
    "encounter": ("Encounter", "Ctrl+Shift+E"),
    "stash": ("Stash or mule", ""),
}


class Workspace(QWidget):
    print_wanted = Signal()
    page_shown = Signal()

    def __init__(self, desk: Desk, fill_menu: Callable[[QMenu], object]) -> None:
        super().__init__()
        self.desk = desk
        self.page: Page | None = None
        self.name = NameField("The campaign's name", self._rename, "campaign")
        self.name.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.undo = Button("Undo", desk.undo, icon="undo-2")
        self.redo = Button("Redo", desk.redo, icon="redo-2")
        self.add_button = menu_button("Add", self._fill_add)
        self.print_button = Button("Print…", self.print_wanted.emit, icon="printer")
        self.menu = menu_button("Menu", fill_menu, icon="menu")
        # Clicking these must leave the keys with the fight.
        for button in (self.undo, self.redo, self.print_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        bar = row(
            self.name,
            label(desk.campaign.rules.title, "plain"),
            self.undo,
            self.redo,
            STRETCH,
            self.add_button,
            self.print_button,
            self.menu,
        )
        bar.setContentsMargins(8, 6, 14, 6)
        self.sidebar = Sidebar()
        self._slot = column()
        body = row(self.sidebar, self._slot, spacing=0)
        body.setStretch(1, 1)
        self.setLayout(column(frame(bar, "topbar"), body, spacing=0))

        self.sidebar.browsed.connect(self._show_page)
        self.sidebar.chosen.connect(self.go_to)
        self.sidebar.add_wanted.connect(self.add)
        self.sidebar.menu_wanted.connect(self._offer_menu)
        desk.page_wanted.connect(self.go_to)
        desk.created.connect(self._show_new)
        desk.rule_wanted.connect(self.show_rule)
        desk.changed.connect(self.refresh)
        self._bind_keys()

    def _bind_keys(self) -> None:
        standard = QKeySequence.StandardKey
        keys: list[tuple[QKeySequence.StandardKey | str, Callable[[], object]]] = [
            (standard.Undo, self.desk.undo),
            (standard.Redo, self.desk.redo),
            (standard.Print, self.print_wanted.emit),
            ("F1", partial(self.go_to, RULES)),
            ("F6", self.sidebar.setFocus),
            *((key, partial(self.add, kind)) for kind, (_, key) in ADDABLE.items() if key),
        ]
        for key, action in keys:
            shortcut = QShortcut(self)
            shortcut.setKeys([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
            shortcut.activated.connect(action)

    def take_focus(self) -> None:
        self.go_to(self.desk.page)

    def let_go(self) -> None:
        """Stop following the desk, which goes on with another workspace."""
        self.desk.page_wanted.disconnect(self.go_to)
        self.desk.created.disconnect(self._show_new)
        self.desk.rule_wanted.disconnect(self.show_rule)
        self.desk.changed.disconnect(self.refresh)

    def go_to(self, page: str) -> None:
        changed = self._show_page(page)
        if self.page and (changed or self.sidebar.hasFocus()):
            self.page.take_focus()

    def show_rule(self, rule: str) -> None:
        self.go_to(RULES)
        if isinstance(self.page, RulesPage):
            self.page.show_rule(rule)

    def add(self, kind: str) -> None:
        settle_typing()
        campaign = self.desk.campaign
        change, page = edits.add_encounter(campaign) if kind == "encounter" else edits.add_character(campaign, kind)
        self.desk.create(change, page)

    def _show_new(self, page: str) -> None:
        self._show_page(page)
        if self.page:
            self.page.take_focus(new=True)

    def _offer_menu(self, page: str, where: QPoint) -> None:
        campaign = self.desk.campaign
        subject = campaign.characters.get(page) or next((each for each in campaign.fights() if each.id == page), None)
        if subject:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            add_item(menu, "Rename", partial(self._show_new, page))
            if isinstance(subject, Sheet):
                add_item(menu, "Make a copy", partial(self.desk.copy, subject))
            add_item(menu, "Remove to the archive", partial(self.desk.remove, subject))
            menu.popup(where)

    def refresh(self) -> None:
        if self._existing(self.desk.page) != self.desk.page:
            self.go_to(self.desk.page)
        elif self.page:
            self.page.refresh()
            self._show_chrome()

    def _existing(self, page: str) -> str:
        """That page, or the best one left if its subject is gone."""
        campaign = self.desk.campaign
        subject = campaign.characters.get(page) or campaign.encounters.get(page)
        if page in (RULES, TABLES, ARCHIVE) or (subject and not subject.archived):
            return page
        fights = campaign.fights()
        others = [
            *(each for each in fights if each.running),
            *campaign.active("party"),
            *campaign.active("npc"),
            *fights,
        ]
        return others[0].id if others else START

    def _show_page(self, wanted: str) -> bool:
        desk, key = self.desk, self._existing(wanted)
        if self.page and key == desk.page:
            return False
        settle_typing()
        came_from, self.page = desk.page, None
        clear(self._slot)
        desk.page = key
        self.page = self._build(key, came_from)
        self._slot.addWidget(self.page)
        self.page.refresh()
        self.page.show()
        self._show_chrome()
        self.page_shown.emit()
        return True

    def _build(self, key: str, came_from: str) -> Page:
        desk = self.desk
        if key in desk.campaign.characters:
            page: Page = import_module(f"wfrpdesk.ui.{desk.campaign.rules.package}").sheet_page(desk, key)
            return page
        if key in desk.campaign.encounters:
            return EncounterPane(desk, key)
        if key == RULES:
            return RulesPage(desk, START if came_from == RULES else came_from)
        if key == TABLES:
            return TablesPage(desk)
        return ArchivePage(desk) if key == ARCHIVE else StartPage(desk, self.add)

    def _show_chrome(self) -> None:
        campaign, history = self.desk.campaign, self.desk.history
        self.name.show_value(campaign.name)
        self.sidebar.show_campaign(campaign, self.desk.page)
        self.undo.set_text(f"Undo {history.undoText()}".strip(), 36)
        self.undo.setEnabled(history.canUndo())
        self.redo.setEnabled(history.canRedo())

    def _fill_add(self, menu: QMenu) -> None:
        for kind, (text, key) in ADDABLE.items():
            add_item(menu, text, partial(self.add, kind), key)

    def _rename(self, name: str) -> None:
        self.desk.edit("rename the campaign", self.desk.campaign.header, lambda header: setattr(header, "name", name))
