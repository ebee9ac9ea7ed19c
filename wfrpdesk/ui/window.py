"""The one window: the welcome screen, or an open campaign."""

from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QMimeData, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.home import Preferences
from wfrpdesk.campaign.store import SUFFIX
from wfrpdesk.core.errors import Refusal
from wfrpdesk.ui import menus, theme
from wfrpdesk.ui.desk import ARCHIVE, FORECAST, GENERATOR, IMPORT, RULES, START, Desk
from wfrpdesk.ui.files import ask_to_open
from wfrpdesk.ui.inputs import settle_typing
from wfrpdesk.ui.welcome import Welcome
from wfrpdesk.ui.widgets import Button, ElidedLabel, add_item, clear, column, frame, label, row
from wfrpdesk.ui.workspace import Workspace

Theme = Literal["system", "light", "dark"]
THEMES: dict[Theme, str] = {"system": "Theme: as the system", "light": "Theme: light", "dark": "Theme: dark"}
NEWS_MS = 8000


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences.load()
        theme.apply(self.preferences.theme)
        self.desk: Desk | None = None
        self.view: Welcome | Workspace | None = None
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(theme.ICONS / "app.svg")))
        self.message = label(wrap=True)
        self.banner = frame(row(self.message, Button("Dismiss", self._dismiss, kind="small"), margin=8), "banner")
        self._slot = column()
        layout = column(self.banner, self._slot, spacing=0)
        layout.setStretch(1, 1)
        self.setCentralWidget(frame(layout))
        self.banner.hide()
        self.saved = ElidedLabel()
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(10, 0, 10, 0)
        self.statusBar().addWidget(self.saved, 1)
        self.statusBar().addPermanentWidget(label("Rules: F1", "muted"))
        QShortcut(QKeySequence("Ctrl+Q"), self).activated.connect(self.close)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))

    def start(self, path: Path | None) -> None:
        if path:
            self.open(path)
        if self.view is None:
            self._rebuild()

    def open(self, path: Path) -> None:
        """If it cannot be opened, what was open stays open."""
        if self.desk and path.resolve() == self.desk.campaign.path.resolve():
            return
        try:
            campaign = Campaign(path)
        except Refusal as refusal:
            self.report(str(refusal))
            return
        self._close_campaign()
        self.desk = Desk(campaign)
        self.desk.page = self.preferences.pages.get(str(path.resolve()), START)
        self.desk.shows_odds = self.preferences.show_odds
        self.desk.failed.connect(self.report)
        self.desk.said.connect(self._say)
        self.desk.changed.connect(self._show_title)
        self._rebuild()
        self._dismiss()
        if problems := campaign.problems + campaign.library.problems:
            self.report("\n".join(problems[:3]))

    def _say(self, news: str) -> None:
        self.statusBar().showMessage(news, NEWS_MS)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dropped = event.mimeData()
        if self._campaign_in(dropped) or (self.desk and (dropped.hasUrls() or dropped.hasText())):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := self._campaign_in(event.mimeData()):
            self.open(path)
        elif isinstance(self.view, Workspace):
            self.view.bring_in(event.mimeData())

    def _campaign_in(self, dropped: QMimeData) -> Path | None:
        paths = (Path(url.toLocalFile()) for url in dropped.urls())
        return next((path for path in paths if path.suffix.lower() == SUFFIX), None)

    def report(self, trouble: str) -> None:
        self.message.setText(trouble)
        self.banner.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._close_campaign()

    def _dismiss(self) -> None:
        self.banner.hide()

    def _close_campaign(self) -> None:
        settle_typing()
        clear(self._slot)
        self.view = None
        if self.desk:
            self.desk.blockSignals(True)
            self.desk.campaign.close()
            self.desk = None

    def _to_welcome(self) -> None:
        self._close_campaign()
        self._rebuild()

    def _rebuild(self) -> None:
        if isinstance(self.view, Workspace):
            self.view.let_go()
        clear(self._slot)
        view: QWidget
        if self.desk:
            self.view = view = Workspace(self.desk, self._fill_menu)
            view.print_wanted.connect(self._print)
            view.page_shown.connect(self._remember)
        else:
            self.view = view = Welcome(self.preferences)
            view.opened.connect(self.open)
        self._slot.addWidget(view)
        view.show()
        self.view.take_focus()
        self.statusBar().setVisible(self.desk is not None)
        self._show_title()

    def _show_title(self) -> None:
        campaign = self.desk.campaign if self.desk else None
        # Qt reads [*] as the place for an unsaved mark.
        self.setWindowTitle(f"{campaign.name} – wfrpdesk".replace("[*]", "[*][*]") if campaign else "wfrpdesk")
        self.saved.setText(f"All changes saved in {campaign.path.name}" if campaign else "")

    def _remember(self) -> None:
        """A rule that was looked up is not where the GM wants to come back to."""
        if self.desk and (page := self.desk.page) not in (RULES, ARCHIVE, IMPORT, GENERATOR):
            self.preferences.remember(self.desk.campaign.path, page.removeprefix(FORECAST))

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, "New or recent campaign", self._to_welcome)
        add_item(menu, "Open a campaign…", self._browse)
        menu.addSeparator()
        if self.desk and isinstance(self.view, Workspace):
            add_item(menu, "Import characters…", partial(self.view.add, "import"), "Ctrl+I")
            add_item(menu, "Export all characters…", partial(menus.export, self.desk, self))
            menu.addSeparator()
        odds = add_item(menu, "Show the odds in a fight", self._toggle_odds)
        odds.setCheckable(True)
        odds.setChecked(self.preferences.show_odds)
        menu.addSeparator()
        for name, text in THEMES.items():
            item = add_item(menu, text, partial(self.set_theme, name))
            item.setCheckable(True)
            item.setChecked(name == self.preferences.theme)
        menu.addSeparator()
        add_item(menu, "Quit", self.close, "Ctrl+Q")

    def _toggle_odds(self) -> None:
        self.preferences.show_odds = not self.preferences.show_odds
        self.preferences.save()
        if self.desk:
            self.desk.shows_odds = self.preferences.show_odds
            self.desk.changed.emit()

    def _browse(self) -> None:
        if self.desk:
            ask_to_open(self, self.desk.campaign.path.resolve().parent, self.open)

    def set_theme(self, name: Theme) -> None:
        self.preferences.theme = name
        self.preferences.save()
        self._apply_theme()

    def _apply_theme(self) -> None:
        """Icons and explanations carry their colours, so the view is built again."""
        settle_typing()
        before = theme.colours()
        theme.apply(self.preferences.theme)
        if self.view and theme.colours() is not before:
            self._rebuild()

    def _print(self) -> None:
        # Print support is slow to load, and most evenings never need it.
        from wfrpdesk.ui.print_dialog import PrintDialog

        settle_typing()
        if self.desk:
            PrintDialog(self, self.desk.campaign, self.preferences, self.desk.page).open()
