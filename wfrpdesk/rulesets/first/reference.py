"""The rules page: our descriptions, with the tables drawn from the data that is played."""

from collections.abc import Sequence
from functools import cache

from wfrpdesk.core.phrase import lowered, signed
from wfrpdesk.core.random_table import with_ranges
from wfrpdesk.core.scene import Rule
from wfrpdesk.rulesets.common.reference import Rows, read_rules
from wfrpdesk.rulesets.first import skills
from wfrpdesk.rulesets.first.catalogue import shipped_catalogue, shipped_tables
from wfrpdesk.rulesets.first.character import Effect
from wfrpdesk.rulesets.first.conditions import KINDS
from wfrpdesk.rulesets.first.items import Missile
from wfrpdesk.rulesets.first.location import CHART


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
    return [["Weapon", "Strength", "Ranges", "Shots", "Load", "Hands", "Min S", "ENC"]] + [
        [
            item.name,
            _strength(missile),
            "/".join(map(str, missile.ranges)),
            f"A, up to {missile.rate}" if missile.limited_by_attacks else str(missile.rate),
            str(missile.load_rounds or "–"),
            f"{item.hands} ({missile.load_hands})" if missile.load_hands > item.hands else str(item.hands),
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


_VERBS = {
    "die": "death",
    "drop": "drops what the hand holds",
    "drop_all": "drops all that is held",
    "drop_weapons": "drops weapons",
    "break": "what is held is ruined",
}


def _effects(effects: Sequence[Effect]) -> str:
    return "; ".join(_effect(effect) for effect in effects)


def _effect(effect: Effect) -> str:
    if effect.do == "test":
        return f"{'half ' * effect.halved}{effect.stat} test, or ({_effects(effect.then)})"
    if effect.do in _VERBS:
        return _VERBS[effect.do]
    label = KINDS[effect.do].label
    spans = {"round": effect.rounds, "hour": effect.hours, "week": effect.weeks}
    ends = [f"for {dice} {unit}{'s' * (dice != '1')}" for unit, dice in spans.items() if dice]
    ends += ["until treated"] * (effect.until == "treated")
    text = " ".join(filter(None, [lowered(label), effect.dice, " or ".join(ends)]))
    return f"{text}, then {_effects(effect.then)}" if effect.then else text


def _injuries() -> list[Rows]:
    return [
        [[part.capitalize(), "Injury", "Effect"]]
        + [[str(number), injury.text, _effects(injury.effects)] for number, injury in enumerate(injuries, 1)]
        for part, injuries in shipped_tables().injuries.items()
    ]


def _mishaps() -> list[Rows]:
    return [
        [["d100", table.title, "Effect"]]
        + [
            [numbers, row.text, "; ".join(filter(None, [_effects(row.effects), row.damage and f"{row.damage} damage"]))]
            for numbers, row in with_ranges(table.rows)
        ]
        for table in shipped_tables().mishaps.values()
    ]


@cache
def reference() -> list[Rule]:
    applied = [["Skill", "Effect"], *([skill, effect] for skill, (effect, _) in skills.APPLIED.items())]
    conditions = [["Condition", "Meaning"], *([each.label, each.meaning] for each in KINDS.values())]
    tables = {
        "1e.reach.table": [_melee()],
        "1e.missile.table": [_missiles()],
        "1e.critical.threshold": [_chart()],
        "1e.base.fumbles": _mishaps(),
        "1e.base.location": [CHART.rows()],
        "1e.base.skills": [applied],
        "1e.base.critical-effects": [conditions, *_injuries()],
    }
    return read_rules("first/rules.toml", tables)
