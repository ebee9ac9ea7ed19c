"""Sorts an item's effects by when they hold."""

from functools import lru_cache
from typing import Any, NamedTuple

from wfrpdesk.core.effects.active import NO_EFFECTS, ActiveEffect, Effects, effects_from
from wfrpdesk.core.effects.model import EffectList
from wfrpdesk.core.effects.source import Source
from wfrpdesk.rulesets.common.model.definitions import ITEMS, QUALITIES, Definitions


class ItemEffects(NamedTuple):
    """When the item is the one in use or is asked about, and for whoever has it in hand, or wears it."""

    in_use: Effects
    in_hand: Effects
    worn: Effects


@lru_cache(maxsize=2048)
def item_effects(
    definitions: Definitions[Any],
    qualities: tuple[tuple[str, int], ...],
    own: tuple[Any, ...],
    name: str,
    effects: EffectList,
    weapon: bool = True,
) -> ItemEffects:
    """On anything but a weapon, the item's own effects are all its bearer's."""
    found = ((definitions.find(QUALITIES, quality, own), rating) for quality, rating in qualities)
    sources = [Source(definition, rating, own=own) for definition, rating in found if definition]
    if effects:
        sources.append(Source(definitions.model(kind=ITEMS, name=name, effects=effects), own=own))
    places: tuple[list[ActiveEffect], ...] = ([], [], [])
    for each in effects_from(*sources).all:
        hook, stated = each.vocabulary.hook_of(each.effect), each.facts & {"in_hand", "worn"}
        if hook.in_use and not stated and (weapon or hook.kinds or each.source.definition.kind != ITEMS):
            places[0].append(each)
            continue
        for place, where in zip(places[1:], ("in_hand", "worn"), strict=True):
            if where in stated or not stated:
                place.append(each)
    return ItemEffects(*(Effects(place) if place else NO_EFFECTS for place in places))


@lru_cache(maxsize=1024)
def once_each(*effects: ActiveEffect) -> Effects:
    """The same quality on two things counts once."""
    return Effects(dict.fromkeys(effects))
