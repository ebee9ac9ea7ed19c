"""A paused action on a real campaign file: undoing it, overruling it, and editing under it."""

import pytest

from tests.rulesets.first.support import Game, foe, person, quick
from tests.rulesets.support import everything
from wfrpdesk.campaign import edits
from wfrpdesk.core.documents import Command
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.phrase import plain
from wfrpdesk.core.table import Ruling
from wfrpdesk.rulesets.common.equipment import gear
from wfrpdesk.rulesets.first.model.character import Condition
from wfrpdesk.rulesets.first.model.encounter import Combatant, FirstEncounter


@pytest.fixture
def play(tmp_path):
    sheets = quick("Sword", real_dice=True), foe("Sword", real_dice=True, defence="ask"), person("c", real_dice=True)
    play = Game.open_fight(tmp_path / "test.wfrp", *sheets)
    with play.campaign:
        begin(play, "start")
        yield play


def begin(play, action, *answers, actor="a", forced=False, **fields):
    changes = play.begin(Command(action=action, actor=actor, fields=fields, forced=forced))
    play.campaign.apply(*changes)
    return changes + answer(play, *answers)


def answer(play, *values):
    changes = []
    for value in values:
        step = play.answer(value)
        play.campaign.apply(*step)
        changes += step
    return changes


def lost(play, key="b"):
    return play.campaign.characters[key].health.wounds_lost


def last_entry(play):
    (entry,) = play.campaign.log("fight", 1)
    return "\n".join([plain(entry.headline), *(f"{line.label}: {plain(line.text)}" for line in entry.lines)])


def edit(play, key, alter):
    play.campaign.apply(edits.edit(play.campaign, "edit", play.campaign.characters[key], alter))


def test_undoing_a_hit_restores_wounds_conditions_attacks_and_log_together(play):
    before = everything(play.campaign)
    changes = begin(play, "attack", "no", 10, "1", 98, 1, 41, 5)
    after = everything(play.campaign)
    assert (lost(play), play.scene().find("b").condition("stunned").rounds) == (4, 2)
    play.campaign.apply(changes[-1].reversed())
    assert (lost(play), play.progress().key, play.scene().find("a").state.now.spent) == (0, "stun-time", 0)
    for change in reversed(changes[:-1]):
        play.campaign.apply(change.reversed())
    assert everything(play.campaign) == before
    play.campaign.apply(*changes)
    assert everything(play.campaign) == after


def test_the_apps_dice_fall_the_same_after_an_undo(play):
    begin(play, "attack", "no")
    first = answer(play, None)
    play.campaign.apply(*(change.reversed() for change in reversed(first)))
    assert answer(play, None) == first


def test_cancelling_leaves_nothing_behind(play):
    before = everything(play.campaign)
    begin(play, "attack", "dodge", 27)
    play.campaign.apply(*play.cancel())
    assert everything(play.campaign) == before


@pytest.mark.parametrize("value", [0, 101, "dodge", ["1"]])
def test_an_answer_that_does_not_fit_is_refused(play, value):
    begin(play, "attack", "no")
    with pytest.raises(Refusal, match="no answer"):
        play.answer(value)


def test_what_the_rules_forbid_can_be_forced_and_the_log_says_so(play):
    with pytest.raises(Refusal, match="not B's turn"):
        begin(play, "attack", actor="b")
    begin(play, "attack", 27, 1, actor="b", forced=True)
    assert lost(play, "a") == 4
    assert "It is not B's turn. The GM went ahead anyway." in last_entry(play)


@pytest.mark.parametrize(
    ("ruling", "wounds", "said"),
    [
        (Ruling(2, reason="poison"), 6, "+ 2 GM: poison"),
        (Ruling(9, replaces=True), 9, "set to 9"),
        (Ruling(-9), 0, "− 9"),
    ],
)
def test_damage_can_be_overruled_before_it_lands(play, ruling, wounds, said):
    begin(play, "attack", "no", 27, "no")
    play.campaign.apply(*play.overrule("figure:damage", ruling))
    answer(play, 1)
    assert lost(play) == wounds
    assert said in last_entry(play)


def test_an_overruled_target_can_be_taken_back(play):
    begin(play, "attack", "no")
    for ruling, chance in ((Ruling(20), 70), (None, 50)):
        play.campaign.apply(*play.overrule("figure:hit", ruling))
        assert play.progress().question.chance == chance


def test_a_changed_roll_waits_to_be_seen_and_is_logged(play):
    begin(play, "attack", "no", 27, "no")
    with pytest.raises(Refusal, match="cannot be rolled"):
        play.change_roll("hit", 101)
    play.campaign.apply(*play.change_roll("hit", 98))
    assert play.progress().question is None
    answer(play, None)
    assert (lost(play), play.encounter.pending) == (0, None)
    assert "changed the roll, from 27 to 98" in last_entry(play)


def test_rolling_again_gives_new_dice_and_keeps_the_first(play):
    begin(play, "attack", "no", 27)
    faces = set()
    for _ in range(5):
        play.campaign.apply(*play.change_roll("hit", None))
        faces.add(play.encounter.pending.answers[1].value)
    assert len(faces) > 1
    assert play.encounter.pending.answers[1].was == 27


def test_an_edit_in_mid_action_counts_and_keeps_the_answers_that_still_fit(play):
    begin(play, "attack", "no", 27, "1", 40)
    edit(play, "a", lambda sheet: sheet.starter.update(S=6))
    assert (play.progress().dropped, play.progress().key) == (0, "parried")
    edit(play, "b", lambda sheet: gear.drop(sheet.items[0]))
    assert (play.progress().dropped, play.progress().key) == (2, "damage")
    answer(play, 1)
    assert lost(play) == 7


@pytest.mark.parametrize(
    "upset",
    [
        lambda play: play.campaign.apply(edits.remove(play.campaign, play.campaign.characters["a"])),
        lambda play: play.campaign.apply(edits.remove(play.campaign, play.campaign.characters["b"])),
        lambda play: edit(play, "a", lambda sheet: sheet.items.clear()),
        lambda play: edit(play, "a", lambda sheet: sheet.health.conditions.append(Condition("dead"))),
    ],
    ids=["attacker removed", "target removed", "weapon deleted", "attacker killed"],
)
def test_an_action_made_impossible_cannot_land_and_play_goes_on(play, upset):
    begin(play, "attack", "no", 27, "no")
    upset(play)
    with pytest.raises(Refusal):
        play.answer(1)
    play.campaign.apply(*play.cancel())
    begin(play, "next")
    assert (lost(play), lost(play, "c"), play.encounter.round) == (0, 0, 1)
    assert play.encounter.acting in ("b", "c")


def test_nobody_is_in_two_fights(play):
    campaign = play.campaign
    campaign.apply(campaign.change("add", [FirstEncounter(id="other", name="Other", participants=[Combatant("a")])]))
    with pytest.raises(Refusal, match="still in Fight"):
        type(play)(campaign, "other").begin(Command(action="start"))
