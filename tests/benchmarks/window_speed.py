"""Times the window: its start, an edit and a step of a fight, and its memory over a long evening.

With a display, such as Xvfb's, it uses that. Without, it paints off screen.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.gm import GM
from wfrpdesk import cli
from wfrpdesk.campaign import line_up
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.change import log_key
from wfrpdesk.core.scene import clone
from wfrpdesk.forecast.logged_fight import tell
from wfrpdesk.forecast.setup import Setup
from wfrpdesk.rulesets import RULE_SETS

ROOT = Path(__file__).resolve().parents[2]
SIZES = {"200 characters": (200, 0), "2,000 characters and 50,000 log entries": (2000, 50_000)}
COMBATANTS = 30
BARE = """
import pydantic
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Model(pydantic.BaseModel):
    name: str
app, window = QApplication([]), QMainWindow()
window.resize(1366, 768)
window.show()
QTimer.singleShot(0, lambda: (window.repaint(), window.close()))
app.exec()
"""


def make(path, rules, characters, entries):
    """The sample, with 30 in its fight, and more NPCs and log."""
    Campaign.create(path, RULE_SETS[rules], sample=True)
    with Campaign(path) as campaign:
        fight, models = campaign.fights()[0], campaign.active("party", "npc")
        lines = tell(Setup.of(campaign, fight.id), 1, 1).log
        campaign.apply(
            line_up.add(
                campaign, fight.id, models[-1], COMBATANTS - len(campaign.lined_up(fight.id).participants), "foes"
            )
        )
        more = [
            clone(models[n % len(models)]).model_copy(
                update={"id": f"n{n}", "name": f"Extra {n}", "role": "npc", "position": n + 99}
            )
            for n in range(characters - len(campaign.characters))
        ]
        logged = campaign.encounters[fight.id].model_copy(update={"logged": entries})
        campaign.apply(
            campaign.change("", [*more, logged], {log_key(fight.id, n): lines[n % len(lines)] for n in range(entries)})
        )
    return path


def run(*arguments):
    """Seconds, and the most megabytes that it held."""
    start = time.perf_counter()
    # A user's start has its bytecode, whatever this shell says.
    environment = os.environ | {"WFRPDESK_QUIT_WHEN_READY": "1", "PYTHONDONTWRITEBYTECODE": ""}
    process = subprocess.Popen([sys.executable, *arguments], cwd=ROOT, env=environment, stderr=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def time_start(path):
    pairs = [(run("-c", BARE), run("-m", "wfrpdesk", path)) for _ in range(7)]
    bare, whole = (statistics.median(pair[n][0] for pair in pairs) for n in (0, 1))
    return f"start {whole:.2f} s, {whole / bare:.1f} × a bare window, {max(pair[1][1] for pair in pairs):.0f} MB"


def timed_enter():
    """Milliseconds until it is saved and painted."""
    start = time.perf_counter()
    QTest.keyClick(QApplication.focusWidget(), Qt.Key_Return)
    for _ in range(2):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return 1000 * (time.perf_counter() - start)


def steps(gm, count):
    """Enter, again and again. A fight that ends is reset."""
    key = gm.campaign.fights()[0].id
    gm.view.go_to(key)
    for _ in range(count):
        if gm.campaign.encounters[key].phase not in ("prepared", "fighting"):
            healed = [clone(each) for each in gm.campaign.active("party")]
            for each in healed:
                each.make_whole()
            gm.window.controller.commit(line_up.reset(gm.campaign, key), gm.campaign.change("heal", healed))
        gm.settle()
        yield timed_enter()


def edits(gm, count):
    gm.view.go_to(gm.campaign.active("party")[0].id)
    for number in range(count):
        gm.select(gm.page.profile, gm.page.profile.grid.rows[0].cells[0].text, "WS")
        gm.type(30 + number % 9)
        yield timed_enter()


def drags(gm, count):
    """Whoever is acting is carried to and fro, each time to another square."""
    for _ in steps(gm, 1000):
        if gm.field.actor and not gm.panel.busy:
            break
    field = gm.field
    start = field.pixel(field.positions[field.actor].at).toPoint()
    QTest.mousePress(field.viewport(), Qt.LeftButton, pos=start)
    for number in range(count):
        began = time.perf_counter()
        QTest.mouseMove(field.viewport(), start + QPoint(number % 7 - 3, number % 5 - 2) * int(2 * field.zoom + 12), 0)
        QApplication.processEvents()
        yield 1000 * (time.perf_counter() - began)
    QTest.mouseRelease(field.viewport(), Qt.LeftButton, pos=start)


def spread(times):
    times = list(times)
    return f"{statistics.median(times):.0f} ms, {statistics.quantiles(times, n=100)[98]:.0f} at the 99th percentile"


def resident():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main():
    if not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRPDESK_HOME"] = folder
        paths = {
            (rules, size): Path(folder, f"{rules}{SIZES[size][0]}.wfrp") for rules in ("1e", "4e") for size in SIZES
        }
        for (rules, size), path in paths.items():
            # In a process of its own, as a child's peak memory starts from its parent's.
            subprocess.run([sys.executable, "-m", __spec__.name, path, rules, size], cwd=ROOT, check=True)
            print(f"{rules}, {size}: {time_start(path)}")
        cli.collect_seldom()
        app = QApplication(["wfrpdesk"])
        gm = GM().launch(make(Path(folder, "long.wfrp"), "4e", 200, 0))
        marks = [f"{resident():.0f}" for number, _ in enumerate(steps(gm, 5000), 1) if number % 500 == 0]
        print(f"Megabytes after each 500 of 5,000 steps: {', '.join(marks)}")
        gm.quit()
        for (rules, size), path in paths.items():
            gm = GM().launch(path)
            print(f"{rules}, {size}: an edit {spread(edits(gm, 200))}; a step {spread(steps(gm, 400))}")
            print(f"{rules}, {size}: a frame of a drag {spread(drags(gm, 200))}")
            gm.quit()
        app.quit()


if __name__ == "__main__":
    if sys.argv[1:]:
        make(Path(sys.argv[1]), sys.argv[2], *SIZES[sys.argv[3]])
    else:
        main()
