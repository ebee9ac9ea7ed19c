"""Casting, ending a spell, and meditating."""

from wfrpdesk.core.actions import AFTER_A_FIGHT, Resolver, action
from wfrpdesk.core.documents import MOST
from wfrpdesk.core.effects.active import effects_from
from wfrpdesk.core.effects.source import Situation, Source
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import TARGET, TO, Form
from wfrpdesk.core.phrase import counted, link, listed, strong
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import MOST_ROUNDS, someone
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.common.model.definitions import SPELLS
from wfrpdesk.rulesets.first.actions.aiming import GROUP, WHO, take_aim
from wfrpdesk.rulesets.first.actions.budget import spend_the_round, takes_the_round
from wfrpdesk.rulesets.first.combat import casting
from wfrpdesk.rulesets.first.combat.casting import Casting
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.combat.reaching import A_POINT, magic_test
from wfrpdesk.rulesets.first.content import spells
from wfrpdesk.rulesets.first.content.conditions import kind_of
from wfrpdesk.rulesets.first.content.spells import CASTING, RULE, KnownSpell
from wfrpdesk.rulesets.first.downtime import time_off
from wfrpdesk.rulesets.first.health.enchantments import spells_on, zone_of
from wfrpdesk.rulesets.first.model import skills
from wfrpdesk.rulesets.first.model.character import CHARACTERISTICS, Condition
from wfrpdesk.rulesets.first.model.definitions import DEFINITIONS
from wfrpdesk.rulesets.first.stats.armour import published_points
from wfrpdesk.rulesets.first.stats.fighter import Fighter

MOST_TIMES = 999


def _price(known: KnownSpell, form: Form) -> int:
    """0 while the GM has yet to say."""
    if known.cost is not None:
        return known.cost
    form.focus = "cost"
    return form.number("cost", "Its cost in MP", 0, 0, MOST)


def _keep_price(table: Table, fight: Fight, actor: Fighter, known: KnownSpell, price: int) -> None:
    spell, sheet = known.definition, actor.sheet
    if known.listed and spell.id in DEFINITIONS.by_id(fight.characters.library, SPELLS):
        priced = spell.model_copy(update={"spell": spell.figures.model_copy(update={"cost": price})})
        fight.characters.corrections.append((SPELLS, priced))
        sheet.own = (priced, *(each for each in sheet.own if (each.kind, each.id) != (SPELLS, spell.id)))
        table.note("Cost", "{} MP, which the library will keep", price)
    elif not known.typed.cost:
        known.typed.cost = str(price)
        table.note("Cost", "{} MP, which the sheet will keep", price)


def _details(declared: Casting, form: Form) -> None:
    spell, figures = declared.spell, declared.spell.figures
    most = spells.caster_level(declared.caster.sheet) if figures.volley else MOST_TIMES
    if figures.per and most > 1:
        label = f"{figures.per.capitalize()}s" if figures.per.isalpha() else f"Lots of {figures.per}"
        declared.times = form.number("times", label, 1, 1, most)
    if figures.choices:
        options = {stat: f"{CHARACTERISTICS.get(stat, stat)} +{dice}" for stat, dice in figures.choices.items()}
        declared.choice = form.pick("choice", "Raises", options)
    if spell.asks("its_foe"):
        declared.named = form.text("named", "Enemy, or blank for any")
    if figures.resisted:
        declared.extra = form.number("extra", f"Extra MP, at −{A_POINT} each", 0, 0, MOST_TIMES, rare=True)
    unknown = figures.unit == "unknown"
    declared.rounds = form.number(
        "rounds", "Rounds, if you know" if unknown else "Rounds instead", 0, 0, MOST_ROUNDS, rare=not unknown
    )


def _check(fight: Fight, declared: Casting, form: Form) -> None:
    actor, cost, spell = declared.caster, declared.cost.value, declared.spell
    takes_the_round(fight, actor, form)
    if bars := actor.effects["no_casting"]:
        form.object(f"{actor.name} cannot cast: {bars[0].name}.", bars[0].rule)
    if cost > actor.sheet.magic_points:
        form.object(f"That takes {cost} Magic Points, and {actor.name} has {actor.sheet.magic_points}.", CASTING)
    triggers = effects_from(Source(spell))["cast"]
    if spell.figures.at == "one" and triggers and not declared.lingers:
        target = declared.targets[0]
        if not any(each.applies(Situation(target, foe=actor)) for each in triggers):
            form.object(f"It would do nothing for {target.name}: it {spell.effect}.", RULE)


def _preview(declared: Casting, known: KnownSpell, form: Form) -> None:
    actor, spell, held = declared.caster, declared.spell, declared.caster.sheet.magic_points
    roll = (
        "No roll is needed"
        if held >= casting.SURE
        else ("It works on 2d6 of {} or less: {}%", strong(held), casting.chance_to_cast(held))
    )
    form.preview("Magic Points", "{} of {}. {}", declared.cost, held, roll)
    ingredients = f" Uses {spell.figures.ingredients}." if spell.figures.ingredients else ""
    form.preview(
        "Spell", "{}{}", " ".join(filter(None, [known.typed.effect, known.about])) or "Left to the GM.", ingredients
    )
    if spell.figures.resisted and (testing := [each for each in declared.targets if each is not actor]):
        form.preview("Magic test", "{}: {}", testing[0], magic_test(testing[0], declared.extra))
    if zone := zone_of(actor):
        form.preview("Ends", "{}, as a zone allows no other casting", link(kind_of(zone).name, CASTING))


@action("cast", "Cast", "turn", key="K", rolls=True, applies=lambda _, actor: actor.sheet.spells)
def cast(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    book = {each.name: each for each in spells.spellbook(actor.sheet, actor.own)}
    form.about = {
        "spell": (TARGET, TO, GROUP, WHO, "cost", "times", "choice", "extra", "rounds"),
        TARGET: (TO, GROUP, WHO),
        TO: (WHO,),
        GROUP: (WHO,),
    }
    labels = {name: f"{name} (MP {each.cost_text})" for name, each in book.items()}
    known = book[form.pick("spell", "Spell", labels, actor.state.spell)]
    spell, price = known.definition, _price(known, form)
    name = link(known.name, RULE)
    form.describe("{} casts {}", actor, name)
    aimed = take_aim(fight, actor, spell.figures, form, RULE, heals=spells.does(spell, "heal"))
    declared = Casting(actor, spell, price, aimed.targets, aimed.centre)
    _details(declared, form)
    form.describe("{} casts {}{}", actor, name, aimed.words)
    if known.cost is None and not price:
        form.preview("Spell", "{}", known.about or known.typed.effect or "Left to the GM.")
        raise Refusal(f"We do not know what {known.name} costs. Type it once, and it is kept.")
    _check(fight, declared, form)
    _preview(declared, known, form)

    def carry_out(table: Table) -> None:
        if known.cost is None:
            _keep_price(table, fight, actor, known, price)
        aimed.close_in(actor)
        spend_the_round(fight, actor, "casting")
        actor.state.spell = known.name
        casting.cast(table, fight, declared)

    return carry_out


def running_spells(fight: Fight) -> dict[str, list[tuple[Fighter, Condition]]]:
    """By spell and caster. A zone is listed only on whoever keeps it."""
    found: dict[str, list[tuple[Fighter, Condition]]] = {}
    for fighter in fight.fighters:
        for spell in spells_on(fighter):
            if kind_of(spell).figures.family != "zone" or spell.source == fighter.id:
                found.setdefault(f"{spell.kind}/{spell.source}", []).append((fighter, spell))
    return found


@action("dispel", "End a spell", "gm", applies=lambda fight, _: any(spells_on(each) for each in fight.fighters))
def dispel(fight: Fight, actor: Fighter | None, form: Form) -> Resolver:
    if not (running := running_spells(fight)):
        raise Refusal("No spell is running.")
    labels = {key: f"{kind_of(on[0][1]).name} ({on[0][1].by or on[0][0].name})" for key, on in running.items()}
    usual = next((key for key, on in running.items() if any(each is actor for each, _ in on)), "")
    form.about = {"spell": (WHO,)}
    bearers = running[form.pick("spell", "Spell", labels, usual)]
    if bearers[1:]:
        options = {each.id: each.name for each, _ in bearers}
        chosen = form.several(WHO, "On", options, list(options))
        someone(bearers := [pair for pair in bearers if pair[0].id in chosen])
    form.describe("{} ends on {}", link(kind_of(bearers[0][1]).name, CASTING), names(each for each, _ in bearers))

    def carry_out(table: Table) -> None:
        for fighter, spell in bearers:
            fighter.end(spell)

    return carry_out


def _drained(actor: Fighter) -> int:
    return max(0, actor.sheet.most_magic_points - actor.sheet.magic_points)


@action("meditate", "Meditate", "more", rolls=True, phases=AFTER_A_FIGHT, applies=lambda _, actor: _drained(actor))
def meditate(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    if not (most := _drained(actor)):
        raise Refusal(f"{actor.name} has all their Magic Points.")
    points = form.number("points", "Magic Points", most, 1, most)
    time_off.check_safe(fight)
    takes_the_round(fight, actor, form)
    if "meditates" not in actor.effects:
        form.object(f"{actor.name} lacks the {skills.needed_for('meditates')} skill.", CASTING)
    bars = [each.name for each in actor.effects["no_casting"]] + [
        kind_of(e).name for e in filter(None, [zone_of(actor)])
    ]
    if published_points(actor) or bars:
        form.object(f"{actor.name} cannot meditate with {listed(bars or ['metal armour or a shield'])}.", CASTING)
    form.describe("{} {} for {}", actor, link("meditates", CASTING), counted(points, "Magic Point"))
    form.preview("Takes", "d6 turns a point, which pass for everyone")
    return lambda table: time_off.meditate(table, fight, actor, points)
