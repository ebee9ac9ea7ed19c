"""What the app keeps outside any campaign: where it is, and the GM's preferences."""

import contextlib
import os
import re
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, ValidationError

from wfrpdesk.core import typed

MOST_RECENT = 8


def _portable() -> Path | None:
    folder = os.environ.get("WFRPDESK_HOME")
    return Path(folder) if folder else None


def home() -> Path:
    return _portable() or platformdirs.user_data_path("wfrpdesk", appauthor=False)


def campaigns_folder() -> Path:
    portable = _portable()
    return portable / "campaigns" if portable else platformdirs.user_documents_path() / "wfrpdesk"


def file_name(name: str) -> str:
    """A name made safe to be a file's on any system."""
    safe = typed.line(re.sub(r'[<>:"/\\|?*]', " ", name)).encode()[:120].decode(errors="ignore").strip(" .")
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe, re.IGNORECASE)
    return f"_{safe}" if reserved else safe or "Untitled"


class Preferences(BaseModel):
    # What a newer release adds is kept.
    model_config = ConfigDict(extra="allow")

    version: int = 1
    theme: Literal["system", "light", "dark"] = "system"
    paper: Literal["", "a4", "letter"] = ""
    show_odds: bool = True
    recent: list[str] = []
    # The page that was open in each recent campaign.
    pages: dict[str, str] = {}

    @classmethod
    def load(cls) -> "Preferences":
        path = home() / "settings.json"
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError:
            with contextlib.suppress(OSError):
                path.replace(path.with_suffix(".unreadable"))
        except OSError:
            pass
        return cls()

    def save(self) -> None:
        """A home that cannot be written to must not stop a game, so failure is silent."""
        with contextlib.suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            draft = home() / f"settings.{os.getpid()}.new"
            draft.write_text(self.model_dump_json(indent=1), "utf-8")
            draft.replace(home() / "settings.json")

    def remember(self, campaign: Path, page: str) -> None:
        path = str(campaign.resolve())
        self.recent = [path, *(other for other in self.recent if other != path)][:MOST_RECENT]
        self.pages = {key: each for key, each in (self.pages | {path: page}).items() if key in self.recent}
        self.save()
