"""Whatever is typed, a reader gives all of it back as a value, or refuses in a sentence."""

import re
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from blackbox.engine.dice import read_roll
from blackbox.engine.names import read_lines, read_name
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.fields import Field, number, text
from net.invite import read_invites, read_relay

NUMBER = number("n", "N", None, -999, 999)
DICE = Field("2d6", "2d6", "dice", low=2, high=6)
MINUSES = "-\u2212\uff0d\u30fc\uff70\u2010\u2015"
ANYTHING = st.text() | st.text("0123456789dDwx+-.,% \uff17\u30fc\u00b2\u2460", max_size=6)


def wide(typed):
    return "".join("\u3000" if char == " " else chr(ord(char) + 0xFEE0) for char in typed)


def percentile(typed):
    return read_roll(typed, 100)


@given(st.integers(1, 100))
def test_a_full_width_roll_is_that_roll(roll):
    assert percentile(wide(f" {roll:02} ")) == roll


@given(st.integers(0, 999), st.sampled_from(MINUSES))
def test_each_minus_of_a_japanese_keyboard_is_a_minus(size, minus):
    assert NUMBER.read(minus + wide(str(size))) == NUMBER.read(f"{minus}{size}") == -size
    assert NUMBER.read(wide(f"+{size}")) == size


@given(st.integers(1, 6), st.integers(1, 6), st.sampled_from(" ,+\u3000\u3001\uff0c\uff0b"))
def test_several_dice_may_be_parted_by_any_comma_or_space(one, other, between):
    assert DICE.read(f"{wide(str(one))}{between}{other}") == [one, other]


@pytest.mark.parametrize("read", [percentile, NUMBER.read, DICE.read])
@given(
    before=st.sampled_from(["", "1", "3 "]),
    letter=st.characters(categories=["Lu", "Ll", "Lo", "No"]),
    after=st.sampled_from(["", "6", "20"]),
)
@example(before="", letter="d", after="100")
@example(before="", letter="D", after="20")
@example(before="1", letter="d", after="20")
@example(before="7", letter="\u00b2", after="")
def test_a_letter_among_figures_is_never_dropped(read, before, letter, after):
    with pytest.raises(Refusal):
        read(before + letter + after)


@pytest.mark.parametrize("read", [percentile, NUMBER.read])
@given(typed=ANYTHING)
def test_a_number_that_is_taken_has_every_digit_that_was_typed(read, typed):
    with suppress(Refusal):
        value = read(typed)
        [digits] = re.findall(r"\d+", typed)
        assert abs(value) == int(digits) or (read is percentile and value == 100)


@pytest.mark.parametrize(
    "read", [read_name, lambda typed: read_lines(typed, "Words", 500), text("t", "T").read]
)
@given(typed=ANYTHING)
def test_words_that_are_taken_keep_every_letter_and_digit(read, typed):
    with suppress(Refusal):
        assert [*filter(str.isalnum, read(typed))] == [*filter(str.isalnum, typed)]


@pytest.mark.parametrize("read", [read_invites, read_relay])
@given(start=st.sampled_from(["", "http://", "https://a.example:", "http://["]), rest=ANYTHING)
def test_an_address_is_read_or_refused_in_a_sentence(read, start, rest):
    try:
        assert read(start + rest)
    except Refusal as refusal:
        assert refusal.message.endswith((".", "?"))
