import pytest

from blackbox.engine.dice import read_roll, secure_dice
from blackbox.engine.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "roll"),
    [("00", 100), ("000", 100), ("100", 100), ("07", 7), (" 7 ", 7), ("\uff17", 7)],
)
def test_percentile_dice_read_as_people_type_them(typed, roll):
    assert read_roll(typed, 100) == roll


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [("0", "type 00 or 100"), *((bad, "from 1 to 100") for bad in ("101", "7.5", "²", "9" * 5000))],
)
def test_what_no_die_shows_is_refused(typed, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_roll(typed, 100)


def test_secure_dice_show_every_face_and_no_other():
    assert {secure_dice(6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}
