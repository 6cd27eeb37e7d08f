"""Tests, their modifiers, rerolls, the clock, Cohesion and Stress."""

import pytest

from blackbox.engine.table.messages import Pause, Resume
from blackbox.games.mecha_borg.tables import HEAVY, MEDIUM
from tests.games.mecha_borg.field import (
    BELIEVER,
    CONSCRIPT,
    HOTSHOT,
    WRECK,
    has,
    hp,
    in_combat,
    launched,
    next_round,
    odds,
    rig,
    shoot,
    shot,
)

FOUR_PASS = "d20=20 " * 4


def x_card(table, tool="x_card"):
    return table.send(Pause(tool)).send(Resume())


def call(table, dice, /, **values):
    return table.act("test", dice, who=[CONSCRIPT], **values)


@pytest.mark.parametrize("tool", ["x_card", "check_in", "line", "veil"])
def test_mb_1_mb_2_a_safety_tool_gives_one_bonus_that_does_not_stack(tool):
    table = x_card(x_card(in_combat(), tool), tool)
    assert odds(table, "p1.attack.machinegun") == 55
    shoot(table, "d20=10 d6=1 d2=1")
    assert "d20 10 +1 PRE +1 safety = 12 vs 12: hit" in table.told()
    assert shoot(table, "d20=10").game.clock == 4


def test_mb_2_a_break_earns_no_bonus_and_undo_gives_a_used_one_back():
    assert odds(x_card(in_combat(), "break"), "p1.attack.machinegun") == 50
    table = x_card(in_combat()).act("p1.attack.machinegun", "d20=2", target="grunt-1").undo()
    assert odds(table, "p1.attack.machinegun") == 55


def test_mb_2_pilots_who_test_together_all_get_the_bonus():
    table = x_card(in_combat()).act("edit", "d20=10 d20=10 d20=8 d20=9", clock=10)
    assert [pilot.stress for pilot in table.game.squad] == [0, 0, 0, 0]
    table = x_card(in_combat()).act("p1.catastrophe", "d20=12 d20=12 d20=10 d20=11", row="16")
    assert [pilot.stress for pilot in table.game.squad] == [0, 0, 0, 0]


def test_mb_6_a_total_equal_to_the_dr_passes_and_only_totals_count():
    assert call(in_combat(), "d20=13", stat="PRE", dr=14).game.clock == 3
    assert call(in_combat(), "d20=12", stat="PRE", dr=14).game.clock == 4
    assert call(in_combat(), "d20=20", dr=30).game.clock == 4
    assert call(in_combat(), "d20=1", dr=1).game.clock == 3


def test_mb_6_naturals_decide_attacks():
    assert odds(rig(in_combat(), CONSCRIPT, PRE=-20), "p1.attack.machinegun") == 5
    assert odds(rig(in_combat(), CONSCRIPT, PRE=20), "p1.attack.machinegun") == 95


def test_mb_7_different_sources_add_up():
    table = rig(in_combat(complication="interference"), cohesion=0)
    shoot(rig(table, CONSCRIPT, stress=1, has="steady maimed pulse spike"), "d20=18")
    assert (
        "d20 18 +1 PRE -1 stress -4 no Cohesion +2 steady -4 severed arm -2 particle pulse "
        "+3 reactor spike = 13 vs 14 (12 +2 sensor interference): miss"
    ) in table.told()


def test_mb_8_advantage_keeps_the_higher_and_its_doubles_do_nothing():
    assert call(in_combat(), "d20=2 d20=12", dice="advantage").game.clock == 3
    assert call(in_combat(), "d20=12 d20=12", dice="advantage").game.clock == 3


def test_mb_8_doubles_at_disadvantage_are_a_catastrophe_even_on_a_pass_out_of_combat():
    table = call(launched(), "d20=15 d20=15 d20=3", dice="disadvantage")
    assert (table.game.clock, has(table, CONSCRIPT)) == (1, {"leak"})


def test_mb_8_several_disadvantages_add_no_dice():
    table = rig(in_combat(), CONSCRIPT, has="compromised hindered")
    assert shoot(table, "d20=19 d20=3").game.clock == 4
    assert has(table, CONSCRIPT) == {"compromised"}


def test_mb_8_mb_20_example_9_advantage_cancels_being_under_fire():
    table = in_combat().act("p1.advantage", by="pilot-1", ally=BELIEVER)
    s = table.act("p4.move", "d20=11", zone="objective").game
    assert (s.cohesion, s.clock, s.pilots[BELIEVER].zone) == (3, 4, "objective")
    assert not s.pilots[CONSCRIPT].acted
    with table.refuses("bad_value"):
        table.act("p1.advantage", ally=CONSCRIPT)


def test_mb_9_the_tick_then_the_outcome_then_the_catastrophe_then_stress():
    table = rig(in_combat(), CONSCRIPT, has="hindered")
    told = shot(table, "d20=4 d20=4 d20=3 d6=2 d2=1 d20=20").told()
    steps = ["on doubles", "Clock +1", "= 1 to Conscript", "Coolant leak", "tests Stress"]
    assert sorted(steps, key=told[told.rindex("Grunt 1 fires") :].index) == steps


def test_mb_14_example_14_penalties_follow_the_fitted_tier():
    table = rig(in_combat(complication="debris"), CONSCRIPT, fitted=HEAVY, armour=MEDIUM)
    assert "vs 18" in table.act("p1.move", "d20=19 d20=20", zone="extract").told()
    assert "vs 16" in shot(table, "d20=15 d6=4 d4=4").told()


def test_mb_19_failures_tick_in_combat_and_only_moves_outside_it():
    assert call(launched(), "d20=2").game.clock == 0
    assert launched().act("p1.move", "d20=2", zone="extract").game.clock == 1
    assert in_combat().act("p1.move", "d20=2 d20=3", zone="extract").game.clock == 4


def test_mb_19_mb_26_example_12_both_calls_and_no_chain():
    table = rig(in_combat(), clock=9)
    table.act("p3.move", "d20=3 d20=3 d20=20" + " d20=2" * 8, zone="objective")
    assert table.game.clock == 15
    assert [pilot.stress for pilot in table.game.squad] == [2, 2, 2, 2]
    assert table.told().rindex("for the clock at 10") < table.told().index("for the clock at 15")


@pytest.mark.parametrize(("back_to", "spent"), [(8, []), (10, [10]), (14, [10]), (15, [10, 15])])
def test_mb_19_setting_the_clock_back_gives_back_the_calls_that_it_passes(back_to, spent):
    table = in_combat().act("edit", " ".join([FOUR_PASS] * 2), clock=18).act("edit", clock=back_to)
    assert table.game.called == spent
    table.act("edit", " ".join([FOUR_PASS] * (2 - len(spent))), clock=16)
    assert table.game.called == [10, 15]


def test_mb_19_a_call_that_is_given_back_during_a_question_tests_nobody():
    table = shoot(rig(in_combat(), CONSCRIPT, rerolls="failures"), "d20=2")
    table.act("edit", clock=18).act("edit", clock=3).answer()
    assert (table.question, table.game.clock) == (None, 4)
    assert "tests Stress, for" not in table.told()


def test_mb_19_at_20_every_pilot_speaks_before_any_is_dead_and_no_die_is_left():
    table = shot(rig(in_combat(), clock=19), "d20=3")
    for pilot in (CONSCRIPT, HOTSHOT, WRECK, BELIEVER):
        assert (table.question.unit, len(table.game.squad)) == (pilot, 4)
        assert "last moment" in table.question.text and "dies" not in table.told()
        assert table.rules.script(table.view("pilot-1"), "pilot-1").rolls == ()
        table.answer("Goodbye")
    last = table.rules.script(table.view(), "gm").moments[-1]
    assert last.text == "Conscript dies. Hotshot dies. Wreck dies. Believer dies."
    assert not table.game.squad


def test_mb_19_example_15_the_sky_falls_at_once():
    table = rig(rig(in_combat(), HOTSHOT, status="extracted"), WRECK, status="bailed")
    shot(rig(table, clock=19), "d20=3").answer("2").answer("Goodbye")
    s = table.game
    assert [p.status for p in s.pilots.values()] == ["dead", "extracted", "bailed", "dead"]
    assert (s.clock, s.cohesion, s.phase, hp(table, CONSCRIPT)) == (20, 4, "debrief", 4)


def test_mb_19_a_spend_that_would_reach_20_carries_a_warning():
    table = rig(rig(in_combat(), clock=19), CONSCRIPT, rerolls="failures")
    assert all(option.grave for option in table.offers()["p1.advantage"].fields[0].options)
    shoot(table, "d20=2")
    assert "the sky falls" in table.question.text
    assert table.question.field.options[0].grave


def test_mb_20_example_10_the_last_point_escapes_its_own_penalty():
    table = rig(rig(in_combat(), cohesion=1), CONSCRIPT, rerolls="failures")
    shoot(table, "d20=1").answer("cohesion", "d20=11 d6=1 d2=1", by="pilot-1")
    assert (table.game.cohesion, table.game.clock, has(table, CONSCRIPT)) == (0, 4, set())
    assert odds(table, "p3.attack.autocannon") == 30


def test_mb_20_advantage_bought_with_the_last_point_escapes_it_too():
    table = rig(in_combat(), cohesion=1).act("p2.advantage", ally=CONSCRIPT)
    assert odds(table, "p1.attack.machinegun") == 75
    shoot(table, "d20=2 d20=11 d6=1 d2=1")
    assert odds(rig(table, CONSCRIPT, acted=False), "p1.attack.machinegun") == 30


def test_mb_20_one_reroll_and_the_new_result_stands():
    table = rig(in_combat(), CONSCRIPT, rerolls="always")
    shoot(table, "d20=19").answer("cohesion", "d20=2")
    assert (table.question, table.game.clock, hp(table, "grunt-1")) == (None, 5, 4)


def test_mb_20_discarded_doubles_cause_nothing():
    table = rig(in_combat(), CONSCRIPT, rerolls="failures")
    table.act("p1.move", "d20=15 d20=15", zone="extract").answer("cohesion", "d20=15 d20=16")
    assert (table.game.clock, table.game.pilots[CONSCRIPT].zone) == (4, "extract")


def test_nobody_is_asked_about_a_hit_or_a_harmless_stress_test():
    table = rig(in_combat(), CONSCRIPT, rerolls="failures")
    assert not shoot(table, "d20=15 d6=1 d2=1").question
    assert (
        not table.act("stress", "d20=2", who=[CONSCRIPT])
        .act("stress", "d20=2", who=["p1"])
        .question
    )
    assert table.act("stress", "d20=2", who=[CONSCRIPT]).question.topic == "reroll"


def test_mb_20_example_7_prevent_broken():
    table = shot(rig(rig(in_combat(), clock=8), CONSCRIPT, hp=2), "d20=6 d6=6 d2=1")
    assert table.game.clock == 9
    table.answer("prevent", "d20=20 " + FOUR_PASS, by="pilot-2")
    assert (table.game.clock, table.game.cohesion, hp(table, CONSCRIPT)) == (11, 2, 1)
    tests = [line.text for line in table.view().log if "tests Stress, for" in line.text]
    assert [text.split(", for ")[1] for text in tests] == ["the damage"] + ["the clock at 10"] * 4


def test_mb_20_the_pool_must_cover_the_whole_cost():
    table = shot(rig(rig(in_combat(), cohesion=1), CONSCRIPT, hp=1), "d20=6 d6=6 d2=1 d4=1")
    assert (table.game.pilots[CONSCRIPT].status, table.game.cohesion) == ("bailed", 0)


def test_mb_21_example_3_a_passed_stress_test_is_held_for_one_roll():
    table = shot(in_combat(), "d20=11 d6=5 d4=2 d20=11", HOTSHOT)
    assert "= 13 vs 14" in table.told()
    assert (table.game.clock, hp(table, HOTSHOT), has(table, HOTSHOT)) == (4, 2, {"steady"})
    assert "+2 steady" in shoot(table, "d20=2", HOTSHOT, "fusion_rifle").told()
    assert not has(table, HOTSHOT)
    table = shot(in_combat(), "d20=11 d6=2 d4=2", HOTSHOT)
    assert (table.game.clock, hp(table, HOTSHOT)) == (4, 5)


@pytest.mark.parametrize(("stress", "chance"), [(0, 50), (2, 50), (3, 45), (4, 40)])
def test_mb_22_stress_bands(stress, chance):
    assert odds(rig(in_combat(), WRECK, stress=stress), "p3.attack.autocannon") == chance


def test_mb_22_no_stress_is_operational_whatever_the_toughness():
    assert odds(rig(in_combat(), CONSCRIPT, TOU=-3), "p1.attack.machinegun") == 50


def test_mb_22_example_11_burn():
    table = rig(in_combat(), CONSCRIPT, stress=2).act("stress", "d20=12", who=[CONSCRIPT])
    rig(table.answer("burn", by="pilot-1"), "grunt-1", hp=3)
    assert odds(table, "p1.attack.machinegun") == 100
    s = shoot(table, "d6=5 d2=1").game
    assert (s.enemies["grunt-1"].status, s.pilots[CONSCRIPT].stress) == ("dead", 5)
    assert (s.clock, s.cohesion) == (3, 4)
    assert "Combat Ineffective" in table.marks("p1")
    assert not [id for id in next_round(table).offers("pilot-1") if "attack" in id or "adv" in id]


def test_mb_22_an_unused_burn_keeps_the_penalty_and_outlasts_more_stress():
    table = rig(in_combat(), CONSCRIPT, stress=3, crisis="burn")
    assert "-2 stress" in shot(table, "d20=2 d6=2 d2=1 d20=2").told()
    assert hp(shoot(table, "d6=2 d2=1"), "grunt-1") == 3


def test_mb_22_break_replaces_the_penalty_until_the_pilot_is_helpless():
    table = in_combat().act("p1.edit", stress=3).answer("break")
    assert odds(table, "p1.attack.machinegun") == 25
    table.act("stress", "d20=2 d20=3", who=[CONSCRIPT])
    shot(table, "d6=3 d2=1")  # No Defence, no tick and no Stress test.
    assert (hp(table, CONSCRIPT), table.game.clock, table.game.cohesion) == (2, 3, 4)


@pytest.mark.parametrize(
    ("toughness", "stress", "offered"), [(1, 1, False), (1, 2, True), (0, 0, False), (-2, 0, True)]
)
def test_mb_20_a_stress_reroll_is_offered_when_breaking_down_is_near(toughness, stress, offered):
    table = rig(in_combat(), CONSCRIPT, TOU=toughness, stress=stress, rerolls="failures")
    question = table.act("stress", "d20=2", who=[CONSCRIPT]).question
    assert bool(question and question.topic == "reroll") == offered
