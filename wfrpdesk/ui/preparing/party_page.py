"""The party table, for copying the pencil marks back after a game."""

from collections.abc import Callable
from functools import partial
from textwrap import wrap
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.documents import BETWEEN_FIGHTS, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import phrase, strong
from wfrpdesk.core.preparation import PartyColumn
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.encounter.engine import Engine, Situation
from wfrpdesk.ui.encounter.log_view import LogView
from wfrpdesk.ui.encounter.panel import ActionPanel
from wfrpdesk.ui.pages.page import Page
from wfrpdesk.ui.widgets.basic import STRETCH, Button, SnugScroller, card, clear, column, label, row, shared
from wfrpdesk.ui.widgets.grid import Cell, Column, GridModel, Offer, Row
from wfrpdesk.ui.widgets.grid_view import GridView
from wfrpdesk.ui.widgets.why_bar import WhyBar

_HERE = {"": "Present", "absent": "Absent"}
_HOW = "Type the new figure, or + or − and an amount. Enter moves along the row."


class PartyPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._titles: list[str] | None = None
        self._slot = column()
        self.rows = GridView("Party", GridModel([], _carry_out))
        self.empty = label("There is nobody in the party yet. Add a player character, or import them.", "muted")
        self.bar = WhyBar(_HOW, controller.rule_wanted.emit, self._take_offer)
        self.engine = Engine(controller, BETWEEN_FIGHTS, self)
        self.engine.moved.connect(self._show)
        self.panel = ActionPanel(self.engine, buttons=False)
        self.log = LogView(controller, BETWEEN_FIGHTS)
        offered = {each.id: each.label for each in self.engine.play.scene().offered("")}
        self.buttons = {
            key: Button(offered[key], partial(self._choose, key))
            for key in controller.campaign.rules.preparation.party_actions
        }
        for button in self.buttons.values():
            button.setCheckable(True)
        actions = card("", row(*self.buttons.values(), STRETCH), self.panel, spacing=8)
        table = card("", self.empty, SnugScroller(self._slot), self.bar)
        layout = column(
            label("Party table", "title"), table, shared((actions, 3), (card("Log", self.log), 2)), spacing=10
        )
        layout.setStretch(2, 1)
        layout.setContentsMargins(14, 9, 14, 12)
        self.setLayout(layout)
        self.engine.report()
        self.panel.choose(next(iter(self.buttons)))

    def refresh(self) -> None:
        campaign = self.controller.campaign
        party = campaign.active("party")
        party_columns = campaign.rules.preparation.party_columns(party, campaign.library)
        if self._titles != (titles := [each.title for each in party_columns]):
            self._titles = titles
            self._build(titles)
        self.rows.grid.show_rows([self._row(sheet, party_columns) for sheet in party])
        self.empty.setVisible(not party)
        self.rows.setVisible(bool(party))
        self.bar.explain(self.rows.explained())
        self.engine.report()

    def take_focus(self, *, new: bool = False) -> None:
        if self.rows.grid.rows and not self.panel.busy:
            self.rows.start_at(0, 2)
        else:
            self.panel.take_focus()

    def _build(self, titles: list[str]) -> None:
        """The kinds of ammunition can change, and a table's columns cannot."""
        columns = [
            Column("Name", 19),
            Column("Tonight", 11),
            *(Column(_in_two_lines(title), centred=True) for title in titles),
        ]
        clear(self._slot)
        self.rows = GridView("Party", GridModel(columns, _carry_out), enter_moves_on=True)
        self.rows.selected.connect(self._follow)
        self.rows.offer_taken.connect(self._take_offer)
        self._slot.addWidget(self.rows)

    def _row(self, sheet: Sheet, party_columns: list[PartyColumn]) -> Row:
        here, ink = "absent" if sheet.absent else "", "ink" if sheet.present else "muted"
        why = phrase("{} Whoever is absent is left out of new fights and of XP for all.", strong(f"{sheet.name}."))
        cells = [
            Cell(sheet.name, why, ink, bold=True, aside="dead" if sheet.dead else ""),
            Cell(_HERE[here], why, "warn" if here else ink, edit=partial(self._mark, sheet), value=here, choices=_HERE),
        ]
        for tally in party_columns:
            value = tally.read(sheet)
            text = "–" if value is None else f"{value} of {tally.most(sheet)}" if tally.out_of else str(value)
            about = phrase(
                "{} {}",
                strong(f"{sheet.name}, {tally.title}."),
                "It is not counted until you type a number." if value is None else _HOW,
            )
            hurt = tally.out_of and value != tally.most(sheet)
            cells.append(
                Cell(
                    text,
                    about,
                    "harm" if hurt else ink,
                    bold=hurt,
                    edit=partial(self._write, sheet, tally),
                    value="" if value is None else str(value),
                )
            )
        return Row(sheet.id, cells, [Offer("Open the sheet", action=sheet.id)])

    def _mark(self, sheet: Sheet, _: object, absent: str) -> None:
        name = f"mark {sheet.name} {_HERE[absent].lower()}"
        self.controller.edit_sheet(sheet.id, name, lambda copy: setattr(copy, "absent", bool(absent)))

    def _write(self, sheet: Sheet, tally: PartyColumn, _: object, text: str) -> None:
        now, most, digits = tally.read(sheet) or 0, tally.most(sheet), typed.plain_digits(text)
        value = (
            typed.number(digits, tally.title, 0, most)
            if digits[:1] not in ("+", "-")
            else now + typed.number(digits, tally.title, -(10**9), 10**9)
        )
        if not 0 <= value <= most:
            raise Refusal(f"That would make {value}, and {tally.title} must be from 0 to {most}.")
        self.controller.edit_sheet(
            sheet.id,
            f"{sheet.name}'s {tally.title}",
            lambda copy: tally.write(copy, value),
            logged=f"{tally.title} to {value}",
        )

    def _follow(self) -> None:
        self.bar.explain(self.rows.explained())
        if self.panel.situation and self.panel.declaration.command.action in ("advance", "career"):
            self._show(self.panel.situation)

    def _show(self, situation: Situation) -> None:
        index = self.rows.currentIndex()
        chosen = str(self.rows.grid.rows[index.row()].key) if index.isValid() else ""
        # Only what one character does follows the selection.
        subject = chosen if self.panel.declaration.command.action in ("advance", "career") else ""
        self.panel.show_situation(situation, subject, subject)
        for key, button in self.buttons.items():
            button.setChecked(key == self.panel.declaration.command.action)
            button.setEnabled(not self.panel.busy)
        self.log.refresh()

    def _choose(self, action: str) -> None:
        self.panel.choose(action)
        self.engine.report()
        self.panel.take_focus()

    def _take_offer(self, offer: Offer) -> None:
        self.controller.page_wanted.emit(offer.action)


def _in_two_lines(title: str) -> str:
    return "\n".join(wrap(title, 10, break_long_words=False, max_lines=2, placeholder="…")) or title[:10]


def _carry_out(name: str, edit: Callable[[Any], object]) -> None:
    """Each cell knows whose it is, and commits for itself."""
    edit(None)
