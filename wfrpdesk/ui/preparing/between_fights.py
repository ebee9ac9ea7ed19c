"""Some of the actions between fights, each with a button, for a page that is about them."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from wfrpdesk.core.documents import BETWEEN_FIGHTS, Value
from wfrpdesk.ui.app.controller import Controller
from wfrpdesk.ui.encounter.engine import Engine, Situation
from wfrpdesk.ui.encounter.log_view import LogView
from wfrpdesk.ui.encounter.panel import ActionPanel
from wfrpdesk.ui.widgets.basic import Button, column
from wfrpdesk.ui.widgets.flow import Flow


class ActionsCard(QFrame):
    """The page lays out its `log`."""

    def __init__(self, controller: Controller, actions: Sequence[str]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.engine = Engine(controller, BETWEEN_FIGHTS, self)
        self.engine.moved.connect(self._show)
        self.panel = ActionPanel(self.engine)
        self.log = LogView(controller, BETWEEN_FIGHTS)
        labels = controller.campaign.rules.actions
        self.buttons = {key: Button(labels[key].label, partial(self._ask_for, key)) for key in actions}
        for button in self.buttons.values():
            button.setCheckable(True)
        layout = column(Flow(list(self.buttons.values())), self.panel)
        layout.setStretch(1, 1)
        layout.setContentsMargins(12, 9, 12, 9)
        self.setLayout(layout)
        # Whom an action starts on.
        self.subject = ""
        self.engine.report()
        self.panel.choose(actions[0])

    @property
    def action(self) -> str:
        return self.panel.declaration.command.action

    def choose(self, action: str, fields: Mapping[str, Value] | None = None) -> None:
        self.panel.choose(action, fields)
        self.engine.report()

    def _ask_for(self, action: str) -> None:
        self.choose(action)
        self.panel.take_focus()

    def _show(self, situation: Situation) -> None:
        self.panel.show_situation(situation, self.subject, self.subject)
        for key, button in self.buttons.items():
            button.setChecked(key == self.action)
            button.setEnabled(not self.panel.busy)
        self.log.refresh()
