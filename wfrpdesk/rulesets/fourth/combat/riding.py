"""A rider and a mount as a pair."""

from wfrpdesk.core.phrase import link
from wfrpdesk.core.table import Table
from wfrpdesk.rulesets.fourth.combat.fight import Fight
from wfrpdesk.rulesets.fourth.health.inflict import end_status, inflict, suffer
from wfrpdesk.rulesets.fourth.model.character import Condition
from wfrpdesk.rulesets.fourth.stats.fighter import Fighter

RULE = "4e.move.mounted"


def mount(fight: Fight, rider: Fighter, steed: Fighter) -> None:
    fight.battlefield.mount(rider, steed)
    suffer(rider, Condition("mounted", amount=steed.size))


def dismount(table: Table, fight: Fight, rider: Fighter) -> None:
    fight.battlefield.dismount(rider)
    end_status(table, rider, "mounted")


def unseat_the_fallen(table: Table, fight: Fight) -> None:
    """When either of the two goes down, so does the rider. One who has fled takes the other along."""
    for rider in fight.fighters:
        steed = fight.battlefield.mount_of(rider)
        if steed is None:
            if any(each.kind == "mounted" for each in rider.state.statuses):
                dismount(table, fight, rider)
        elif rider.state.fled or steed.state.fled:
            rider.state.fled = steed.state.fled = True
            rider.changed()
            steed.changed()
        elif steed.down or rider.down or steed.condition("prone") or rider.condition("prone"):
            table.begin("{} {} {}", rider, link("falls from", RULE), steed)
            dismount(table, fight, rider)
            inflict(table, rider, Condition("prone"))
