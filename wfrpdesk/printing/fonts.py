"""The bundled typefaces, for paper and screen alike."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from wfrpdesk.core.resources import FOLDER

SANS = "Inter"
SERIF = "Linux Libertine O"
SCRIPT = "Dancing Script"


@cache
def load_fonts() -> None:
    for file in sorted((FOLDER / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))
