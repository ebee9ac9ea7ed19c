"""The shorter weapon's penalty."""

from wfrpdesk.rulesets.first.attack import Attack
from wfrpdesk.rulesets.first.weapons import melee_figures

RULE = "1e.reach.penalty"
CLASSES = {"short": 0, "medium": 1, "long": 2}


def reach_penalty(attack: Attack) -> int:
    """Before the GM's waiver for a cornered foe."""
    own = melee_figures(attack.weapon)
    if not attack.attacker.settings.reach or own.reach == "none" or own.style == "natural":
        return 0
    if attack.couched or attack.unseen or attack.parting or attack.target.prone:
        return 0
    held = [melee_figures(item) for item in attack.target.held() if item.melee and not item.natural]
    longest = max((CLASSES.get(melee.reach, 0) for melee in held), default=0)
    return -20 * max(0, longest - CLASSES[own.reach])
