"""Where an effect comes from, and the moment at which it is asked about."""

from typing import Any, NamedTuple


class Source(NamedTuple):
    """A definition as someone has it."""

    definition: Any
    # A talent's ranks, a rating, or a condition's stacks.
    rank: int = 1
    # What stands in brackets after it.
    details: tuple[str, ...] = ()
    # Whether the figures that were typed in already hold it.
    counted: bool = False
    # The rest are a condition's.
    part: str = ""
    label: str = ""
    stat: str = ""
    amount: int = 0
    other: str = ""
    # In place of the definition's, for the rules page.
    rule: str = ""
    # The GM's own definitions that came with it.
    own: tuple[Any, ...] = ()

    @property
    def name(self) -> str:
        return str(self.definition.name)


class Situation:
    """The bearer of some effects, and whatever else the rule that asks can tell. An unknown detail is None."""

    def __init__(self, who: Any, **details: Any) -> None:
        self.__dict__ = details
        self.who = who

    def __getattr__(self, name: str) -> Any:
        return None
