"""What a campaign stores, as far as it is the same in every rule set."""

from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from wfrpdesk.core.phrase import Phrase
from wfrpdesk.core.table import Ruling

Name = Annotated[str, Field(min_length=1)]
Value = bool | int | str | list[str]
Side = Literal["party", "foes", "others"]
SIDES: dict[Side, str] = {"party": "Party", "foes": "Foes", "others": "Others"}
DICE = {"real": "Real dice", "app": "App's dice"}
# The encounter that holds the rolls and the log of play outside any fight.
BETWEEN_FIGHTS = "between-fights"


class Document(BaseModel):
    # A field that we do not know would be lost at the next save, so it is an error instead.
    model_config = ConfigDict(extra="forbid")


class Listed(Document):
    """Something with a place in the campaign's sidebar."""

    id: Name
    name: Name
    position: int = 0
    archived: bool = False
    notes: str = ""


class Sheet(Listed):
    role: Literal["party", "npc", "stash"] = "npc"
    real_dice: bool = False
    defence: str = "ask"

    @property
    def party(self) -> bool:
        return self.role == "party"

    @property
    def dead(self) -> bool:
        """A rule set in which characters die says how to tell."""
        return False


@dataclass(slots=True)
class Seat:
    """A character's place in an encounter. A rule set adds what lasts only for the fight."""

    id: str
    side: Side = "foes"


class Command(Document):
    action: str
    actor: str = ""
    fields: dict[str, Value] = {}
    forced: bool = False
    stepwise: bool = False


class Answer(Document):
    key: str
    value: int | str | list[str]
    source: Literal["typed", "app", "chosen", "standing"]
    # The face that the GM overruled, and how often the app has been asked to roll it again.
    was: int | str | None = None
    rerolls: int = 0


class Pending(Document):
    """A paused action. Running the command again with these answers leads to the next question."""

    command: Command
    answers: list[Answer] = []
    rulings: dict[str, Ruling] = {}


SeatT = TypeVar("SeatT", bound=Seat)


class Encounter(Listed, Generic[SeatT]):
    seed: int = 0
    actions: int = 0
    logged: int = 0
    phase: Literal["prepared", "fighting", "aftermath", "ended", "between"] = "prepared"
    round: int = 0
    acting: str = ""
    seats: list[SeatT] = []
    pending: Pending | None = None

    @property
    def running(self) -> bool:
        return self.phase in ("fighting", "aftermath") and not self.archived


class LogLine(Document):
    label: str
    text: Phrase


class LogEntry(Document):
    period: str
    headline: Phrase
    lines: list[LogLine] = []
