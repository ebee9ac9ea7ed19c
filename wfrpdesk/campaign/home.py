"""What the app keeps outside any campaign, and where."""

import os
import re
from itertools import count
from pathlib import Path

import platformdirs

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.files import is_within


def _portable() -> Path | None:
    folder = os.environ.get("WFRPDESK_HOME")
    return Path(folder).absolute() if folder else None


def home() -> Path:
    return _portable() or platformdirs.user_data_path("wfrpdesk", appauthor=False)


def backups_folder() -> Path:
    return home() / "backups"


def is_backup(path: Path) -> bool:
    return is_within(path, backups_folder())


def campaigns_folder() -> Path:
    portable = _portable()
    return portable / "campaigns" if portable else platformdirs.user_documents_path() / "wfrpdesk"


def file_name(name: str) -> str:
    """A name made safe to be a file's on any system."""
    safe = typed.line(re.sub(r'[<>:"/\\|?*]', " ", name)).encode()[:120].decode(errors="ignore").strip(" .")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe, re.IGNORECASE)
    return f"_{safe}" if reserved else safe or "Untitled"


def free_path(folder: Path, name: str) -> Path:
    """With a number, if that name is taken. The folder is made if need be."""
    wanted = Path(name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {path.name.casefold() for path in folder.iterdir()}
    except OSError as error:
        raise Refusal(f"{folder} cannot be used: {error.strerror}. Choose another folder.") from error
    names = (name if number == 1 else f"{wanted.stem} {number}{wanted.suffix}" for number in count(1))
    return folder / next(each for each in names if each.casefold() not in taken)
