"""What a new player's character and a new NPC are both given: the open entries of a species or career, settled."""

from collections.abc import Sequence
from functools import partial

from wfrpdesk.core.creation import Creation
from wfrpdesk.core.dice import D100
from wfrpdesk.core.effects.active import effects_from
from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.library import Library
from wfrpdesk.rulesets.common.equipment.kit import Fitting, issue
from wfrpdesk.rulesets.common.library import career_lists
from wfrpdesk.rulesets.common.library.career_lists import ANY, alternatives, root_and_detail
from wfrpdesk.rulesets.common.model.definitions import TALENTS
from wfrpdesk.rulesets.common.model.money import Money
from wfrpdesk.rulesets.fourth.content import talents
from wfrpdesk.rulesets.fourth.content.careers import CareerLevel, class_trappings
from wfrpdesk.rulesets.fourth.content.catalogue import catalogue_of
from wfrpdesk.rulesets.fourth.content.skills import new_skill
from wfrpdesk.rulesets.fourth.content.species import Species, random_talents
from wfrpdesk.rulesets.fourth.model.character import Character
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS, Definition
from wfrpdesk.rulesets.fourth.model.items import Item
from wfrpdesk.rulesets.fourth.model.skills import skill_kind
from wfrpdesk.rulesets.fourth.stats import armour, encumbrance
from wfrpdesk.rulesets.fourth.stats.status import Status

MOST_REROLLS = 5
# Nobody starts with one of these by chance.
_TOO_RARE = ("rare", "exotic")
_UNUSUAL_GROUPS = ("Engineering", "Entangling", "Explosives", "Cavalry", "Parry")


def specialities(root: str) -> list[str]:
    return kind.groups if (kind := skill_kind(root)) else []


def talent_named(name: str, library: Library) -> Definition | None:
    return DEFINITIONS.find(TALENTS, root_and_detail(name)[0], library.once(DEFINITIONS.own_in))


def talent_details(library: Library, root: str) -> Sequence[str]:
    return known.takes if (known := talent_named(root, library)) else ()


def teaches_magic(name: str, library: Library) -> bool:
    return (known := talent_named(name, library)) is not None and "learns" in effects_from(Source(known))


def settle_skill(creation: Creation, key: str, entry: str, avoiding: Sequence[str] = ()) -> str:
    options = alternatives(entry, specialities)
    new = [each for each in options if each not in avoiding]
    usual = [each for each in new if root_and_detail(each)[1] not in _UNUSUAL_GROUPS]
    usual = [each for each in usual if each == "Melee (Basic)"] or usual
    return career_lists.choose(creation, key, entry, options, usual or new)


def add_advances(sheet: Character, library: Library, name: str, number: int) -> None:
    new = new_skill(library, name)
    if not (skill := sheet.skill(new.name)):
        sheet.skills.append(skill := new)
    skill.advances += number


def why_not(sheet: Character, name: str, library: Library) -> str:
    """Why they can have no more of that talent, if they cannot."""
    if (known := talent_named(name, library)) is None:
        return ""
    if (most := sheet.most_ranks_of(known)) is not None and sheet.talent_rank(known.name) >= most:
        return f"{sheet.name} can have no more than {most} {'rank' if most == 1 else 'ranks'} of {known.name}."
    held = filter(None, (each.definition(TALENTS) for each in sheet.talents))
    rival = next((each for each in held if known.id in each.bars or each.id in known.bars), None)
    return f"{known.name} cannot be had beside {rival.name}." if rival else ""


def settle_talent(sheet: Character, creation: Creation, key: str, entry: str, library: Library) -> str:
    """A priest keeps to one god, and a wizard's lore goes with their wind."""
    options = alternatives(entry, partial(talent_details, library))
    liked = [each for each in options if not why_not(sheet, each, library)] if options[1:] else []
    if liked and (known := talent_named(entry, library)) and known.max_rank == 1:
        winds = zip(specialities(known.goes_with), known.takes, strict=False)
        kept = {lore for wind, lore in winds if sheet.skill(f"{known.goes_with} ({wind})")}
        kept |= {each.detail for each in sheet.talents}
        liked = [each for each in liked if root_and_detail(each)[1] in kept] or liked
    return career_lists.choose(creation, key, entry, options, liked)


def add_talent(sheet: Character, library: Library, name: str) -> None:
    talents.gain(sheet, "talents", talents.new_ability(library, TALENTS, name))


def species_talents(sheet: Character, creation: Creation, species: Species, library: Library) -> None:
    """A random one that they already have is rolled again."""
    for number, entry in enumerate(species.talents):
        add_talent(sheet, library, settle_talent(sheet, creation, f"species_talent:{number}", entry, library))
    for number in range(1, species.random_talents + 1):
        for again in range(MOST_REROLLS):
            key = f"random_talent:{number}:{again}"
            face = creation.throw(key, D100, label=f"Random talent {number}" + (", again" if again else ""))
            entry = next(name for name, upto in random_talents().items() if face <= upto)
            held = sheet.talent_rank(root_and_detail(entry)[0])
            creation.gives(f"{entry}: had already" if held else entry)
            if not (held or creation.waiting):
                add_talent(sheet, library, settle_talent(sheet, creation, f"{key}:which", entry, library))
            if not held or creation.waiting:
                break


def skill_for(item: Item) -> str:
    return f"{'Ranged' if item.ranged else 'Melee'} ({item.group})"


def _ways(sheet: Character, library: Library, entry: str) -> tuple[list[str], list[str]]:
    """Of weapons, those that they are trained with are liked."""
    catalogue, (root, detail) = catalogue_of(library), root_and_detail(career_lists.without_chance(entry))
    if detail != ANY or not root.endswith("Weapon"):
        options = alternatives(entry)
        items = ((each, catalogue.find(each.partition(" with ")[0])) for each in options)
        return options, [each for each, item in items if item and item.wielded and sheet.trained(skill_for(item))]
    weapons = [each for each in catalogue.items if each.wielded and each.price and not each.is_shield]
    weapons = [each for each in weapons if root in ("Weapon", f"{'Ranged' if each.ranged else 'Melee'} Weapon")]
    usual = [each for each in weapons if each.availability not in _TOO_RARE and (each.enc or each.ranged)]
    liked = [each for each in usual if sheet.trained(skill_for(each))] or [
        e for e in usual if e.group in ("Basic", "Bow")
    ]
    return sorted(each.name for each in weapons), [each.name for each in liked]


def _merit(sheet: Character, item: Item) -> tuple[int, ...]:
    assert item.weapon
    waits = item.active.in_use.mentions("charge") and not item.active.in_use.get("lose_quality")
    handy = item.group == "Basic" or sheet.trained(skill_for(item))
    return not waits, handy, item.weapon.damage, item.craftsmanship


_FITTING = Fitting(armour.layering_warnings, lambda sheet: encumbrance.load_of(sheet).tier, _merit)


def give_trappings(
    sheet: Character,
    creation: Creation,
    careers: Sequence[CareerLevel],
    library: Library,
    *,
    armoured: bool = True,
    armed_at_range: bool = False,
) -> None:
    """Those of the first career's class, and of every level so far. Only the last level's property is still theirs."""
    catalogue, ways = catalogue_of(library), partial(_ways, sheet, library)
    entries = [each for career, number in careers for level in career.levels[:number] for each in level.trappings]
    if armed_at_range and any(f"Ranged ({ANY})" in career.skills for career in careers):
        entries.append(f"Ranged Weapon ({ANY})")
    lists = {"class": class_trappings(careers[0].career.career_class), "career": entries}
    items = [
        item for key in lists for item in career_lists.trappings_from(sheet, creation, key, lists[key], catalogue, ways)
    ]
    issue(sheet, [each for each in items if armoured or not each.armour], catalogue, _FITTING)
    career_lists.add_note(sheet, "Also has", career_lists.assets_from(creation, "assets", careers[-1].level.assets))
    if status := Status.read(sheet.status):
        coins = creation.throw("money", status.dice, label="Money") if status.dice else status.standing
        sheet.money = sheet.money.plus(Money.model_validate({("pennies", "shillings", "crowns")[status.tier]: coins}))
