"""Uses the window as a GM does: with keys and clicks."""

import re

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFileDialog, QLineEdit

from tests.helpers import named
from wfrpdesk.core.phrase import plain
from wfrpdesk.ui.app.window import Window
from wfrpdesk.ui.widgets.inputs import Callout


class GM:
    def __init__(self):
        self.window = None

    def launch(self, path=None):
        self.quit()
        self.window = Window()
        self.window.resize(1366, 768)
        self.window.start(path)
        self.window.show()
        self.activate(self.window)
        return self

    def activate(self, window):
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        self.settle()

    def quit(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            self.window = None
            self.settle()

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def view(self):
        return self.window.view

    @property
    def page(self):
        return self.view.page

    @property
    def campaign(self):
        return self.window.controller.campaign

    def sheet(self, name):
        return named(self.campaign, name)

    def _keyboard(self):
        # Kept, as PySide invalidates a widget's wrapper along with that of the one it was got from.
        popup = self._popup = QApplication.activePopupWidget()
        if popup is None and QApplication.focusWidget() is None:
            # With no window manager, nothing hands the keyboard back when a popup closes.
            self.activate(QApplication.activeModalWidget() or self.window)
        return (popup and (popup.focusWidget() or popup)) or QApplication.focusWidget() or self.window

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._keyboard(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        for letter in str(text):
            key = ord(letter.upper()) if letter.isascii() else 0
            QApplication.sendEvent(self._keyboard(), QKeyEvent(QEvent.Type.KeyPress, key, Qt.NoModifier, letter))
        self.settle()

    def enter(self, *texts):
        for text in texts:
            self.type(text)
            self.press("Return")

    def reveal(self, widget):
        """Turn to the tab of the sheet that it is on."""
        tabs = getattr(getattr(self.view, "page", None), "tabs", None)
        for number, tab in enumerate(tabs.tabs if tabs else ()):
            if tab.body.isAncestorOf(widget) and tab is not tabs.current:
                QTest.mouseClick(tabs.bar, Qt.LeftButton, pos=tabs.bar.tabRect(number).center())
                self.settle()
        return widget

    def click(self, widget, point=None):
        self.reveal(widget)
        assert widget.isVisible() and widget.isEnabled()
        if isinstance(widget, QCheckBox):
            point = widget.rect().center()
            point.setX(8)
        QTest.mouseClick(widget, Qt.LeftButton, pos=point or widget.rect().center())
        self.settle()

    def click_index(self, view, index):
        if not self.window.isActiveWindow():
            self.activate(self.window)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def menu(self, button, text):
        menu = button.menu()
        menu.aboutToShow.emit()
        action = next(each for each in menu.actions() if each.text().split("\t")[0] == text)
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def go(self, text):
        """An encounter's own foes are listed under it."""
        sidebar = self.view.sidebar
        if text not in [entry.text for entry in sidebar.list.entries]:
            self.go(self.campaign.encounters[self.sheet(text).encounter].name)
        if sidebar.isHidden():
            self.click(self.page.header.campaign)
        self.click_index(sidebar, sidebar.list.index([entry.text for entry in sidebar.list.entries].index(text)))
        return self.page

    def plus(self, heading):
        sidebar = self.view.sidebar
        index = sidebar.list.index([entry.text for entry in sidebar.list.entries].index(heading))
        sidebar.scrollTo(index)
        self.click(sidebar.viewport(), QPoint(sidebar.viewport().width() - 20, sidebar.visualRect(index).center().y()))
        return self.page

    def pick(self, box, text):
        index = box.findText(text, Qt.MatchStartsWith | Qt.MatchCaseSensitive)
        assert index >= 0, [box.itemText(number) for number in range(box.count())]
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.settle()

    def fill(self, field, text):
        self.reveal(field).setFocus()
        self.settle()
        field.selectAll()
        self.type(text)

    def set(self, form, **values):
        """A key need only be the start of the field's. A list ticks just those boxes."""
        self.reveal(form)
        for key, value in values.items():
            if form.more and not any(name.startswith(key) for name in form.editors):
                self.click(form.more)
            editor = form.editors.get(key) or next(each for name, each in form.editors.items() if name.startswith(key))
            if isinstance(editor, QComboBox):
                self.pick(editor, value)
            elif isinstance(editor, QLineEdit):
                self.fill(editor, value)
                editor.clearFocus()
                self.settle()
            elif isinstance(editor, QCheckBox):
                self.tick(editor, value)
            else:
                assert all(any(box.text().startswith(name) for box in editor.widgets) for name in value)
                for box in editor.widgets:
                    self.tick(box, box.text().startswith(tuple(value)))

    def tick(self, box, wanted):
        if box.isChecked() != wanted:
            self.click(box)

    def choose_file(self, parent, path):
        dialog = parent.findChild(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    @property
    def refusal(self):
        return next((each.text() for each in self.window.findChildren(Callout) if each.isVisible()), "")

    # Sheets.

    def rows(self, view):
        return self.reveal(view).grid.rows

    def index(self, view, row, column):
        rows = [each.cells[0].text for each in self.rows(view)]
        number = next(number for number, text in enumerate(rows) if text == row or (row == "+" and text[:1] == "+"))
        return view.grid.index(number, [each.title for each in view.grid.columns].index(column) if column else 0)

    def cell(self, view, row, column=""):
        return self.index(view, row, column).data()

    def select(self, view, row, column=""):
        self.click_index(view, self.index(view, row, column))
        return self.page.bar.why.plain

    def write(self, view, row, column, text):
        self.select(view, row, column)
        self.enter(text)

    def choose(self, view, row, column, text):
        self.select(view, row, column)
        box = view.findChild(QComboBox)
        box.hidePopup()
        self.pick(box, text)

    def add(self, view, *texts):
        self.select(view, "+")
        self.enter(*texts)

    def make(self, kind, name, profile, weapons=(), trappings=(), skills=()):
        self.menu(self.view.add_button, kind)
        self.enter(name, profile)
        for view, texts in ((self.page.weapons, weapons), (self.page.trappings, trappings), (self.page.skills, skills)):
            if texts:
                self.add(view, *texts)
        return self.page

    # Encounters.

    @property
    def panel(self):
        return self.page.drawer.content.panel if getattr(self.page, "drawer", None) else self.page.panel

    @property
    def question(self):
        """The label of the question on show."""
        progress = self.panel.situation.progress
        return progress.question.label if progress and progress.question else None

    @property
    def prompt(self):
        return self.panel.question.prompt

    @property
    def objection(self):
        objection = self.panel.declaration.objection
        return objection.plain if objection.isVisible() else ""

    @property
    def previews(self):
        return {name: plain(spans) for name, spans in self.panel.declaration.lines}

    @property
    def log(self):
        """With all the working."""
        log = self.page.log
        if not log.all_open:
            log.open_all(True)
        return re.sub("(?m)^[▾·] ", "", log.toPlainText())

    @property
    def acting(self):
        return self.campaign.characters[self.page.engine.play.encounter.acting].name

    def standing(self, name):
        return next(row for row in self.page.roster.rows if row.name == name)

    def tags(self, name):
        return [tag.text for tag in self.standing(name).tags]

    def point_at(self, name):
        """Opens any fold that they are in."""
        roster = self.page.roster
        for number, row in enumerate(roster.list.shown):
            if row.name == name:
                return self.click_index(roster, roster.list.index(number))
            if any(each.name == name for each in getattr(row, "members", ())) and not row.open:
                self.click_index(roster, roster.list.index(number))
                return self.point_at(name)
        raise AssertionError(name)

    @property
    def field(self):
        return self.page.battlefield.field

    def at(self, name):
        return next(each.at for each in self.page.engine.play.scene().positions() if each.name == name)

    def drag(self, start, end, keys=Qt.NoModifier):
        """On the battlefield. Each is a place in yards, or a name."""
        one, other = (
            self.field.pixel(self.at(each) if isinstance(each, str) else each).toPoint() for each in (start, end)
        )
        QTest.mousePress(self.field.viewport(), Qt.LeftButton, keys, one)
        QTest.mouseMove(self.field.viewport(), other)
        QTest.mouseRelease(self.field.viewport(), Qt.LeftButton, keys, other)
        self.settle()

    @property
    def title(self):
        return self.panel.declaration.title.text()

    @property
    def just_now(self):
        return self.page.just_now.sentence.text()

    def declare(self, action="", **values):
        """Pick an action by its button or menu item, and fill in its form."""
        if action:
            group = next(
                each.group for each in self.panel.offered("turn", "more", "main", "gm", "flow") if each.label == action
            )
            buttons = [*self.panel.buttons.widgets, *self.page.header.flow_buttons.values()]
            if group in ("gm", "more"):
                self.menu(self.page.header.tools if group == "gm" else self.panel.buttons.widgets[-1], action)
            else:
                self.click(next(each for each in buttons if each.accessibleName() == action))
        self.set(self.panel.declaration.fields, **values)

    def do(self, action="", **values):
        self.declare(action, **values)
        assert not self.objection
        self.click(self.panel.declaration.go)

    def answer(self, *script):
        """Each step is the question's label and what to type, an option's label, or a list of ticks."""
        for label, value in script:
            assert self.question == label, self.page.log.toPlainText() if hasattr(self.page, "log") else ""
            if isinstance(value, int) or (isinstance(value, str) and not hasattr(self.prompt, "cards")):
                self.enter(value)
            elif isinstance(value, str):
                self.type("abcdefgh"[[card.option.label for card in self.prompt.cards].index(value)])
            else:
                for box in self.prompt.boxes.values():
                    self.tick(box, box.text().startswith(tuple(value)))
                self.press("Return")

    def resolve(self, *script):
        """Answer to the end of the action: a question left over is a failure."""
        self.answer(*script)
        assert not self.panel.busy, self.question
