"""One fighter's weapons, or their defences, side by side."""

from typing import NamedTuple

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.forecasting import DEFENCES, Duels
from wfrpdesk.core.odds import Odds

BEST = "best"


class Entry(NamedTuple):
    name: str
    odds: Odds | None
    # What it is met by, or else why it cannot be done.
    remark: str = ""


class Duel:
    def __init__(self, campaign: Campaign, duels: Duels, attacker: Sheet, defender: Sheet) -> None:
        self._settings, self._duels, self._pair = campaign.settings, duels, (attacker, defender)
        self.weapons = duels.weapons(attacker, campaign.settings)

    def _entry(self, name: str, weapon: str, defence: str) -> Entry:
        try:
            return Entry(name, self._duels.odds(*self._pair, self._settings, weapon, defence))
        except Refusal as refusal:
            return Entry(name, None, str(refusal))

    def by_defence(self, weapon: str) -> list[Entry]:
        return [self._entry(name, weapon, defence) for defence, name in DEFENCES.items()]

    def by_weapon(self, defence: str) -> list[Entry]:
        """BEST is whichever defence leaves the fewest Wounds to expect."""
        return [
            self._against_best(each) if defence == BEST else self._entry(each, each, defence) for each in self.weapons
        ]

    def _against_best(self, weapon: str) -> Entry:
        best = min(
            self.by_defence(weapon), key=lambda each: round(each.odds.mean_wounds, 9) if each.odds else float("inf")
        )
        return Entry(weapon, best.odds, best.name if best.odds else best.remark)
