"""An encounter on paper, for the GM: the turn order, the notes, and a stat block for each kind of foe."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from wfrpdesk.campaign.campaign import Campaign
from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import SIDES, Sheet
from wfrpdesk.core.phrase import listed
from wfrpdesk.core.preparation import StatCard
from wfrpdesk.core.scene import RosterRow
from wfrpdesk.printing import blocks, boxes, parts
from wfrpdesk.printing.blocks import Strip
from wfrpdesk.printing.lettering import POINT, Run, Style, breadth, write

SMALL, STRONG, LABEL = Style(7.5), Style(7.5, bold=True), Style(7.5, grey=True)
NAME, FIGURE, STAT = Style(10.5, serif=True), Style(8, bold=True, centred=True), Style(6, grey=True, centred=True)
# The share of the width that a block's names and Wound boxes take.
LEFT = 0.27


class Foe(NamedTuple):
    standing: RosterRow
    # What is the matter with them, and where they stand.
    remarks: str


def strips(campaign: Campaign, key: str, width: float) -> list[Strip]:
    play = Play(campaign, key)
    encounter, scene = play.encounter, play.scene()
    roster_rows, hidden = (
        scene.roster_rows() + scene.reserve_rows(),
        {participant.id for participant in encounter.participants if participant.hidden},
    )
    kinds: dict[str, tuple[StatCard, Sheet, list[Foe]]] = {}
    for each in sorted(roster_rows, key=lambda each: campaign.characters[each.id].position):
        sheet = campaign.characters[each.id]
        if not sheet.party:
            card = campaign.rules.preparation.card(sheet, campaign.settings)
            remarks = [
                *([SIDES[each.side]] if each.side != "foes" else []),
                *(["hidden"] if each.id in hidden else []),
                *(tag.text for tag in each.tags),
            ]
            # With no profile to tell them apart, only those of one name are alike.
            likeness = repr((card, sheet.notes, sheet.private_notes, "" if card.profile else _stem(sheet.name)))
            kinds.setdefault(likeness, (card, sheet, []))[2].append(Foe(each, ", ".join(remarks)))
    made = parts.title(encounter.name, scene.period if encounter.phase != "prepared" else "", width, size=16)
    made += _order(roster_rows, turns=scene.has_turns, width=width)
    made += blocks.section(
        "Notes",
        width,
        blocks.paragraph(encounter.notes.strip(), width, SMALL) if encounter.notes.strip() else [],
        size=10,
    )
    foes = [strip for kind in kinds.values() for strip in _block(*kind, width)]
    return made + blocks.section("Foes and others", width, foes, size=10)


def _stem(name: str) -> str:
    return name.rstrip("0123456789").strip() or name


def _order(roster_rows: Sequence[RosterRow], *, turns: bool, width: float) -> list[Strip]:
    """The party is in bold."""
    runs: list[Run] = []
    for each in roster_rows:
        runs += [("  ›  " if turns else ", ", LABEL)] if runs else []
        runs += [
            (each.name.replace(" ", "\xa0"), STRONG if each.side == "party" else SMALL),
            (f"\xa0({each.order})" if each.order else "", LABEL),
        ]
    lines = blocks.prose(runs or [("Nobody is in it yet.", LABEL)], width)
    return blocks.section("Turn order" if turns else "Who is here", width, lines, size=10)


def _block(card: StatCard, sheet: Sheet, foes: list[Foe], width: float) -> list[Strip]:
    """Names and Wound boxes on the left, a line beside each line of the figures on the right."""
    left, right = width * LEFT - 6 * POINT, width * (1 - LEFT)
    stems = dict.fromkeys(_stem(each.standing.name) for each in foes)
    title = sheet.name if len(foes) == 1 else f"{listed(stems)} × {len(foes)}"
    names = blocks.paragraph(title, left, NAME)
    if card.subtitle not in ("", *stems):
        names += blocks.paragraph(card.subtitle, left, Style(7, grey=True))
    for each in foes:
        names += _wounds(each, left, named=len(foes) > 1, stem=next(iter(stems)) if len(stems) == 1 else "")
    figures = [_profile(card, right)] if card.in_play else []
    runs: list[Run] = []
    for label, spans in card.lines:
        runs += [(f"{label} ", LABEL), *blocks.runs_of(spans, SMALL), (".  ", SMALL)]
    figures += blocks.prose(runs, right)
    for text in filter(None, (sheet.notes.strip(), sheet.private_notes.strip())):
        figures += blocks.paragraph(text, right, LABEL)
    line = Strip(4 * POINT, lambda painter: blocks.rule(painter, 2 * POINT, width), blank=True)
    return [*blocks.whole(blocks.abreast(names, width * LEFT, figures)), line]


def _profile(card: StatCard, width: float) -> Strip:
    step, half = width / len(card.in_play), 8.5 * POINT

    def paint(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, POINT, width, 2 * half), blocks.SHADE)
        for number, (stat, value) in enumerate(card.in_play.items()):
            write(painter, QRectF(number * step, POINT, step, half), stat, STAT)
            write(painter, QRectF(number * step, half, step, half), str(value), FIGURE)

    return Strip(2 * half + 2 * POINT, paint)


def _wounds(foe: Foe, width: float, *, named: bool, stem: str) -> list[Strip]:
    """A number is enough to tell those of one name apart."""
    name = foe.standing.name.removeprefix(stem).strip() or foe.standing.name if named else ""
    short = breadth(name, STRONG) < 14 * POINT
    made = [] if short else blocks.paragraph(name, width, STRONG)
    left, full = foe.standing.health or (0, 0)
    indent, height = 14 * POINT if named and short else 0, 9.5 * POINT
    across = 15 if full > 10 else 10
    for start in range(0, min(max(full, short and named), 20 * across), across):

        def paint(painter: QPainter, start: int = start) -> None:
            write(painter, QRectF(0, 0, indent, height), name if short and not start else "", STRONG)
            room = (
                min(width - indent, boxes.marks_width(across))
                * boxes.marks_width(min(across, full - start))
                / boxes.marks_width(across)
            )
            boxes.marks(
                painter, QRectF(indent, POINT, room, height - POINT), min(across, full - start), full - left - start
            )

        made.append(Strip(height, paint))
    return made + (blocks.prose([(foe.remarks, Style(7, grey=True))], width, indent) if foe.remarks else [])
