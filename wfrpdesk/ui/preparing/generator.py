"""Rolling up a character."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from wfrpdesk.campaign import edits
from wfrpdesk.core import typed
from wfrpdesk.core.documents import Sheet, Value
from wfrpdesk.core.form import Form
from wfrpdesk.core.phrase import link, listed, phrase, signed
from wfrpdesk.core.throws import Throw, Throws
from wfrpdesk.rulesets.common.library.sections import CAREERS
from wfrpdesk.ui.app.controller import GENERATOR, LIBRARY, Controller
from wfrpdesk.ui.pages.page import Page
from wfrpdesk.ui.preparing.library_page import Place
from wfrpdesk.ui.preparing.stat_card import StatCardView
from wfrpdesk.ui.widgets.basic import (
    STRETCH,
    Button,
    PhraseLabel,
    card,
    column,
    label,
    on_ctrl_enter,
    row,
    scrolling,
    shared,
)
from wfrpdesk.ui.widgets.form_view import FormView
from wfrpdesk.ui.widgets.grid import Cell, Column, GridModel, Row
from wfrpdesk.ui.widgets.grid_view import GridView
from wfrpdesk.ui.widgets.inputs import settle_typing

COLUMNS = [Column(""), Column("Dice", 9, True), Column("Rolled", 7, True), Column("Total", 7, True)]
_DICE = {"app": "The app's dice", "real": "Real dice, typed in", "typed": "Figures, typed in"}


@dataclass(frozen=True)
class Choices:
    seed: str
    values: dict[str, Value] = field(default_factory=dict)
    rolls: dict[str, int] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)


class GeneratorPage(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        controller.unfinished.setdefault(GENERATOR, Choices(edits.new_id()))
        self.fields = FormView(self._store, on_rule=controller.rule_wanted.emit)
        self.dice = GridView("Dice", GridModel(COLUMNS, self._change), enter_moves_on=True)
        self.again = Button("Roll again", self._roll_again, icon="dices")
        self.career = Button("Enter a career in the library…", self._to_careers, kind="quiet")
        self.card = StatCardView(controller)
        self.objection = PhraseLabel(kind="objection", on_rule=controller.rule_wanted.emit)
        self.points = label(kind="muted", wrap=True)
        self.go = Button("Add the character", self._add, kind="primary", key="Ctrl+Enter")
        on_ctrl_enter(self, self._add)
        self._dice_card = card("", scrolling(column(self.dice, STRETCH)))
        choices = card("", scrolling(column(self.fields, row(self.career, STRETCH), STRETCH)))
        result = card("", scrolling(column(self.card, self.points, STRETCH)), self.objection)
        header = row(label("Roll up a character", "title"), STRETCH, self.again, self.go)
        layout = column(header, shared((choices, 8), (self._dice_card, 5), (result, 8)))
        layout.setContentsMargins(14, 9, 14, 12)
        self.setLayout(layout)

    @property
    def choices(self) -> Choices:
        choices: Choices = self.controller.unfinished[GENERATOR]
        return choices

    def _generate(self, choices: Choices) -> tuple[Sheet, Form, Throws]:
        campaign, form = self.controller.campaign, Form(choices.values)
        role = form.pick("role", "Played by", {"party": "A player", "npc": "The GM"})
        mode = choices.values.get("dice", "app")
        totals = choices.totals if mode == "typed" else {}
        throws = Throws(choices.seed, choices.rolls if mode != "typed" else {}, totals, real=mode != "app")
        sheet = campaign.rules.new_sheet("new", "New", role)
        campaign.rules.preparation.generate(sheet, form, throws, campaign.library)
        if throws.made:
            form.pick("dice", "Dice", _DICE)
            form.fields.insert(1, form.fields.pop())
        return sheet, form, throws

    def refresh(self) -> None:
        sheet, form, throws = self._generate(self.choices)
        self.fields.show_fields(form.fields)
        self.dice.grid.show_rows([_row(each, figures=form.values.get("dice") == "typed") for each in throws.made])
        self._dice_card.setVisible(bool(throws.made))
        self.card.show_sheet(sheet)
        self.card.setEnabled(not throws.missing)
        party_columns = self.controller.campaign.rules.preparation.party_columns(
            [sheet], self.controller.campaign.library
        )
        self.points.setText(
            ", ".join(f"{each.title} {value}" for each in party_columns[1:] if (value := each.read(sheet)))
        )
        reasons = [phrase("{} {}", reason, link("Rule", rule)) for reason, rule in form.objections]
        self.objection.set_phrase(
            *([phrase("Still to type: {}.", listed(throws.missing))] if throws.missing else []), *reasons
        )
        self.objection.setVisible(bool(reasons or throws.missing))
        self.go.setEnabled(not throws.missing)
        self.go.set_text("Add them anyway" if reasons else "Add the character")
        self.again.set_text("Roll again" if throws.made and not throws.real else "Start again")

    def take_focus(self, *, new: bool = False) -> None:
        self.fields.focus_first()

    def _choose(self, choices: Choices) -> None:
        """Whatever is refused changes nothing."""
        self._generate(choices)
        self.controller.unfinished[GENERATOR] = choices
        self.refresh()

    def _store(self, key: str, value: Value) -> None:
        values = self.choices.values | {key: value}
        # A new career brings its own lists and advances.
        if key == "career":
            values = {name: each for name, each in values.items() if not name.startswith(_CAREERS_OWN)}
        self._choose(replace(self.choices, values=values, rolls={} if key == "dice" else self.choices.rolls))

    def _change(self, name: str, alter: Callable[[Any], object]) -> None:
        choices = replace(self.choices, rolls=dict(self.choices.rolls), totals=dict(self.choices.totals))
        alter(choices)
        self._choose(choices)

    def _roll_again(self) -> None:
        settle_typing()
        self._choose(Choices(edits.new_id(), self.choices.values))

    def _to_careers(self) -> None:
        self.controller.unfinished[LIBRARY] = Place(CAREERS, back=GENERATOR)
        self.controller.page_wanted.emit(LIBRARY)

    def _add(self) -> None:
        settle_typing()
        if self.go.isEnabled():
            sheet, form, _ = self._generate(self.choices)
            sheet.id = edits.new_id()
            if self.controller.make(lambda campaign: edits.add_sheets(campaign, f"add {sheet.name}", [sheet])):
                kept = {key: value for key, value in form.values.items() if key in ("role", "dice")}
                self.controller.unfinished[GENERATOR] = Choices(edits.new_id(), kept)
                self.controller.page_wanted.emit(sheet.id)


_CAREERS_OWN = ("free:", "career_skills", "talents", "possessions", "advance")


def _type_roll(throw: Throw, choices: Choices, text: str) -> None:
    choices.rolls[throw.key] = throw.dice.read(text)


def _type_total(throw: Throw, choices: Choices, text: str) -> None:
    choices.totals[throw.key] = typed.number(text, throw.label, 0, 999)


def _row(throw: Throw, *, figures: bool) -> Row:
    dice = f"{throw.dice}{signed(throw.bonus) if throw.bonus else ''}"
    roll = "" if throw.roll is None else throw.dice.shown(throw.roll)
    total = "" if throw.total is None else str(throw.total)
    cells = [
        Cell(throw.label, bold=True),
        Cell(dice, ink="muted"),
        Cell() if figures else Cell(roll or "…", edit=partial(_type_roll, throw), value=roll),
        Cell(total or "…", bold=True, edit=partial(_type_total, throw), value=total)
        if figures
        else Cell(total, bold=True),
    ]
    return Row(throw.key, cells)
