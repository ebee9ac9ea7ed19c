import pytest

from wfrpdesk.campaign.play import Play
from wfrpdesk.core.documents import Command
from wfrpdesk.core.errors import Refusal


@pytest.fixture
def aiming(sample):
    """Aelwen is about to roll to hit."""
    play = Play(sample, "sample")
    sample.apply(*play.begin(Command(action="start")))
    sample.apply(*play.begin(Command(action="attack", actor=play.encounter.acting)))
    return play


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda play: play.begin(Command(action="next")), "Finish or cancel"),
        (lambda play: play.answer("dodge"), "no answer to"),
        (lambda play: play.answer(101), "no answer to"),
        (lambda play: play.change_roll("hit", 5), "no such roll"),
        (lambda play: play.overrule("luck", None), "no such figure"),
    ],
)
def test_what_does_not_fit_the_open_question_is_refused(aiming, mistake, reason):
    with pytest.raises(Refusal, match=reason):
        mistake(aiming)
    assert aiming.progress().question.label == "To hit"


def test_an_action_that_is_never_stored_leaves_no_trace_on_the_next(sample):
    """One `Play` hands its unchanged copies of sheets from each action to the next. A new one has none."""
    play = Play(sample, "sample")
    sample.apply(*play.begin(Command(action="start")))
    for number in range(30):
        command = None if play.progress() else sample.rules.forecasting.command(play.scene())
        if number % 7 == 0:
            sheet = sample.active("party")[0]
            sample.apply(sample.change("edit", [sheet.model_copy(update={"notes": str(number)})]))
        first, again, fresh = (
            each.begin(command) if command else each.answer() for each in (play, play, Play(sample, "sample"))
        )
        assert first == again == fresh
        sample.apply(*again)
