"""Installs the checkout as `pip install .` would, and runs the command from somewhere else.

Run it with a Python that has the dependencies: .venv/bin/python packaging/check_install.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

with tempfile.TemporaryDirectory() as folder:
    site = Path(folder) / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    subprocess.run([*pip, "--target", site, ROOT], check=True)
    environment = os.environ | {
        "PYTHONPATH": str(site),
        "QT_QPA_PLATFORM": "offscreen",
        "WFRPDESK_HOME": folder,
        "WFRPDESK_QUIT_WHEN_READY": "1",
    }
    for arguments in ("new try.wfrp --rules 1e --sample", "print try.wfrp -o try.pdf", "try.wfrp"):
        subprocess.run([site / "bin" / "wfrpdesk", *arguments.split()], cwd=folder, env=environment, check=True)
    if b"Inter" not in (Path(folder) / "try.pdf").read_bytes():
        sys.exit("The installed command printed without its fonts.")
print("The installed command works outside the checkout.")
