"""Fights in batches, on every core. Each fight's dice come from the seed and its own number alone."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice

from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.simulation_table import SimulationTable
from wfrpdesk.forecast.setup import Setup
from wfrpdesk.forecast.tally import Tally

USUAL_FIGHTS, MOST_FIGHTS = 10_000, 10_000_000
MOST_SEED = 2**63 - 1
# The first is fought at once, while the other processes start.
FIRST_BATCH, BATCH = 40, 100


class BatchRunner:
    """Where one process fights its batches."""

    def __init__(self, setup: Setup, seed: int) -> None:
        fresh = setup.scenes()
        self._party = [place for place, each in enumerate(fresh().fighters) if each.state.side == "party"]
        self._simulator, self._seed, self._table = setup.forecasting.simulator(fresh), seed, SimulationTable()

    def fight(self, numbers: range) -> Tally:
        tally = Tally()
        for number in numbers:
            self._table.start(self._seed, number)
            tally.count(number, self._simulator.fight(self._table), self._party)
        return tally


_rings: list[BatchRunner] = []


def _enter(setup: Setup, seed: int) -> None:
    """In a worker. Ctrl+C is for its parent to answer, and it does not outlive that parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # The fight at the table comes first.
        os.nice(5)
    threading.Thread(target=_follow_parent, daemon=True).start()
    _rings.append(BatchRunner(setup, seed))
    gc.freeze()
    gc.set_threshold(20_000)


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _fight(numbers: range) -> Tally:
    return _rings[0].fight(numbers)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else min(60, os.cpu_count() or 1)


def check(fights: int, seed: int) -> None:
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal(f"The number of fights must be from 1 to {MOST_FIGHTS:,}.")
    if not 0 <= seed <= MOST_SEED:
        raise Refusal(f"The seed must be from 0 to {MOST_SEED}.")


def simulate(setup: Setup, fights: int, seed: int, cores: int = 0) -> Generator[Tally, None, None]:
    """Yields the tally so far, often. Close it to cancel."""
    check(fights, seed)
    batches = (range(start, min(fights, start + BATCH)) for start in range(FIRST_BATCH, fights, BATCH))
    cores = min(cores or all_cores(), -(-max(0, fights - FIRST_BATCH) // BATCH))
    runner = BatchRunner(setup, seed)
    yield (tally := runner.fight(range(min(fights, FIRST_BATCH))))
    if not cores:
        return
    # A fork starts at once, but is not safe beside other threads, or beside Qt's.
    alone = sys.platform == "linux" and threading.active_count() == 1 and "PySide6" not in sys.modules
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("fork" if alone else "spawn"), _enter, (setup, seed))
    try:
        waiting: set[Future[Tally]] = set()
        # Only a few batches are out at a time, so memory does not grow with the number of fights.
        while waiting := waiting | {pool.submit(_fight, each) for each in islice(batches, 2 * cores - len(waiting))}:
            done, waiting = wait(waiting, 0.1, FIRST_COMPLETED)
            yield (tally := sum((each.result() for each in done), tally))
    except BrokenProcessPool as error:
        raise Refusal("The forecast was stopped from outside, perhaps for lack of memory.") from error
    finally:
        pool.shutdown(cancel_futures=True)
