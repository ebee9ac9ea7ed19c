"""Declaring a spell or a prayer."""

from wfrpdesk.core.actions import Resolver, action
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import TARGET, Form
from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.actions.fields import gm_modifier, pick_one, pick_or_nobody
from wfrpdesk.rulesets.fourth.actions.budget import costs
from wfrpdesk.rulesets.fourth.combat import magic
from wfrpdesk.rulesets.fourth.combat.fight import Fight
from wfrpdesk.rulesets.fourth.combat.magic import MAGICK, RULE, Casting
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter


@action(
    "cast",
    "Cast",
    "turn",
    key="K",
    rolls=True,
    phases=("fighting", "aftermath", "ended", "between"),
    applies=lambda _, actor: actor.sheet.spells,
)
def cast(fight: Fight, actor: Fighter, form: Form) -> Resolver:
    spells, state = {str(number): spell for number, spell in enumerate(actor.sheet.spells)}, actor.state
    if not spells:
        raise Refusal(f"Enter {actor.name}'s spells or prayers on the sheet first.")
    usual = next((key for key, spell in spells.items() if spell.name == state.channelling), "")
    spell = spells[form.pick("spell", "Spell or prayer", {key: each.name for key, each in spells.items()}, usual)]
    casting, channel = Casting(actor, spell), False
    if fight.fighting and spell.casting_number and not spell.prayer:
        gathering = state.channelling == spell.name and not casting.channelled
        ways = {"cast": "Cast it", "channel": "Channel for it"}
        channel = form.pick("how", "How", ways, "channel" if gathering else "cast") == "channel"
    if not channel:
        casting.target = _target(fight, casting, form)
    if not spell.prayer:
        casting.ingredient = form.flag("ingredient", "With an ingredient")
        casting.from_book = form.flag("book", "From a book")
        rivals = [e for e in actor.foes() if e.sheet.trained(MAGICK) and "Dispel" not in e.state.now.extras]
        if (
            rivals := [each for each in rivals if not (each.hindrance() or "no_actions" in each.effects)]
        ) and not channel:
            casting.dispeller = pick_or_nobody(form, "dispeller", "Dispelled by", rivals, "Nobody")
    casting.modifier = (*gm_modifier(form, rare=True), "")
    test = magic.channelling_test(casting) if channel else magic.casting_test(casting)
    if not (actor.sheet.trained(test.skill) or not actor.sheet.party):
        form.object(f"{actor.name} has no advances in {test.skill}.", RULE)
    verb = "channels for" if channel else "prays for" if spell.prayer else "casts"
    form.describe("{} {} {}{}", actor, link(verb, RULE), spell, (" at {}", casting.target) if casting.target else "")
    form.preview("Test", "{}", test.target)
    if not spell.prayer:
        stored = state.channelled if state.channelling == spell.name else 0
        form.preview(
            "Needs",
            "{} SL{}",
            casting.full_number if channel else casting.number,
            f", with {stored} channelled" if stored else "",
        )
    if (bonus := magic.missile_damage(casting)) and not channel:
        form.preview("Damage", "SL plus {}", bonus)
    cost = costs(fight, actor, form, "full")

    def carry_out(table: Table) -> None:
        cost.pay()
        (magic.channel if channel else magic.cast)(table, casting)

    return carry_out


def _target(fight: Fight, casting: Casting, form: Form) -> Fighter | None:
    actor = casting.caster
    others = sorted(fight.present(), key=lambda each: (each is actor, each.state.side == actor.state.side, each.down))
    if casting.spell.damage is None:
        return pick_or_nobody(form, TARGET, "Target", others, "Nobody in particular")
    return pick_one(
        form, TARGET, "Target", others, next((each for each in actor.foes() if each.id == actor.state.target), None)
    )
