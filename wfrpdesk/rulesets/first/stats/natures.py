"""What kind of creature someone is, as spells and psychology ask it."""

from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.typed import folded, singulars
from wfrpdesk.rulesets.first.model.character import Character
from wfrpdesk.rulesets.first.stats.fighter import Fighter

_GOBLINOIDS = {"goblin", "hobgoblin", "orc", "snotling"}


def is_a(fighter: Fighter, nature: str) -> bool:
    effects, sheet = fighter.effects, fighter.sheet
    declared = {each.argument for each in effects["is"]}
    demon = bool(declared & {"lesser_demon", "greater_demon"})
    living = not (sheet.undead or demon or "elemental" in declared)
    worked_out = {
        "living": living,
        "undead": sheet.undead,
        "demon": demon,
        # Whatever lives and has no hands.
        "animal": living and not sheet.starter["Dex"],
        **{grant: grant in effects for grant in ("unstable", "stupid", "quarrels")},
    }
    return not nature or nature in declared or worked_out.get(nature, False)


def is_among(sheet: Character, group: str) -> bool:
    """Whether a group such as “Dwarfs” or “Elves and Orcs” takes them in. With no group named, anyone is."""
    own = {folded(word) for word in (sheet.player_race, *sheet.race.replace("-", " ").split())} - {""}
    own |= {"goblinoid"} if own & _GOBLINOIDS else set()
    own |= {"undead"} if sheet.undead else set()
    words = [folded(word) for word in group.replace(",", " ").split()]
    return not words or any(own.intersection([word, *singulars(word)]) for word in words)


def is_controlled(fighter: Fighter) -> bool:
    """By the GM's word, by whoever summoned them, or by a master of the undead who is near enough."""
    if "controlled" in fighter.effects:
        return True
    field, summoned = fighter.battlefield, fighter.condition("summoned")
    for other in field.fighters:
        if other is not fighter and other.state.side == fighter.state.side and not other.down:
            if summoned and summoned.source == other.id:
                return True
            masters = fighter.sheet.undead and "control_range" in other.effects
            if masters and field.gap(fighter, other) <= other.effects.total("control_range", Situation(other)):
                return True
    return False
