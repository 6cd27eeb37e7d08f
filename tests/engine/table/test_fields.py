import pytest

from blackbox.engine.refusal import Refusal
from blackbox.engine.table.fields import Field, Option, file, flag, number, pick, picks, text

AB = [Option("a", "A"), Option("b", "B")]
DICE = Field("2d6", "2d6", "dice", low=2, high=6)


@pytest.mark.parametrize(
    ("field", "given", "value"),
    [
        (number("n", "N", 3, -5, 5), None, 3),
        (number("n", "N", 3, -5, 5), " -4 ", -4),
        (number("n", "N", 9, 0, 5), None, 9),
        (text("t", "T"), "  O'Neill \n & Co ", "O'Neill & Co"),
        (pick("p", "P", AB, own_words=9), "my own", "my own"),
        (picks("p", "P", AB), ["b", "b", "a"], ["b", "a"]),
        (flag("f", "F", True), False, False),
        *((DICE, typed, [3, 5]) for typed in ("3 5", "3,5", " 03 + 5 ", "3; 5", [3, 5])),
    ],
)
def test_values_are_read_as_people_type_them(field, given, value):
    assert field.read(given) == value


@pytest.mark.parametrize(
    ("field", "given"),
    [
        *(
            (number("n", "N", None, 0, 5), bad)
            for bad in (None, 6, "", "2.5", 2.0, True, "9" * 5000)
        ),
        *((pick("p", "P", AB), bad) for bad in (None, "c", 1, ["a"], {"a": 1})),
        *((picks("p", "P", AB), bad) for bad in ("a", ["c"], [["a"]])),
        *((DICE, bad) for bad in ("8", "3 7", "3 5 1", "3.5 1", "-3 1", [3, None], {}, "")),
        (flag("f", "F"), "yes"),
        (text("t", "T", longest=3), "four"),
        (pick("p", "P", AB, own_words=3), "four"),
        (file("f", "F"), "x" * 50_000),
    ],
)
def test_anything_else_is_refused(field, given):
    with pytest.raises(Refusal):
        field.read(given)


def test_only_a_number_that_starts_blank_may_stay_blank():
    blank = Field("range", "Range", "number", "", low=1, high=9)
    assert [blank.read(typed) for typed in (None, " ", "4")] == ["", "", 4]
    with pytest.raises(Refusal):
        number("range", "Range", 4, 1, 9).read("")
