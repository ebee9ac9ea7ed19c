"""The forecast's tactics, playing NPCs in a real fight."""

from collections.abc import Iterator
from functools import reduce

from wfrpdesk.campaign.change import Change, key_of
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Command

# With no player left to act, the GM still gets the fight back.
MOST_ACTIONS = 200


def next_command(play: Play) -> Command | None:
    """None unless an NPC is to act, with nothing being asked and a foe still to fight."""
    encounter = play.encounter
    acting = play.campaign.characters.get(encounter.acting)
    if encounter.phase != "fighting" or encounter.pending or acting is None or acting.party:
        return None
    return play.campaign.rules.forecasting.command(play.scene())


def actions(play: Play, *, all_npcs: bool) -> Iterator[list[Change]]:
    """Apply each before asking for the next. An action that needed nobody is one step of undo."""
    turn = play.encounter.round, play.encounter.acting
    for _ in range(MOST_ACTIONS):
        if (command := next_command(play)) is None:
            return
        changes = play.begin(command)
        stored = changes[-1].after.get(key_of(play.encounter))
        paused = stored and play.campaign.rules.encounter.model_validate_json(stored).pending
        yield changes if paused else [reduce(Change.with_, changes)]
        if not all_npcs and (command.action == "next" or turn != (play.encounter.round, play.encounter.acting)):
            return
