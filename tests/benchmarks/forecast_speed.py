"""Times the odds, and the whole `forecast` command on the samples beside a bare loop on one core."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.ui.gm import GM
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.forecast.comparison import Duel

ROOT = Path(__file__).resolve().parents[2]


def bare_loop(attacks=2_000_000):
    """Attacks a second with no rules at all: a roll to hit, and one for damage."""
    roll, wounds, start = random.Random(1).random, 0, time.perf_counter()
    for _ in range(attacks):
        if int(roll() * 100) < 40:
            wounds += max(0, int(roll() * 6) + 2)
    return attacks / (time.perf_counter() - start)


def megabytes(pid):
    """Of a process and its children, with shared pages counted once. Only Linux says."""
    try:
        children = [
            each for task in Path(f"/proc/{pid}/task").iterdir() for each in (task / "children").read_text().split()
        ]
        own = next(
            line for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines() if line.startswith("Pss:")
        )
    except (OSError, StopIteration):
        return 0
    return int(own.split()[1]) / 1024 + sum(map(megabytes, children))


def wfrpdesk(*arguments):
    start, most = time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "wfrpdesk", *arguments], cwd=ROOT, stdout=output, stderr=subprocess.DEVNULL
        )
        while True:
            try:
                process.wait(0.5)
                break
            except subprocess.TimeoutExpired:
                most = max(most, megabytes(process.pid))
        output.seek(0)
        return output.read(), time.perf_counter() - start, most


def prompts(path):
    """In ms, over the sample's pairs and weapons, for the odds of every defence together."""
    times = []
    with Campaign(Path(path), writable=False) as campaign:
        for attacker, defender in product(campaign.active("party", "npc"), repeat=2):
            duel = Duel(campaign, campaign.rules.forecasting.duels, attacker, defender)
            for weapon in duel.weapons:
                start = time.perf_counter()
                duel.by_defence(weapon)
                times.append(1000 * (time.perf_counter() - start))
    return f"{statistics.quantiles(times, n=20)[18]:.0f} ms at the 95th percentile (under 16), {max(times):.0f} at most"


def first_estimate(path):
    """Seconds from asking the window for a forecast to its figures being drawn."""
    gm = GM().launch(Path(path))
    gm.go(gm.campaign.fights()[0].name)
    start = time.perf_counter()
    gm.press("F7")
    while not gm.page.status.text():
        gm.settle()
        time.sleep(0.002)
    gm.window.repaint()
    seconds = time.perf_counter() - start
    gm.quit()
    return seconds


def main(counts):
    QApplication.instance() or QApplication(["wfrpdesk", "-platform", "offscreen"])
    print(f"A bare loop: {(bare := bare_loop()):,.0f} attacks a second")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRPDESK_HOME"] = folder
        for rules in ("1e", "4e"):
            wfrpdesk("new", path := str(Path(folder, rules)), "--rules", rules, "--sample")
            encounter = json.loads(wfrpdesk("show", path, "--json")[0])["encounters"][0]
            for fights in counts:
                output, seconds, most = wfrpdesk("forecast", path, encounter, "--fights", fights, "--json")
                rate = json.loads(output)["attacks"] / seconds
                print(
                    f"{rules}, {fights} fights: {seconds:.1f} s, {rate:,.0f} attacks a second ({rate / bare:.4f} of "
                    f"the loop), {most:.0f} MB"
                )
            print(f"{rules}, the odds for a prompt: {prompts(path)}")
            print(f"{rules}, a first estimate in the window: {first_estimate(path):.2f} s (under 1)")


if __name__ == "__main__":
    main(sys.argv[1:] or ["10000", "100000"])
