"""Outside events, and how a battle ends."""

import pytest

from blackbox.games.skirmish.state import Zone
from blackbox.games.skirmish.tables import LARGEST_SIDE
from tests.games.skirmish.front import (
    CALM,
    CORE,
    DEBRIS,
    DOM,
    EXTERIOR,
    FEDERATION_FIRST,
    GM_1,
    GM_2,
    GM_ACE,
    SNIPER,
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

FEDERATION, ZEON = (GM_ACE, SNIPER, GM_1, GM_2), (ZAKU_ACE, DOM, ZAKU_1, ZAKU_2)


def report(table):
    return "\n".join(table.view().board.notice.paragraphs)


def test_sk_36_conditions_come_once_and_leave_the_pilots_as_they_are():
    table = battle()
    before = table.game.units
    for number in (1, 4, 1, 4):
        event(table, number)
    assert table.game.environment == ["evacuation", "minovsky"]
    assert table.game.units == before
    assert [meter.label for meter in table.view().board.meters][-2:] == ["Evacuation", "Minovsky"]
    assert table.act("terms", environment=[]).game.environment == []


def test_sk_32_sk_36_a_colony_drop_starts_with_the_initiative_and_spares_wrecks():
    table = rig(battle(rerolls=True, initiative="zeon"), GM_ACE, ZAKU_2, GM_1, zone=CORE)
    event(rig(table, GM_1, status="destroyed"), 2, "5 1 2 1 2").answer("ace", d6("4 4"))
    states = [unit(table, id).status for id in (ZAKU_2, GM_ACE, GM_1)]
    assert states == ["lost", "active", "destroyed"]


def test_sk_36_a_wave_brings_each_side_grunts_for_the_next_turn():
    table = event(battle(), 3)
    wave = [(x.name, x.side, x.zone, x.pilot, x.keywords) for x in table.game.units.values()][8:]
    assert wave[1:3] == [
        ("Wave GM 2", "federation", EXTERIOR, 2, ["mass_produced"]),
        ("Wave Zaku II 1", "zeon", DEBRIS, 2, ["mass_produced"]),
    ]
    assert (len(wave), len(table.game.ready)) == (4, 4)
    assert len(end_phase(table, f"6 {FEDERATION_FIRST}").game.ready) == 6
    table.act("terms", wave=6)
    for _ in range(4):
        event(table, 3)
    assert len(table.game.roster("zeon")) == LARGEST_SIDE


def test_sk_36_sk_41_new_orders_replace_the_victory_test_and_the_players_judge():
    table = event(battle(turn=4), 5).answer()
    assert table.game.victory == "hold_the_line"
    end_phase(event(table, 5).answer("Seize the dock"), "6")
    assert table.question.text.endswith("Seize the dock")
    assert table.answer("zeon").game.result.winner == "zeon"


def test_sk_36_the_solar_ray_leaves_nothing():
    table = rig(rig(battle(), ZAKU_ACE, zone=CORE), DOM, status="destroyed")
    s = event(rig(table, ZAKU_2, status="recovered"), 6, "2").game
    assert [s.units[id].status for id in ZEON] == ["active", "lost", "lost", "recovered"]
    assert s.zones[DEBRIS] == Zone("Debris Field", "artillery", "exposed", debris=False)


@pytest.mark.parametrize(
    ("zones", "picked"),
    [(2, "111222"), (3, "112233"), (4, "1234--"), (5, "12345-"), (6, "123456")],
)
def test_sk_37_a_random_zone(zones, picked):
    for die, place in enumerate(picked, 1):
        table = battle(zones=[Zone(f"Zone {n}") for n in range(1, zones + 1)])
        event(table, 6, f"{die} 2" if place == "-" else str(die))
        burnt = [zone.name for zone in table.game.zones if zone.cover == "exposed"]
        assert burnt == [f"Zone {place.replace('-', '2')}"]


def test_sk_41_a_side_with_no_unit_loses_once_the_activation_is_complete():
    table = rig(battle(), ZAKU_ACE, ZAKU_1, ZAKU_2, status="lost")
    s = go(table, GM_ACE, "attack", "6 5 1 2 1 2 3", target=DOM).game
    assert (s.phase, s.result.winner, s.units[GM_ACE].stress) == ("report", "federation", 1)
    assert "colony comes down" not in table.told()


def test_sk_35_sk_41_the_last_end_phase_has_pressure_too_and_can_leave_no_winner():
    table = end_phase(rig(battle(turn=4), *ZEON, zone=EXTERIOR), "4 6 3")
    assert report(table).startswith("Nobody wins. Neither side has a unit left.")


@pytest.mark.parametrize(
    ("federation", "winner"), [(DEBRIS, "zeon"), (EXTERIOR, "federation"), (CORE, "federation")]
)
def test_sk_44_the_federation_must_stand_on_the_line_and_the_crash_harms_nobody(federation, winner):
    table = end_phase(rig(battle(turn=4), *FEDERATION, zone=federation), "6")
    assert table.game.result.winner == winner
    assert table.view().log[-1].text.startswith("The colony comes down")
    assert all(each.active for each in table.game.units.values())


def test_sk_29_sk_40_the_casualty_report():
    table = go(battle(igloo=True), GM_ACE, "attack", f"6 5 1 2 {CALM}", target=DOM)
    rig(table, GM_1, stress=2, burnout=1, damaged=True).act(f"{GM_2}.edit", status="recovered")
    table.act("call_it", winner="zeon")
    assert table.view().phase == "ended"
    for line in (
        "Tactical victory: Zeon.",
        "FEDERATION: 0 lost of 4.\nGM Ace Leader: unharmed.",
        "Grunt GM 1: Damaged, Shaken, 1 PILOT burnt out.",
        "Grunt GM 2: struck off in turn 1, and recovered.",
        "ZEON: 1 lost of 4",
        "Dom: destroyed by GM Ace Leader in turn 1.",
        "IGLOO Special, for living to file this report: Federation and Zeon.",
        "Strategic victory: none.",
        "Operation British",
    ):
        assert line in report(table)
        assert line in table.view().board.downloads[0].text
    assert unit(table, DOM).status == "lost"
    assert "IGLOO" not in report(battle().act("call_it", winner="nobody"))
    assert report(table.act("result", winner="federation")).startswith("Tactical victory: Fed")


def test_sk_41_no_turn_begins_after_an_event_has_left_one_side():
    game = end_phase(rig(battle(turn=2), *ZEON, zone=DEBRIS), "1 6 1").game
    assert (game.phase, game.turn, game.result.winner) == ("report", 2, "federation")
