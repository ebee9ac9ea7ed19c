"""What a spell keeps on the field while it lasts: a zone, an area, or creatures."""

from wfrpdesk.core.effects.active import effects_from
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.effects.triggers import fire_own
from wfrpdesk.core.ground import Area, Point, distance
from wfrpdesk.core.library import CREATURES
from wfrpdesk.core.phrase import Words, link, strong
from wfrpdesk.core.table import Table, total
from wfrpdesk.rulesets.common.actions.joining import MOST_COPIES, recruit
from wfrpdesk.rulesets.common.encounter.scene import names
from wfrpdesk.rulesets.common.model.definitions import lasting
from wfrpdesk.rulesets.first.combat.fight import Fight
from wfrpdesk.rulesets.first.content.conditions import kind_of, source_of
from wfrpdesk.rulesets.first.content.spells import CASTING
from wfrpdesk.rulesets.first.health.enchantments import spells_on, zone_of
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.definitions import Definition
from wfrpdesk.rulesets.first.stats.fighter import Fighter


def summon(table: Table, fight: Fight, caster: Fighter, spell: Definition) -> Words:
    """Gives the end of the headline. Outside a fight there is no field to put them on."""
    figures, encounter = spell.figures, fight.encounter
    number = max(1, min(MOST_COPIES, total(table, "summoned", caster, "How many come", figures.number).value))
    creature = fight.characters.library.find(CREATURES, figures.summons)
    if not (creature and fight.fighting):
        return ". It brings {}, for the GM to add to a fight", strong(f"{figures.summons} × {number}")
    keys = [f"{encounter.seed:x}-{encounter.actions}-s{n}" for n in range(number)]
    for sheet in recruit(fight.characters, creature, keys):
        fight.arrive(sheet, caster.state.side)
    fight.take_in_arrivals()
    bond = lasting(spell) if caster.condition(lasting(spell)) else ""
    for each in map(fight.by_id.__getitem__, keys):
        fight.battlefield.put(each, fight.battlefield.free_spot(each, caster.state.at))
        each.suffer(Condition("summoned", until="fight", stat=bond, source=caster.id, by=caster.name))
    return ". It brings {}", names(fight.by_id[key] for key in keys)


def lay_ground(fight: Fight, caster: Fighter, spell: Definition, centre: Point) -> None:
    figures, name = spell.figures, f"{spell.name} ({caster.name})"
    if figures.ground and fight.fighting:
        radius = max(1, min(figures.radius, 4999))
        area = Area(figures.ground, name, centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius, conjured=True)
        fight.encounter.areas = [*(each for each in fight.encounter.areas if each.name != name), area]
        if caster.condition(lasting(spell)):
            caster.state.conjured += ((lasting(spell), name),)


def _keep_zone(table: Table, fight: Fight, caster: Fighter, zone: Condition) -> None:
    state, spell = caster.state, kind_of(zone)
    if caster.down or state.zone_at not in (None, state.at):
        caster.end(zone)
        why = "is down" if caster.down else "has moved"
        table.begin("{} {}, so {} ends", caster, why, link(spell.name, CASTING))
        return
    state.zone_at = state.at
    for other in fight.present():
        if _is_inside(other, caster, zone) and not other.condition(zone.kind):
            other.suffer(Condition(zone.kind, until="fight", own=zone.own, source=caster.id, by=caster.name))
            table.begin_if_noted("{} is inside {}", other, link(spell.name, CASTING))
            fire_own(table, "cast", Situation(other, foe=caster), effects_from(source_of(zone)))


def _is_inside(fighter: Fighter, caster: Fighter, zone: Condition) -> bool:
    figures = kind_of(zone).figures
    welcome = not figures.friendly or fighter.state.side == caster.state.side
    return welcome and distance(fighter.state.at, caster.state.at, False) <= figures.radius


def settle(table: Table, fight: Fight) -> None:
    """After any action."""
    touched = [each for each in fight.fighters if each.conditions or each.state.zone_at or each.state.conjured]
    for fighter in touched:
        if fight.fighting and (zone := zone_of(fighter)):
            _keep_zone(table, fight, fighter, zone)
        if not (fight.fighting and zone_of(fighter)):
            fighter.state.zone_at = None
    unbound = []
    for fighter in touched:
        for copy in spells_on(fighter, "zone"):
            caster = fight.by_id.get(copy.source)
            kept = caster and zone_of(caster)
            inside = fight.fighting and caster and kept and kept.kind == copy.kind and _is_inside(fighter, caster, kept)
            if copy.source != fighter.id and not inside:
                fighter.end(copy)
        bond = fighter.condition("summoned")
        master = fight.by_id.get(bond.source) if bond and bond.stat else None
        if bond and master and not master.dead and not master.condition(bond.stat) and not fighter.gone:
            fighter.keep_only([Condition("banished")])
            unbound.append(fighter)
        _lift_ground(fight, fighter)
    if unbound:
        table.begin("Gone with the {}: {}", link("spell", CASTING), names(unbound))


def _lift_ground(fight: Fight, caster: Fighter) -> None:
    state = caster.state
    if over := [name for kind, name in state.conjured if not (fight.fighting and caster.condition(kind))]:
        fight.encounter.areas = [each for each in fight.encounter.areas if each.name not in over]
        state.conjured = tuple(each for each in state.conjured if each[1] not in over)
