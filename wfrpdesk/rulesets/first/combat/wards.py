"""What keeps a hit from harming: immunity, a spell that soaks it up, or a zone that bars the attacker."""

from wfrpdesk.core.effects.active import ActiveEffect
from wfrpdesk.core.effects.source import Situation
from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.common.model.definitions import lasting
from wfrpdesk.rulesets.first.combat.attack import Attack
from wfrpdesk.rulesets.first.combat.damage import Blow
from wfrpdesk.rulesets.first.health.enchantments import end_spell
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.stats.fighter import Fighter
from wfrpdesk.rulesets.first.stats.natures import is_a


def unharmed(attack: Attack) -> ActiveEffect | None:
    """Why a hit would do no damage."""
    if "harmless" in attack.attacker.effects:
        return attack.attacker.effects["harmless"][0]
    effects = attack.target.effects
    return effects.granted("immune", attack.as_harm()) if "immune" in effects else None


def soaking(attack: Attack) -> Condition | None:
    effects = attack.target.effects
    ward = effects.granted("soaks", attack.as_harm()) if "soaks" in effects else None
    return attack.target.condition(lasting(ward.source.definition)) if ward else None


def soak(table: Table, attack: Attack, blow: Blow) -> None:
    if "soaks" in blow.victim.effects and (ward := soaking(attack)) and (taken := min(ward.amount, blow.wounds)):
        blow.wounds, ward.amount = blow.wounds - taken, ward.amount - taken
        ward.label = f"{ward.amount} W"
        blow.victim.changed()
        table.note("Soaked", "{} of it, with {} left", link(str(taken), "1e.magic.spells"), ward.amount)
        if not ward.amount:
            end_spell(table, blow.victim, ward, "it is used up")


def barring(attacker: Fighter, target: Fighter) -> ActiveEffect | None:
    return next((each for each in target.effects["bars"] if is_a(attacker, each.argument)), None)


def immune_to(victim: Fighter, *, magical: bool, fire: bool) -> ActiveEffect | None:
    """Of harm that comes from no weapon."""
    return victim.effects.granted("immune", Situation(victim, magical=magical, fire=fire))
