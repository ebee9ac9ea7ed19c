"""Who acts when."""

from wfrpdesk.core.figure import Figure
from wfrpdesk.rulesets.first.character import Rank
from wfrpdesk.rulesets.first.fight import Fight
from wfrpdesk.rulesets.first.fighter import Fighter
from wfrpdesk.rulesets.first.profile import in_play
from wfrpdesk.rulesets.first.weapons import melee_figures

RULE = "1e.base.order"
END_OF_ROUND: Rank = (10**6, 0, 0)


def initiative(fight: Fight, fighter: Fighter) -> Figure:
    figure, state = in_play(fighter, "I"), fighter.state
    weapon = next((item for item in fighter.held() if item.melee), None)
    if weapon is None or (weapon.hand == "off" and len(fighter.held()) > 1):
        return figure
    melee = melee_figures(weapon, couched=state.mounted and not state.engaged)
    figure = figure.plus(melee.initiative, weapon.name, RULE)
    if melee.style == "polearm" and not fight.settings.reach and (fight.encounter.round <= 1 or state.beating):
        mounted_foe = any(foe.state.mounted for foe in fight.engaged_with(fighter))
        figure = figure.plus(20 if mounted_foe else 10, "for its length", "1e.reach.penalty")
    return figure


def rank(fight: Fight, fighter: Fighter) -> Rank:
    """It is fixed when a turn starts or is put off. Until then it follows I."""
    return fighter.state.now.rank or (-initiative(fight, fighter).value, fight.fighters.index(fighter), 0)


def yet_to_act(fight: Fight) -> list[Fighter]:
    waiting = [each for each in fight.fighters if each.state.now.acted is None and each is not fight.acting]
    return sorted(waiting, key=lambda fighter: rank(fight, fighter))


def turn_order(fight: Fight) -> list[Fighter]:
    """Whatever happens to I in a round, nobody is skipped and nobody acts twice."""
    done = [fighter for fighter in fight.fighters if fighter.state.now.acted is not None]
    done.sort(key=lambda fighter: fighter.state.now.acted or 0)
    return [*done, *([fight.acting] if fight.acting else []), *yet_to_act(fight)]
