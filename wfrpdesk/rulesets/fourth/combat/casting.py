"""A spell or a prayer as it is declared, and the figures that follow from that."""

from collections import Counter
from dataclasses import dataclass, field

from wfrpdesk.core.effects.active import Modifier, evaluate
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.figure import Figure
from wfrpdesk.core.ground import SQUARE, Point, distance
from wfrpdesk.rulesets.common.model.body import LOCATIONS, Location
from wfrpdesk.rulesets.fourth.combat.attack import FUMBLES
from wfrpdesk.rulesets.fourth.content import spells
from wfrpdesk.rulesets.fourth.content.spells import RULE, Lore
from wfrpdesk.rulesets.fourth.model.character import Character, Spell
from wfrpdesk.rulesets.fourth.model.definitions import VOCABULARY
from wfrpdesk.rulesets.fourth.model.magic import Magic, Piercing
from wfrpdesk.rulesets.fourth.stats import advantage, armour
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter
from wfrpdesk.rulesets.fourth.stats.profile import added, target_for
from wfrpdesk.rulesets.fourth.stats.skill_tests import Test, with_talents

MAGICK = "Language (Magick)"
# The SL that buy one overcast.
OVERCAST = 2


@dataclass(slots=True)
class Casting:
    caster: Fighter
    spell: Spell
    targets: list[Fighter] = field(default_factory=list)
    # The middle of its area, or where the caster goes; and how many yards off that or its farthest target is.
    spot: Point | None = None
    yards: int = 0
    ingredient: bool = False
    from_book: bool = False
    dispeller: Fighter | None = None
    modifier: Modifier = (0, "", "")
    # Whether it has its lore's bonus, and is cast where that lore is favoured.
    bonus: bool = True
    favoured: bool = False
    tainted: bool = False
    warpstone: bool = False
    magic: Magic = field(init=False)
    lore: Lore = field(init=False)

    def __post_init__(self) -> None:
        self.magic, self.lore = self.spell.magic, spells.lore_of(self.caster.sheet, self.spell)

    @property
    def skill(self) -> str:
        return "Pray" if self.spell.prayer else MAGICK

    @property
    def full_number(self) -> int:
        return 0 if self.spell.prayer else self.magic.cn * (1 + self.from_book)

    @property
    def channelled(self) -> bool:
        state = self.caster.state
        return state.channelling == self.spell.name and state.channelled >= self.full_number

    @property
    def number(self) -> int:
        return 0 if self.channelled else self.full_number

    def amount(self, amount: int | str, levels: int = 0) -> int:
        """By the caster's figures."""
        now = Situation(self.caster, sheet=self.caster.sheet, levels=levels)
        return max(0, evaluate(VOCABULARY, amount, now, Source(self.spell.definition)))

    @property
    def reach(self) -> int:
        return 0 if self.magic.touch else self.amount(self.magic.yards)

    @property
    def stretch(self) -> int:
        """The overcasts that it takes to reach so far, and so many."""
        far = max(0, -(-self.yards // self.reach) - 1) if self.reach else 0
        each = max(1, self.amount(self.magic.targets))
        return far + (max(0, -(-len(self.targets) // each) - 1) if self.magic.aim == "one" else 0)

    @property
    def needed(self) -> int:
        return self.number + OVERCAST * self.stretch

    def touches(self, fighter: Fighter) -> bool:
        """Whether it can do anything to them."""
        magic = self.magic
        return not (magic.only and fighter.ability_ids.isdisjoint(magic.only)) and not (
            magic.spares_kin and self.is_kin(fighter)
        )

    def is_kin(self, fighter: Fighter) -> bool:
        kinds = ("blessing", "miracle") if self.spell.prayer else ("arcane",)
        return fighter is self.caster or any(self.lore.name in spells.followed(fighter.sheet, kind) for kind in kinds)

    def is_meant(self, fighter: Fighter) -> bool:
        ally = fighter.state.side == self.caster.state.side
        return self.touches(fighter) and self.magic.whom in ("all", "allies" if ally else "foes")

    def inside(self, people: list[Fighter], times: int = 1) -> list[Fighter]:
        """Those who are meant, and have any part of their square in the area. With no size, all who are meant."""
        field, radius = self.caster.battlefield, times * self.amount(self.magic.across) / 2
        bounded = radius and self.spot and self.caster.combatants
        near = (
            each
            for each in people
            if not bounded or distance(each.state.at, self.spot or (0, 0), field.squares) <= radius + SQUARE / 2
        )
        spared = self.caster if self.magic.aim == "around" and self.magic.whom != "allies" else None
        return [each for each in near if self.is_meant(each) and each is not spared]


def channelling_skill(sheet: Character) -> str:
    known = (skill.name for skill in sheet.skills if skill.name.startswith("Channelling") and skill.advances)
    return max(known, key=sheet.skill_level, default="Channelling")


def points_of(fighter: Fighter, location: Location, kind: Piercing) -> int:
    """Of the armour of that kind that they wear there."""
    worn = armour.layers(fighter.sheet, location)
    return sum(
        points for item, points in worn if item.armour and kind in ("all", "metal" if item.armour.metal else "soft")
    )


def _hindrance(casting: Casting) -> int:
    """Only what is worn hinders, and not what their lore is at home in."""
    caster = casting.caster
    own = (spells.lores()[name].wears for name in spells.followed(caster.sheet, "arcane") if name in spells.lores())
    free: Piercing = next((each for each in own if each), "")
    return max(points_of(caster, each, "all") - points_of(caster, each, free) for each in LOCATIONS)


def _surroundings(casting: Casting) -> list[Modifier]:
    caster, lore = casting.caster, casting.lore
    near = [caster, *caster.battlefield.within(caster, caster.sheet.bonus("WP"))] if lore.feeds_on else []
    stacks = sum(each.stacks(lore.feeds_on) for each in near)
    return [
        (10 * stacks, f"for {lore.feeds_on.capitalize()} nearby", RULE),
        (10 * casting.favoured, lore.favoured, RULE),
    ]


def _test(casting: Casting, skill: str, label: str) -> Test:
    caster, spell = casting.caster, not casting.spell.prayer
    modifiers = [(caster.state.now.penalty, "after a fumble", FUMBLES), *_surroundings(casting)]
    levels: list[Modifier] = []
    if spell:
        levels.append((-_hindrance(casting), "for armour", RULE))
        levels += min((_of(each, "foe_casting_sl", caster) for each in casting.targets), key=_sum, default=[])
        modifiers += min((_of(each, "foe_casting", caster) for each in casting.targets), key=_sum, default=[])
    figure = target_for(caster, skill, modifiers)
    if skill == casting.skill:
        figure = advantage.applied(figure, caster, skill)
    figure = added(figure, [casting.modifier])
    return with_talents(Test("cast", caster, label, skill, figure, levels, levels, needs_face=True, in_combat=True))


def _of(target: Fighter, hook: str, caster: Fighter) -> list[Modifier]:
    found: Counter[tuple[str, str]] = Counter()
    for amount, name, rule in target.effects.terms(hook, Situation(target, foe=caster)):
        found[name, rule] += amount
    return [(amount, *why) for why, amount in found.items()]


def _sum(modifiers: list[Modifier]) -> int:
    return sum(amount for amount, _, _ in modifiers)


def casting_test(casting: Casting) -> Test:
    return _test(casting, casting.skill, "Prayer" if casting.spell.prayer else "Casting")


def channelling_test(casting: Casting) -> Test:
    return _test(casting, channelling_skill(casting.caster.sheet), "Channelling")


def missile_damage(casting: Casting) -> Figure | None:
    spell, caster, damage = casting.spell, casting.caster, casting.magic.damage
    if damage is None:
        return None
    figure = Figure.of(spell.name, damage if isinstance(damage, int) else casting.amount(damage), spell.definition.rule)
    if spell.prayer:
        return caster.effects.apply("miracle_damage", figure, Situation(caster))
    return figure.plus(caster.sheet.bonus("WP"), "WPB")
