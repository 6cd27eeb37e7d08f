"""Free dice and lines of one's own, and the whole log that keeps them."""

from pathlib import Path

import msgspec
import pytest

from blackbox.engine.table.messages import Pause, ReadLog, RollDice, Write
from blackbox.games import GAMES
from net.relay.storage.history import History
from net.relay.storage.search import read_log
from tests.engine.table.heist import Heist
from tests.tables import PlayedTable


@pytest.fixture
def table():
    return PlayedTable(Heist(), "thief-1", "watcher-1")


def read(table, seat, **asked):
    history = History(table.rules, (), table.match.log)
    return read_log(Path(), history, ReadLog(**asked), 0, gm=seat == "gm")


def test_a_line_is_a_remark_unless_it_opens_with_dice(table):
    table.send(Write(" I climb  2d6 <b>metres</b>"), "thief-1").send(Write("R2D2"))
    assert table.told() == "Thief 1: “I climb 2d6 <b>metres</b>” | The GM: “R2D2”"
    for code, command in (
        ("not_dice", Write("d6+")),
        ("bad_value", Write("  ")),
        ("too_long", Write("x" * 301)),
        ("too_long", RollDice("d6+" * 30 + "1")),
    ):
        with table.refuses(code):
            table.send(command)


def test_a_roll_needs_no_turn_and_outlasts_undo(table):
    table.act("crack", "d6=1 d6=2").send(RollDice("d8"), "thief-1", "d8=3")
    table.send(Pause()).send(RollDice("d8"), "thief-1", "d8=4").undo()
    assert "d8 (3) = 3" in table.told() and "d8 (4) = 4" in table.told()
    assert "The safe is tried |" not in table.told()


def test_only_a_gm_rolls_in_secret_and_it_leaves_no_trace(table):
    def seen():
        log = table.rules.record(table.state, table.match.log, "thief-1")
        return msgspec.json.encode([table.view("thief-1"), log, read(table, "thief-1")])

    before = seen()
    table.send(RollDice("d100", secret=True), dice="d100=73").send(Write("a trap", secret=True))
    assert seen() == before
    assert table.rules.script(table.view(), "gm").rolls[-1].roll.result == "73"
    with table.refuses("no_secrets"):
        table.send(RollDice("d6", secret=True), "thief-1")
    with table.refuses("watching"):
        table.send(RollDice("d6"), "watcher-1")


@pytest.mark.parametrize("game", ["mecha-borg", "mecha-borg-clock", "skirmish", "breach"])
def test_every_table_rolls(game):
    seat = list(GAMES[game].seating.players)[-1]
    table = PlayedTable(GAMES[game], seat).send(RollDice("2d6"), seat, "d6=1 d6=2")
    assert table.told().endswith("rolls 2d6 | 2d6 (1, 2) = 3")


def test_the_whole_log_is_paged_and_searched_as_each_seat_saw_it(table):
    table.send(Write("Zoë was here"), "thief-1")
    for turn in range(70):
        table.act("crack", "d6=1 d6=2").answer("keep").act("edit", code=7000 + turn)
        if turn % 9 == 0:
            table.undo().undo()
    for seat in ("gm", "thief-1"):
        page = read(table, seat)
        lines = list(page.lines)
        while page.more:
            page = read(table, seat, before=lines[0].number)
            lines[:0] = page.lines
        assert [line.number for line in lines] == list(range(1, len(lines) + 1))
        assert len(lines) > 140 and tuple(lines[-60:]) == table.view(seat).log
        assert [line.number for line in read(table, seat, search="HERE zoe").lines] == [1]
        assert bool(read(table, seat, search="7003").lines) == (seat == "gm")
