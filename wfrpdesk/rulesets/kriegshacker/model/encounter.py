"""What is stored of a fight."""

from typing import Literal

from wfrpdesk.core.documents import Encounter, LogEntry, ParticipantState, Value


class KriegshackerEncounter(Encounter[ParticipantState]):
    outcome: Literal["", "won", "unresolved"] = ""
    # The last exchange, in brief.
    last: LogEntry | None = None
    # What was last said of the foes, the difficulty and each player's skill, to start from if the fight goes on.
    terms: dict[str, Value] = {}
