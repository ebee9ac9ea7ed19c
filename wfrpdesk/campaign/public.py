"""An encounter as the players may see it."""

from typing import NamedTuple

from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Side
from wfrpdesk.core.phrase import Phrase, phrase
from wfrpdesk.core.scene import RosterRow

MOST_RESULTS = 6
# How far back in the log they are looked for.
_SEARCHED = 60
# By the quarters of their Wounds that are left, rounded up. Only the unhurt have all four.
HEALTH = ("Down", "Barely standing", "Badly hurt", "Hurt", "Unhurt")


class Seen(NamedTuple):
    name: str
    side: Side
    # A place in HEALTH, if these rules have Wounds to run out of.
    health: int | None
    conditions: tuple[str, ...]
    acting: bool
    out: bool


class PublicView(NamedTuple):
    period: str = ""
    order: tuple[Seen, ...] = ()
    # The newest first.
    results: tuple[Phrase, ...] = ()


def _seen(standing: RosterRow, acting: str) -> Seen:
    health = None
    if standing.health:
        left, full = standing.health
        health = 0 if standing.out else 4 if left >= full else 3 if 2 * left > full else 2 if 4 * left > full else 1
    # Of a foe, only what has befallen them: their loads, plans and the GM's modifiers are not in view.
    tags = [
        tag.text
        for tag in standing.tags
        if standing.side == "party" or tag.tone == "harm" or tag.text in ("Dead", "Fled")
    ]
    return Seen(standing.name, standing.side, health, tuple(tags), standing.id == acting, standing.out)


def is_veiled(play: Play) -> bool:
    """Whether someone hidden has the turn, so that any change on view would give them away."""
    encounter = play.encounter
    return encounter.phase == "fighting" and any(
        participant.hidden and participant.id == encounter.acting for participant in encounter.participants
    )


def view_of(play: Play) -> PublicView:
    encounter, scene = play.encounter, play.scene()
    hidden = {participant.id for participant in encounter.participants if participant.hidden}
    order = [_seen(each, encounter.acting) for each in scene.roster_rows() if each.id not in hidden]
    if result := scene.result():
        results = [result.headline, *((*phrase("{}: ", line.label), *line.text) for line in result.lines)]
    else:
        entries = reversed(play.campaign.log(encounter.id, _SEARCHED))
        results = [each.headline for each in entries if each.public and each.headline][:MOST_RESULTS]
    return PublicView(scene.period, tuple(order), tuple(results))
