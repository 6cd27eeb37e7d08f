"""Free dice and lines of one's own, and the whole log that keeps them."""

import random
from pathlib import Path

import msgspec
import pytest

from blackbox.engine.table.messages import Pause, ReadLog, RollDice, Write
from blackbox.games import GAMES
from net.relay.history import History
from net.relay.search import read_log
from tests.engine.table.heist import Heist
from tests.tables import SeatHandler


@pytest.fixture
def table():
    return SeatHandler(Heist(), "thief-1", "watcher-1")


def read(table, seat, **asked):
    history = History(table.rules, (), table.match.log)
    return read_log(Path(), history, ReadLog(**asked), seat, gm=seat == "gm")


@pytest.mark.parametrize(
    ("typed", "dice", "working"),
    [
        *(
            (typed, "d6=4 d6=5", "2d6 (4, 5) + 3 = 12")
            for typed in (
                *("2d6+3", " 2D6 + 3 ", "2 d 6 +3", "2W6+3", "2k6+3", "/r 2d6+3", "roll 2d6+3"),
                "\uff12\uff44\uff16\u3000\uff0b\uff13",  # A Japanese keyboard.
                "\u0662d\u0666+\u0663",  # Arabic figures.
                "2\u04346+3",
                "2\u04326+3",
                "\u200e2d6\u00a0+\u00a03",
            )
        ),
        ("d20 \u2212 1", "d20=7", "1d20 (7) - 1 = 6"),
        ("d6x10", "d6=2", "1d6 (2) * 10 = 20"),
        ("d%", "d100=100", "1d100 (100) = 100"),
        ("D00", "d100=1", "1d100 (1) = 1"),
        ("4d6kh3", "d6=5 d6=1 d6=4 d6=3", "4d6kh3 (5, 1 dropped, 4, 3) = 12"),
        ("4d6k3", "d6=5 d6=1 d6=4 d6=3", "4d6kh3 (5, 1 dropped, 4, 3) = 12"),
        ("4d6dl1", "d6=5 d6=1 d6=4 d6=3", "4d6pl1 (5, 1 dropped, 4, 3) = 12"),
        ("2d20kl", "d20=9 d20=2", "2d20kl1 (9 dropped, 2) = 2"),
        ("d6!", "d6=6 d6=2", "1d6e6 (6!, 2) = 8"),
        ("d6ro1", "d6=1 d6=4", "1d6ro1 (1 dropped, 4) = 4"),
    ],
)
def test_dice_are_read_as_people_type_them_and_rolled_with_ours(table, typed, dice, working):
    for command in (RollDice(typed), Write(typed)):
        line = table.send(command, "thief-1", dice).view("watcher-1").log[-1]
        assert (line.text, line.roll.result) == (working, working.rpartition(" ")[2])


@pytest.mark.parametrize(
    "typed",
    [
        *("", "banana", "2d", "d0", "0d6", "7", "2d6+", "1 0d6", "2d6 3", "1.5d6", "d6/0"),
        *("101d6", "999999999d999999999", "d1001", "d1!", "d6rr<7", "d6*" + "9" * 30, "2d6 ok"),
        "d6/0." + "0" * 60 + "1",
    ],
)
def test_a_huge_or_senseless_roll_is_refused(table, typed):
    table.rng = random.Random(1)
    with table.refuses("not_dice"):
        table.send(RollDice(typed), "thief-1")


def test_a_line_is_a_remark_unless_it_is_all_dice(table):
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
    assert "1d8 (3) = 3" in table.told() and "1d8 (4) = 4" in table.told()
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
    table = SeatHandler(GAMES[game], seat).send(RollDice("2d6"), seat, "d6=1 d6=2")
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
