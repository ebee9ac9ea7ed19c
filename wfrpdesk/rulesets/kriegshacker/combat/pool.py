"""How many dice are rolled, and what the one that counts means."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from wfrpdesk.core.figure import Figure
from wfrpdesk.core.phrase import Phrase, Span, Words, harm, link, strong
from wfrpdesk.core.pool import Handful, Share
from wfrpdesk.core.table import Pool, Table, overruled
from wfrpdesk.rulesets.kriegshacker.health.harm import MAIMED, WOUND, maimed_text, maimings
from wfrpdesk.rulesets.kriegshacker.model.character import Character, Skill
from wfrpdesk.rulesets.kriegshacker.model.settings import Settings

RULE = "kh.roll.pool"
ANY_SKILL = "kh.fight.any-skill"
Outcome = Literal["failure", "complication", "success"]
# An amount, its label and its rule.
Modifier = tuple[int, str, str]
VERDICTS: dict[Outcome, Span] = {
    "failure": harm("Failure"),
    "complication": strong("Success, with a complication"),
    "success": strong("Success"),
}


class Throw(NamedTuple):
    outcome: Outcome
    drawn: Phrase


def outcome_of(face: int) -> Outcome:
    return "failure" if face <= 3 else "complication" if face <= 5 else "success"


def rank_of(sheet: Character, settings: Settings, skill: Skill | None, spent: int = 0) -> Figure:
    """With no skill, LUCK."""
    if skill:
        return Figure.of(skill.name, skill.rank, RULE)
    if settings.luck == "rank":
        return Figure.of("LUCK", sheet.luck, ANY_SKILL)
    return Figure.of("LUCK die", 1, ANY_SKILL).plus(spent, "LUCK spent", ANY_SKILL)


def pool_of(sheet: Character, settings: Settings, rank: Figure, modifiers: Iterable[Modifier] = ()) -> Figure:
    for modifier in modifiers:
        rank = rank.plus(*modifier)
    wounded = rank.plus(-sheet.wounds, "Wound" if sheet.wounds == 1 else "Wounds", WOUND)
    return wounded.plus(-maimings(sheet, settings), maimed_text(sheet, settings), MAIMED)


def handful(dice: int, settings: Settings) -> Handful:
    if dice > 0:
        return Handful(dice)
    return Handful(2, lowest=True) if settings.no_dice == "lower" else Handful(1)


def odds(dice: Handful) -> tuple[Share, ...]:
    return (
        Share("Failure", dice.chance(1, 3), "bad"),
        Share("Complication", dice.chance(4, 5), "mixed"),
        Share("Success", dice.chance(6, 6), "good"),
    )


def working(pool: Figure, settings: Settings) -> Words:
    """Such as: Sneak 3 − 1 Wound = 2 dice."""
    if pool.value > 0:
        return "{} {}", pool, "die" if pool.value == 1 else "dice"
    return "{}, so {}", pool, link(str(handful(pool.value, settings)), RULE)


def briefly(pool: Figure) -> Figure:
    """For where the skill's name is already in view."""
    first, *rest = pool.terms
    return Figure.from_terms(first._replace(label="Rank") if first.rule == RULE else first, *rest)


def in_a_word(dice: Handful) -> str:
    return "Lower of 2" if dice.lowest else str(dice)


def roll(table: Table, sheet: Character, settings: Settings, pool: Figure) -> Throw:
    key = f"pool:{sheet.id}"
    pool = overruled(pool, table.ruling(key, f"{sheet.name}'s dice"))
    dice, why = handful(pool.value, settings), working(pool, settings)
    # A table that only counts the odds draws no dice.
    shown: list[Phrase] = [()]

    def tell(drawn: Phrase, outcome: Outcome) -> Words:
        shown.append(drawn)
        return "{} {}. {}", drawn, VERDICTS[outcome], why

    outcome = table.pool(Pool(key, sheet, sheet.name, dice, why, odds(dice)), outcome_of, tell)
    return Throw(outcome, shown[-1])
