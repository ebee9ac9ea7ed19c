"""A hit that has been worked out: what can still stop it, its Critical Wounds, and its landing."""

from dataclasses import dataclass
from typing import NamedTuple

from wfrpdesk.core.dice import D10, D100
from wfrpdesk.core.phrase import Words, harm, link, percentile, strong
from wfrpdesk.core.random_table import row_number
from wfrpdesk.core.table import Choice, GameMaster, Option, Roll, Roller, Table
from wfrpdesk.rulesets.common import gear
from wfrpdesk.rulesets.common.body import LOCATIONS, Location, location_named
from wfrpdesk.rulesets.common.memory import by_trim
from wfrpdesk.rulesets.fourth import abilities, armour
from wfrpdesk.rulesets.fourth.afflictions import inflict
from wfrpdesk.rulesets.fourth.catalogue import Row
from wfrpdesk.rulesets.fourth.character import Condition
from wfrpdesk.rulesets.fourth.conditions import INJURY
from wfrpdesk.rulesets.fourth.effects import record, take_effect
from wfrpdesk.rulesets.fourth.fighter import Fighter
from wfrpdesk.rulesets.fourth.items import Item
from wfrpdesk.rulesets.fourth.rolls import RANGE
from wfrpdesk.rulesets.fourth.weapons import QUALITIES
from wfrpdesk.rulesets.fourth.wounds import die, face_death, lose_wounds

SACRIFICE = "4e.critical.sacrifice"
LESSER = -20


@dataclass(slots=True)
class Hit:
    victim: Fighter
    attacker: Fighter | None
    wounds: int = 0
    # None for a critical that comes with no blow, as from a parry.
    location: Location | None = None
    critical: bool = False
    # The number that made the critical, and whether Resilience chose it.
    face: int = 0
    chosen: bool = False
    magical: bool = False
    fire: bool = False
    # Filled in as it lands.
    stopped: str = ""
    criticals: int = 0

    @property
    def roller(self) -> Roller:
        return self.attacker or GameMaster()


class _Critical(NamedTuple):
    location: Location
    modifier: int


def land(table: Table, hit: Hit) -> bool:
    """Nothing is applied until all that could cancel the hit has been asked. Says whether it landed."""
    victim = hit.victim
    if victim.gone or warded(table, hit):
        return False
    excess = hit.wounds - victim.wounds
    if excess <= 0 and not hit.critical:
        lose_wounds(table, victim, hit.wounds, fire=hit.fire)
        _reopen(table, hit)
        return True
    sudden = kills_outright(hit, excess)
    criticals = [] if sudden else criticals_of(table, hit, excess)
    if criticals and _sacrificed(table, hit, criticals):
        return False
    rows = [(each.location, _roll_injury(table, hit, each)) for each in criticals]
    fate = face_death(table, victim, blow=True) if sudden or any(row.fatal for _, row in rows) else ""
    if fate == "cancel":
        hit.stopped = "Fate"
        return False
    hit.criticals = len(rows)
    victim.criticals_taken += len(rows)
    extra = hit.attacker.ranks["Strike to Injure"] * len(rows) if hit.attacker else 0
    if extra:
        table.note("Critical Wound", "{} adds {}", link("Strike to Injure", abilities.RULE), extra)
    lose_wounds(table, victim, hit.wounds + extra + sum(row.wounds for _, row in rows), fire=hit.fire)
    if sudden:
        table.note("Death", "A {} falls to any blow beyond their Wounds", link("minor foe", INJURY))
    if fate:
        die(table, victim, fate)
        return True
    _reopen(table, hit)
    for location, row in rows:
        take_effect(table, victim, row.effects, location, record(victim, location, row.text))
        for item in armour.pieces_with(victim, location, "Shoddy"):
            break_item(table, victim, item, "Shoddy")
    return True


def kills_outright(hit: Hit, excess: int) -> bool:
    return excess > 0 and hit.victim.sheet.minor and not hit.victim.sheet.party


def _reopen(table: Table, hit: Hit) -> None:
    victim = hit.victim
    if hit.wounds and "reopens" in victim.kinds:
        for old in [each for each in victim.conditions if each.kind == "reopens" and each.part == hit.location]:
            inflict(table, victim, Condition("bleeding", old.amount))


def warded(table: Table, hit: Hit) -> bool:
    victim = hit.victim
    if victim.ranks["Ethereal"] and not hit.magical:
        table.note("Effect", "Only magic harms the {}", link("Ethereal", abilities.RULE))
        hit.stopped = "Being Ethereal"
    for trait in ("Ward", "Daemonic"):
        if victim.ranks[trait] and not hit.stopped and saves(table, victim, trait, victim.ranks[trait]):
            hit.stopped = f"The {trait} trait"
    return bool(hit.stopped)


def saves(table: Table, who: Fighter, label: str, needed: int) -> bool:
    hint = ("Saves on {} or more", needed)
    return table.roll(
        Roll(label.lower(), who, label, D10, hint, max(0, min(100, 110 - 10 * needed))),
        lambda face: face >= needed,
        lambda face, saved: ("{}. Rolled {}: {}", hint, strong(face), "saved" if saved else "no help"),
    )


def break_item(table: Table, owner: Fighter, item: Item, why: str) -> None:
    if item.natural or item.broken or "Unbreakable" in item.qualities:
        return
    if (durable := item.qualities.get("Durable")) and saves(table, owner, "Durable", 10 - durable):
        return
    gear.ruin(owner.sheet, item)
    owner.repack()
    table.note(why, "{}'s {} is {}", owner, item.name, harm("ruined", QUALITIES))


def random_location(table: Table, who: Roller, victim: Fighter, key: str = "location", why: Words = ("",)) -> Location:
    label = "Location" if key == "location" else "Critical's location"
    return table.roll(
        Roll(key, who, label, D100, ("{}The digits are not reversed", why)),
        victim.chart.at,
        lambda face, location: ("{}Rolled {}: {}", why, percentile(face), strong(LOCATIONS[location])),
    )


def criticals_of(table: Table, hit: Hit, excess: int) -> list[_Critical]:
    """One for the roll, and one for damage beyond the Wounds left. Each has a location of its own."""
    victim, found = hit.victim, []
    if hit.critical:
        location = _critical_location(table, hit, ("{} on {}. ", link("A critical", RANGE), victim))
        if hit.face % 2 and armour.pieces_with(victim, location, "Impenetrable"):
            table.note("Critical Wound", "None: the roll was odd, and the armour {}", link("Impenetrable", QUALITIES))
        else:
            found.append(_Critical(location, 0))
    if excess > 0:
        why = ("{} {} the Wounds left. ", excess, link("beyond", INJURY))
        found.append(_Critical(_critical_location(table, hit, why), LESSER * (excess < victim.levels["T"] // 10)))
    return found


def _critical_location(table: Table, hit: Hit, why: Words) -> Location:
    if table.quiet:
        return hit.victim.chart.at(table.face(D100))
    if not hit.chosen:
        return random_location(table, hit.roller, hit.victim, "critical-location", why)
    options = tuple(Option(key, name.capitalize()) for key, name in LOCATIONS.items())
    prompt = ("Resilience lets {} place the critical. Where?", hit.roller)
    return location_named(table.choose(Choice("place", "Critical's location", prompt, options, "head"))) or "head"


@by_trim
def sacrifices(victim: Fighter, head: bool) -> list[Item]:
    """A shield in hand serves anywhere, and a helm only on the head."""
    worn = [item for item in victim.sheet.items if item.place == "worn" and item.quantity and not item.broken]
    shields = [] if victim.helpless else [item for item in victim.held() if item.is_shield]
    helms = [item for item in worn if head and item.armour and item.armour.helm]
    return [item for item in (*shields, *helms) if "Unbreakable" not in item.qualities]


def _sacrificed(table: Table, hit: Hit, criticals: list[_Critical]) -> bool:
    victim = hit.victim
    items = {str(item.id): item for item in sacrifices(victim, any(each.location == "head" for each in criticals))}
    if not items:
        return False
    spared = ("It is ruined, and the whole hit comes to nothing",)
    options = [Option(key, f"Sacrifice the {item.name}", spared) for key, item in items.items()]
    cost = ("Loses {} Wounds, and the table is rolled", hit.wounds) if hit.wounds else ("The table is rolled",)
    options.append(Option("take", "Take the Critical Wound", cost))
    where = " and the ".join(LOCATIONS[each.location] for each in criticals)
    prompt = ("{} faces a Critical Wound to the {}. Sacrifice something before it is rolled?", victim, where)
    item = items.get(table.choose(Choice("sacrifice", "Sacrifice", prompt, tuple(options), next(iter(items)))))
    if item:
        gear.ruin(victim.sheet, item)
        victim.repack()
        hit.stopped = f"A sacrificed {item.name}"
        table.note("Sacrifice", "{}'s {} is {}, and so is the hit", victim, item.name, harm("ruined", SACRIFICE))
    return item is not None


def _roll_injury(table: Table, hit: Hit, critical: _Critical) -> Row:
    part = critical.location.rpartition("_")[2]
    rows = hit.victim.tables.criticals[part]
    if table.quiet:
        return rows[row_number(rows, max(1, table.face(D100) + critical.modifier))]
    lesser = ", at −20 as the excess is under TB" if critical.modifier else ""
    hint = ("On the {} table{}", link(part, INJURY), lesser)

    def tell(face: int, number: int) -> Words:
        row = rows[number]
        more = f" {row.wounds} more Wound{'s' * (row.wounds > 1)}." if row.wounds else ""
        return "{}. Rolled {}: {}{}", hint, percentile(face), harm(row.text), more

    roll = Roll("critical", hit.roller, "Critical Wound", D100, hint)
    return rows[table.roll(roll, lambda face: row_number(rows, max(1, face + critical.modifier)), tell)]


def outcome_of(hit: Hit) -> Words:
    """The end of a headline, once the hit has landed or been stopped."""
    victim, where = hit.victim, f" in the {LOCATIONS[hit.location]}" if hit.location else ""
    if hit.stopped:
        return "{}. {} stops it", where, hit.stopped
    end = "Killed" if victim.dead else "Saved by Fate" if victim.condition("spared") else "Down" if victim.down else ""
    marks = ". ".join(filter(None, ["Critical Wound" * bool(hit.criticals and not victim.dead), end]))
    amount = (" for {}", harm(hit.wounds)) if hit.wounds else ", to no effect" * (not marks)
    return "{}{}{}{}", where, amount, ". " * bool(marks), harm(marks)
