"""The rules page: our descriptions, with the tables drawn from the data that is played."""

from functools import cache

from wfrpdesk.core.phrase import signed
from wfrpdesk.core.random_table import with_ranges
from wfrpdesk.core.resources import read_toml
from wfrpdesk.core.scene import Rule
from wfrpdesk.rulesets.first import skills
from wfrpdesk.rulesets.first.catalogue import shipped_catalogue, shipped_tables
from wfrpdesk.rulesets.first.conditions import KINDS
from wfrpdesk.rulesets.first.items import Missile
from wfrpdesk.rulesets.first.location import LOCATIONS, numbers_of

Rows = list[list[str]]


def _modifier(amount: int) -> str:
    return signed(amount) if amount else "–"


def _melee() -> Rows:
    return [["Weapon", "Reach", "I", "To hit", "Damage", "Parry", "Hands", "ENC"]] + [
        [
            item.name,
            melee.reach,
            *map(_modifier, (melee.initiative, melee.to_hit, melee.damage, melee.parry)),
            str(item.hands),
            str(item.enc),
        ]
        for item in shipped_catalogue().items
        if (melee := item.melee)
    ]


def _strength(missile: Missile) -> str:
    if missile.effect not in ("damage", "blast"):
        return missile.effect
    return (
        f"S{signed(missile.strength) if missile.strength else ''}" if missile.adds_strength else str(missile.strength)
    )


def _missiles() -> Rows:
    return [["Weapon", "Strength", "Ranges", "Shots", "Rounds to load", "Hands", "Least S", "ENC"]] + [
        [
            item.name,
            _strength(missile),
            " / ".join(map(str, missile.ranges)),
            f"A, up to {missile.rate}" if missile.limited_by_attacks else str(missile.rate),
            str(missile.load_rounds or "–"),
            f"{item.hands}, {missile.load_hands} to load" if missile.load_hands > item.hands else str(item.hands),
            str(missile.minimum_strength),
            str(item.enc),
        ]
        for item in shipped_catalogue().items
        if (missile := item.missile)
    ]


def _chart() -> Rows:
    return [["d100", *(f"+{column}" for column in range(1, 7))]] + [
        [numbers, *(f"{abs(entry)}{'*' * (entry < 0)}" for entry in row.injuries)]
        for numbers, row in with_ranges(shipped_tables().chart)
    ]


def _mishaps() -> Rows:
    return [["Table", "d100", "Result"]] + [
        [table.title, numbers, row.text]
        for table in shipped_tables().mishaps.values()
        for numbers, row in with_ranges(table.rows)
    ]


@cache
def reference() -> list[Rule]:
    tables = {
        "1e.reach.table": _melee(),
        "1e.missile.table": _missiles(),
        "1e.critical.threshold": _chart(),
        "1e.base.fumbles": _mishaps(),
        "1e.base.location": [["Number", "Location"], *([numbers_of(key), name] for key, name in LOCATIONS.items())],
        "1e.base.skills": [["Skill", "Effect"], *([skill, effect] for skill, (effect, _) in skills.APPLIED.items())],
        "1e.base.critical-effects": [
            ["Condition", "Meaning"],
            *([each.label, each.meaning] for each in KINDS.values()),
        ],
    }
    return [
        Rule.model_validate({"id": key, "table": tables.get(key, []), **entry})
        for key, entry in read_toml("first/rules.toml").items()
    ]
