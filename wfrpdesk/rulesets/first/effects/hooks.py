"""The places in the rules where effects apply, and what each can tell of the situation."""

from wfrpdesk.core.effects.vocabulary import Hook
from wfrpdesk.rulesets.first.model.definitions import VOCABULARY

# A figure that is cached by a fighter's stats is not told "who", as it must not depend on how the fight stands.
_WEAPON = "weapon ranged hands"
_ATTACK = f"who foe {_WEAPON} charge"

VOCABULARY.numbers = {
    "halving": Hook("{stat}, before anything is added", "stat", scales=True),
    "characteristic": Hook("{stat}", "stat", scales=True),
    "test": Hook("to tests", "test ticked sheet"),
    "to_hit": Hook("to hit", _WEAPON, in_use=True),
    "to_hit_foe": Hook("to hit a particular foe", _ATTACK, in_use=True),
    "to_be_hit": Hook("to be hit", _ATTACK),
    "off_hand": Hook("against the wrong hand's penalty"),
    "foe_parry": Hook("to a foe's parry", "hands"),
    "damage": Hook("damage", _WEAPON, in_use=True),
    "damage_to_foe": Hook("damage to a particular foe", _ATTACK, in_use=True),
    "armour": Hook("AP", "location"),
    "night_sight": Hook("yards of sight in darkness"),
    "grappling": Hook("to S tests in a grapple"),
    "fall_damage": Hook("damage from a fall", "who"),
}

VOCABULARY.triggers = {
    "round_end": Hook("as each round ends", "who"),
    "wounded_foe": Hook("on wounding", f"{_ATTACK} location wounds", in_use=True),
    "was_wounded": Hook("when wounded by an attack", f"{_ATTACK} location wounds"),
}

VOCABULARY.grants = {
    "no_attacks": Hook("cannot attack", kinds="conditions"),
    "no_actions": Hook("cannot act, parry or dodge", kinds="conditions"),
    "prone": Hook("is prone", kinds="conditions"),
    "down": Hook("is down", kinds="conditions"),
    "gone": Hook("is out of the fight", kinds="conditions"),
    "arm_useless": Hook("cannot use that arm", kinds="conditions"),
    "only_defends": Hook("spends attacks only on defence", kinds="conditions"),
    "parries_with_shield_only": Hook("parries only with a shield"),
    "cannot_move": Hook("cannot move"),
    "must_flee": Hook("must flee"),
    "sudden_death": Hook("is killed or unharmed by a critical"),
    "free_defence": Hook("has a free dodge or parry each round"),
    "free_called_shot": Hook("calls a shot for nothing", f"{_ATTACK} location"),
    "moves_criticals": Hook("may move a critical"),
    "disarms": Hook("can try to disarm"),
    "fast_flight": Hook("flees half as fast again"),
    "lucky": Hook("may take 10 off a failed d100, d6 times a day"),
    "heals": Hook("can treat the wounded"),
    "draws": Hook("may {} a bow", argument="draws"),
    "trained": Hook("has no +20 on mishaps with {}", argument="training", kinds="skills"),
}

VOCABULARY.lists |= {
    "draws": {"under": "under-draw", "over": "over-draw"},
    "training": {"flail": "flails", "firearm": "firearms", "artillery": "artillery", "bomb": "bombs"},
}
# A step tests a characteristic, never a skill.
VOCABULARY.step_lists["skill"] = "tests"
