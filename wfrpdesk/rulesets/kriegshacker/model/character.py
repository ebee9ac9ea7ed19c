"""The stored character. A foe or hazard is an NPC, of which only the name, notes and difficulty matter."""

from typing import Annotated

from pydantic import Field

from wfrpdesk.core.documents import Document, Name, Sheet

MOST = 99
Small = Annotated[int, Field(ge=0, le=MOST)]


class Skill(Document):
    name: Name
    rank: Small = 1


class Injury(Document):
    text: Name
    # By sorcery. It counts all the same.
    hidden: bool = False


class Character(Sheet):
    career: str = ""
    skills: list[Skill] = []
    luck: Small = 0
    corruption: Small = 0
    possessions: list[Name] = []
    wounds: Small = 0
    injuries: list[Injury] = []
    # No rule kills anyone. This is the GM's word.
    lost: bool = False
    # The dice that a foe or hazard takes from those who face it.
    difficulty: Small = 0

    IN_PLAY = ("lost", "wounds", "injuries", "luck", "corruption")

    def make_whole(self) -> None:
        self.lost = False

    @property
    def dead(self) -> bool:
        return self.lost


def new_character(key: str, name: str, role: str) -> Character:
    return Character.model_validate({"id": key, "name": name, "role": role, "real_dice": role == "party"})
