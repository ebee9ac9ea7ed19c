"""Skills, talents, traits and qualities: what is known of each, and how a typed one is read."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache

from wfrpdesk.core import typed
from wfrpdesk.core.documents import Document, Name
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import signed
from wfrpdesk.core.resources import read_toml
from wfrpdesk.rulesets.common.model.trappings import Count

RULE = "4e.base.talents"
ATTACK_TRAITS = ("Weapon", "Ranged", "Bite", "Horns", "Tail", "Tentacles", "Breath")
MOST_RANKS = 999


class SkillKind(Document):
    stat: str
    advanced: bool = False
    groups: list[str] = []


class Known(Document):
    does: str = ""
    left: str = ""
    adds: dict[str, int] = {}
    rated: bool = False
    # A number, or a bonus such as "SB".
    max_rank: int | str | None = None

    @property
    def effect(self) -> str:
        return "; ".join(filter(None, [", ".join(f"{signed(n)} {stat}" for stat, n in self.adds.items()), self.does]))


class Definitions(Document):
    skills: dict[str, SkillKind]
    talents: dict[str, Known]
    traits: dict[str, Known]
    qualities: dict[str, Known]


class Ability(Document):
    """A talent or a trait."""

    name: Name
    # A talent's ranks, or a trait's rating as printed.
    rank: Count = 1
    detail: str = ""
    # Of tentacles.
    count: Count = 1
    # Whether the profile that was typed in already holds what it adds.
    counted: bool = False
    # From the GM's library, in place of what the shipped talent adds.
    adds: dict[str, int] | None = None

    def added(self, known: Mapping[str, Known]) -> Mapping[str, int]:
        return self.adds if self.adds is not None else known[self.name].adds if self.name in known else {}

    def __str__(self) -> str:
        known = definitions().traits.get(self.name)
        rank = str(self.rank) if self.rank != 1 or (known and known.rated) else ""
        parts = [str(self.count) if self.count != 1 else "", self.name, f"({self.detail})" if self.detail else ""]
        return " ".join(filter(None, [*parts, f"+{self.rank}" if self.name in ATTACK_TRAITS else rank]))


@cache
def definitions() -> Definitions:
    return Definitions.model_validate(read_toml("fourth/abilities.toml"))


def spelled(name: str, names: Iterable[str]) -> str:
    key = typed.folded(name).replace("armor", "armour")
    return next((each for each in names if typed.folded(each) in (key, f"{key}s")), name)


_ABILITY = re.compile(r"(?:(\d+) ?[x×]? )?(.+?)(?: ?\((.*?)\))?(?: ?[+x×]? ?(\d+)\+?)?(?: ?\((.*)\))?")


def read_ability(text: str, known: Mapping[str, Known]) -> Ability:
    """Such as Hardy 2, Hatred (Orcs), Weapon (Axe) +7, Ranged +8 (50) or 4 Tentacles +6."""
    parts = _ABILITY.fullmatch(typed.name(text))
    assert parts
    count, name, rank = parts[1], spelled(parts[2], known), parts[4]
    if name not in known and count:
        count, name = None, f"{count} {name}"
    # The bracket in Armour 2 (6) is the total with TB, which soaks nothing here.
    detail = ", ".join(filter(None, [parts[3], parts[5] if name != "Armour" else ""]))
    if rank is None and name in known and known[name].rated:
        if not re.fullmatch(r"\+?\d+\+?", detail):
            raise Refusal(
                f"{name} needs its rating, as in {Ability(name=name, rank=7 if name in ATTACK_TRAITS else 2)}."
            )
        rank, detail = detail.strip("+"), ""
    return Ability(
        name=name,
        rank=typed.number(rank or "1", "The rank or rating", 0, MOST_RANKS),
        detail=detail,
        count=typed.number(count or "1", "The number", 1, 99),
    )


def effect_of(name: str, known: Mapping[str, Known]) -> str:
    """What the app does about it. Whatever it does not do is said to be the GM's."""
    # A talent that was typed among the traits works as well there, and the other way round.
    other = (
        None
        if name in known or known is definitions().qualities
        else definitions().talents.get(name) or definitions().traits.get(name)
    )
    if other and other.does:
        return effect_of(name, {name: other.model_copy(update={"adds": {}})})
    if name not in known:
        near = get_close_matches(name.title(), known, 1, 0.85)
        return f"left to the GM: is it {near[0]}?" if near else "left to the GM"
    left = known[name].left
    return "; ".join(filter(None, [known[name].effect, left and f"left to the GM: {left}"]))


@lru_cache(maxsize=1024)
def skill_name(text: str) -> str:
    """The usual spelling, with any specialisation in brackets."""
    parts = re.fullmatch(r"(.+?) ?(?:\((.*)\)|: (.+))?", text)
    assert parts
    name, group = spelled(parts[1], definitions().skills), (parts[2] or parts[3] or "").strip()
    if name == "Melee" and not group:
        group = "Basic"
    kind = definitions().skills.get(name)
    return f"{name} ({spelled(group, kind.groups if kind else [])})" if group else name


def skill_kind(name: str) -> SkillKind | None:
    return definitions().skills.get(name.partition(" (")[0])


def all_skills() -> list[str]:
    kinds = definitions().skills.items()
    return [each for name, kind in kinds for each in [f"{name} ({group})" for group in kind.groups] or [name]]


def qualities_text(qualities: Mapping[str, int]) -> list[str]:
    known = definitions().qualities
    return [f"{name} {n}" if n != 1 or known.get(name, Known()).rated else name for name, n in qualities.items()]


def read_qualities(text: str) -> dict[str, int]:
    read = (read_ability(each, definitions().qualities) for each in typed.comma_list(text))
    return {each.name: each.rank for each in read}
