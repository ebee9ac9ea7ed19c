"""Wounds, Terrible Injuries and Maiming."""

from collections.abc import Sequence
from functools import cache

from wfrpdesk.core.phrase import counted, harm, link, strong
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.table import Choice, Entry, Option, Table
from wfrpdesk.rulesets.common.actions.free_dice import look_up
from wfrpdesk.rulesets.kriegshacker.model.character import MOST, Character, Injury
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings

WOUND = "kh.wound"
THIRD = "kh.wound.third"
INJURY = "kh.injury"
MAIMED = "kh.maimed"
PERMANENT = "kh.healing.permanent"
WOUNDS_TO_INJURE = 3
INJURIES_TO_MAIM = 6
# What a GM's table is marked with, to be rolled for injuries.
USE = "injury"
TYPED = "typed"


@cache
def stand_in() -> RandomTable:
    data = read_toml("kriegshacker/injuries.toml")
    table = RandomTable(id="stand-in-injuries", name=data["name"], dice="d66", use=USE)
    table.add_rows("\n".join(data["results"]))
    return table


def maimings(sheet: Character, settings: Settings) -> int:
    count = len(sheet.injuries)
    return count // INJURIES_TO_MAIM if settings.maimed_again == "sixth" else max(0, count - INJURIES_TO_MAIM + 1)


def maimed_text(sheet: Character, settings: Settings) -> str:
    times = maimings(sheet, settings)
    return "Maimed" + "!" * times if times else ""


def injuries_to_go(sheet: Character, settings: Settings) -> int:
    """Until the next Maiming."""
    count = len(sheet.injuries)
    if settings.maimed_again == "each" and count >= INJURIES_TO_MAIM:
        return 1
    return INJURIES_TO_MAIM - count % INJURIES_TO_MAIM


def injures(wounds: int, settings: Settings) -> bool:
    """Whether the Wound that brings the count to this also brings an injury."""
    return wounds % WOUNDS_TO_INJURE == 0 if settings.third_wound == "multiples" else wounds == WOUNDS_TO_INJURE


def hurt(table: Table, sheet: Character, settings: Settings, tables: Sequence[RandomTable], *, badly: bool) -> None:
    """A Wound, and with `badly` a Terrible Injury as well."""
    if badly:
        injure(table, sheet, settings, tables)
    before, sheet.wounds = sheet.wounds, min(MOST, sheet.wounds + 1)
    third = sheet.wounds > before and injures(sheet.wounds, settings)
    more = (", which {}", harm("injures as well", THIRD)) if third else ""
    table.note("Wound", "{} now has {}{}", sheet, harm(counted(sheet.wounds, "Wound"), WOUND), more)
    if third:
        injure(table, sheet, settings, tables)


def injure(table: Table, sheet: Character, settings: Settings, tables: Sequence[RandomTable]) -> None:
    before, source = maimings(sheet, settings), _source(table, sheet, settings, tables)
    if source:
        text = look_up(table, f"injury:{sheet.id}", sheet, "Terrible Injury", source)
    else:
        prompt = ("What {} does {} suffer?", link("Terrible Injury", INJURY), sheet)
        text = table.enter(Entry(f"injury-text:{sheet.id}", "Terrible Injury", prompt, "An injury yet to be named"))
        table.note("Terrible Injury", "{}", strong(text))
    sheet.injuries.append(Injury(text=text))
    if (times := maimings(sheet, settings)) > before:
        maimed = harm(maimed_text(sheet, settings), MAIMED)
        table.note("Maimed", "{} has {} injuries: {} That is −{}d for good", sheet, len(sheet.injuries), maimed, times)


def _source(table: Table, sheet: Character, settings: Settings, tables: Sequence[RandomTable]) -> RandomTable | None:
    """None to have it typed. The GM is asked only with several tables of their own to choose from."""
    shipped = next((each for each in tables if each.id == stand_in().id), stand_in())
    marked = [each for each in tables if each.use == USE and each is not shipped]
    own = [each for each in marked if not each.faults()]
    sources = {each.id: each for each in (*own, shipped)}
    options = [Option(key, each.name, ("{}", each.dice)) for key, each in sources.items()]
    options.append(Option(TYPED, "Type it in", ("From your book, or your head",)))
    typing = settings.injuries == TYPED
    if len(own) < len(marked) and not typing:
        table.note("Table", "{} is unfinished, and was passed over", next(e.name for e in marked if e.faults()))
    prompt = ("{} suffers a Terrible Injury. Where does it come from?", sheet)
    usual = TYPED if typing else next(iter(sources))
    choice = Choice(f"source:{sheet.id}", "Injury table", prompt, tuple(options), usual, typing or len(own) < 2)
    return sources.get(table.choose(choice))
