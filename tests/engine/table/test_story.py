"""Speaking as somebody else, whispers in a long log, scenes, and throwing with a tap."""

from pathlib import Path
from random import Random

import pytest

from blackbox.engine.notices import Moved, Seated
from blackbox.engine.table.messages import ReadLog, SetScene, TapDice, TypeDice, Write
from blackbox.engine.table.screen.script import script_of
from blackbox.games import GAMES
from net.relay.storage.history import History
from net.relay.storage.search import read_log
from tests.games.mecha_borg.field import in_combat
from tests.games.skirmish.front import battle
from tests.tables import PlayedTable


@pytest.fixture
def table():
    return PlayedTable(GAMES["mecha-borg"], "pilot-1", "pilot-2", rng=Random(1))


def tabs(table, seat=None):
    return [each.tab for each in script_of(table.view(seat)).summonses]


def test_only_the_gm_speaks_as_somebody_else(table):
    table.send(Write("Sign here.", speaker=" Old\nKade "))
    assert table.told("pilot-1") == "Old Kade: “Sign here.”"
    with table.refuses("own_name"):
        table.send(Write("Free ammo!", speaker="Old Kade"), "pilot-1")


@pytest.mark.parametrize(
    ("seat", "to"),
    [("pilot-1", "pilot-2"), ("gm", "gm"), ("gm", "pilot-3"), ("gm", "watcher-1"), ("gm", "x")],
)
def test_a_whisper_is_between_the_gm_and_a_seated_player(table, seat, to):
    table.notice(Seated("watcher-1", ""))
    with table.refuses("no_listener"):
        table.send(Write("psst", to=to), seat)


def test_a_player_who_becomes_the_shared_display_shows_no_whisper_there(table):
    table.send(Write("psst", to="gm"), "pilot-1").notice(Moved("pilot-1", "watcher-1"))
    assert table.told("watcher-1") == ""
    table.notice(Moved("watcher-1", "pilot-3"))
    assert "psst" in table.told("pilot-3")


@pytest.mark.parametrize("whispering", [0.1, 0.9])
def test_each_view_is_the_end_of_that_seats_pages_and_has_no_gaps(table, whispering):
    rng, seats = Random(whispering), ("gm", "pilot-1", "pilot-2")
    for number in range(250):
        text, to = rng.choice((f"Line {number}", "d6")), rng.choice(seats[1:])
        if rng.random() < whispering:
            table.send(Write(text, to=to))
        else:
            table.send(Write(text, secret=rng.random() < 0.3))
    history = History(table.rules, (), table.match.log)
    for seat in seats:
        listener = table.rules.listener(table.state, seat)
        lines = read_log(Path(), history, ReadLog(), listener, seat == "gm").lines
        assert lines[-60:] == table.view(seat).log
        assert [line.number for line in lines] == [*range(lines[0].number, lines[-1].number + 1)]


def test_a_prepared_scene_is_edited_in_its_place_and_never_overwritten_by_chance(table):
    for title in "AB":
        table.send(SetScene(title, "first", secret=True))
    with table.refuses("scene_exists"):
        table.send(SetScene("B", "second", secret=True))
    table.send(SetScene("C", "one\r\n two ", secret=True, replaces="A"))
    assert [(e.title, e.text) for e in table.view().prepared] == [("C", "one\ntwo"), ("B", "first")]
    with table.refuses("bad_value"):
        table.send(SetScene(" "))


def test_the_briefing_is_a_scene_that_takes_the_place_of_the_gms(table):
    table.act("roll_pilot", by="pilot-1").send(SetScene("Stores")).act("fallen_sky")
    for seat in ("gm", "pilot-1", "watcher-1"):
        assert "This is Operation Fallen Sky" in table.view(seat).scene.text
        assert tabs(table, seat)[0] == "Field"
    assert table.act("launch").view().scene is None


def test_a_tap_throws_the_test_and_the_console_the_damage():
    table = in_combat().send(TypeDice(True), "pilot-1").send(TapDice(True), "pilot-1")
    table.act("p1.attack.machinegun", by="pilot-1", target="grunt-1")
    script = script_of(table.view("pilot-1"))
    assert (script.choices[0].label, script.blank, script.summonses) == ("Throw d20", None, ())
    table.answer(dice="d20=15 d6=1 d2=1", by="pilot-1")
    assert table.question is None and "hit" in table.told()


def test_each_occasion_brings_its_tab(table):
    assert tabs(table)[0] == "Field"  # The invite.
    table.act("roll_pilot", by="pilot-1")
    assert (tabs(table, "pilot-1"), table.view("pilot-1").board.notice) == (["Me"], None)
    assert tabs(table.act("browse", shelf="weapons"))[0] == "Field"
    fight = battle()
    waiting = next(seat for seat in fight.game.sides if seat != fight.game.acting)
    fight.notice(Seated(waiting, ""))
    assert (tabs(fight, fight.game.acting), tabs(fight, waiting)) == (["Field"], [])


def test_a_latecomer_is_told_why_they_have_no_pilot_and_the_gm_brings_one_in(table):
    table.act("roll_pilot", by="pilot-1").act("fallen_sky").act("launch")
    assert "The GM can bring one in" in table.view("pilot-2").board.cue
    assert table.offers()["bring_in"].place == "bar"
    table.act("bring_in", seat="pilot-2").answer("Late", by="pilot-2").answer("roll", by="pilot-2")
    assert table.view("pilot-2").board.cards["p2"].mine and table.game.pilots["p2"].name == "Late"
    assert table.offers()["bring_in"].place == "menu"
