"""Kriegshacker's stat blocks, in and out. They have no profile: each is a paragraph with LUCK or a Difficulty in it."""

import re
from collections.abc import Iterator

from wfrpdesk.core.library import Library
from wfrpdesk.importers.block import Block
from wfrpdesk.importers.lines import apply_lines, read_lines
from wfrpdesk.importers.reading import Reading, labelled
from wfrpdesk.importers.text import MOST_AROUND, LeftOut
from wfrpdesk.rulesets.common.equipment.outfit import as_one_entry
from wfrpdesk.rulesets.kriegshacker.model.character import MOST, Character, Injury
from wfrpdesk.rulesets.kriegshacker.preparation import read_skill
from wfrpdesk.rulesets.kriegshacker.views import sheet_summary

_COUNTS = {"LUCK": "luck", "Corruption": "corruption", "Wounds": "wounds", "Difficulty": "difficulty"}
_GAP = re.compile(r"\n[ \t]*\n\s*")
_MARK = re.compile(r"^[-* ]{0,4}(?:LUCK|Difficulty) ?:", re.IGNORECASE | re.MULTILINE)


def paragraphs(text: str, left_out: LeftOut) -> Iterator[tuple[Block | None, float]]:
    """Each with the share of the text that has been searched. None says only that."""
    start = 0
    while start < len(text):
        gap = _GAP.search(text, start, start + MOST_AROUND)
        end = gap.end() if gap else min(len(text), start + MOST_AROUND)
        part, start = text[start:end].strip(), end
        if _MARK.search(part):
            yield _block(part), end / len(text)
        else:
            left_out.add(part.splitlines())
            yield None, end / len(text)


def _block(paragraph: str) -> Block:
    first, *rest = lines = read_lines(paragraph)
    block = Block(name=first.text if first.kind in ("heading", "text") else "")
    apply_lines(block, rest if block.name else lines)
    block.name = block.name or block.fields.pop("name", "")
    return block


def fill(reading: Reading[Character], block: Block) -> None:
    sheet = reading.sheet
    # Only players have LUCK.
    if "LUCK" in block.fields:
        sheet.role, sheet.real_dice = "party", True
    sheet.career = block.fields.pop("career", "")
    reading.counts(block, _COUNTS, MOST)
    sheet.skills = [read_skill(entry) for entry, _ in reading.listed(block, "skills")]
    sheet.possessions = block.lists.pop("trappings", [])
    for text in block.lists.pop("injuries", []):
        sheet.injuries.append(Injury(text=text.removesuffix(" (hidden)") or text, hidden=text.endswith(" (hidden)")))


def stat_block(sheet: Character, library: Library) -> list[str]:
    """The lines under the name."""
    counts = {"LUCK": str(sheet.luck), "Corruption": sheet.corruption, "Wounds": sheet.wounds}
    lists = {
        "Skills": [f"{each.name} {each.rank}" for each in sheet.skills],
        "Possessions": sheet.possessions,
        "Injuries": [
            sheet_summary.injury_text(each.model_copy(update={"text": as_one_entry(each.text)}))
            for each in sheet.injuries
        ],
    }
    return labelled(
        {"Career": sheet.career, **(counts if sheet.party else {"Difficulty": str(sheet.difficulty)}), **lists}
    )
