"""An edit that is made during a question counts for the rest of the action (SK-1)."""

import pytest

from blackbox.engine.table.messages import TypeDice
from tests.games.skirmish.front import (
    CALM,
    CORE,
    DOM,
    FEDERATION_FIRST,
    GM_1,
    GM_ACE,
    ZAKU_1,
    ZAKU_2,
    ZAKU_ACE,
    battle,
    d6,
    end_phase,
    event,
    go,
    rig,
    unit,
)


def time_is_up():
    return end_phase(battle(turn=4, victory="judged"), "6")


def test_a_turn_that_is_added_when_time_is_up_is_played():
    table = time_is_up().act("terms", d6(FEDERATION_FIRST), turns=5)
    assert (table.question, table.game.phase, table.game.turn) == (None, "battle", 5)


def test_nobody_judges_a_battle_that_an_edit_has_settled():
    assert "The line holds" in time_is_up().act("terms", victory="hold_the_line").game.result.why
    table = time_is_up()
    for id in (ZAKU_ACE, DOM, ZAKU_1, ZAKU_2):
        table.act(f"{id}.edit", status="lost")
    assert (table.question, table.game.result.winner) == (None, "federation")


def test_a_colony_drop_spares_a_unit_that_is_no_longer_beneath_it():
    table = event(rig(battle(rerolls=True), GM_ACE, zone=CORE), 2, "5 1 2")
    assert unit(table.act(f"{GM_ACE}.edit", zone="2").answer("keep"), GM_ACE).active


@pytest.mark.parametrize(("edit", "nerve"), [({"status": "lost"}, ""), ({"zone": "3"}, CALM)])
def test_a_rescuer_that_is_gone_recovers_nothing(edit, nerve):
    table = rig(battle(), GM_1, status="destroyed").send(TypeDice(True))
    table.act(f"{GM_ACE}.salvage", target=GM_1).act(f"{GM_ACE}.edit", **edit)
    table.send(TypeDice(False)).answer("6 5", d6(nerve))
    assert unit(table, GM_1).status == "destroyed"


def test_a_shooter_that_is_gone_suppresses_nobody():
    table = battle().send(TypeDice(True)).act(f"{GM_1}.suppress", target=DOM)
    assert table.act(f"{GM_1}.edit", status="lost").answer("6 5").question is None


def test_a_pilot_that_is_gone_takes_no_stress():
    table = go(battle(rerolls=True), GM_1, "hold", "1 2").act(f"{GM_1}.edit", status="recovered")
    assert (table.question, unit(table, GM_1).stress) == (None, 0)
