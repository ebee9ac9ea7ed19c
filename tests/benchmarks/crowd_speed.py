"""Times a fight of 300: the longest that the window goes unanswered in Shift+Z, and then steps and a drag."""

import os
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.benchmarks.window_speed import drags, steps
from tests.ui.gm import GM
from wfrpdesk import cli
from wfrpdesk.campaign import line_up
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.rulesets import RULE_SETS

EACH_SIDE = 150


def make(path, rules):
    """Only NPCs, so that nothing is asked of a player."""
    Campaign.create(path, RULE_SETS[rules], sample=True)
    with Campaign(path) as campaign:
        fight, model = campaign.fights()[0], campaign.active("npc")[0]
        campaign.apply(
            campaign.change("", [fight.model_copy(update={"participants": [], "seed": 1, "takes_party": False})])
        )
        for side in ("party", "foes") * (EACH_SIDE // 50):
            campaign.apply(line_up.add(campaign, fight.id, model, 50, side))
    return path


def measure(gm):
    gm.view.go_to(gm.campaign.fights()[0].id)
    gm.settle()
    while gm.panel.busy or not gm.page.order.playable:
        gm.press("Return")
    engine, beats, heart = gm.page.engine, [time.perf_counter()], QTimer()
    before = engine.play.encounter.actions
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start(0)
    gm.press("Shift+Z")
    while engine.autoplaying:
        gm.settle()
    heart.stop()
    beats.append(time.perf_counter())
    longest = max(later - earlier for earlier, later in pairwise(beats))
    actions, participants = engine.play.encounter.actions - before, len(engine.play.encounter.participants)
    seconds = beats[-1] - beats[0]
    return f"{participants} combatants, {actions} actions in {seconds:.1f} s; longest wait {1000 * longest:.0f} ms"


def main():
    if not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    cli.collect_seldom()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRPDESK_HOME"] = folder
        app = QApplication(["wfrpdesk"])
        for rules in ("1e", "4e"):
            gm = GM().launch(make(Path(folder, f"{rules}.wfrp"), rules))
            print(f"{rules}: {measure(gm)}")
            for name, times in (("a step", list(steps(gm, 60))), ("a frame of a drag", list(drags(gm, 60)))):
                print(f"{rules}: {name} {statistics.median(times):.0f} ms, and {max(times):.0f} at the longest")
            gm.quit()
        app.quit()


if __name__ == "__main__":
    main()
