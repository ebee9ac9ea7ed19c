"""What only the GM can know of a test. An effect's `ask:in dim light` becomes a tick box on the form."""

from collections.abc import Iterable
from typing import Any

from wfrpdesk.core.effects.active import Effects
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.effects.vocabulary import WORDS, Clause, Vocabulary
from wfrpdesk.core.form import Form

ASK = "ask"


def _worded(words: str, source: Source) -> str:
    """{detail} is what stands in brackets after the source's name."""
    return words.replace("{detail}", next(filter(None, source.details), "its kind"))


def _is_ticked(now: Any, source: Source, arguments: tuple[str, ...]) -> bool:
    return any(_worded(words, source).casefold() in now.ticked for words in arguments)


def declare_asking(vocabulary: Vocabulary) -> None:
    """A situation's `ticked` holds the words, in lower case, that the GM or the rule says are true."""
    vocabulary.fact(f"{ASK}:{WORDS}", "if ticked: {}", "ticked", _is_ticked)


def tick_boxes(form: Form, hooks: Iterable[str], testing: Iterable[tuple[Effects, Situation]]) -> frozenset[str]:
    """Asks whatever could bear on these tests, naming what it is for, and gives the words that are ticked."""
    asked: dict[str, dict[str, None]] = {}
    for effects, now in testing:
        for each in (each for hook in hooks for each in effects[hook] if ASK in each.facts):
            if each.applies_but_for("ticked", now):
                clauses = (clause for clause in map(Clause.read, each.effect.when) if clause.fact == ASK)
                for words in (words for clause in clauses for words in clause.arguments):
                    asked.setdefault(_worded(words, each.source), {})[each.name] = None
    return frozenset(
        words.casefold()
        for words, names in asked.items()
        if form.flag(f"{ASK}:{words}", f"{words[:1].upper()}{words[1:]} ({', '.join(names)})")
    )
