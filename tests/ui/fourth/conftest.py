import pytest

from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.common.model.definitions import TALENTS, TRAITS
from wfrpdesk.rulesets.fourth.content.catalogue import shipped_catalogue
from wfrpdesk.rulesets.fourth.model.abilities import read_ability
from wfrpdesk.rulesets.fourth.model.character import CHARACTERISTICS, Skill, new_character
from wfrpdesk.rulesets.fourth.model.definitions import DEFINITIONS


@pytest.fixture
def rules():
    return "4e"


def person(name, *adapter, party=True, skills=None, talents=(), traits=(), **more):
    """M 4 and 40 in everything, so 16 Wounds, unless told. Everyone's dice are typed, and everyone is asked."""
    sheet = new_character(name.lower(), name, "party" if party else "npc")
    sheet.initial |= dict.fromkeys(CHARACTERISTICS, 40) | {
        key: more.pop(key) for key in list(more) if key in sheet.initial
    }
    sheet.skills = [Skill(name=skill, advances=advances) for skill, advances in (skills or {}).items()]
    sheet.talents = [read_ability(each, DEFINITIONS.by_name(TALENTS)) for each in talents]
    sheet.traits = [read_ability(each, DEFINITIONS.by_name(TRAITS)) for each in traits]
    sheet = sheet.model_copy(update={"real_dice": True, "defence": "ask"} | more)
    for kind in adapter:
        gear.equip(sheet, shipped_catalogue().make(kind))
    return sheet


def foe(name, *adapter, **more):
    return person(name, *adapter, **{"party": False, "defence": "none"} | more)


@pytest.fixture
def melee(fight):
    """A fight that starts face to face."""
    return lambda *sheets, **fields: fight(*sheets, **{"yards_apart": 0} | fields)


def left(gm, name):
    return [token.label + token.note for token in gm.standing(name).tokens if token.left]


def stage(gm):
    return next(each.label for each in gm.page.header.stages.stages if each.state == "now")
