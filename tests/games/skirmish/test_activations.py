"""What the worked examples leave out of an activation."""

import pytest

from blackbox.engine.table.messages import TypeDice, Undo
from blackbox.games.skirmish.state import Zone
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
    ZAKU_ACE,
    battle,
    begin,
    choices,
    d6,
    end_phase,
    go,
    muster,
    rig,
    unit,
    up_next,
)


def test_sk_12_the_sides_alternate_and_nobody_passes_or_goes_twice():
    table = battle().act(f"{GM_1}.hold", d6(CALM))
    for offer in (f"{GM_2}.hold", "end_phase"):
        with table.refuses("not_offered"):
            table.act(offer)
    table.act(f"{DOM}.hold", d6(CALM))
    with table.refuses("not_offered"):
        table.act(f"{GM_1}.hold")
    assert [each.id for each in table.game.ready] == [GM_ACE, SNIPER, GM_2]


def test_sk_11_each_turn_rolls_initiative_and_resets_the_flags():
    s = end_phase(battle(), "6 1 1 2 2").game
    assert (s.turn, s.acting, s.initiative) == (2, "zeon", "zeon")
    assert not any(x.activated or x.ace_rerolled or x.leader_rerolled for x in s.units.values())


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("attack", {"target": GM_2}),
        ("attack", {"target": DOM}),
        ("attack", {"target": "nobody"}),
        ("attack", {}),
        ("suppress", {"target": GM_1}),
        ("move", {"to": "2"}),
        ("move", {"to": "4"}),
    ],
)
def test_an_illegal_target_or_move_is_refused(action, values):
    table = rig(battle(), DOM, status="destroyed")
    with table.refuses("bad_value"):
        table.act(f"{GM_1}.{action}", **values)


def test_sk_4_only_active_units_activate_and_only_wrecks_stay_on_the_map():
    table = battle()
    for id, status in ((SNIPER, "destroyed"), (GM_1, "recovered"), (GM_2, "lost")):
        rig(table, id, status=status)
    rig(table, GM_ACE, damaged=True)
    assert [each.id for each in table.game.ready] == [GM_ACE]
    assert [card.id for card in table.view().board.groups[EXTERIOR].cards] == [GM_ACE, SNIPER]
    assert list(choices(table, DOM, "attack")) == [GM_ACE]


def test_sk_13_a_task_takes_the_action_and_is_followed_by_the_nerve_check():
    table = go(battle(), GM_1, "task", f"5 4 {CALM}", check="thruster-12")
    assert "5+4 +2 THRUSTER = 11 vs 12, failed | Agree on what that costs" in table.told()
    assert unit(table, GM_1).activated


def test_a_nerve_task_brings_no_stress_and_no_leaders_reroll():
    table = go(battle(rerolls=True), GM_1, "task", f"1 2 {CALM}", check="nerve-8")
    assert (table.question, unit(table, GM_1).stress) == (None, 0)


def test_sk_7_special_dice_are_read_for_each_side_and_change_no_result():
    table = go(battle(), GM_1, "attack", f"1 1 6 6 {CALM}", target=DOM)
    assert "complicates things for Grunt GM 1" in table.told()
    assert "what opening Dom finds" in table.told()
    assert unit(go(rig(table, GM_ACE, modifier=2), GM_ACE, "hold", "1 1"), GM_ACE).stress == 0
    assert unit(go(rig(table, GM_1, stress=4, nerve=0), GM_1, "hold", "6 6 1"), GM_1).burnout == 1


def test_sk_9_other_dice_are_never_modified_or_rerolled():
    table = battle(rerolls=True, igloo=True, environment=["solar_flare"])
    rig(table, GM_ACE, keywords=["ace", "experimental"], damaged=True)
    go(table, GM_ACE, "hold", f"2 3 {CALM}")
    assert "works as intended" in table.told()
    go(table, GM_ACE, "hold", "1 1")
    assert (table.question, unit(table, GM_ACE).status) == (None, "destroyed")
    assert unit(go(rig(table, GM_1, damaged=True), GM_1, "hold", "1 2 2"), GM_1).burnout == 0
    assert "Federation 11, Zeon 3" in end_phase(table, f"2 {FEDERATION_FIRST}").told()[-80:]


def test_sk_15_sk_16_the_ladder_and_burnout_have_floors_and_a_pass_heals_nothing():
    table = rig(battle(), GM_1, stress=4)
    for _ in range(3):
        go(table, GM_1, "hold", "1 2 1")
    assert (unit(table, GM_1).stress, unit(table, GM_1).burnout) == (4, 2)
    go(table, GM_1, "hold", "6 5")
    assert "6+5 +1 NERVE -4 Combat Ineffective = 8 vs 8, passed" in table.told()
    assert unit(table, GM_1).stress == 4
    assert unit(go(table, GM_ACE, "hold", "1 2 1"), GM_ACE).rating("pilot") == 3


def test_sk_20_moves_reach_three_zones_and_only_the_start_counts():
    table = battle(zones=[Zone(f"Zone {n}", debris=n > 1) for n in range(1, 6)])
    moves = choices(table, DOM, "move")
    assert {to: each.note for to, each in moves.items()} == {
        "2": "8+",
        "3": "10+",
        "4": "12+",
    }
    with table.refuses("bad_value"):
        table.act(f"{DOM}.move", to="5")
    assert unit(go(table, DOM, "move", f"5 4 {CALM}", to="4"), DOM).zone == 3


def test_sk_24_heavy_weapons_set_up_after_a_move_that_succeeds():
    table = rig(battle(), GM_1, gear=["heavy_weapons"])
    assert unit(go(table, GM_1, "move", f"3 3 {CALM}", to="3"), GM_1).can_fight
    up_next(go(table, GM_1, "move", f"4 3 {CALM}", to="3"), GM_1)
    for fight in ("attack", "suppress"):
        with table.refuses("barred") as caught:
            table.act(f"{GM_1}.{fight}", target=DOM)
        assert caught.value.message == "Grunt GM 1 has moved, and must Set Up first."
    assert unit(go(table, DOM, "attack", f"1 2 6 5 {CALM}", target=GM_1), DOM).damaged
    assert unit(go(table, GM_1, "set_up", CALM), GM_1).can_fight


def test_sk_26_a_second_hit_destroys():
    table = go(rig(battle(), GM_1, damaged=True), DOM, "attack", f"6 5 1 2 {CALM}", target=GM_1)
    assert unit(table, GM_1).fate == "destroyed by Dom in turn 1"


def test_sk_27_an_ace_destroys_at_any_range():
    table = go(battle(), GM_ACE, "attack", f"6 5 1 2 {CALM}", target=ZAKU_ACE)
    assert unit(table, ZAKU_ACE).status == "destroyed"


def test_sk_29_only_an_allys_wreck_in_the_zone_and_a_failure_can_be_tried_again():
    table = rig(battle(), GM_2, GM_1, ZAKU_1, status="destroyed")
    rig(rig(table, ZAKU_1, zone=EXTERIOR), GM_1, zone=CORE)
    assert list(choices(table, SNIPER, "salvage")) == [GM_2]
    go(table, SNIPER, "salvage", f"3 3 {CALM}", target=GM_2)
    assert list(choices(table, GM_ACE, "salvage")) == [GM_2]
    assert f"{DOM}.salvage" not in up_next(table, DOM).offers()


def test_sk_32_an_ace_rerolls_one_check_a_turn_and_keeps_the_new_dice():
    table = go(battle(rerolls=True), GM_ACE, "move", "1 3", to="3")
    assert table.question.field.options[0].odds == 83
    table.answer("ace", d6("1 1 1 2 4"))
    ace = unit(table, GM_ACE)
    assert (ace.zone, ace.stress, table.question) == (EXTERIOR, 1, None)
    assert "Snake Eyes" in table.told()


def test_sk_32_a_reroll_can_be_kept_back_and_an_opposed_roll_has_none():
    table = go(battle(rerolls=True), GM_ACE, "attack", "1 2 6 5 1 2", target=DOM)
    assert "NERVE" in table.question.text
    assert not unit(table.answer("keep", d6("3")), GM_ACE).ace_rerolled


def test_sk_32_no_check_is_rerolled_twice():
    table = go(rig(battle(rerolls=True), SNIPER, keywords=["ace"]), SNIPER, "hold", "1 2")
    assert table.choices() == ["ace", "leader", "keep"]
    table.answer("leader", d6("1 2 3"))
    assert (table.question, unit(table, SNIPER).ace_rerolled) == (None, False)


@pytest.mark.parametrize(
    ("who", "changes"),
    [
        (GM_1, {"zone": DEBRIS}),
        (GM_1, {"status": "destroyed"}),
        (GM_1, {"leader_rerolled": True}),
        (GM_ACE, {"ace_rerolled": True}),
    ],
)
def test_sk_34_a_leader_helps_only_an_ally_in_its_zone_once(who, changes):
    table = go(rig(battle(rerolls=True), GM_ACE, **changes), who, "hold", "1 2 3")
    assert unit(table, who).stress == 1


def test_sk_34_a_broken_leader_still_steadies_an_ally_under_fire():
    table = go(rig(battle(rerolls=True), GM_ACE, stress=4), DOM, "suppress", "6 5 1 2", target=GM_1)
    assert table.question.seats == ("federation",)
    assert table.choices() == ["leader", "keep"]


def test_nobody_is_asked_about_a_reroll_that_could_not_pass():
    table = rig(battle(rerolls=True), GM_1, stress=4, nerve=0, damaged=True)
    assert go(table, GM_1, "hold", "1 2 3").question is None


def test_sk_38_a_critical_failure_ends_the_activation_and_leaves_a_wreck():
    table = go(rig(battle(), GM_1, keywords=["experimental"]), GM_1, "hold", CALM)
    go(rig(table, igloo=True), GM_1, "attack", "1 1", target=DOM)
    assert list(choices(table, GM_2, "salvage")) == [GM_1]


def test_sk_1_everybody_sees_everything_and_either_player_edits_or_undoes_in_the_open():
    table = begin(muster("zeon", "watcher-1"))
    table.act(f"{GM_1}.edit", by="zeon", modifier=2, stress="3")
    assert "Zeon edits Grunt GM 1: Ad hoc modifier is now 2; Stress is now Shaken" in table.told()
    views = [table.view(seat) for seat in ("federation", "zeon", "watcher-1")]
    assert len({(view.log, view.board.groups[1].cards[2].face.marks) for view in views}) == 1
    assert views[2].offers == ()
    table.send(Undo(), "zeon")
    assert "Taken back: Zeon edits" in table.told("watcher-1")
    with table.refuses("not_offered"):
        table.act(f"{GM_1}.hold", by="zeon")


def test_each_side_types_its_own_dice_and_an_edit_in_between_counts():
    table = begin(muster("zeon")).send(TypeDice(True), "zeon")
    table.act(f"{GM_1}.attack", d6("4 4"), target=DOM)
    text = "Dom, defence at +3 PILOT (-1 ARTILLERY +1 Light cover) against 10: roll 2d6."
    assert (table.question.text, table.question.unit, table.waits_for()) == (text, DOM, ["zeon"])
    table.act(f"{DOM}.edit", modifier=1).answer("3 3", d6(CALM))
    assert unit(table, GM_1).damaged


def test_sk_21_a_move_shows_the_nerve_check_that_awaits_in_other_cover():
    table = battle(zones=[Zone("Hull"), Zone("Dock"), Zone("Void", cover="exposed")])
    assert [each.working for each in choices(table, GM_1, "move").values()] == [
        "2d6 +2 THRUSTER vs 8: 72% (26/36)",
        "2d6 +2 THRUSTER vs 8: 72% (26/36). "
        "NERVE there: 2d6 +1 NERVE (-1 Exposed) vs 8: 42% (15/36)",
    ]


def test_sk_38_even_holding_warns_of_the_igloo_roll():
    offers = rig(battle(igloo=True), GM_1, keywords=["experimental"]).offers()
    assert [offers[f"{id}.hold"].note for id in (GM_1, GM_2)] == ["IGLOO, then NERVE", "NERVE"]
