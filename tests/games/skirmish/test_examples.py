"""The fifteen worked examples. Each rolls exactly its dice, and then what finishes the action."""

from blackbox.games.skirmish.tables import PROFILES
from tests.games.skirmish.front import (
    CALM,
    CORE,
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
    go,
    muster,
    rig,
    unit,
)


def test_1_sk_11_sk_12_a_tie_is_rolled_again_and_the_longer_side_finishes_in_a_row():
    table = muster()
    for id in (GM_2, DOM, ZAKU_1, ZAKU_2):
        table.act(f"{id}.dismiss")
    table.act("begin", d6("3 4 5 2 2 3 4 4"))
    assert "Federation 7, Zeon 7 | Initiative: Federation 5, Zeon 8" in table.told()
    order = []
    while ready := table.game.ready:
        assert "end_phase" not in table.offers()
        order.append(ready[0].side)
        table.act(f"{ready[0].id}.hold", d6(CALM))
    assert order == ["zeon", "federation", "federation", "federation"]
    assert "end_phase" in table.offers()


def test_2_sk_20_a_failed_move_stays():
    table = go(battle(), ZAKU_1, "move", "4 4 3 4", to="3")
    assert "4+4 +2 THRUSTER (-1 debris) = 9 vs 10, failed" in table.told()
    assert "3+4 +1 NERVE = 8 vs 8, passed" in table.told()
    assert (unit(table, ZAKU_1).zone, unit(table, ZAKU_1).activated) == (0, True)


def test_3_sk_15_sk_16_stress_and_burnout():
    table = go(rig(battle(), GM_1, stress=1), GM_1, "hold", "3 4 1")
    assert "3+4 +1 NERVE -1 Stressed = 7 vs 8, failed" in table.told()
    assert (unit(table, GM_1).stress, unit(table, GM_1).rating("pilot")) == (2, 1)
    assert table.view().board.cue.startswith("Grunt GM 1 is Shaken and burning out.")


def test_4_sk_25_the_defender_wins_a_tie_and_hits_back():
    table = go(rig(battle(), ZAKU_1, zone=EXTERIOR), GM_1, "attack", "4 3 5 2 4 3 5", target=ZAKU_1)
    assert "Attack: 4+3 +2 PILOT = 9 | Defence: 5+2 +2 PILOT = 9" in table.told()
    assert "4+3 +1 NERVE (-1 Damaged) = 7 vs 8, failed" in table.told()
    assert (unit(table, GM_1).damaged, unit(table, GM_1).stress) == (True, 1)
    assert not unit(table, ZAKU_1).damaged


def test_5_sk_18_sk_23_long_range_fire():
    table = go(battle(), DOM, "attack", f"3 3 4 3 {CALM}", target=GM_1)
    assert "3+3 +3 PILOT (-1 ARTILLERY +2 Long-Range) = 10" in table.told()
    assert "Defence: 4+3 +2 PILOT = 9" in table.told()
    assert (unit(table, GM_1).damaged, unit(table, GM_1).status) == (True, "active")


def test_6_sk_21_sk_26_one_hit_destroys_in_melee():
    table = rig(battle(), GM_1, ZAKU_1, zone=CORE)
    go(table, GM_1, "attack", f"6 5 4 3 {CALM}", target=ZAKU_1)
    assert "(-1 Heavy cover) = 12 | Defence: 4+3 +2 PILOT (+2 Heavy cover) = 11" in table.told()
    assert unit(table, ZAKU_1).status == "destroyed"


def test_7_sk_27_sk_30_sk_31_an_ace_destroys_on_a_tie():
    table = go(rig(battle(), ZAKU_1, zone=EXTERIOR), ZAKU_1, "attack", "5 4 3 2", target=GM_ACE)
    assert "(-1 vs Ace) = 10 | Defence: 3+2 +4 PILOT (+1 Ace) = 10" in table.told()
    assert unit(table, ZAKU_1).status == "destroyed"
    assert "NERVE" not in table.told()


def test_8_sk_7_sk_8_the_cap_leaves_stress_outside():
    table = rig(battle(environment=["minovsky", "solar_flare"]), ZAKU_1, damaged=True, stress=2)
    go(table, ZAKU_1, "attack", f"6 6 1 2 {CALM}", target=GM_ACE)
    assert "-1 Damaged -1 vs Ace, capped at -3) -2 Shaken = 9 | Boxcars" in table.told()
    assert "1+2 +4 PILOT (-1 Minovsky -1 Solar Flare +1 Ace) = 6" in table.told()
    assert (unit(table, GM_ACE).damaged, unit(table, GM_ACE).status) == (True, "active")


def test_9_sk_28_suppression_shakes_the_target():
    table = rig(battle(), ZAKU_1, zone=EXTERIOR)
    go(table, SNIPER, "suppress", f"2 3 3 4 4 {CALM}", target=ZAKU_1)
    assert "2+3 +3 PILOT = 8 vs 8, passed" in table.told()
    assert "3+4 +1 NERVE (-1 suppressed) = 7 vs 8, failed" in table.told()
    assert table.view().log[-1].text.startswith("GM Sniper's NERVE")
    assert (unit(table, ZAKU_1).stress, unit(table, ZAKU_1).damaged) == (1, False)


def test_10_sk_28_failed_suppression_costs_the_shooter_two_checks():
    table = rig(battle(), ZAKU_1, zone=EXTERIOR)
    go(table, GM_1, "suppress", "2 2 3 3 2 4 3 6", target=ZAKU_1)
    assert "3+3 +1 NERVE = 7 vs 8" in table.told()
    assert "4+3 +1 NERVE -1 Stressed = 7 vs 8" in table.told()
    assert (unit(table, GM_1).stress, unit(table, ZAKU_1).stress) == (2, 0)


def test_11_sk_34_the_leaders_reroll_wipes_out_the_failure():
    table = go(battle(rerolls=True), GM_1, "hold", "1 1").answer("leader", d6("4 4"))
    assert "Reroll: 4+4 +1 NERVE = 9 vs 8, passed" in table.told()
    assert "Snake Eyes" not in table.told()
    leader = unit(table, GM_ACE)
    assert (unit(table, GM_1).stress, leader.leader_rerolled, leader.ace_rerolled) == (0, 1, 0)


def test_12_sk_29_sk_39_a_salvaged_suit_returns_damaged():
    table = rig(battle(campaign=True), GM_2, status="destroyed")
    go(table, SNIPER, "salvage", f"4 3 {CALM}", target=GM_2)
    assert unit(table, GM_2).status == "recovered"
    table.act("call_it", winner="zeon").act("regroup")
    assert [each.name for each in table.game.units.values() if each.damaged] == ["Grunt GM 2"]


def test_13_sk_35_sk_36_a_colony_drop():
    def second_turn():
        return rig(battle(turn=2), ZAKU_ACE, ZAKU_2, zone=CORE)

    table = end_phase(second_turn(), f"2 2 1 3 3 3 3 {FEDERATION_FIRST}")
    assert (unit(table, DOM).status, unit(table, DOM).zone) == ("active", 0)
    assert unit(table, ZAKU_1).status == "lost"
    board = table.view().board
    assert board.alarm
    assert board.cue.startswith("Colony Drop Warning. It falls on Debris Field. Lost: Grunt Zaku 1")
    assert not end_phase(second_turn(), f"3 {FEDERATION_FIRST}").view().board.alarm


def test_14_sk_38_a_malfunction_bites_in_the_next_turn_only():
    oggo = PROFILES["zeon_cannon_fodder"]
    table = rig(battle(igloo=True), ZAKU_1, zone=EXTERIOR, nerve=0, keywords=list(oggo.keywords))
    go(table, ZAKU_1, "hold", "1 3 4 4")
    assert "4+4 +0 NERVE = 8 vs 8, passed" in table.told()
    go(end_phase(table, f"6 {FEDERATION_FIRST}"), ZAKU_1, "hold", "3 3 4 4 3")
    assert "4+4 +0 NERVE (-2 Malfunction) = 6 vs 8, failed" in table.told()
    after = unit(end_phase(table, f"6 {FEDERATION_FIRST}"), ZAKU_1)
    assert (after.stress, after.malfunction, after.malfunction_due) == (1, False, False)


def test_15_sk_44_the_core_decides():
    def ending(*zeon):
        table = rig(rig(battle(turn=4), GM_ACE, *zeon, zone=CORE), GM_2, status="destroyed")
        return end_phase(table, "5").game

    assert ending(DOM, ZAKU_1).result.winner == "zeon"
    assert ending(DOM).result.winner == "federation"
    assert ending(DOM).units[GM_2].status == "lost"
