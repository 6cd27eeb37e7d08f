"""Last words, another game, and the keepsake (BB-21)."""

from datetime import datetime
from html.parser import HTMLParser
from itertools import product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox.keepsake import keepsake
from blackbox.games.blackbox.questions import MakeKeepsake
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.state import OTHER
from tests.games.blackbox.table import RULES, Table, farewell

EVENING = datetime(2027, 1, 15, 20, 10)


def parted():
    return Table().begin().repair("ejection_seat", 1).mech("activate", "ejection_seat")


def all_that_reaches(table, seat):
    """Its view and script, and whatever it can fetch or ask for."""
    state, log = table.match.state, table.match.log
    view = RULES.view(state, seat, table.match.clock, table.present)
    found = [view, script_for(view, seat)]
    for fetch in (RULES.record, lambda *given: RULES.answer(*given, MakeKeepsake(EVENING))):
        try:
            found.append(fetch(state, log, seat))
        except Refusal as refusal:
            found.append(refusal.message)
    return msgspec.json.encode(found).decode()


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(list(OTHER)), st.sampled_from("wwzuan")), max_size=12))
def test_last_words_reach_the_other_only_beyond_the_ending_and_drafts_never(moves):
    table, written = parted(), {seat: [] for seat in OTHER}
    for n, (seat, move) in enumerate(moves):
        try:
            if move == "w":
                table.send(seat, "last_words", text=f"planted-{n}.")
                written[seat].append(f"planted-{n}.")
            elif move == "z":
                table.at(700)
            else:
                table.send(seat, {"u": "unseal", "a": "again", "n": "not_again"}[move])
        except Refusal:
            continue
        state = table.match.state
        for reader, writer in OTHER.items():
            beyond = reader in state.unsealed or state.earlier_games
            seen = [text for text in written[writer] if text in all_that_reaches(table, reader)]
            assert seen == (written[writer][-1:] if beyond else [])


def test_last_words_wait_for_the_parting_and_are_fixed_once_the_others_are_read():
    assert Table().begin().refuses("mech", "last_words", text="Hm.") == "still_together"
    table = parted().pilot("last_words", text=" Go\x1b well.\r\n")
    assert table.refuses("pilot", "last_words", text="a" * 501) == "too_long"
    assert table.refuses("pilot", "unseal") == "not_over"
    table.at(600).pilot("unseal").mech("unseal")
    assert table.refuses("pilot", "last_words", text="No.") == "already_unsealed"
    assert "\x1b" not in table.view("mech")["afterword"]["theirs"]


@pytest.mark.parametrize("swaps", list(product([False, True], repeat=2)))
def test_again_is_a_clean_lobby_of_the_same_scenario(swaps):
    table = Table(countdown_s=300).mech("name_other", name="Imogen").begin().repair("hud", 1)
    assert table.refuses("mech", "again") == "not_over"
    table.at(300).mech("again", swap=swaps[0])
    assert table.view("pilot")["phase"] == "ended"
    table.pilot("again", swap=swaps[1])
    for seat in OTHER:
        assert table.view(seat) == Table(countdown_s=300).view(seat) | {"earlier_games": 1}
    assert table.begin().view("mech")["deadline"] == 600_000
    table.at(600)
    assert "Imogen" not in all_that_reaches(table, "mech")


def test_the_screens_offer_another_game_only_beyond_the_ending():
    table = farewell()
    assert table.view("mech")["offers"] == [{"type": "unseal"}]
    assert {"type": "again", "swap": True} in table.mech("unseal").view("mech")["offers"]


class Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        assert not {"src", "href"} & dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


def test_the_keepsake_is_one_file_with_all_that_mattered_and_words_stay_words():
    words = "<script>x</script> & “you”"
    kept = keepsake(farewell().pilot("last_words", text=words).match.log, EVENING)
    page = Reader(kept.html)
    for part in (
        "Imogen and Old Bear",
        "15 January 2027, 20:10",
        "It needed 13 or less. It worked.",
        "The pilot was caught in the open.",
        "The mech's mind reached home.",
        words,
        "Finbah Neill",
    ):
        assert part in page.text
    assert "script" not in page.tags
    assert 'style="left:3.33%;width:40.00%"' in kept.html
    unknown_to_the_pilot = "\n".join(kept.hindsight[1].lines)
    assert "0:30  The mech sends its mind home." in unknown_to_the_pilot


@pytest.mark.parametrize("table", [Table().mech("end"), Table().begin().at(5).pilot("end")])
def test_a_game_that_was_ended_early_has_a_keepsake_too(table):
    text = Reader(keepsake(table.match.log, EVENING).html).text
    assert "The pilot and The mech" not in text
    assert "ended before zero" in text
    assert "Last words" not in text
