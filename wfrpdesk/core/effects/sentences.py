"""Says in words what some effects do."""

from collections.abc import Iterable, Sequence

from wfrpdesk.core.effects.amounts import is_dice, products
from wfrpdesk.core.effects.model import Effect, Grant, Number, Step
from wfrpdesk.core.effects.vocabulary import WORDS, Clause, Vocabulary
from wfrpdesk.core.phrase import listed, signed

_WAYS = {
    "times": "{hook} × {amount}",
    "percent": "{amount}% more {hook}",
    "at_least": "{hook} at least {amount}",
    "set": "{hook} is {amount}",
    "halve": "{hook} is halved",
}


def sentence(vocabulary: Vocabulary, effects: Sequence[Effect]) -> str:
    return "; ".join(_effect(vocabulary, each) for each in effects)


def name_for(key: str) -> str:
    """An id, where its entry's name is not at hand."""
    return key if key[:1].isupper() else key.replace("-", " ").replace("_", " ").title()


def _named(vocabulary: Vocabulary, of: str, keys: Iterable[str]) -> str:
    if of == WORDS:
        return " or ".join(keys).replace("{detail}", "its kind")
    return " or ".join(vocabulary.lists.get(of, {}).get(key) or name_for(key) for key in keys)


def clause_text(vocabulary: Vocabulary, clause: Clause) -> str:
    fact = vocabulary.facts[clause.fact]
    return ("" if clause.wanted else "not ") + fact.about.format(_named(vocabulary, fact.argument, clause.arguments))


def amount_text(vocabulary: Vocabulary, amount: int | str) -> str:
    """With its sign: +10 per rank, −TB."""
    parts = []
    for number, names in products(amount):
        words = [vocabulary.quantities[name].about for name in names]
        each = [word for word in words if word.startswith("per ")]
        factors = [word for word in words if word not in each]
        lead = signed(number)[0] if factors and abs(number) == 1 else signed(number) + (" × " if factors else "")
        parts.append(" ".join([lead + " × ".join(factors), *each]))
    return " ".join(parts)


def count_text(vocabulary: Vocabulary, amount: int | str) -> str:
    return str(amount) if is_dice(amount) else amount_text(vocabulary, amount).removeprefix("+")


def _effect(vocabulary: Vocabulary, effect: Effect) -> str:
    hook, clauses = vocabulary.hook_of(effect), [Clause.read(each) for each in effect.when]
    about = hook.about
    if "{stat}" in about:
        stat = next((each for each in clauses if each.fact == "stat" and each.wanted), None)
        about = about.format(stat=listed(stat.arguments) if stat else "every characteristic")
        clauses = [each for each in clauses if each is not stat]
    when = [clause_text(vocabulary, each) for each in clauses if not vocabulary.facts[each.fact].about.startswith("(")]
    if isinstance(effect, Grant):
        head = about.format(_named(vocabulary, hook.argument, effect.grant.split(":")[1:]))
    elif isinstance(effect, Number):
        ((way, amount),) = effect.changes.items()
        text = amount_text(vocabulary, amount)
        if way == "add":
            figure, per, unit = text.partition(" per ")
            head = f"{figure} {about}{per}{unit}"
        else:
            head = _WAYS[way].format(hook=about, amount=text.removeprefix("+"))
    else:
        return f"{', '.join([about, *when])}: {step_text(vocabulary, effect)}"
    return ", ".join([head, *when])


def step_text(vocabulary: Vocabulary, step: Step) -> str:
    about = vocabulary.verbs[step.do].about
    text = about if isinstance(about, str) else about(step)
    return f"for the foe, {text}" if step.to else text


def steps_text(vocabulary: Vocabulary, steps: Iterable[Step]) -> str:
    return "; ".join(step_text(vocabulary, each) for each in steps)
