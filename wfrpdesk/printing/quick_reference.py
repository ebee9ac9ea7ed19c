"""What a GM's reference is made of: topics, each some rules in brief or a table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wfrpdesk.core.scene import Rule
from wfrpdesk.printing import blocks
from wfrpdesk.printing.blocks import Strip
from wfrpdesk.printing.lettering import POINT, Style

Rows = list[list[str]]


class Topic(NamedTuple):
    title: str
    # By the word that each line starts with. An empty one is left out, as for a rule that is switched off.
    lines: Mapping[str, str] = {}
    # The first row is the heads.
    rows: Rows = []


def tables_in(rules: Sequence[Rule]) -> dict[str, list[Rows]]:
    """The rules page's, which are drawn from the data that is played."""
    return {rule.id: rule.tables for rule in rules}


def in_a_line(rows: Rows) -> str:
    return ", ".join(" ".join(row) for row in rows[1:]) + "."


def outcomes(rows: Rows, shipped: Rows) -> Rows:
    """The numbers and the effects. The words are added only where they are the GM's, or are all that there is."""
    ours = {row[-2] for row in shipped}
    told = ([*row[:-2], row[-1] if row[-2] in ours and row[-1] else f"{row[-2]} {row[-1]}".strip()] for row in rows[1:])
    return [["", *rows[0][1:-2], ""], *told]


def strips(topics: Sequence[Topic], width: float) -> list[Strip]:
    """Few topics are set in larger type."""
    made, size = [], 7.3 if len(topics) > 8 else 9.3
    for topic in topics:
        body = []
        for word, text in topic.lines.items():
            if text:
                body += [
                    *blocks.prose([(f"{word}: ", Style(size, bold=True)), (text, Style(size))], width),
                    blocks.gap(1.2),
                ]
        made += blocks.section(topic.title, width, body, size=size + 2.2)
        made += (
            blocks.whole(blocks.fitted_table(topic.title, width, topic.rows, size - 0.8), 580 * POINT)
            if topic.rows
            else []
        )
    return made
