"""An encounter: who is in it, the action and the log."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QMenu

from wfrpdesk.core.documents import BETWEEN_FIGHTS, LogEntry
from wfrpdesk.core.form import TARGET
from wfrpdesk.core.phrase import plain
from wfrpdesk.core.scene import Tag
from wfrpdesk.forecast import autoplay
from wfrpdesk.ui.app import menus
from wfrpdesk.ui.app.controller import BUILDER, FORECAST, Controller
from wfrpdesk.ui.app.menu_commands import MenuCommand, in_menu
from wfrpdesk.ui.encounter.declaration import Lines
from wfrpdesk.ui.encounter.engine import Engine, Situation
from wfrpdesk.ui.encounter.inspector import Inspector
from wfrpdesk.ui.encounter.log_view import LogView
from wfrpdesk.ui.encounter.panel import ActionPanel
from wfrpdesk.ui.encounter.roster import Roster
from wfrpdesk.ui.encounter.round_strips import StageStrip, TokenStrip
from wfrpdesk.ui.pages.page import Page
from wfrpdesk.ui.widgets.basic import Button, ElidedLabel, card, clear, column, label, menu_button, row
from wfrpdesk.ui.widgets.inputs import NameField, Notes


class EncounterPane(Page):
    def __init__(self, controller: Controller, encounter: str) -> None:
        super().__init__(controller)
        self._between = encounter == BETWEEN_FIGHTS
        self._selected = self._out_of_turn = self._phase = ""
        self._moment: object = None
        self._flow_shape: object = None
        self.engine = Engine(controller, encounter, self)
        self.engine.moved.connect(self._show)
        self._has_turns = self.engine.play.scene().has_turns

        self.name = NameField("Encounter's name", partial(self._set, "name"))
        self.name.setReadOnly(self._between)
        self.name.returnPressed.connect(self.take_focus)
        self.period = label(kind="plain")
        self.rehearsal = label("On copies", "warn")
        self.line_up = Button("Line-up", partial(controller.page_wanted.emit, BUILDER + encounter), icon="user")
        self.line_up.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.forecast = Button("Forecast", partial(controller.page_wanted.emit, FORECAST + encounter), key="F7")
        self.forecast.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.stages = StageStrip()
        self.budget = TokenStrip("Actions left")
        self.tools = menu_button("GM's tools", self._fill_tools)
        self.flow = row()
        self.roster = Roster()
        self.roster.picked.connect(self._pick)
        self.roster.opened.connect(controller.page_wanted)
        self.join = Button("Add combatants" if self._has_turns else "Who is here", self._join, icon="plus", key="J")
        self.heading = ElidedLabel()
        self.heading.setProperty("kind", "heading")
        self.play_turn = Button("Play it for me", partial(self.engine.autoplay, all_npcs=False), kind="small", key="Z")
        self.play_turn.setToolTip("Take this NPC's turn by the forecast's tactics")
        self.play_all = Button("All NPCs", partial(self.engine.autoplay, all_npcs=True), kind="small", key="Shift+Z")
        self.play_all.setToolTip("Take every NPC's turn until a player has something to decide")
        for button in (self.play_turn, self.play_all):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.panel = ActionPanel(self.engine)
        self.panel.declaration.aimed.connect(self.roster.mark_target)
        self.inspector = Inspector(controller)
        self.inspector.out_of_turn.connect(self._act_out_of_turn)
        self.inspector.revealed.connect(lambda key: controller.make(lambda _: self.engine.play.revealing(key)))
        self.verdict, self.result = label(kind="subtitle", wrap=True), Lines(controller.rule_wanted.emit)
        self.log = LogView(controller, encounter)
        self.notes = Notes("The GM's notes", partial(self._set, "notes"))
        self.notes.setFixedHeight(self.fontMetrics().height() * 4 + 18)
        self._lay_out()

    def _lay_out(self) -> None:
        self._inspector_card = card("", self.inspector)
        heading = row(self.heading, self.budget)
        heading.setStretch(0, 1)
        self._result_card = card("", self.verdict, self.result)
        middle = column(self._result_card, card("", heading, self.panel, spacing=7), self._inspector_card, spacing=10)
        middle.setStretch(1, 1)
        title = "Turn order" if self._has_turns and not self._between else "Characters"
        order = card(title, self.roster, row(self.play_turn, self.play_all, spacing=4), self.join)
        body = row(order, middle, card("Log", self.log, self.notes, spacing=7), spacing=10)
        for number, share in enumerate((29, 50, 33) if self._has_turns else (22, 60, 32)):
            body.setStretch(number, share)
        header = row(
            self.name, self.period, self.rehearsal, self.stages, self.line_up, self.forecast, self.tools, self.flow
        )
        header.setStretch(3, 1)
        layout = column(header, body)
        layout.setContentsMargins(14, 9, 14, 12)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.engine.report()

    def take_focus(self, *, new: bool = False) -> None:
        if new:
            self.name.start_typing()
        else:
            self.panel.take_focus()

    def commands(self) -> list[MenuCommand]:
        def fill(menu: QMenu) -> None:
            self.panel.fill_menu(menu, "turn", "more", "main", "flow")
            self._fill_tools(menu)

        autoplay = [
            MenuCommand("Play this NPC's turn", self.play_turn.click, "Z"),
            MenuCommand("Play all NPCs", self.play_all.click, "Shift+Z"),
        ]
        return in_menu(fill, self) + (autoplay if self.play_turn.isVisible() else [])

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.engine.stop_autoplay()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shift = event.modifiers() == Qt.KeyboardModifier.ShiftModifier
        if event.key() == Qt.Key.Key_Z and (shift or not event.modifiers()) and self._has_turns:
            if self.play_turn.isVisible():
                self.engine.autoplay(all_npcs=shift)
            else:
                self.controller.said.emit("Only an NPC's turn can be played for you, while nothing is being asked.")
        else:
            event.setAccepted(self.panel.handle_key(event))

    def _show(self, situation: Situation) -> None:
        encounter, roster_rows = situation.encounter, {each.id: each for each in situation.scene.roster_rows()}
        hidden = {
            participant.id
            for participant in encounter.participants
            if participant.hidden and participant.id in roster_rows
        }
        for key in hidden:
            roster_rows[key] = replace(roster_rows[key], tags=(Tag("Hidden", "warn"), *roster_rows[key].tags))
        self.line_up.setVisible(encounter.phase == "prepared")
        self.rehearsal.setVisible(encounter.rehearsal)
        fighting = encounter.phase == "fighting" and self._has_turns
        moment = encounter.actions, encounter.acting
        if moment != self._moment:
            self._moment, self._out_of_turn = moment, ""
            self._selected = encounter.acting or self._selected
        if self._selected not in roster_rows or (encounter.phase != self._phase and not encounter.acting):
            party = (key for key, each in roster_rows.items() if each.side == "party" and not each.out)
            self._selected = next(party, next(iter(roster_rows), ""))
        self._phase = encounter.phase
        actor = self._out_of_turn or encounter.acting if fighting else self._selected
        self.name.show_value(encounter.name)
        self.notes.show_value(encounter.notes)
        self.period.setText(situation.scene.period)
        self.period.setVisible(bool(situation.scene.period))
        self.stages.show_stages(situation.scene.stages())
        self.budget.show_tokens(
            [each for each in roster_rows[actor].tokens if not each.defence] if actor in roster_rows else []
        )
        self.roster.show_rows(list(roster_rows.values()), encounter.acting, self._selected)
        self.panel.show_situation(situation, actor, self._selected)
        if situation.progress:
            self.roster.mark_target(str(situation.progress.pending.command.fields.get(TARGET, "")))
        whose = "{}, out of turn" if self._out_of_turn else "{}'s turn" if fighting else "Selected: {}"
        self.heading.setText((whose.format(roster_rows[actor].name) if actor in roster_rows else "What next").upper())
        self.heading.setVisible(self._has_turns)
        result = None if situation.progress else situation.scene.result()
        self._show_result(result)
        # With a result above it and a fight to go on with, the action needs the room.
        self._inspector_card.setVisible(bool(roster_rows) and not (result and encounter.running))
        if roster_rows:
            may_act = fighting and self._selected != actor and not situation.progress
            self.inspector.show_combatant(roster_rows[self._selected], may_act=may_act, hidden=self._selected in hidden)
        self.join.setVisible(any(action.id == "join" for action in self.panel.offered("gm")))
        self.join.setEnabled(not situation.progress)
        playable = autoplay.next_command(self.engine.play) is not None
        for button in (self.play_turn, self.play_all):
            button.setVisible(playable)
        self.forecast.setVisible(encounter.phase == "prepared")
        self._show_flow()
        self.log.refresh()

    def _show_result(self, result: LogEntry | None) -> None:
        self._result_card.setVisible(result is not None)
        if result:
            self.verdict.setText(plain(result.headline))
            self.result.show_lines([(line.label, line.text) for line in result.lines])

    def _show_flow(self) -> None:
        actions = self.panel.offered("flow")
        if actions != self._flow_shape:
            self._flow_shape = actions
            clear(self.flow)
            self.flow_buttons = {
                each.id: Button(each.label, partial(self.panel.ask_for, each), key=each.key) for each in actions
            }
            for button in self.flow_buttons.values():
                self.flow.addWidget(button)
        for button in self.flow_buttons.values():
            button.setEnabled(not self.panel.busy)

    def _pick(self, combatant: str) -> None:
        self._selected = combatant
        self.panel.point_at(combatant)
        if self.panel.situation:
            self._show(self.panel.situation)

    def _act_out_of_turn(self) -> None:
        self._out_of_turn = "" if self._selected == self.engine.play.encounter.acting else self._selected
        self.refresh()
        self.panel.take_focus()

    def _join(self) -> None:
        self.panel.choose("join")
        self.panel.take_focus()

    def _fill_tools(self, menu: QMenu) -> None:
        self.panel.fill_menu(menu, "gm")
        if not self._between:
            menu.addSeparator()
            menus.encounter_items(menu, self.controller, self.engine.play.encounter.id)

    def _set(self, field: str, text: str) -> None:
        encounter = self.controller.campaign.encounters[self.engine.play.encounter.id]
        label = f"rename {encounter.name}" if field == "name" else "notes"
        self.controller.edit(label, encounter, lambda copy: setattr(copy, field, text))
