"""A weapon in one character's hands: the skill that it takes, and the qualities that count."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from wfrpdesk.core.effects.active import Effects
from wfrpdesk.core.effects.model import EffectList
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.rulesets.common.model.definitions import QUALITIES
from wfrpdesk.rulesets.common.model.item_effects import item_effects
from wfrpdesk.rulesets.fourth.model.character import Character
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.fourth.model.items import Item, Weapon

Ratings = tuple[tuple[str, int], ...]


class Qualities:
    """Those that count, with their effects and the weapon's own. It is shared, so nothing may alter it."""

    def __init__(self, ratings: Ratings, own: tuple[Definition, ...], name: str, effects: EffectList) -> None:
        self.ratings, self.own, self._rest = dict(ratings), own, (own, name, effects)
        self._known = {each: DEFINITIONS.find(QUALITIES, each, own) for each in self.ratings}
        self.ids = frozenset(each.id for each in self._known.values() if each)
        self.effects, self.in_hand, _ = item_effects(DEFINITIONS, ratings, own, name, effects)

    def keeping(self, wanted: Callable[[Definition], bool]) -> "Qualities":
        kept = [(name, n) for name, n in self.ratings.items() if not (each := self._known[name]) or wanted(each)]
        return _qualities(tuple(kept), *self._rest)

    def gaining(self, *keys: str) -> "Qualities":
        gained = {each.name: 1 for key in keys if (each := DEFINITIONS.find(QUALITIES, key, self.own))}
        return _qualities(tuple((self.ratings | gained).items()), *self._rest)

    def overridden(self, charge: bool | None = None) -> "Qualities":
        """Without those that others take away."""
        lost = {each.argument for each in self.effects.applying("lose_quality", Situation(None, charge=charge))}
        return self.keeping(lambda each: each.id not in lost)

    def emptied(self) -> "Qualities":
        return _qualities((), *self._rest)


_qualities = lru_cache(maxsize=2048)(Qualities)


@dataclass(slots=True, eq=False)
class WieldedWeapon:
    item: Item
    weapon: Weapon
    skill: str
    trained: bool
    # Whether they may use it at all.
    usable: bool
    ammunition: Item | None
    counting: Qualities
    # While it is the weapon in use.
    effects: Effects = field(init=False)

    def __post_init__(self) -> None:
        self.effects = self.counting.effects

    @property
    def qualities(self) -> dict[str, int]:
        return self.counting.ratings

    @property
    def own(self) -> tuple[Definition, ...]:
        return self.counting.own


def wield(sheet: Character, item: Item, ammunition: Item | None, charge: bool) -> WieldedWeapon:
    assert item.weapon
    skill, trained, usable = _skill_for(sheet, item)
    ratings, own, effects = dict(item.qualities), item.own, item.effects
    if ammunition:
        own, effects = own + ammunition.own, effects + ammunition.effects
        for name, rating in ammunition.qualities.items():
            adds_up = (quality := DEFINITIONS.find(QUALITIES, name, own)) and quality.adds_up
            ratings[name] = rating + (ratings.get(name, 0) if adds_up else 0)
    written = _qualities(tuple(ratings.items()), own, item.name if effects else "", effects)
    counting, improvised = _in_use(written, trained, item.weapon.group, charge)
    weapon = item.weapon.model_copy(update={"damage": 1}) if improvised else item.weapon
    return WieldedWeapon(item, weapon, skill, trained, usable, ammunition, counting)


@lru_cache(maxsize=2048)
def _in_use(qualities: Qualities, trained: bool, group: str, charge: bool) -> tuple[Qualities, bool]:
    """Also whether the weapon counts as improvised."""
    now = Situation(None, charge=charge)
    improvised = qualities.effects.granted("improvised", now) is not None
    gained = ["dangerous"] if group == "Flail" and not trained else []
    qualities = qualities.gaining(*gained, *(each.argument for each in qualities.effects.applying("quality", now)))
    if improvised or not trained:
        # Flaws stay, and so does what the weapon simply is.
        qualities = qualities.keeping(lambda each: not each.needs_training)
    return qualities.overridden(charge), improvised


def _skill_for(sheet: Character, item: Item) -> tuple[str, bool, bool]:
    """The skill, whether the weapon keeps its qualities, and whether it can be used."""
    group = item.group
    own = f"{'Ranged' if item.ranged else 'Melee'} ({group})"
    skills = [own, *(["Ranged (Engineering)"] if group in ("Blackpowder", "Explosives") else [])]
    if known := [skill for skill in skills if sheet.trained(skill)]:
        return max(known, key=sheet.skill_level) if known[1:] else known[0], True, True
    stat = "BS" if item.ranged else "WS"
    if not sheet.party or item.natural or group in ("Basic", "Brawling"):
        return stat, True, True
    if group == "Engineering" and sheet.trained("Ranged (Blackpowder)"):
        return "Ranged (Blackpowder)", False, True
    return stat, False, not item.ranged or group in ("Crossbow", "Throwing")
