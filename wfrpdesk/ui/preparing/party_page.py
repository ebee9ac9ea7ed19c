"""The party table, for copying the pencil marks back after a game."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import wrap
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.phrase import phrase, strong
from wfrpdesk.core.preparation import PartyColumn, TextColumn
from wfrpdesk.rulesets.common.model.trappings import Owner
from wfrpdesk.ui.app.controller import SHEET_TAB, Controller
from wfrpdesk.ui.pages.page import Page
from wfrpdesk.ui.preparing.between_fights import ActionsCard
from wfrpdesk.ui.sheet.tabs import ADVANCES, PLAY
from wfrpdesk.ui.widgets.basic import SnugScroller, card, clear, column, label, shared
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
        self.actions_card = actions = ActionsCard(controller, controller.campaign.rules.preparation.party_actions)
        self.panel, self.log, self.buttons = actions.panel, actions.log, actions.buttons
        table = card("", self.empty, SnugScroller(self._slot), self.bar)
        layout = column(
            label("Party table", "title"), table, shared((actions, 3), (card("Log", self.log), 2)), spacing=10
        )
        layout.setStretch(2, 1)
        layout.setContentsMargins(14, 9, 14, 12)
        self.setLayout(layout)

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
        self._follow()
        self.actions_card.engine.report()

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
            *(Column(_in_two_lines(title), 14 if title == "Purse" else 0, True) for title in titles),
        ]
        clear(self._slot)
        self.rows = GridView("Party", GridModel(columns, _carry_out), enter_moves_on=True)
        self.rows.selected.connect(self._follow)
        self.rows.offer_taken.connect(self._take_offer)
        self._slot.addWidget(self.rows)

    def _row(self, sheet: Sheet, party_columns: Sequence[PartyColumn | TextColumn]) -> Row:
        here, ink = "absent" if sheet.absent else "", "ink" if sheet.present else "muted"
        why = phrase("{} Whoever is absent is left out of new fights and of XP for all.", strong(f"{sheet.name}."))
        cells = [
            Cell(sheet.name, why, ink, bold=True, aside="dead" if sheet.dead else ""),
            Cell(_HERE[here], why, "warn" if here else ink, edit=partial(self._mark, sheet), value=here, choices=_HERE),
        ]
        for tally in party_columns:
            if isinstance(tally, TextColumn):
                about = phrase("{} {}", strong(f"{sheet.name}, {tally.title}."), tally.hint)
                cells.append(Cell(tally.read(sheet), about, ink, edit=partial(self._write_text, sheet, tally)))
                continue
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
        offers = [Offer("Open the sheet", action=sheet.id)]
        if isinstance(sheet, Owner):
            offers.append(Offer("Spend XP", action=sheet.id, fields={"tab": ADVANCES}))
        return Row(sheet.id, cells, offers)

    def _write_text(self, sheet: Sheet, column: TextColumn, _: object, text: str) -> None:
        self.controller.edit_sheet(sheet.id, f"{sheet.name}'s {column.title}", lambda copy: column.write(copy, text))

    def _mark(self, sheet: Sheet, _: object, absent: str) -> None:
        name = f"mark {sheet.name} {_HERE[absent].lower()}"
        self.controller.edit_sheet(sheet.id, name, lambda copy: setattr(copy, "absent", bool(absent)))

    def _write(self, sheet: Sheet, tally: PartyColumn, _: object, text: str) -> None:
        value = typed.adjusted(text, tally.read(sheet) or 0, tally.title, 0, tally.most(sheet), stops=tally.out_of)
        self.controller.edit_sheet(
            sheet.id,
            f"{sheet.name}'s {tally.title}",
            lambda copy: tally.write(copy, value),
            logged=f"{tally.title} to {value}",
        )

    def _follow(self) -> None:
        self.bar.explain(self.rows.explained())

    def _take_offer(self, offer: Offer) -> None:
        self.controller.unfinished[SHEET_TAB] = offer.fields.get("tab", PLAY)
        self.controller.page_wanted.emit(offer.action)


def _in_two_lines(title: str) -> str:
    return "\n".join(wrap(title, 10, break_long_words=False, max_lines=2, placeholder="…")) or title[:10]


def _carry_out(name: str, edit: Callable[[Any], object]) -> None:
    """Each cell knows whose it is, and commits for itself."""
    edit(None)
