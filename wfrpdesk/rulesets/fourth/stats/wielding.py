"""A weapon in one character's hands: the skill that it takes, and the qualities that count."""

from dataclasses import dataclass, replace

from wfrpdesk.core.effects.active import NO_EFFECTS, Effects
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.rulesets.common.model.definitions import QUALITIES
from wfrpdesk.rulesets.common.model.item_effects import item_effects
from wfrpdesk.rulesets.fourth.model.character import Character
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.fourth.model.items import Item, Weapon


@dataclass(slots=True, frozen=True, eq=False)
class WieldedWeapon:
    item: Item
    weapon: Weapon
    skill: str
    trained: bool
    # Whether they may use it at all.
    usable: bool
    ammunition: Item | None
    qualities: dict[str, int]
    quality_ids: frozenset[str]
    # While it is the weapon in use, and while it is merely in hand.
    effects: Effects
    in_hand: Effects

    @property
    def own(self) -> tuple[Definition, ...]:
        return self.item.own + self.ammunition.own if self.ammunition else self.item.own

    def quality(self, key: str) -> Definition | None:
        return DEFINITIONS.find(QUALITIES, key, self.own)

    def with_qualities(self, qualities: dict[str, int]) -> "WieldedWeapon":
        own = self.item.effects + self.ammunition.effects if self.ammunition else self.item.effects
        effects = item_effects(DEFINITIONS, tuple(qualities.items()), self.own, self.item.name if own else "", own)
        ids = frozenset(each.id for each in map(self.quality, qualities) if each)
        return replace(self, qualities=qualities, quality_ids=ids, effects=effects.in_use, in_hand=effects.in_hand)

    def overridden(self, charge: bool | None = None) -> "WieldedWeapon":
        """Without the qualities that others take away."""
        lost = {each.argument for each in self.effects.applying("lose_quality", Situation(None, charge=charge))}
        if lost.isdisjoint(self.quality_ids):
            return self
        kept = (name for name in self.qualities if not ((each := self.quality(name)) and each.id in lost))
        return self.with_qualities({name: self.qualities[name] for name in kept})

    def gaining(self, *keys: str) -> "WieldedWeapon":
        return self.with_qualities(self.qualities | {each.name: 1 for each in map(self.quality, keys) if each})


def wield(sheet: Character, item: Item, ammunition: Item | None, charge: bool) -> WieldedWeapon:
    assert item.weapon
    skill, trained, usable = _skill_for(sheet, item)
    qualities, none = dict(item.qualities), NO_EFFECTS
    wielded = WieldedWeapon(item, item.weapon, skill, trained, usable, ammunition, {}, frozenset(), none, none)
    for name, rating in ammunition.qualities.items() if ammunition else ():
        adds_up = (quality := wielded.quality(name)) and quality.adds_up
        qualities[name] = rating + (qualities.get(name, 0) if adds_up else 0)
    wielded, now = wielded.with_qualities(qualities), Situation(None, charge=charge)
    improvised = wielded.effects.granted("improvised", now)
    gained = [each.argument for each in wielded.effects.applying("quality", now)]
    if not trained and item.group == "Flail":
        gained.insert(0, "dangerous")
    if gained:
        wielded = wielded.gaining(*gained)
    if improvised:
        wielded = replace(wielded, weapon=item.weapon.model_copy(update={"damage": 1}))
    if improvised or not trained:
        # Flaws stay, and so does what the weapon simply is.
        kept = (name for name in wielded.qualities if not ((each := wielded.quality(name)) and each.needs_training))
        wielded = wielded.with_qualities({name: wielded.qualities[name] for name in kept})
    return wielded.overridden(charge)


def _skill_for(sheet: Character, item: Item) -> tuple[str, bool, bool]:
    """The skill, whether the weapon keeps its qualities, and whether it can be used."""
    group = item.group
    own = f"{'Ranged' if item.ranged else 'Melee'} ({group})"
    skills = [own, *(["Ranged (Engineering)"] if group in ("Blackpowder", "Explosives") else [])]
    if known := [skill for skill in skills if sheet.trained(skill)]:
        return max(known, key=sheet.skill_level), True, True
    stat = "BS" if item.ranged else "WS"
    if not sheet.party or item.natural or group in ("Basic", "Brawling"):
        return stat, True, True
    if group == "Engineering" and sheet.trained("Ranged (Blackpowder)"):
        return "Ranged (Blackpowder)", False, True
    return stat, False, not item.ranged or group in ("Crossbow", "Throwing")
