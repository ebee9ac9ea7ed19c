"""The selected combatant: why they stand as they do, and how they roll and defend."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wfrpdesk.core.documents import DICE
from wfrpdesk.core.scene import RosterRow
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.encounter.round_strips import TokenStrip
from wfrpdesk.ui.widgets.basic import STRETCH, Button, ElidedLabel, PhraseLabel, column, frame, label, row
from wfrpdesk.ui.widgets.inputs import Picker

MOST_DETAILS = 6


class Inspector(QWidget):
    out_of_turn = Signal()
    revealed = Signal(str)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._id = ""
        self.name = ElidedLabel()
        self.name.setProperty("kind", "strong")
        self.details = PhraseLabel(kind="muted", on_rule=controller.rule_wanted.emit)
        self.defences = TokenStrip("Defences left")
        self.dice, self.defence = Picker("Dice"), Picker("Standing defence")
        self.dice.setToolTip("Whether the app stops for their rolls")
        self.defence.setToolTip("How they defend without being asked")
        self.defence.setMinimumContentsLength(10)
        self.dice.setMinimumContentsLength(7)
        self.dice.picked.connect(self._set_dice)
        self.defence.picked.connect(self._set_defence)
        self.act = Button("Act now", self.out_of_turn.emit, kind="small")
        self.sheet = Button("Sheet", self._open_sheet, kind="small")
        self.reveal = Button("Reveal", lambda: self.revealed.emit(self._id), kind="small")
        self._hidden = frame(row(label("Hidden from the players.", "muted"), self.reveal, STRETCH))
        top = row(self.name, self.dice, self.defence, self.act, self.sheet, spacing=5)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._hidden, self.defences, self.details, spacing=3))

    def show_combatant(self, standing: RosterRow, *, may_act: bool, hidden: bool) -> None:
        campaign = self._controller.campaign
        self._id, sheet = standing.id, campaign.characters[standing.id]
        self.name.setText(standing.name)
        self.defences.show_tokens([token for token in standing.tokens if token.defence])
        details = standing.details()
        self.details.set_phrase(*details[:MOST_DETAILS])
        self.details.setVisible(bool(details))
        self.dice.show_options(DICE.items(), "real" if sheet.real_dice else "app")
        self.dice.setVisible(standing.rolls)
        self.defence.show_options(campaign.rules.defences.items(), sheet.defence)
        self.defence.setVisible(bool(campaign.rules.defences))
        self.act.setVisible(may_act)
        self._hidden.setVisible(hidden)

    def _set_dice(self, dice: str) -> None:
        self._set("dice", "real_dice", dice == "real")

    def _set_defence(self, defence: str) -> None:
        self._set("defence", "defence", defence)

    def _set(self, what: str, field: str, value: object) -> None:
        controller, sheet = self._controller, self._controller.campaign.characters[self._id]
        controller.attempt(
            lambda: controller.edit(f"{sheet.name}'s {what}", sheet, lambda copy: setattr(copy, field, value))
        )

    def _open_sheet(self) -> None:
        self._controller.page_wanted.emit(self._id)
