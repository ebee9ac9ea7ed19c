import pytest

from wfrpdesk.core import typed
from wfrpdesk.core.errors import Refusal
from wfrpdesk.core.form import Form


@pytest.mark.parametrize("text", ['Hans / "Rat" <b>', "Bögenhafen", "Łucja", "Катерина", "Wolﬀ {}"])
def test_a_name_is_kept_as_typed(text):
    assert typed.name(text) == text


def test_a_paste_loses_its_control_characters():
    assert typed.name("\ufeff Hans\x00\tthe\r\nRat\x7f") == "Hans the Rat"
    assert typed.paragraphs("one\r\ntwo\u2028three\x0cfour") == "one\ntwo\nthree four"


@pytest.mark.parametrize("text", ["", " \x00\n", "x" * 201])
def test_an_empty_or_endless_name_is_refused(text):
    with pytest.raises(Refusal, match="A name"):
        typed.name(text)


@pytest.mark.parametrize(("text", "value"), [(" 7 ", 7), ("+10", 10), ("−10", -10), ("–3", -3), ("007", 7)])
def test_numbers(text, value):
    assert typed.number(text, "It", -10, 10) == value


@pytest.mark.parametrize(
    ("text", "why"),
    [*[(each, "whole number") for each in ("", "1.5", "1_0", "²", "9" * 5000)], ("-1", "negative"), ("11", "0 to 10")],
    ids=lambda text: text[:12],
)
def test_a_bad_number_is_refused_with_the_reason(text, why):
    with pytest.raises(Refusal, match=why):
        typed.number(text, "It", 0, 10)


def test_names_compare_whatever_their_case_ligatures_and_punctuation():
    assert typed.folded("Two-Handed  ﬂail") == typed.folded("two handed FLAIL")
    assert typed.folded("Sword") != typed.folded("Sword-breaker")


@pytest.mark.parametrize(
    ("given", "ask", "default"),
    [
        ("gone", lambda form: form.pick("key", "Label", {"a": "A", "b": "B"}, "b"), "b"),
        (["a", "gone"], lambda form: form.several("key", "Label", {"a": "A"}), ["a"]),
        (11, lambda form: form.number("key", "Label", 3, 0, 10), 3),
    ],
)
def test_only_a_strict_form_refuses_what_is_no_longer_on_offer(given, ask, default):
    assert ask(Form({"key": given})) == default
    with pytest.raises(Refusal, match="Label"):
        ask(Form({"key": given}, strict=True))
