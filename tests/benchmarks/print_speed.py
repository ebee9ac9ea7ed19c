"""Times the whole `print` command, for the sample party and for 100 characters."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from wfrpdesk.campaign import edits
from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.rulesets import RULE_SETS

ROOT = Path(__file__).resolve().parents[2]


def seconds(path):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        command = [sys.executable, "-m", "wfrpdesk", "print", path, "-o", path.with_suffix(".pdf")]
        subprocess.run(command, check=True, capture_output=True, cwd=ROOT)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRPDESK_HOME"] = folder
        for key, rules in RULE_SETS.items():
            Campaign.create(path := Path(folder, f"{key}.wfrp"), rules, sample=True)
            party = seconds(path)
            with Campaign(path) as campaign:
                for sheet in campaign.active("party") * 24:
                    campaign.apply(edits.copy_character(campaign, sheet)[0])
            print(f"{key}: the party in {party:.2f} s (under 1), 100 characters in {seconds(path):.2f} s (under 10)")


if __name__ == "__main__":
    main()
