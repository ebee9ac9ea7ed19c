"""The library's fields for a spell, a creature's special attack and a disease."""

from wfrpdesk.core import typed
from wfrpdesk.core.dice import expression
from wfrpdesk.core.documents import MOST
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form
from wfrpdesk.core.ground import AREAS, MOST_YARDS
from wfrpdesk.core.library import CREATURES, Library
from wfrpdesk.rulesets.first.content.spells import figures_text
from wfrpdesk.rulesets.first.model.definitions import Definition
from wfrpdesk.rulesets.first.model.figures import MOST_LEVEL, NATURES, Aim, Course, PowerFigures

_AT = {
    "self": "The caster",
    "thing": "A thing or a place",
    "one": "One creature",
    "group": "One, or a group",
    "area": "All in a circle",
    "line": "All along a line",
    "around": "All others in range",
    "all": "All in range, and the caster",
}
_UNITS = {
    "instant": "Instant",
    "round": "Rounds",
    "turn": "Turns",
    "ten_turns": "Tens of turns",
    "hour": "Hours",
    "day": "Days",
    "week": "Weeks",
    "morning": "Until morning",
    "fight": "For the fight",
    "ended": "Until it is ended",
    "unknown": "Not known",
}
_COUNTED = ("round", "turn", "ten_turns", "hour", "day", "week")
_FAMILIES = {"": "Ordinary", "aura": "Aura", "zone": "Zone", "curse": "Curse", "illusion": "Illusion"}


def _dice(form: Form, key: str, label: str, now: str, *, rare: bool = False) -> str:
    if text := form.text(key, label, now, rare=rare):
        expression(text)
    return text


def _number_or_blank(form: Form, key: str, label: str, now: int | None, most: int) -> int | None:
    text = form.text(key, label, "" if now is None else str(now))
    return typed.number(text, label, 0, most) if text else None


def _aim(aim: Aim, form: Form, *, zone: bool = False) -> None:
    aim.at = form.one_of("at", "Falls on", _AT, aim.at)
    if aim.at != "self":
        aim.yards = _number_or_blank(form, "yards", "Yards, or 0 for touch", aim.yards, MOST_YARDS)
    if zone or aim.radius or aim.at in ("area", "line"):
        aim.radius = form.number("radius", "Radius in yards", aim.radius, 0, MOST_YARDS)
    if aim.at not in ("self", "thing"):
        natures = {"": "Anyone"} | {key: name.capitalize() for key, name in NATURES.items()}
        aim.affects = form.pick("affects", "Works on", natures, aim.affects, rare=not aim.affects)
        aim.most = _dice(form, "most", "How many at most", aim.most, rare=not aim.most)
        aim.resisted = form.flag("resisted", "A Magic test negates it", aim.resisted)
        aim.mind = form.flag("mind", "It is psychology", aim.mind)
    if zone or aim.at not in ("self", "thing"):
        aim.friendly = form.flag("friendly", "Meant for friends", aim.friendly)


def _harm(aim: Aim, form: Form) -> None:
    aim.evaded = form.flag("evaded", "An I test halves its damage", aim.evaded)
    aim.no_armour = form.flag("no_armour", "Armour is no help", aim.no_armour)
    aim.fire = form.flag("fire", "Fire or acid", aim.fire)
    if aim.fire:
        aim.flammable = _dice(form, "flammable", "More for the flammable", aim.flammable)


def _strikes(entry: Definition, hook: str) -> bool:
    steps = [step for each in entry.triggers_on(hook) for step in (each, *each.then, *each.fail)]
    return any(step.do == "strike" for step in steps)


def power_fields(entry: Definition, form: Form, library: Library) -> None:
    if entry.triggers_on("used"):
        entry.power = power = entry.power or PowerFigures(yards=0)
        _aim(power, form)
        if _strikes(entry, "used"):
            _harm(power, form)
        power.uses = form.number("uses", "Uses a fight, or 0 for any", power.uses, 0, 99)


def spell_fields(entry: Definition, form: Form, library: Library) -> None:
    entry.spell = spell = entry.figures
    spell.school = form.text("school", "School", spell.school) or "Petty"
    spell.level = form.number("level", "Level", spell.level, 0, MOST_LEVEL)
    form.row("school", "", 2)
    spell.cost = _number_or_blank(form, "cost", "MP", spell.cost, MOST)
    spell.per = form.text("per", "for each", spell.per)
    form.row("cost", "Cost", 2)
    spell.family = form.one_of("family", "Kind", _FAMILIES, spell.family, rare=not spell.family)
    _aim(spell, form, zone=spell.family == "zone")
    if _strikes(entry, "cast"):
        _harm(spell, form)
    spell.unit = form.one_of("unit", "Lasts", _UNITS, spell.unit)
    if spell.unit in _COUNTED and spell.per != spell.unit:
        spell.lasts = _dice(form, "lasts", "How many", spell.lasts) or "1"
        spell.per_level = form.flag("per_level", "For each of the caster's levels", spell.per_level)
    spell.ingredients = form.text("ingredients", "Ingredients", spell.ingredients, rare=not spell.ingredients)
    spell.amount = _dice(form, "amount", "Dice for its amount", spell.amount, rare=not spell.amount)
    grounds = {"": "Nothing", "dark": AREAS["dark"], "rough": AREAS["rough"], "soft": AREAS["soft"]}
    spell.ground = form.one_of("ground", "Lays on the field", grounds, spell.ground, rare=not spell.ground)
    if name := form.text("summons", "Summons", spell.summons, rare=not spell.summons):
        if (creature := library.find(CREATURES, name)) is None:
            raise Refusal(f"The bestiary has no “{name[:40]}”.")
        spell.number = _dice(form, "number", "How many of them", spell.number) or "1"
    spell.summons = creature.name if name else ""
    form.preview("Cast", "{}", figures_text(spell))


def disease_fields(entry: Definition, form: Form, library: Library) -> None:
    entry.course = course = entry.course or Course()
    course.incubation = _dice(form, "incubation", "Days before it shows", course.incubation)
    course.length = _dice(form, "length", "Days that it lasts", course.length)
