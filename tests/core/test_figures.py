import pytest

from wfrpdesk.core.figure import Figure, half
from wfrpdesk.core.phrase import Span, counted, link, listed, phrase, plain, signed, strong, working
from wfrpdesk.core.table import GameMaster, Ruling, chance, overruled

WS = Figure.of("WS", 41)


def test_halving_rounds_up():
    assert [half(value) for value in (0, 1, 4, 5, 41)] == [0, 1, 2, 3, 21]


@pytest.mark.parametrize(
    ("figure", "value", "text"),
    [
        (WS.plus(0, "nothing").at_least(41), 41, "WS 41"),
        (WS.halved("unfamiliar").plus(-10, "flail"), 11, "WS 41, halved to 21 (unfamiliar) − 10 flail = 11"),
        (Figure.of("d6", 4).plus(3, "S").times(2, "prone"), 14, "4 (d6) + 3 S = 7, × 2 prone = 14"),
        (Figure.of("d6", 1).plus(-3, "AP").at_least(0), 0, "1 (d6) − 3 AP = −2, at least 0"),
        (overruled(WS, Ruling(5, reason="luck")), 46, "WS 41 + 5 GM: luck = 46"),
        (overruled(WS, Ruling(5, replaces=True)), 5, "WS 41 set to 5 (GM's ruling)"),
        (overruled(WS, None), 41, "WS 41"),
    ],
)
def test_a_figure_shows_its_working(figure, value, text):
    assert (figure.value, plain(working(figure))) == (value, text)


def test_one_figure_joins_another_without_halving_it():
    strength = Figure.of("S", 5).halved("stunned").plus(2, "axe")
    assert plain(working(Figure.of("d6", 4).plus_all(strength))) == "4 (d6) + 3 S + 2 axe = 9"
    assert Figure.of("d6", 4).plus_all(strength, -1).value == -1


def test_a_chance_stays_between_0_and_100():
    assert [chance(WS.plus(amount, "")) for amount in (-50, 0, 70)] == [0, 41, 100]


def test_a_term_links_to_its_rule():
    assert link("flail", "some.rule") in working(WS.plus(-10, "flail", "some.rule"))


def test_a_users_text_is_never_a_template_or_markup():
    assert phrase("{} hits {}", GameMaster("{} <b>"), "{}") == (strong("{} <b>"), Span(" hits "), Span("{}"))


def test_phrases_nest_and_must_fit_their_values():
    assert plain(phrase("{}: {}", ("{} and {}", 1, WS), phrase("done"))) == "1 and WS 41: done"
    with pytest.raises(ValueError, match="zip"):
        phrase("{} and {}", 1)


def test_small_wordings():
    assert [signed(amount) for amount in (-2, 0, 2)] == ["−2", "+0", "+2"]
    assert [counted(amount, "round") for amount in (0, 1, 2)] == ["0 rounds", "1 round", "2 rounds"]
    assert [listed(names) for names in ("", "a", "ab", "abc")] == ["nobody", "a", "a and b", "a, b and c"]
