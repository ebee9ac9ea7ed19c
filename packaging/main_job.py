"""Has an installed command do the main job, far from the checkout."""

import json
import os
import subprocess
import tempfile
from pathlib import Path


def check(command: Path, **more: str) -> None:
    """In each rule set: makes the sample, opens it, prints it, forecasts it on every core, and imports its export."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")} | more
        environment |= {"QT_QPA_PLATFORM": "offscreen", "WFRPDESK_HOME": folder, "WFRPDESK_QUIT_WHEN_READY": "1"}

        def run(*arguments: str) -> bytes:
            done = subprocess.run([command, *arguments], cwd=folder, env=environment, capture_output=True, check=False)
            if done.returncode or b"Traceback" in done.stderr:
                raise SystemExit(f"wfrpdesk {' '.join(arguments)} failed:\n{done.stderr.decode(errors='replace')}")
            return done.stdout

        for rules in ("1e", "4e", "kriegshacker"):
            run("new", campaign := f"{rules}.wfrp", "--rules", rules, "--sample")
            run(campaign)
            run("print", campaign, "-o", "party.pdf")
            if b"Inter" not in Path(folder, "party.pdf").read_bytes():
                raise SystemExit("It printed without its fonts.")
            encounter = json.loads(run("show", campaign, "--json"))["encounters"][0]
            if json.loads(run("forecast", campaign, encounter, "--fights", "200", "--json"))["fights"] != 200:
                raise SystemExit("Its forecast fell short.")
            run("export", campaign, "-o", "everyone.json")
            run("import", campaign, "everyone.json")
