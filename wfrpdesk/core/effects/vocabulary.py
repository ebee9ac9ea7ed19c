"""A rule set's closed lists: where effects apply, what they may ask, and what they may do."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from wfrpdesk.core.dice import expression
from wfrpdesk.core.documents import Document
from wfrpdesk.core.effects.amounts import is_dice, products
from wfrpdesk.core.effects.model import Effect, Grant, Number, Step, Trigger
from wfrpdesk.core.effects.source import Source
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.files import first_fault
from wfrpdesk.core.phrase import listed

T = TypeVar("T")
FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])
DEEPEST_STEP = 4
# In place of a list, for a fact whose argument is any words at all.
WORDS = "words"
COUNTS = ("stacks", "rounds", "hours", "days", "weeks")


class Hook(NamedTuple):
    """A place in the rules. `tells` names the details of its situation, with spaces between."""

    about: str
    tells: str = ""
    # Of a number: whether it can be changed in other ways than by adding.
    scales: bool = False
    # Of a grant: the list that its argument comes from, and the model of its further keys.
    argument: str = ""
    options: type[Document] | None = None
    # The only kinds of source that it is asked of, with spaces between; and whether it is asked of the item in use.
    kinds: str = ""
    in_use: bool = False

    def suits(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds.split()


class Fact(NamedTuple):
    # In brackets, it is left out of an effect's sentence.
    about: str
    # The detail that it reads. With none, it reads only its source.
    needs: str
    holds: Callable[[Any, Source, tuple[str, ...]], object]
    # The list that its arguments come from, and the only kinds of source that it is offered for.
    argument: str = ""
    kinds: str = ""


class Quantity(NamedTuple):
    """A name in an amount."""

    about: str
    needs: str
    value: Callable[[Any, Source], int]


class Verb(NamedTuple):
    about: str | Callable[[Step], str]
    # The fields of a step that it reads, and the details that it needs, with spaces between.
    takes: str
    needs: str
    # Given the table, the step, whom it falls on, the situation and the source. True ends the matter.
    perform: Callable[..., object]
    # The only kinds of source that it is offered for.
    kinds: str = ""


class Clause(NamedTuple):
    """One entry of `when`."""

    fact: str
    arguments: tuple[str, ...]
    wanted: bool

    @classmethod
    def read(cls, text: str) -> "Clause":
        fact, _, arguments = text.removeprefix("not ").partition(":")
        return cls(fact, tuple(arguments.split("|")) if arguments else (), not text.startswith("not "))

    def __str__(self) -> str:
        return ("" if self.wanted else "not ") + ":".join(filter(None, [self.fact, "|".join(self.arguments)]))


def look_up(name: str, known: Mapping[str, T], noun: str) -> T:
    if name not in known:
        near = get_close_matches(name, known, 1)
        raise Refusal(f"There is no {noun} called “{name}”." + (f" Is it “{near[0]}”?" if near else ""))
    return known[name]


class Vocabulary:
    def __init__(self) -> None:
        self.numbers: dict[str, Hook] = {}
        self.triggers: dict[str, Hook] = {}
        self.grants: dict[str, Hook] = {}
        self.facts: dict[str, Fact] = {}
        self.verbs: dict[str, Verb] = {}
        self.quantities = {
            "rank": Quantity("per rank", "", lambda _, source: source.rank),
            "stacks": Quantity("per stack", "", lambda _, source: source.rank),
            "amount": Quantity("its amount", "", lambda _, source: source.amount),
        }
        # What arguments are chosen from: for each list, its ids and their names. A library's own lists are not here.
        self.lists: dict[str, Mapping[str, str]] = {}
        # The list that each field of a step is chosen from.
        self.step_lists = {"condition": "conditions", "skill": "skills", "against": "skills", "until": "until"}

    def fact(self, name: str, about: str, needs: str, holds: Callable[..., object], kinds: str = "") -> None:
        """After a colon in `name` comes the list that its arguments are from."""
        name, _, argument = name.partition(":")
        self.facts[name] = Fact(about, needs, holds, argument, kinds)

    def verb(
        self, about: str | Callable[[Step], str], takes: str = "", needs: str = "", kinds: str = ""
    ) -> Callable[[FunctionT], FunctionT]:
        """Registers a function under its own name."""

        def register(function: FunctionT) -> FunctionT:
            self.verbs[function.__name__.removesuffix("_")] = Verb(about, takes, needs, function, kinds)
            return function

        return register

    def mark(self, names: str, **changes: Any) -> None:
        """Changes the same fields of several hooks."""
        for name in names.split():
            hooks = next(each for each in (self.numbers, self.triggers, self.grants) if name in each)
            hooks[name] = hooks[name]._replace(**changes)

    def hook_of(self, effect: Effect) -> Hook:
        if isinstance(effect, Grant):
            return look_up(effect.grant.partition(":")[0], self.grants, "grant")
        if isinstance(effect, Trigger):
            return look_up(effect.on, self.triggers, "trigger hook")
        return look_up(effect.on, self.numbers, "number hook")

    def check(self, effect: Effect, kind: str) -> None:
        """Refuses, by name, whatever is not in the lists or cannot be known where the effect applies."""
        hook = self.hook_of(effect)
        where = effect.grant if isinstance(effect, Grant) else effect.on
        if not hook.suits(kind):
            raise Refusal(f"“{where}” is only for {listed(hook.kinds.split())}.")
        told = {"", *hook.tells.split()}
        for clause in map(Clause.read, effect.when):
            fact = look_up(clause.fact, self.facts, "fact")
            _require(clause.fact, fact.needs, told, where)
            _check_argument(clause.fact, fact.argument, clause.arguments)
        if isinstance(effect, Number):
            if len(effect.changes) != 1 or not (hook.scales or "add" in effect.changes):
                ways = "one of add, times, percent, at_least, set and halve" if hook.scales else "add, and no other way"
                raise Refusal(f"An effect on “{where}” takes {ways}.")
            self.check_amount(next(iter(effect.changes.values())), told, where)
        elif isinstance(effect, Trigger):
            self.check_step(effect, told, where)
        else:
            _check_argument(where, hook.argument, effect.grant.split(":")[1:])
            self.options_of(effect)
        self.check_ids([effect], self.lists)

    def options_of(self, grant: Grant) -> Any:
        try:
            return (self.hook_of(grant).options or Document).model_validate(grant.model_extra)
        except ValidationError as error:
            raise Refusal(f"The grant “{grant.grant}” cannot be read: {first_fault(error)}.") from error

    def check_step(self, step: Step, told: Collection[str], where: str, depth: int = 1) -> None:
        verb = look_up(step.do, self.verbs, "verb")
        if depth > DEEPEST_STEP:
            raise Refusal(f"Steps may be nested {DEEPEST_STEP} deep at most.")
        for needed in (*verb.needs.split(), step.to):
            _require(step.do, needed, told, where)
        taken = {"do", "to", "say", "label", *verb.takes.split()}
        for name, field in Step.model_fields.items():
            if name not in taken and getattr(step, name) != field.default:
                raise Refusal(f"“{step.do}” takes no “{name}”.")
            if name in taken and name in ("condition", "skill", "against") and not getattr(step, name):
                raise Refusal(f"“{step.do}” needs a “{name}”.")
        if step.dice:
            expression(step.dice)
        for name in (*COUNTS, "amount"):
            if is_dice(amount := getattr(step, name)) and name in COUNTS:
                expression(amount)
            else:
                self.check_amount(amount, told, where)
        for each in (*step.then, *step.fail):
            self.check_step(each, told, where, depth + 1)

    def check_amount(self, amount: int | str, told: Collection[str], where: str) -> None:
        for product in products(amount):
            for name in product.names:
                _require(name, look_up(name, self.quantities, "quantity").needs, told, where)

    def references(self, effects: Iterable[Effect | Step]) -> Iterator[tuple[str, str]]:
        """Each id that they mention, after the list that it is from."""
        for effect in effects:
            if isinstance(effect, Grant | Number | Trigger):
                for clause in map(Clause.read, effect.when):
                    yield from ((self.facts[clause.fact].argument, each) for each in clause.arguments)
            if isinstance(effect, Grant) and ":" in effect.grant:
                yield self.hook_of(effect).argument, effect.grant.partition(":")[2]
            if isinstance(effect, Step):
                yield from ((of, named) for name, of in self.step_lists.items() if (named := getattr(effect, name)))
                yield from self.references((*effect.then, *effect.fail))

    def check_ids(self, effects: Iterable[Effect | Step], lists: Mapping[str, Mapping[str, str]]) -> None:
        """Only those that are from one of these lists."""
        for of, named in self.references(effects):
            if of in lists:
                look_up(named, lists[of], f"id among the {of.replace('_', ' ')}")


def _require(name: str, needed: str, told: Collection[str], where: str) -> None:
    if needed not in told and needed:
        raise Refusal(f"“{name}” cannot be used with “{where}”, where there is no {needed} to go by.")


def _check_argument(name: str, wanted: str, given: Collection[str]) -> None:
    if bool(wanted) != bool(given):
        raise Refusal(f"“{name}” needs an id after a colon." if wanted else f"“{name}” takes nothing after it.")
