"""Last words, another game, and the keepsake (BB-21)."""

from datetime import timedelta, timezone
from html.parser import HTMLParser
from itertools import product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackbox.engine import notices
from blackbox.engine.presence import Presence
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox.keepsake import keepsake
from blackbox.games.blackbox.questions import MakeKeepsake
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.state import OTHER
from tests.games.blackbox.table import EVENING, RULES, Table, farewell


def parted():
    return Table().begin().repair("ejection_seat", 1).mech("activate", "ejection_seat")


def recording_of(table, seat, game):
    return RULES.record_of(table.match.state, table.match.log, seat, game)


def keepsake_of(table, seat, game=None, asked=None):
    return RULES.answer(table.match.state, table.match.log, seat, MakeKeepsake(asked, game))


def all_that_reaches(table, seat):
    """Its view and script, and whatever it can fetch or ask for."""
    view = RULES.view(table.match.state, seat, table.match.clock, table.present)
    found = [view, script_for(view, seat)]
    for fetch, game in product((recording_of, keepsake_of), (None, 1, 2)):
        try:
            found.append(fetch(table, seat, game))
        except Refusal as refusal:
            found.append(refusal.message)
    return msgspec.json.encode(found).decode()


@settings(max_examples=100)
@given(st.lists(st.tuples(st.sampled_from(list(OTHER)), st.sampled_from("wwzuuanl")), max_size=14))
def test_last_words_reach_the_other_only_once_they_are_final(moves):
    table, written = parted(), {seat: [] for seat in OTHER}
    read = {seat: [] for seat in OTHER}
    for n, (seat, move) in enumerate(moves):
        try:
            if move == "w":
                table.send(seat, "last_words", text=f"planted-{n}.")
                written[seat].append(f"planted-{n}.")
            elif move == "z":
                table.at(700)
            elif move == "l":
                table.present ^= {seat}
            else:
                table.send(seat, {"u": "unseal", "a": "again", "n": "not_again"}[move])
        except Refusal:
            continue
        state = table.match.state
        for reader, writer in OTHER.items():
            beyond = (reader in state.unsealed and writer in state.final) or state.earlier_games
            seen = [text for text in written[writer] if text in all_that_reaches(table, reader)]
            assert seen == (written[writer][-1:] if beyond else [])
            assert read[reader] in ([], seen), "they were changed after they were read"
            read[reader] = seen


def test_sealed_words_are_not_shown_while_their_writer_can_change_them():
    table = parted().pilot("last_words", text="First thoughts.").at(600).mech("unseal")
    assert "First thoughts" not in all_that_reaches(table, "mech")
    assert "Their words open when they go on" in all_that_reaches(table, "mech")
    table.pilot("last_words", text="Second thoughts.").pilot("unseal")
    assert table.view("mech")["afterword"]["theirs"] == "Second thoughts."


def test_a_writer_who_has_left_does_not_take_their_words_with_them():
    table = parted().pilot("last_words", text="Go well.").at(600)
    table.present = frozenset({"mech"})
    assert table.mech("unseal").view("mech")["afterword"]["theirs"] == "Go well."
    assert table.refuses("pilot", "last_words", text="No.") == "already_unsealed"
    assert table.view("pilot")["afterword"] == {"written": "Go well.", "final": True}


def test_the_words_of_a_writer_whose_screen_is_off_open_only_at_a_second_press():
    table = parted().pilot("last_words", text="Go well.").at(600)
    table.present = Presence({"mech"}, quiet={"pilot"})
    assert "Go well" not in all_that_reaches(table.mech("unseal"), "mech")
    assert "Open their words" in all_that_reaches(table, "mech")
    assert table.mech("unseal").view("mech")["afterword"]["theirs"] == "Go well."


def finish(table, words, swap=False):
    """Plays a game to zero, and begins the next a day later."""
    table.begin().at(table.now / 1000 + 24 * 3600).pilot("last_words", text=words)
    return table.mech("again", swap=swap).pilot("again", swap=swap)


def test_every_finished_game_stays_with_both_players_and_keeps_its_own_day():
    table = finish(finish(Table(), "Friday's.", swap=True), "Saturday's.")
    table.notice(notices.Moved("mech", "pilot")).begin()
    later = EVENING + timedelta(days=3)
    for seat in OTHER:
        first, second = (Reader(keepsake_of(table, seat, n, later).html).text for n in (1, 2))
        assert "15 January 2027, 20:10" in first and "Friday's." in first
        assert "16 January 2027, 20:10" in second and "Friday's." not in second
        entries, played = recording_of(table, seat, 1)
        assert played == EVENING and "Friday's." in str(RULES.chronicle(entries))
    tokyo = later.astimezone(timezone(timedelta(hours=9)))
    assert keepsake_of(table, "mech", asked=tokyo).file_name == "blackbox-2027-01-17-0510.html"
    for game, code in ((3, "recorder_sealed"), (None, "recorder_sealed"), (4, "no_such_game")):
        with pytest.raises(Refusal) as caught:
            recording_of(table, "mech", game)
        assert caught.value.code == code


def test_a_newcomer_gets_nothing_of_an_earlier_pairs_game():
    table = finish(Table(), "Only for you.")
    table.notice(notices.Freed("mech", "pilot")).notice(notices.Seated("mech", "Sam"))
    assert "Only for you" not in all_that_reaches(table, "mech")
    assert "games" not in table.view("mech")
    table.notice(notices.Moved("mech", "pilot"))
    assert "Only for you" not in all_that_reaches(table, "pilot")
    assert "Only for you" in all_that_reaches(table, "mech")
    finish(table, "For Sam.")
    assert [each["number"] for each in table.view("pilot")["games"]] == [2]
    assert "Only for you" not in all_that_reaches(table, "pilot")


def test_whoever_takes_the_empty_seat_after_zero_reads_and_writes_nothing():
    table = Table(seats=["mech"]).mech("play_by_voice").mech("ready").mech("start").at(600)
    table.mech("last_words", text="Only for you.").mech("unseal")
    table.notice(notices.Seated("pilot", "Sam"))
    assert table.refuses("pilot", "last_words", text="Hello?") == "game_over"
    assert "Only for you" not in all_that_reaches(table.pilot("unseal"), "pilot")


def test_the_keepsake_says_so_when_a_repair_was_of_something_that_already_worked():
    table = Table().begin().repair("ejection_seat", 10).repair("ejection_seat", 90).at(600)
    text = Reader(keepsake_of(table, "mech").html).text
    assert "10\nIt needed 10 or less. It worked." in text
    assert "90\nIt was already working." in text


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
        view = table.view(seat)
        assert [game["seat"] for game in view.pop("games")] == [OTHER[seat] if all(swaps) else seat]
        assert view.pop("lone_swap", False) is (swaps[0] != swaps[1])
        assert view == Table(countdown_s=300).view(seat) | {"earlier_games": 1}
    assert table.begin().view("mech")["deadline"] == 600_000
    table.at(600)
    assert "Imogen" not in keepsake_of(table, "mech").html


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
        assert all(to[0] == "#" for name, to in attributes if name in ("src", "href"))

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
    assert "<script>x" not in kept.html
    assert 'style="--from:3.33%;--to:43.33%"' in kept.html
    unknown_to_the_pilot = "\n".join(kept.hindsight[1].lines)
    assert "0:30  The mech sends its mind home." in unknown_to_the_pilot


@pytest.mark.parametrize("table", [Table().mech("end"), Table().begin().at(5).pilot("end")])
def test_a_game_that_was_ended_early_has_a_keepsake_too(table):
    text = Reader(keepsake(table.match.log, EVENING).html).text
    assert "The pilot and The mech" not in text
    assert "ended before zero" in text
    assert "Last words" not in text
