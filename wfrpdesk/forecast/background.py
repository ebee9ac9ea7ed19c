"""Forecasts that run behind a window, one after another."""

import threading
from collections.abc import Hashable, Mapping
from contextlib import closing

from wfrpdesk.forecast.setup import Setup
from wfrpdesk.forecast.simulation import simulate
from wfrpdesk.forecast.tally import Tally


class Background:
    """Its attributes may be read at any time."""

    def __init__(self, setups: Mapping[Hashable, Setup], fights: int, seed: int) -> None:
        self.tallies: dict[Hashable, Tally] = {}
        self.trouble: Exception | None = None
        self._total = fights * len(setups)
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(dict(setups), fights, seed), name="forecast")
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def progress(self) -> float:
        return sum(each.fights for each in self.tallies.values()) / self._total if self._total else 1

    def cancel(self) -> None:
        """What it has counted so far stands."""
        self._cancelled.set()

    def _run(self, setups: Mapping[Hashable, Setup], fights: int, seed: int) -> None:
        try:
            for key, setup in setups.items():
                with closing(simulate(setup, fights, seed)) as tallies:
                    for tally in tallies:
                        if self._cancelled.is_set() or not threading.main_thread().is_alive():
                            return
                        self.tallies = self.tallies | {key: tally}
        except Exception as error:
            self.trouble = error
