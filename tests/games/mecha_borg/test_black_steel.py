"""Black Steel Bastards, switch by switch."""

import pytest

from blackbox.engine.table.messages import TypeDice
from blackbox.games.mecha_borg.record import Recovery
from blackbox.games.mecha_borg.rules import MechaBorg
from blackbox.games.mecha_borg.state import Squad
from blackbox.games.mecha_borg.tables import MEDIUM, NONE
from tests.games.mecha_borg.bots import SWITCHES
from tests.games.mecha_borg.field import (
    BELIEVER,
    CONSCRIPT,
    HOTSHOT,
    WRECK,
    hangar,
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

THREE_PASS = "d20=20 " * 3


def wound(dice, pilot=CONSCRIPT, table=None):
    """`dice` starts with the two faces of the wound roll."""
    table = table or in_combat("wounds")
    table.act(f"{pilot}.damage", "d20=19", die="20", ignores_armour=True)
    first, second, *rest = dice.split()
    return table.answer("roll", " ".join([f"d6={first}", f"d6={second}", *rest]))


def record(table, pilot=CONSCRIPT):
    return table.game.pilots[pilot].record


def stats(table, pilot=CONSCRIPT):
    return table.game.pilots[pilot].vitals.stats


def test_bs_1_switches_are_off_set_one_by_one_and_only_between_actions():
    table = in_combat()
    assert not any(field.default for field in table.offers()["switches"].fields)
    assert {"helmets", "healing", "feats", "edges"} < SWITCHES.keys()
    assert table.act("switches", wounds=True).act("switches", feats=True).game.switches == [
        "wounds",
        "feats",
    ]
    with table.refuses("not_offered"):
        table.act("switches", by="pilot-1", wounds=False)
    with shot(table, "d20=20").refuses("question_open"):
        table.act("switches", wounds=False)


def test_bs_1_a_wound_outlasts_its_switch():
    table = wound("1 3 d6=1 d6=1 d6=1").act("switches", wounds=False)
    assert "p2.aid.p1" in table.offers()


def test_bs_2_examples_1_and_2():
    table = shoot(in_combat("exploding"), "d20=15 d10=10 d8=8 d6=3 d2=2", HOTSHOT, "fusion_rifle")
    assert "d10 10 + d8 8 + d6 3 - armour d2 2 = 19" in table.told()
    table = rig(in_combat("exploding"), "behemoth-1", armour=NONE)
    assert (
        hp(shoot(table, "d20=15 d4=4 d2=2", weapon="kick", target="behemoth-1"), "behemoth-1") == 9
    )
    assert (
        hp(shoot(table, "d20=15 d3=3 d2=2", weapon="punch", target="behemoth-1"), "behemoth-1") == 4
    )


def test_bs_2_each_die_of_custom_damage_cascades_and_a_d20_steps_to_a_d12():
    table = in_combat("exploding").act(
        "grunt-1.damage", "d20=20 d12=1 d20=2 d2=1", die="20", count=2
    )
    assert "= 22 to Grunt 1" in table.told()


def test_bs_3_bs_7_example_3():
    table = rig(in_combat("exploding", "flat_armour"), "behemoth-1", hp=20, max_hp=20)
    enemy = shoot(table, "d20=20 d6=6 d4=3", target="behemoth-1").game.enemies["behemoth-1"]
    assert (enemy.vitals.hp, enemy.armour) == (5, MEDIUM)


def test_bs_4_bs_5_example_4():
    switches = ("flat_armour", "shield_reduction")
    table = rig(in_combat(*switches, "minimum_damage"), HOTSHOT, gear=["shield"])
    assert hp(shot(table, "d20=2 d6=2 d20=20", HOTSHOT), HOTSHOT) == 4
    table = rig(in_combat(*switches), HOTSHOT, gear=["shield"])
    assert hp(shot(table, "d20=2 d6=2", HOTSHOT), HOTSHOT) == 5


def test_bs_4_example_5_and_what_ignores_all_armour():
    table = rig(in_combat("flat_armour", "shield_reduction"), CONSCRIPT, gear=["shield"])
    assert (
        hp(shot(table, "d20=2 d8=3 d20=20", enemy="behemoth-1", weapon="plasma_blade"), "p1") == 2
    )
    assert hp(table.act("p1.damage", "d6=1 d20=20", ignores_armour=True), CONSCRIPT) == 1


def test_bs_5_bs_7_the_gm_may_lower_a_blow_below_the_floor():
    table = shot(in_combat("minimum_damage", "omens"), "d20=2 d6=1 d2=2")
    with table.refuses("bad_value"):
        table.answer(2)
    assert hp(table.answer(0), CONSCRIPT) == 4


def test_bs_6_example_6():
    table = rig(in_combat("flat_armour", "shield_sacrifice"), CONSCRIPT, hp=3, gear=["shield"])
    shot(table, "d20=5 d10=9", enemy="elite-1", weapon="bazooka").answer("sacrifice", by="pilot-1")
    assert (table.game.clock, hp(table, CONSCRIPT), has(table, CONSCRIPT)) == (4, 3, {"shieldless"})
    assert not shot(table.act("p1.edit", conditions=[]), "d20=2 d6=2 d20=20").question
    assert shot(table.act("episode"), "d20=2 d6=2").question.topic == "sacrifice"


def test_bs_6_a_fumble_still_costs_the_tier_and_hazards_cannot_be_stopped():
    table = rig(in_combat("flat_armour", "shield_sacrifice"), CONSCRIPT, gear=["shield"])
    assert not table.act("p1.damage", "d6=2 d20=20").question
    assert shot(table, "d20=1 d6=6").answer("sacrifice").game.pilots[CONSCRIPT].armour == NONE


def test_bs_8_example_7():
    table = in_combat("edges").act("p1.edge").act("p1.edge").act("p1.edge", bonus=0, advantage=True)
    s = shoot(table, "d20=3 d20=7 d6=1 d2=1").game
    assert "keep 7 +1 PRE +4 edge = 12 vs 12: hit" in table.told()
    assert (s.cohesion, s.clock, has(table, CONSCRIPT)) == (4, 3, set())


def test_bs_8_an_enemys_edge_is_the_mirror_image():
    table = shot(in_combat("edges").act("grunt-1.edge", advantage=True), "d20=19 d20=14")
    assert "keep 14 +0 AGI = 14 vs 14" in table.told()
    assert not has(table, "grunt-1")


def test_bs_9_bs_10_examples_8_and_9():
    table = wound("5 6 d20=20", BELIEVER)
    assert (hp(table, BELIEVER), has(table, BELIEVER)) == (0, {"steady"})
    wound("3 4 d4=2 d4=2 d4=3", BELIEVER, table)
    assert (stats(table, BELIEVER)["AGI"], record(table, BELIEVER).recoveries[0].days) == (0, 35)
    assert ("out" in has(table, BELIEVER), table.game.cohesion) == (True, 3)
    s = wound("2 3", BELIEVER, table).answer("1", THREE_PASS).game
    assert (s.pilots[BELIEVER].status, s.cohesion) == ("dead", 3)


def test_bs_9_prevent_broken_resets_the_penalty_and_out_stays_out():
    table = wound("3 3 d4=1")
    table.act("p1.damage", "d6=1", ignores_armour=True).answer("prevent")
    assert (hp(table, CONSCRIPT), record(table).wound_rolls) == (1, 0)
    assert "p1.move" not in table.offers() and "p2.tow.p1" in table.offers()
    assert table.game.pilots[CONSCRIPT].vitals.max_hp == 3


def test_bs_10_bs_11_example_10():
    table = wound("4 4 d6=2 d6=2", table=in_combat("wounds", "helmets"))
    assert (table.game.pilots[CONSCRIPT].conditions[0].ends, table.game.cohesion) == (6, 4)
    table = wound("4 4 d20=20", table=in_combat("wounds", "helmets").act("p1.edit", helm=True))
    assert (table.game.pilots[CONSCRIPT].acted, table.game.cohesion) == (True, 4)


def test_bs_11_a_helm_turns_stunned_into_knocked_down_only_with_its_switch():
    table = in_combat("wounds", "helmets").act("p1.edit", helm=True)
    assert "knocked_down" in has(wound("4 5 d20=20", table=table), CONSCRIPT)
    table.undo().act("switches", helmets=False)
    assert "loses this turn" in wound("4 5 d20=20", table=table).told()


def test_bs_10_knocked_down():
    table = wound("5 5 d20=2")
    assert (odds(table, "p1.attack.machinegun"), "p1.move" in table.offers()) == (20, False)
    assert not has(table.act("p1.stand"), CONSCRIPT)


def test_bs_10_example_11_adrenaline():
    table = wound("6 6 d4=4 d20=2", table=rig(in_combat("wounds"), CONSCRIPT, hp=3, max_hp=3))
    assert (hp(table, CONSCRIPT), record(table).wound_rolls) == (3, 0)
    (blackout,) = table.act("end_combat", "d6=2").game.pilots[CONSCRIPT].conditions
    assert (blackout.kind, blackout.ends) == ("unconscious", 4)
    assert has(wound("6 6 d4=1 d6=1", table=launched("wounds")), CONSCRIPT) == {"unconscious"}


def test_bs_10_example_12_a_severed_limb():
    table = wound("1 3 d6=1 d6=2 d6=2", HOTSHOT, next_round(in_combat("wounds")))
    s = table.game
    assert (stats(table, HOTSHOT)["AGI"], s.cohesion, s.countdowns[0].due) == (0, 3, 8)
    assert not table.act("p1.aid.p2", "d20=11").game.countdowns
    assert not table.undo().act("p2.edit", hp=1).game.countdowns
    rig(table.undo(), round=8).act("round")
    assert table.game.pilots[HOTSHOT].status == "dead"


@pytest.mark.parametrize("way_out", ["p1.extract", "end_mission"])
def test_bs_10_a_fatal_wound_kills_even_after_extraction(way_out):
    table = rig(wound("1 2 d4=4"), CONSCRIPT, zone="extract").act(way_out)
    assert (table.game.pilots[CONSCRIPT].status, table.game.cohesion) == ("dead", 3)


def test_bs_10_bs_12_shattered_parts_mend_with_the_weeks_except_the_face():
    table = rig(in_combat("wounds"), WRECK, max_hp=12)
    wound("2 3 d4=1 d4=1 d4=1", table=wound("2 3 d4=3 d4=1 d4=2", WRECK, table))
    table.act("end_mission").act("lost").act("hangar")
    assert (hp(table, WRECK), stats(table, WRECK)["STR"], stats(table)["PRE"]) == (8, 1, 0)
    assert stats(table.act("days", days=20), WRECK)["STR"] == 1
    assert stats(table.act("p3.edit", recovery_0=0), WRECK)["STR"] == 2
    assert (stats(table)["PRE"], record(table).recoveries) == (0, [])


def test_bs_10_stat_losses_stop_at_minus_3():
    table = wound("1 3 d6=1 d6=1 d6=1", table=rig(in_combat("wounds"), CONSCRIPT, AGI=-2))
    assert stats(table)["AGI"] == -3


def test_bs_13_example_13():
    table = rig(hangar("healing"), WRECK, hp=1).act("p3.short_rest").answer("yes")
    assert hp(table, WRECK) == 5
    with table.refuses("barred"):
        table.act("p3.short_rest")
    table.act("p3.long_rest").answer("yes", "d6=4")
    assert (hp(table, WRECK), record(table, WRECK).rations) == (7, 1)
    assert not record(table, WRECK).rested


def test_bs_13_a_rest_that_cannot_heal_costs_nothing():
    table = rig(hangar("healing"), CONSCRIPT, hp=1).act("p1.short_rest", by="pilot-1")
    with table.refuses("not_asked"):
        table.answer("yes", by="pilot-1")
    assert (record(table.answer("no")).rations, record(table).rested) == (3, False)
    with table.act("p1.edit", rations=0).refuses("barred"):
        table.act("p1.long_rest")


def test_bs_13_no_rest_in_combat_and_hp_carries_over_with_a_warning():
    table = rig(in_combat("healing"), CONSCRIPT, hp=0)
    assert "p1.short_rest" not in table.offers()
    assert {"p1.short_rest", "p1.long_rest"} & table.act("end_combat").offers().keys() == {
        "p1.short_rest"
    }
    table.act("end_mission").act("lost").act("hangar").act("fallen_sky")
    assert table.offers()["launch"].note == "at 0 HP: Conscript"


@pytest.mark.parametrize(("dice", "after"), [("3 3 3 3 3 4 4", (6, 11)), ("1 1 1 1 1 2", (3, 8))])
def test_bs_14_bs_15_example_14(dice, after):
    table = rig(launched("advancement"), WRECK, hp=2)
    with table.rigged() as s:
        s.pilots[WRECK].record.level, s.pilots[WRECK].record.episodes = 1, 2
    assert "p3.get_better" not in table.offers()
    table.act("episode", name="Rust")
    table.act("p3.get_better", " ".join(f"d6={face}" for face in dice.split()), gain="hp")
    vitals = table.game.pilots[WRECK].vitals
    assert (vitals.hp, vitals.max_hp) == after
    assert "Level 2, with 3 of 6 episodes (Rust)" in table.sheet(WRECK, "watcher-1")


def test_bs_14_only_living_pilots_who_took_part_are_credited():
    table = launched("advancement").act("end_mission", p2="dead").answer("1").act("lost")
    table.act("hangar").act("roll_pilot", "d4=1 d3=1 d6=1").act("episode")
    assert [pilot.record.episodes for pilot in table.game.squad] == [1, 1, 1, 0]


def test_bs_15_a_stat_stops_at_6_and_toughness_adds_no_hp():
    table = rig(hangar("advancement"), CONSCRIPT, PRE=6).act("p1.edit", episodes=1)
    with table.refuses("bad_value"):
        table.act("p1.get_better", gain="PRE")
    table.act("p1.get_better", by="pilot-1", gain="TOU")
    assert (stats(table)["TOU"], hp(table, CONSCRIPT)) == (2, 4)


def test_bs_16_example_15():
    table = in_combat("advancement", "feats").act("p1.edit", episodes=1)
    table.act("p1.get_better", gain="AGI").act("p1.feat")
    assert shoot(table, "d20=15 d6=6 d2=1").answer("machinegun.grunt-2", "d20=5").game.clock == 4
    with table.refuses("barred"):
        table.act("p1.feat", name="Another")


def test_bs_16_without_advancement_only_the_limit_of_three_applies():
    table = hangar("feats")
    for name in "ABC":
        table.act("p1.feat", name=name, effect="Something.")
    assert "C. Something." in table.sheet("p1", "watcher-1")
    with table.refuses("barred"):
        table.act("p1.feat")


def test_bs_10_lost_max_hp_takes_with_it_hp_that_the_gm_gave_back():
    table = in_combat("wounds").send(TypeDice(True), "pilot-1")
    table.act("p1.damage", "d20=19", die="20", ignores_armour=True).answer("roll")
    table.act("p1.edit", hp=4).answer("3 3").answer("1")
    assert hp(table, CONSCRIPT) == table.game.pilots[CONSCRIPT].vitals.max_hp == 3


def test_a_house_rule_acts_only_in_a_game_that_lists_it():
    class AsWritten(MechaBorg):
        state_type = Squad

    table = in_combat()
    with table.rigged() as game:
        game.pilots[HOTSHOT].record.recoveries.append(Recovery("deep wound", 7))
    assert "days" in table.offers()
    table.rules = AsWritten()
    assert "days" not in table.offers()
    assert table.offers()["switches"].fields == ()
