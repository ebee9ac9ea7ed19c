"""A creature's powers, as they are typed: “Regeneration (2)”, or “Hatred (Dwarfs)”."""

from collections.abc import Sequence
from functools import lru_cache

from wfrpdesk.core.effects.active import Effects, effects_from
from wfrpdesk.core.effects.source import Source
from wfrpdesk.rulesets.common.model.definitions import TRAITS
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS, Definition


def find_trait(name: str, own: Sequence[Definition] = ()) -> Definition | None:
    return DEFINITIONS.find(TRAITS, name, own) or DEFINITIONS.find(TRAITS, name.partition("(")[0].strip(), own)


def in_brackets(name: str) -> str:
    return name.partition("(")[2].removesuffix(")").strip()


def trait_named(typed: str, own: Sequence[Definition] = ()) -> str:
    """In its usual spelling; or nothing, if there is no such power."""
    trait, detail = find_trait(typed, own), in_brackets(typed)
    return "" if trait is None else f"{trait.name} ({detail})" if detail and "(" not in trait.name else trait.name


def source_of_trait(name: str, own: tuple[Definition, ...]) -> Source | None:
    """With nothing in its brackets, it has its usual figure."""
    if (trait := find_trait(name, own)) is None:
        return None
    detail = in_brackets(name) or next(iter(trait.takes), "")
    figure = detail.removesuffix("%").strip()
    return Source(trait, int(figure) if figure.isdecimal() and len(figure) < 5 else 1, (detail,), own=own)


@lru_cache(maxsize=1024)
def effects_of_traits(names: tuple[str, ...], own: tuple[Definition, ...]) -> Effects:
    return effects_from(*dict.fromkeys(filter(None, (source_of_trait(name, own) for name in names))))
