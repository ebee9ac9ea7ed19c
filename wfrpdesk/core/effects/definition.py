"""An entry of the library that carries effects."""

import re
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.effects.model import EffectList
from wfrpdesk.core.effects.sentences import sentence
from wfrpdesk.core.effects.vocabulary import Vocabulary
from wfrpdesk.core.errors import Refusal


def id_for(name: str) -> str:
    """What a new entry of this name is known by."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold())) or name


def check_effects(vocabulary: Vocabulary, effects: EffectList, kind: str) -> None:
    """For a model's validator."""
    try:
        for effect in effects:
            vocabulary.check(effect, kind)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal


class BaseDefinition(Document):
    vocabulary: ClassVar[Vocabulary]

    # The section of the library that it is in, and its id there.
    kind: str = ""
    id: str = ""
    name: Name
    # Other spellings, and the usual words in its brackets if it needs any.
    aliases: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    effects: EffectList = ()
    # In place of the sentence that is made from the effects.
    does: str = ""
    # What remains for the GM.
    left: str = ""
    # Its entry on the rules page.
    rule: str = ""

    # So that what is worked out from this very one can be cached.
    __hash__ = object.__hash__

    @model_validator(mode="after")
    def _checked(self) -> Self:
        check_effects(self.vocabulary, self.effects, self.kind)
        self.id = self.id or id_for(self.name)
        return self

    @property
    def also_needs(self) -> tuple[tuple[str, str], ...]:
        """Entries that it relies on besides those that its effects name, each by section and id."""
        return ()

    @property
    def effect(self) -> str:
        """What the app does about it."""
        return self.does or sentence(self.vocabulary, self.effects)

    @property
    def applied(self) -> Literal["all", "part", "none"]:
        """How much of its rule the app plays."""
        return "none" if not self.effect else "part" if self.left else "all"

    @property
    def summary(self) -> str:
        """With whatever is left to the GM."""
        left = f"left to the GM: {self.left}" if self.left else ""
        return "; ".join(filter(None, [self.effect, left])) or "left to the GM"

    @property
    def meaning(self) -> str:
        """As a sentence."""
        text = self.summary.removesuffix(".")
        return f"{text[0].upper()}{text[1:]}."
