"""An encounter lifted out of its campaign, so that another process can play it and nothing real is touched."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.core.documents import Encounter, Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.forecasting import Forecasting
from wfrpdesk.core.library import Library, LibraryEntry
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.core.scene import Characters, clone, numbered
from wfrpdesk.core.simulation_table import SimulationTable
from wfrpdesk.rulesets import RULE_SETS


@dataclass(frozen=True)
class Setup:
    rules: str
    encounter: Encounter[Any]
    sheets: dict[str, Sheet]
    settings: Any
    entries: list[LibraryEntry]
    tables: list[RandomTable]

    @classmethod
    def of(cls, campaign: Campaign, key: str) -> "Setup":
        """An action that is waiting for an answer counts as not begun."""
        encounter = clone(campaign.lined_up(key))
        if encounter.phase not in ("prepared", "fighting"):
            raise Refusal(f"{encounter.name} is over, so there is nothing to forecast. Reset it first.")
        present = {participant.id: campaign.characters.get(participant.id) for participant in encounter.participants}
        sheets = {key: sheet for key, sheet in present.items() if sheet and not sheet.archived}
        encounter.pending, encounter.participants = (
            None,
            [participant for participant in encounter.participants if participant.id in sheets],
        )
        entries, tables = list(campaign.entries.values()), campaign.random_tables()
        return cls(campaign.rules.key, encounter, sheets, campaign.settings, entries, tables).checked()

    def checked(self) -> "Setup":
        sides = self.scenes()().sides_standing()
        for side, words in (("party", "nobody standing on the party's side"), ("foes", "no foe standing")):
            if side not in sides:
                raise Refusal(f"{self.encounter.name} has {words}, so there is no fight to forecast.")
        return self

    @property
    def forecasting(self) -> Forecasting:
        return RULE_SETS[self.rules].forecasting

    def scenes(self) -> Callable[[], Any]:
        """What makes a new copy of the scene."""
        rules = RULE_SETS[self.rules]
        library = Library(rules.preparation.sections, self.entries)

        def fresh() -> Any:
            characters = Characters(
                self.sheets, {}, writable=True, tables=self.tables, library=library, encounter=self.encounter
            )
            return rules.scene(clone(self.encounter), characters, self.settings)

        return fresh

    def with_another(self, key: str) -> "Setup":
        """An unhurt copy of that foe joins."""
        encounter, copy = clone(self.encounter), clone(self.sheets[key])
        copy.id, copy.name = f"{key}+", numbered(copy.name, (each.name for each in self.sheets.values()))
        copy.make_whole()
        setup = replace(self, encounter=encounter, sheets=self.sheets | {copy.id: copy})
        scene = setup.scenes()()
        scene.arrive(copy, "foes")
        return replace(setup, encounter=scene.encounter)

    def without(self, key: str) -> "Setup":
        scene = self.scenes()()
        table = SimulationTable()
        table.start(0, 0)
        everyone = {each.id: each for each in (*scene.fighters, *scene.reserves)}
        scene.withdraw(table, [everyone.pop(key)])
        sheets = {each.id: each.sheet for each in everyone.values()}
        return replace(self, encounter=scene.encounter, sheets=sheets).checked()
