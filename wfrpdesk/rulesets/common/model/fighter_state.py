"""What is stored of someone in a fight, as far as it is the same in both editions."""

from dataclasses import dataclass, field

from wfrpdesk.core.documents import ParticipantState


@dataclass(slots=True)
class FighterState(ParticipantState):
    # One who is fleeing no longer counts for their side, but can be shot or chased until they have fled.
    fleeing: bool = False
    fled: bool = False
    surrendered: bool = False
    engaged: list[str] = field(default_factory=list)
    # Those of their last attack.
    target: str = ""
    weapon: str = ""
    # Whom they ride.
    mount: str = ""
    # What they have put themselves behind, until they move.
    cover: str = "none"
    # Distances to others that the GM has typed, in place of the field's.
    yards: dict[str, int] = field(default_factory=dict)
