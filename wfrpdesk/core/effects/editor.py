"""The form in which a GM makes effects. It offers only what the rule set can play at each hook."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from wfrpdesk.core import typed
from wfrpdesk.core.effects.model import MOST_EFFECTS, Effect, Grant, Number, Step, Trigger
from wfrpdesk.core.effects.sentences import name_for
from wfrpdesk.core.effects.vocabulary import DEEPEST_STEP, WORDS, Clause, Hook, Vocabulary
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form

Lists = Mapping[str, Mapping[str, str]]
MOST_CLAUSES, LONGEST_AMOUNT, LONGEST_WORDS = 8, 40, 100
_WAYS = {
    "add": "Add",
    "times": "Times",
    "percent": "Percent more",
    "at_least": "At least",
    "set": "Set to",
    "halve": "Halve",
}
_COUNTS = {"amount": "Amount", "stacks": "Stacks", "rounds": "Rounds", "days": "Days", "dice": "Dice"}
_BRANCHES = {"fail": "If it fails", "then": "If it works"}


def _sorted(options: Mapping[str, str]) -> dict[str, str]:
    return dict(sorted(options.items(), key=lambda pair: pair[1].casefold()))


class EffectsForm:
    def __init__(self, form: Form, vocabulary: Vocabulary, kind: str, lists: Lists) -> None:
        """`kind` is that of the source, and `lists` are the library's."""
        self._form, self._vocabulary, self._kind = form, vocabulary, kind
        self._lists = {**vocabulary.lists, **lists}
        self._hooks: dict[str, str] = {}
        for noun, hooks in (
            ("Number", vocabulary.numbers),
            ("Trigger", vocabulary.triggers),
            ("Grant", vocabulary.grants),
        ):
            suiting = {
                name: hook.about.format("…", stat="characteristic") for name, hook in hooks.items() if hook.suits(kind)
            }
            self._hooks |= {name: f"{noun}: {about}" for name, about in _sorted(suiting).items()}

    def edit(self, effects: Sequence[Effect], *, rare: bool = False) -> tuple[Effect, ...]:
        """`rare` folds the offer of a first effect away."""
        edited = [self._effect(f"effect{number}", f"Effect {number}", each) for number, each in enumerate(effects, 1)]
        if len(effects) < MOST_EFFECTS:
            options = {"": "None", **self._hooks}
            if name := self._form.pick("new_effect", "Add an effect", options, rare=rare and not effects):
                edited.append(self._blank(name))
        for each in filter(None, edited):
            self._vocabulary.check(each, self._kind)
        return tuple(filter(None, edited))

    def _blank(self, name: str) -> Effect:
        vocabulary = self._vocabulary
        if name in vocabulary.numbers:
            return Number(on=name, add=1, when=("stat:WS",) if "{stat}" in vocabulary.numbers[name].about else ())
        if name in vocabulary.triggers:
            return Trigger(on=name, **self._blank_step("inflict"))
        argument = vocabulary.grants[name].argument
        return Grant(grant=f"{name}:{next(iter(self._lists[argument]))}" if argument else name)

    def _blank_step(self, verb: str) -> dict[str, Any]:
        takes, lists = self._vocabulary.verbs[verb].takes.split(), self._vocabulary.step_lists
        return {"do": verb} | {
            name: next(iter(self._lists[lists[name]])) for name in takes if name in lists and name != "until"
        }

    def _effect(self, key: str, title: str, effect: Effect) -> Effect | None:
        form, hook = self._form, self._vocabulary.hook_of(effect)
        was = effect.grant.partition(":")[0] if isinstance(effect, Grant) else effect.on
        name = form.pick(key, title, {"": "Remove this effect", **self._hooks}, was)
        if name != was:
            return self._blank(name) if name else None
        if isinstance(effect, Number):
            changes = self._number(key, title, effect, hook)
        elif isinstance(effect, Grant):
            changes = self._grant(key, title, effect, hook)
        else:
            changes = self._step(key, "does", effect, hook.tells.split(), 1)
        return effect.model_copy(update=changes | {"when": self._clauses(key, effect.when, hook)})

    def _amount(self, key: str, label: str, amount: int | str) -> int | str:
        text = typed.plain_digits(self._form.text(key, label, str(amount))).strip() or "0"
        if len(text) > LONGEST_AMOUNT:
            raise Refusal(f"An amount is {LONGEST_AMOUNT} characters at most.")
        if text == str(amount):
            return amount
        return typed.number(text, label, -9999, 9999) if text.lstrip("+-").isdigit() else text

    def _number(self, key: str, title: str, effect: Number, hook: Hook) -> dict[str, Any]:
        form, ((way, amount),), start = self._form, effect.changes.items(), len(self._form.fields) - 1
        if hook.scales:
            way = form.pick(f"{key}:way", "Way", _WAYS, way)
        if way != "halve":
            amount = self._amount(f"{key}:amount", "by" if hook.scales else "Add", amount)
        form.row(key, title, len(form.fields) - start)
        return dict.fromkeys(_WAYS) | ({"halve": True} if way == "halve" else {"halve": False, way: amount})

    def _pick(self, key: str, label: str, of: str, now: str) -> str:
        """What is there stays on offer, even if it is several or its entry is gone."""
        options = {each: typed.capitalised(name) for each, name in self._lists[of].items()}
        names = " or ".join(options.get(each) or name_for(each) for each in now.split("|"))
        return self._form.pick(key, label, {now: names, **options} if now and now not in options else options, now)

    def _grant(self, key: str, title: str, effect: Grant, hook: Hook) -> dict[str, Any]:
        form, changes = self._form, dict[str, Any]()
        name, _, argument = effect.grant.partition(":")
        if hook.argument:
            changes["grant"] = f"{name}:{self._pick(f'{key}:argument', 'Which', hook.argument, argument)}"
            form.row(key, title, 2)
        for option, value in vars(self._vocabulary.options_of(effect)).items():
            field, label = f"{key}:{option}", (hook.options and hook.options.model_fields[option].title) or ""
            new: object = value
            if isinstance(value, bool) and label:
                new = form.flag(field, label, value)
            elif isinstance(value, int | str) and label:
                new = (
                    form.pick(field, label, {"": "Any", **self._lists["groups"], value: value or "Any"}, value)
                    if option == "group" and isinstance(value, str)
                    else self._amount(field, label, value)
                )
            if new != value:
                changes[option] = new
        return changes

    def _step(self, key: str, title: str, step: Step, told: Collection[str], depth: int) -> dict[str, Any]:
        form, vocabulary, start = self._form, self._vocabulary, len(self._form.fields)
        verbs = self._verbs(told) | {step.do: typed.capitalised(step.do.replace("_", " "))}
        verb = form.pick(f"{key}:do", "Does", verbs if depth == 1 else {"": "Nothing", **verbs}, step.do)
        if verb != step.do:
            cleared = {name: field.default for name, field in Step.model_fields.items() if name != "to"}
            return cleared | (self._blank_step(verb) if verb else {"do": ""})
        takes, changes = vocabulary.verbs[verb].takes.split(), dict[str, Any]()
        for name in takes:
            if name in vocabulary.step_lists and name != "until":
                changes[name] = self._pick(
                    f"{key}:{name}", name.capitalize(), vocabulary.step_lists[name], getattr(step, name)
                )
        if "foe" in told:
            whom = {"": "The bearer" if depth == 1 else "Whoever tested", "foe": "The foe"}
            changes["to"] = form.pick(f"{key}:to", "To", whom, step.to)
        form.row(f"{key}:step", title, len(form.fields) - start)
        # An inflicted condition's amount means something else for each, so it is left as the entry has it.
        counts = [
            name for name in _COUNTS if name in takes and not ("condition" in takes and name in ("amount", "dice"))
        ]
        for name in counts:
            field, value = f"{key}:{name}", getattr(step, name)
            changes[name] = (
                form.text(field, "Dice", value) if name == "dice" else self._amount(field, _COUNTS[name], value)
            )
        if counts:
            form.row(f"{key}:counts", "", len(counts))
        for branch, label in _BRANCHES.items():
            if branch in takes and "condition" not in takes:
                changes[branch] = self._steps(f"{key}:{branch}", label, getattr(step, branch), told, depth + 1)
        return changes

    def _verbs(self, told: Collection[str]) -> dict[str, str]:
        usable = (
            name
            for name, verb in self._vocabulary.verbs.items()
            if set(verb.needs.split()) <= set(told) and (not verb.kinds or self._kind in verb.kinds.split())
        )
        return _sorted({name: typed.capitalised(name.replace("_", " ")) for name in usable})

    def _steps(
        self, key: str, title: str, steps: Sequence[Step], told: Collection[str], depth: int
    ) -> tuple[Step, ...]:
        edited = [
            each.model_copy(update=self._step(f"{key}{n}", title, each, told, depth)) for n, each in enumerate(steps)
        ]
        if depth <= DEEPEST_STEP and len(steps) < MOST_EFFECTS:
            options = {"": "Nothing more" if steps else "Nothing", **self._verbs(told)}
            if verb := self._form.pick(key, title, options):
                edited.append(Step(**self._blank_step(verb)))
        return tuple(each for each in edited if each.do)

    def _clauses(self, key: str, when: Sequence[str], hook: Hook) -> tuple[str, ...]:
        form, facts, told = self._form, self._vocabulary.facts, ("", *hook.tells.split())
        usable = {
            name: fact.about.format("…")
            for name, fact in facts.items()
            if fact.needs in told and (not fact.kinds or self._kind in fact.kinds.split())
        }
        edited = []
        for number, clause in enumerate([*map(Clause.read, when), Clause("", (), True)][:MOST_CLAUSES]):
            field, start = f"{key}:when{number}", len(form.fields)
            if not (usable or clause.fact):
                break
            options = _sorted(usable | ({clause.fact: facts[clause.fact].about.format("…")} if clause.fact else {}))
            if clause.fact:
                clause = clause._replace(
                    wanted=form.pick(
                        f"{field}:not",
                        "Only or never",
                        {"only": "Only", "never": "Never"},
                        "only" if clause.wanted else "never",
                    )
                    == "only"
                )
            blank = "Remove this limit" if clause.fact else "No other limit" if when else "Always"
            name = form.pick(field, "When", {"": blank, **options}, clause.fact)
            if name and facts[name].argument == WORDS:
                now = "|".join(clause.arguments) if name == clause.fact else "when the GM says so"
                words = form.text(f"{field}:{WORDS}", "", now)[:LONGEST_WORDS] or now
                clause = clause._replace(arguments=tuple(words.split("|")))
            elif name and (of := facts[name].argument):
                now = "|".join(clause.arguments) if name == clause.fact else next(iter(self._lists[of]))
                clause = clause._replace(arguments=tuple(self._pick(f"{field}:{of}", "Which", of, now).split("|")))
            elif name:
                clause = clause._replace(arguments=())
            form.row(field, "and" if number else "when", len(form.fields) - start)
            if name:
                edited.append(str(clause._replace(fact=name)))
        return tuple(edited)
