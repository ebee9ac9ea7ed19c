"""The casting numbers of imported spells."""

import pytest

from tests.importers.support import block, one
from wfrpdesk.importers.fourth.stat_blocks import stat_block

pytestmark = pytest.mark.rule("4e.base.magic")


def about_cn(draft):
    return [each for each in draft.warnings if "CN" in each]


def numbers(draft):
    return [(each.name, each.magic.cn) for each in draft.sheet.spells]


def test_a_written_cn_is_read_and_one_that_the_library_lacks_too_warns(fourth):
    draft = one(fourth, block(fourth, "Spells: Bolt (CN 4), Dart CN 0, Blast, Zap\nPrayers: Blessing of Battle"))
    assert numbers(draft) == [("Bolt", 4), ("Dart", 0), ("Blast", 4), ("Zap", 0), ("Blessing of Battle", 0)]
    assert about_cn(draft) == ["Zap has no CN, and is taken as CN 0."]


def test_a_stat_block_that_we_write_keeps_the_cn(fourth):
    sheet = one(fourth, block(fourth, "Spells: Bolt (CN 4), Dart (CN 0)")).sheet
    again = one(fourth, "\n".join([sheet.name, *stat_block(sheet, fourth.library)]))
    assert (numbers(again), about_cn(again)) == ([("Bolt", 4), ("Dart", 0)], [])


@pytest.mark.parametrize(("written", "number", "warnings"), [(4, 4, 0), (0, 0, 0), (None, 0, 1), ("Special", 0, 1)])
def test_a_foundry_spell_with_no_cn_warns(fourth, written, number, warnings):
    spell = {"name": "Zap", "type": "spell", "system": {"cn": {"value": written}}}
    profile = {
        "characteristics": {
            stat: {"initial": 30} for stat in ("ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel")
        }
    }
    draft = one(fourth, {"name": "Wizard", "type": "npc", "system": profile, "items": [spell]})
    assert (numbers(draft), len(about_cn(draft))) == ([("Zap", number)], warnings)
