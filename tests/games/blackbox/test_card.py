"""The picture card, and the debrief's line."""

import pytest

from blackbox.games.blackbox.keepsake import keepsake
from tests.games.blackbox.table import EVENING, RULES, farewell


def kept(table, seat="mech"):
    return keepsake(RULES.record(table.match.state, table.match.log, seat), EVENING)


def lettered(table, seat="mech"):
    return " ".join(each.text for each in kept(table, seat).card.letterings)


def beyond():
    table = farewell().mech("last_words", text="Mind the step").pilot("last_words", text="Bear!")
    return table.mech("unseal").pilot("unseal")


def test_it_has_the_names_the_rolls_and_the_fates():
    words = lettered(beyond())
    for expected in ("Imogen", "Old Bear", "ten minutes", "13, working", "reached home."):
        assert expected in words


@pytest.mark.parametrize("seat", ["mech", "pilot"])
def test_last_words_are_on_it_only_while_both_agree(seat):
    table = beyond().mech("share_words", agreed=True)
    assert "“" not in lettered(table, seat)
    words = lettered(table.pilot("share_words", agreed=True), seat)
    assert "“Mind the step”" in words
    assert "“Bear!”" in words
    assert "“" not in lettered(table.mech("share_words", agreed=False), seat)


def test_a_kept_line_replaces_the_last_and_one_that_is_too_long_loses_nothing():
    assert farewell().refuses("mech", "keep_line", text="Too soon") == "not_unsealed"
    table = beyond().mech("keep_line", text="First thoughts").mech("keep_line", text=" Her\nlaugh ")
    assert table.refuses("mech", "keep_line", text="x" * 141) == "too_long"
    assert "Her laugh" in kept(table, "pilot").html
    assert "First thoughts" not in str(RULES.record(table.match.state, table.match.log, "pilot"))
