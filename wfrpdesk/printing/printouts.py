"""Everything that can be printed from a campaign."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any, Protocol

from PySide6.QtGui import QImage

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.core.documents import Sheet
from wfrpdesk.core.library import Library
from wfrpdesk.core.random_table import RandomTable
from wfrpdesk.printing import log, parts, quick_reference, roster
from wfrpdesk.printing.blocks import Strip
from wfrpdesk.printing.pages import Printout
from wfrpdesk.printing.portraits import image_of
from wfrpdesk.printing.quick_reference import Topic


class Layout(Protocol):
    """A rule set's package in `printing`."""

    def sheet_strips(
        self, sheet: Any, settings: Any, library: Library, portrait: QImage | None, width: float
    ) -> list[Strip]: ...

    def blank_strips(self, settings: Any, library: Library, width: float) -> list[Strip]: ...

    def topics(self, settings: Any, library: Library, own: Sequence[RandomTable]) -> list[Topic]: ...


def _layout(campaign: Campaign) -> Layout:
    layout: Layout = import_module(f"wfrpdesk.printing.{campaign.rules.package}")
    return layout


def sheets(campaign: Campaign, characters: Sequence[Sheet]) -> list[Printout]:
    def strips(sheet: Sheet, width: float) -> Sequence[Strip]:
        portrait = image_of(campaign.portrait(sheet.portrait))
        return _layout(campaign).sheet_strips(sheet, campaign.settings, campaign.library, portrait, width)

    return [Printout(f"{each.name} · {campaign.name}", partial(strips, each), ruled=True) for each in characters]


def blank(campaign: Campaign) -> list[Printout]:
    strips = partial(_layout(campaign).blank_strips, campaign.settings, campaign.library)
    return [Printout(f"Character sheet · {campaign.rules.title}", strips, ruled=True)]


def encounter_roster(campaign: Campaign, key: str) -> list[Printout]:
    name = campaign.encounters[key].name
    return [Printout(f"{name}, for the GM · {campaign.name}", partial(roster.strips, campaign, key), ruled=True)]


def reference(campaign: Campaign) -> list[Printout]:
    topics = _layout(campaign).topics(campaign.settings, campaign.library, campaign.random_tables())
    banner = partial(
        parts.title, "GM's reference", f"{campaign.rules.title}, as this campaign is set to play them", size=16
    )
    return [Printout(f"GM's reference · {campaign.name}", partial(quick_reference.strips, topics), banner, columns=2)]


def fight_log(campaign: Campaign, key: str) -> list[Printout]:
    name = campaign.encounters[key].name
    banner = partial(parts.title, name, "The log", size=16)
    return [
        Printout(
            f"{name}, the log · {campaign.name}", partial(log.strips, log.entries(campaign, key)), banner, columns=2
        )
    ]
