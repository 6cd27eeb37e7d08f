"""The clock by itself."""

import pytest

from blackbox.engine.table.messages import Pause, Resume
from blackbox.games.mecha_borg.clock_alone import ClockAlone
from tests.tables import PlayedTable


@pytest.fixture
def table():
    return PlayedTable(ClockAlone(), "pilot-1", "watcher-1")


@pytest.mark.parametrize(
    ("offer", "clock", "cohesion"),
    [
        *(("round", 1, 4), ("failed_test", 1, 4), ("failed_move", 1, 4), ("chain_reaction", 1, 4)),
        *(("reroll", 1, 3), ("advantage", 1, 3), ("prevent_broken", 2, 2), ("lose_cohesion", 0, 3)),
    ],
)
def test_mb_19_mb_20_every_cause_and_its_undo(table, offer, clock, cohesion):
    board = table.act(offer).view("watcher-1").board
    assert (board.track.value, board.meters[0].value) == (clock, cohesion)
    assert (table.undo().game.clock, table.game.cohesion, table.game.round) == (0, 4, 0)


def test_mb_26_a_catastrophe_is_rolled_or_picked(table):
    assert table.act("catastrophe", "d20=7").view().board.cue.startswith("Ammo cook-off. Drop")
    assert table.act("catastrophe", row="20").game.clock == 7


def test_mb_19_the_calls_have_their_sounds_and_words(table):
    def sounds():
        return [
            line.sound for line in table.view("watcher-1").log if line.sound not in ("", "tick")
        ]

    table.act("edit", clock=9).act("failed_test")
    assert "every pilot makes a Stress test" in table.view("watcher-1").board.cue
    table.act("catastrophe", row="20").act("catastrophe", row="20")
    assert sounds() == ["warning", "alarm", "doom"]
    assert (table.view().phase, table.game.clock) == ("ended", 20)
    with table.refuses("not_offered"):
        table.act("round")
    assert table.undo().view().phase == "running"


def test_mb_19_a_jump_over_both_calls_asks_for_two_tests(table):
    assert "two Stress tests" in table.act("edit", clock=16).view().board.cue


def test_mb_19_setting_the_clock_back_gives_back_the_calls(table):
    table.act("edit", clock=18).act("edit", clock=8)
    assert table.view().board.track.caption == "2 to Stress"
    assert "reaches 10" in table.act("round").act("round").view().board.cue


def test_mb_17_last_words_and_a_new_mission(table):
    table.act("edit", clock=20).act("last_words", by="pilot-1", callsign="Halo")
    table.answer("It is snowing", by="pilot-1")
    assert table.view("watcher-1").board.notice.paragraphs == ("Halo: “It is snowing”",)
    s = table.act("reset", pilots=3).game
    assert (s.clock, s.cohesion, s.called, s.last_words) == (0, 3, [], [])


def test_mb_20_a_spend_needs_the_whole_cost_and_warns_of_20(table):
    table.act("edit", clock=19, cohesion=1)
    assert table.offers()["reroll"].grave
    with table.refuses("barred"):
        table.act("prevent_broken")


def test_mb_2_the_safety_bonus_shows_until_it_is_used(table):
    table.send(Pause(), "watcher-1").send(Resume(), "pilot-1")
    assert table.view().board.meters[-1].label == "Safety"
    assert len(table.act("safety_bonus").view().board.meters) == 2


def test_watchers_only_watch(table):
    with table.refuses("not_offered"):
        table.act("failed_test", by="watcher-1")


def test_mb_20_the_clock_asks_how_many_pilots_there_are_unless_it_was_told(table):
    assert table.view().board.cue.startswith("How many pilots")
    assert [each.id for each in table.view().offers if each.place == "bar"][5] == "pilots.6"
    game = table.act("pilots.6").game
    assert (game.cohesion, game.full_cohesion, table.offers()["reroll"].place) == (6, 6, "bar")
    assert "pilots.6" not in PlayedTable(ClockAlone(), options={"pilots": 3}).offers()


def test_mb_11_a_countdown_runs_out_as_its_round_ends_and_its_name_is_kept(table):
    table.act("round").act("countdown", by="pilot-1", own="The bridge", rounds=1)
    table.act("countdown", what="Air", rounds=1).act("stop_countdown", which="1").act("round")
    assert table.view("watcher-1").board.meters[-1].text == "ends this round"
    assert table.act("round").view("watcher-1").board.cue == "Time is up: The bridge."
    assert not table.game.countdowns
    assert table.act("reset").offers()["countdown"].fields[0].options[-1].id == "The bridge"
