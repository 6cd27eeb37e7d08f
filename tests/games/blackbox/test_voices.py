"""Who has agreed to a recording, and where its stretches fall in the game."""

import pytest
from msgspec.structs import replace

from blackbox.engine import notices
from blackbox.engine.files import Flaw
from blackbox.games.blackbox.keepsake import keepsake
from blackbox.games.blackbox.script import headset_for, script_for
from blackbox.games.blackbox.script.parts import Take, Voices
from blackbox.games.blackbox.tape import Heading, Piece, as_line, clips, read_tape
from tests.games.blackbox.table import EVENING, RULES, Table

TAPE = "20270115-201000"
PIECE = Piece(TAPE, "a", 0, "mech", run=0, after_ms=0, length_ms=1000, sound=b"a")


def agreed():
    return Table().mech("record_voices").pilot("record_voices")


def voices(table, seat="pilot"):
    view = RULES.view(table.match.state, seat, table.match.clock, table.present)
    assert headset_for(view, seat).voices == script_for(view, seat).voices
    return script_for(view, seat).voices or Voices()


def test_it_runs_from_begin_to_zero_and_not_in_a_pause():
    table = agreed()
    assert voices(table) == Voices(agreed=2)
    table.begin()
    assert voices(table) == Voices(2, TAPE, light=True, take=Take("pilot", "mech", 0, 0))
    assert voices(table.at(20).pilot("pause")) == Voices(2, TAPE)
    table.at(90).mech("resume").pilot("resume")
    assert voices(table, "mech").take == Take("mech", "pilot", run=1, since=90_000)
    assert voices(table.at(700)) == Voices(2, TAPE)
    kept = keepsake(table.match.log, EVENING)
    assert (kept.tape, kept.runs) == (TAPE, (0, 20_000, 600_000))


def test_it_takes_both_and_cannot_be_agreed_to_later():
    table = Table().mech("record_voices").begin()
    assert table.refuses("pilot", "record_voices") == "already_started"
    assert voices(table) == Voices()
    assert voices(agreed().pilot("withdraw_voices").begin()) == Voices()


def test_agreement_is_for_one_game_and_one_friend():
    again = agreed().begin().at(600).mech("again").pilot("again")
    assert voices(again) == Voices()
    stranger = (
        agreed().notice(notices.Freed("pilot", "mech")).notice(notices.Seated("pilot", "Sam"))
    )
    assert voices(stranger) == Voices()


@pytest.mark.parametrize("seconds", [10, 600])
def test_a_withdrawal_is_still_told_in_the_next_game(seconds):
    table = agreed().begin().at(seconds).mech("withdraw_voices")
    assert voices(table) == Voices(erase=(TAPE,))
    assert 'id="clips">[]' in keepsake(table.at(600).match.log, EVENING, [PIECE]).html
    assert keepsake(table.match.log, EVENING).runs == ()
    assert voices(table.mech("again").pilot("again")) == Voices(erase=(TAPE,))


def test_a_stretch_stops_at_the_next_of_its_voice_and_with_its_run():
    pieces = [
        replace(PIECE, stretch="late", after_ms=4000, length_ms=9000),
        replace(PIECE, number=1, length_ms=5000, sound=b"b"),
        replace(PIECE, number=3, length_ms=7000, sound=b"after a gap"),
        PIECE,
        PIECE,
        replace(PIECE, stretch="early", seat="pilot", run=1, after_ms=-200),
        replace(PIECE, stretch="no such run", run=2),
    ]
    placed = [(e.seat, e.at, e.begins, e.ends, e.sound) for e in clips(pieces, (0, 8000, 20_000))]
    assert placed == [
        ("mech", 0, 0, 4000, b"ab"),
        ("mech", 4000, 4000, 8000, b"a"),
        ("pilot", 7800, 8000, 8800, b"a"),
    ]


def test_a_torn_line_loses_only_itself():
    file = as_line(Heading(tape=TAPE)) + as_line(PIECE)[:40] + as_line(PIECE)
    assert read_tape(file) == read_tape(file.replace(b"\n", b"\r\n")) == (TAPE, [PIECE])


@pytest.mark.parametrize("heading", [Heading(tape="../elsewhere"), Heading(tape=TAPE, version=2)])
def test_a_tape_with_a_bad_name_or_a_later_version_is_refused(heading):
    with pytest.raises(Flaw):
        read_tape(as_line(heading))
