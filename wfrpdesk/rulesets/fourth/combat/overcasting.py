"""Spending a casting's spare SL."""

from collections import Counter

from wfrpdesk.core.phrase import counted, link
from wfrpdesk.core.table import Choice, Option, Table
from wfrpdesk.rulesets.fourth.combat.casting import OVERCAST, Casting
from wfrpdesk.rulesets.fourth.content.spells import RULE
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter

MOST_ASKED = 8


def _within_range(casting: Casting, people: list[Fighter]) -> list[Fighter]:
    caster, far = casting.caster, max(casting.reach, casting.yards)
    others = [each for each in people if each not in casting.targets and casting.is_meant(each) and not each.down]
    gaps = {each: caster.battlefield.gap(caster, each) if caster.combatants else 0 for each in others}
    return sorted((each for each in others if gaps[each] <= far), key=gaps.__getitem__)


def _ways(casting: Casting, people: list[Fighter], spent: Counter[str]) -> dict[str, tuple[int, Option]]:
    """Each with its price in SL, the likeliest first."""
    magic, ways = casting.magic, {}
    if magic.boost:
        ways["boost"] = magic.boost, Option("boost", "Stronger", ("{}", casting.spell.definition.meaning))
    if magic.lasts:
        time = casting.amount(magic.lasts) * (2 + spent["time"])
        ways["time"] = OVERCAST, Option("time", "Longer", ("{} {}", time, magic.unit))
    if magic.aim == "one" and casting.reach and _within_range(casting, people):
        ways["targets"] = OVERCAST, Option("targets", "More targets", ("{} more", casting.amount(magic.targets)))
    if magic.across:
        wider = [
            each.name
            for each in casting.inside(people, 2 + spent["area"])
            if each not in casting.inside(people, 1 + spent["area"])
        ]
        across = casting.amount(magic.across) * (2 + spent["area"])
        ways["area"] = (
            OVERCAST,
            Option("area", "Wider", ("{} yards across, taking in {}", across, ", ".join(wider) or "nobody more")),
        )
    return ways


def overcast(table: Table, casting: Casting, spare: int, people: list[Fighter]) -> Counter[str]:
    """Says how many went on each way. Any further targets are added to the casting."""
    caster, spent, rest = casting.caster, Counter[str](), ""
    while ways := {key: way for key, way in _ways(casting, people, spent).items() if way[0] <= spare}:
        chosen = rest if rest in ways else ""
        if not chosen:
            usual = next((key for key in ways if key != "area"), "none")
            options = [option for _, option in ways.values()]
            if usual != "none" and spare >= 2 * ways[usual][0]:
                options.insert(0, Option(f"all:{usual}", f"{ways[usual][1].label}, with all of them"))
            options.append(Option("none", "Leave it as it is"))
            plain = len(ways) == 1 and usual in ("boost", "time")
            prompt = "{} has {} SL to spare. What does it buy?", caster, spare
            usual = "none" if usual == "none" else options[0].key
            standing = plain or not caster.asked or spent.total() >= MOST_ASKED
            chosen = table.choose(Choice("overcast", "Overcast", prompt, tuple(options), usual, standing))
        if chosen == "none":
            break
        if chosen.startswith("all:"):
            chosen = rest = chosen.removeprefix("all:")
        spare -= ways[chosen][0]
        spent[chosen] += 1
        if chosen == "area":
            before = casting.inside(people, spent["area"])
            casting.targets += [
                e for e in casting.inside(people, 1 + spent["area"]) if e not in (*before, *casting.targets)
            ]
        for _ in range(casting.amount(casting.magic.targets) if chosen == "targets" else 0):
            _add_target(table, casting, _within_range(casting, people))
    if spent:
        names = {"boost": "strength", "time": "time", "targets": "targets", "area": "area"}
        what = ", ".join(f"{number} for {names[key]}" for key, number in spent.items())
        table.note("Overcast", "{}: {}", link(counted(spent.total(), "overcast"), RULE), what)
    return spent


def _add_target(table: Table, casting: Casting, others: list[Fighter]) -> None:
    if others:
        options, standing = (
            tuple(Option(each.id, each.name) for each in others),
            not (casting.caster.asked and others[1:]),
        )
        chosen = table.choose(Choice("another", "Another target", ("Who else?",), options, others[0].id, standing))
        casting.targets.append(next(each for each in others if each.id == chosen))
