"""The editor for the GM's random tables."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from wfrpdesk.campaign import edits
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import BETWEEN_FIGHTS, Command, Value
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import phrase, strong
from wfrpdesk.core.random_table import RandomTable, read_dice, result_text
from wfrpdesk.ui.desk import Desk
from wfrpdesk.ui.form_view import FormView
from wfrpdesk.ui.grid import ADD, Cell, Column, GridModel, Offer, Row
from wfrpdesk.ui.grid_view import GridView
from wfrpdesk.ui.inputs import NameField, settle_typing
from wfrpdesk.ui.page import Page
from wfrpdesk.ui.sheet_edits import removal
from wfrpdesk.ui.why_bar import WhyBar
from wfrpdesk.ui.widgets import STRETCH, Button, PhraseLabel, card, column, frame, label, row, scrolling, shared

COLUMNS = [Column("Roll", 12), Column("Result")]
MOST_FAULTS = 3
_HOW = (
    "Type a row as “11-13 Broken nose”, or only the result to take the next number. Many lines can be pasted at once."
)


class TablesPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._id = ""
        self._shown: list[RandomTable] = []
        self.tables = QListWidget()
        self.tables.setObjectName("topics")
        self.tables.setAccessibleName("Random tables")
        self.tables.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tables.currentRowChanged.connect(self._pick)
        self.add = Button("New table", self._add, icon="plus")
        self.name = NameField("The table's name", self._rename)
        self.roll = Button("Roll it", self._roll, kind="primary", icon="dices")
        self.copy = Button("Make a copy", partial(self._add, copy=True))
        self.remove = Button("Remove", self._remove)
        self.fields = FormView(self._store)
        self.faults, self.result = label(kind="objection", wrap=True), PhraseLabel(kind="advice")
        self.rows = GridView("Rows", GridModel(COLUMNS, self._change))
        self.bar = WhyBar(_HOW, desk.rule_wanted.emit, self._take_offer)
        self.rows.selected.connect(self._follow)
        self.rows.offer_taken.connect(self._take_offer)
        self.name.returnPressed.connect(lambda: self.rows.start_at(len(self.rows.grid.rows) - 1, 0))
        self._scroller = scrolling(column(self.rows, STRETCH))
        header = row(self.name, STRETCH, self.copy, self.remove, self.roll)
        self._editor = frame(column(header, self.fields, self.faults, self.result, self._scroller, self.bar))
        self._empty = label(
            "A table is dice and a list of results, such as rumours or the injuries in your book. Once it is "
            "entered, it can be rolled here or from the GM's tools of any encounter. Start with New table.",
            "muted",
            wrap=True,
        )
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout = column(
            label("Random tables", "title"),
            shared((card("", self.tables, self.add), 1), (card("", self._empty, self._editor), 4)),
        )
        layout.setContentsMargins(14, 9, 14, 12)
        self.setLayout(layout)
        self.result.hide()

    @property
    def table(self) -> RandomTable | None:
        return next((each for each in self.desk.campaign.random_tables() if each.id == self._id), None)

    def refresh(self) -> None:
        tables = self.desk.campaign.random_tables()
        # Whichever has just changed is shown, so that an undo can be seen.
        changed = [each.id for each in tables if self._shown and each not in self._shown]
        ids, self._shown = [each.id for each in tables], tables
        self._id = next((key for key in (*changed, self._id, *ids) if key in ids), "")
        self.tables.blockSignals(True)
        self.tables.clear()
        for each in tables:
            QListWidgetItem(each.name, self.tables).setSizeHint(QSize(0, self.fontMetrics().height() + 10))
        self.tables.setCurrentRow(ids.index(self._id) if ids else -1)
        self.tables.blockSignals(False)
        self._show_table()

    def take_focus(self, *, new: bool = False) -> None:
        (self.tables if self._shown else self.add).setFocus()

    def _show_table(self) -> None:
        table = self.table
        self._empty.setVisible(table is None)
        self._editor.setVisible(table is not None)
        if table is None:
            return
        own, faults, form = table.id in self.desk.campaign.tables, table.faults(), Form({})
        self.name.show_value(table.name)
        self.name.setReadOnly(not own)
        self.remove.setVisible(own)
        self.roll.setEnabled(not faults)
        self._describe(table.model_copy(), form)
        self.fields.show_fields(form.fields if own else ())
        notice = ["It cannot be rolled yet.", *faults[:MOST_FAULTS]] if faults else []
        self.faults.setText(
            " ".join(notice if own else [f"This {table.dice} table ships with the app. Make a copy to change it."])
        )
        self.faults.setVisible(bool(notice) or not own)
        self.rows.grid.show_rows(_rows(table, editable=own))
        self.bar.explain(self.rows.explained())

    def _describe(self, table: RandomTable, form: Form) -> None:
        table.dice = str(read_dice(form.text("dice", "Dice", table.dice)))
        if uses := self.desk.campaign.rules.table_uses:
            table.use = form.pick("use", "Rolled for", {"": "Nothing, until I ask", **uses}, table.use)

    def _change(self, name: str, alter: Callable[[RandomTable], object]) -> None:
        assert self.table
        self.desk.edit(name[:60], self.table, alter)

    def _store(self, key: str, value: Value) -> None:
        self._change(f"a table's {key}", lambda table: self._describe(table, Form({key: value})))

    def _rename(self, name: str) -> None:
        self._change("rename a table", lambda table: setattr(table, "name", name))

    def _take_offer(self, offer: Offer) -> None:
        if alter := offer.alter:
            self.desk.attempt(lambda: self._change(offer.change, alter))

    def _pick(self, number: int) -> None:
        settle_typing()
        self._id = self._shown[number].id if number >= 0 else ""
        self.result.hide()
        self._show_table()

    def _follow(self) -> None:
        self.bar.explain(self.rows.explained())
        self._scroller.ensureVisible(0, self.rows.visualRect(self.rows.currentIndex()).bottom(), 0, 60)

    def _add(self, *, copy: bool = False) -> None:
        settle_typing()
        change, self._id = edits.add_table(self.desk.campaign, self.table if copy else None)
        if self.desk.attempt(lambda: self.desk.commit(change)):
            self.result.hide()
            self.name.start_typing()

    def _remove(self) -> None:
        if table := self.table:
            self.desk.remove(table)

    def _roll(self) -> None:
        """It goes in the log of Between fights."""
        campaign, command = self.desk.campaign, Command(action="table", fields={"table": self._id})
        if self.desk.attempt(lambda: self.desk.commit(*Play(campaign, BETWEEN_FIGHTS).begin(command))):
            self.result.set_phrase(campaign.log(BETWEEN_FIGHTS, 1)[-1].lines[-1].text)
            self.result.show()


def _set_text(number: int, table: RandomTable, text: str) -> None:
    table.results[number].text = result_text(text)


def _renumber(number: int, table: RandomTable, text: str) -> None:
    table.renumber(table.results[number], text)


def _rows(table: RandomTable, *, editable: bool) -> list[Row]:
    rows = []
    for number, each in enumerate(table.results):
        why, change = phrase("{} {}", strong(f"{each.numbers}:"), each.text), f"change row {each.numbers}"
        cells = [
            Cell(each.numbers, why, bold=True, edit=partial(_renumber, number) if editable else None, change=change),
            Cell(each.text, why, edit=partial(_set_text, number) if editable else None, change=change),
        ]
        rows.append(Row(number, cells, remove=removal("results", number, f"row {each.numbers}") if editable else None))
    adding = Cell("+ Add rows", phrase("{}", _HOW), "muted", edit=RandomTable.add_rows, change="add rows", value="")
    return rows + [Row(ADD, [adding, Cell()])] * editable
