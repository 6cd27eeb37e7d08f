"""What the script makes of the call, for a pair who talk through the console and one who do not."""

import pytest

from blackbox.engine.line import LineEnd
from blackbox.engine.presence import Presence
from blackbox.games.blackbox.script import script_for
from tests.games.blackbox.table import RULES, Table

TALKING = LineEnd("open", hears=True, joined=True)
CUT = LineEnd(joined=True)
SEATS = ("mech", "pilot")


def script(table, seat, **ends):
    present = Presence(SEATS, ends=ends)
    return script_for(RULES.view(table.match.state, seat, table.match.clock, present), seat)


def cue(table, seat, end):
    return script(table, seat, mech=end, pilot=end).scenes[""].cues[0].text


def awake():
    return Table().begin().mech("wake").pilot("wake")


def parted():
    return awake().repair("ejection_seat", 1).mech("activate", "ejection_seat")


@pytest.mark.parametrize("seat", SEATS)
def test_the_line_is_shut_from_the_parting_but_for_a_pause_and_beyond_the_ending(seat):
    table = parted()
    steps = [
        lambda: None,
        lambda: table.pilot("pause"),
        lambda: table.mech("resume").pilot("resume"),
        lambda: table.at(600),
        lambda: table.send(seat, "unseal"),
    ]
    lines = [(step(), script(table, seat).line)[1] for step in steps]
    assert [line.shut for line in lines] == [True, False, True, True, False]
    assert [line.cut for line in lines] == ["parting 1"] * 3 + ["zero 1"] * 2
    assert not any(line.controls for line in lines if line.shut)


@pytest.mark.parametrize("seat", SEATS)
def test_no_cue_asks_for_what_the_console_has_done(seat):
    table = parted()
    assert cue(table, seat, LineEnd()).startswith("Mute your call.")
    assert cue(table, seat, CUT).startswith("The line is dead.")
    table.at(600)
    assert cue(table, seat, LineEnd()) == "Zero. Hang up, and sit in the quiet."
    assert cue(table, seat, CUT) == "Zero. Sit in the quiet."


def test_a_pair_on_their_own_call_see_nothing_of_the_line_in_play():
    line = script(awake(), "pilot").line
    assert not line.in_full
    assert not any(each.brief for each in line.due)


def test_the_pilots_line_is_the_same_whatever_the_time_and_the_verdict():
    early, late = awake().repair("camera", 40), awake().at(300).repair("camera", 41)
    lines = [script(each, "pilot", mech=TALKING, pilot=TALKING).line for each in (early, late)]
    assert lines[0] == lines[1]
    assert lines[0].cuts_at is None


def test_the_mechs_speaker_does_not_tell_the_pilot_of_the_last_minute():
    def sounds(table, end):
        return [each.sound for each in script(table, "mech", mech=end, pilot=end).happenings]

    assert "last_minute" in sounds(awake(), LineEnd())
    assert "last_minute" not in sounds(awake(), TALKING)
    assert "last_minute" in sounds(awake().repair("hud", 1).mech("activate", "hud"), TALKING)


def test_the_camera_is_wanted_only_while_it_is_on_and_play_goes_on():
    table = awake().repair("camera", 1)
    assert not script(table, "pilot").line.filming
    assert script(table.mech("activate", "camera"), "pilot").line.filming
    assert not script(table, "mech").line.filming
    assert not script(table.pilot("pause"), "pilot").line.filming


def test_nobody_is_told_that_there_is_no_path_to_somebody_who_has_gone():
    stuck = LineEnd("open", trouble="no_path")
    assert "no path" in script(Table(), "mech", mech=stuck, pilot=LineEnd("open")).line.status
    assert "Waiting for them" in script(Table(), "mech", mech=stuck).line.status
