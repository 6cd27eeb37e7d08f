"""Rounds, attacks, damage, Broken, zones, weapons and enemies."""

import pytest

from blackbox.games.mecha_borg.flavour import LAST_TRANSMISSIONS
from blackbox.games.mecha_borg.tables import HEAVY, LIGHT, MEDIUM, NONE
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

THREE_PASS = "d20=20 " * 3


def broken(dice, pilot=CONSCRIPT, table=None):
    table = rig(table or in_combat(), pilot, hp=1)
    return shot(table, "d20=4 d6=6 d2=1", pilot).answer("roll", dice)


@pytest.mark.parametrize(("face", "side"), [(1, "enemies"), (3, "enemies"), (4, "pilots")])
def test_mb_10_initiative_and_the_first_round_tick(face, side):
    s = launched(grunt=1).act("start_combat", f"d3=1 d6={face}").game
    assert (s.turn, s.round, s.clock) == (side, 1, 1)


def test_mb_10_one_action_each_and_the_turn_passes_by_itself():
    table = launched(grunt=1).act("start_combat", "d3=1 d6=4").act("p1.pass", by="pilot-1")
    for offer, seat in (("p1.pass", "pilot-1"), ("p2.pass", "pilot-1"), ("grunt-1.pass", "gm")):
        with table.refuses("not_offered"):
            table.act(offer, by=seat)
    assert table.act("p2.pass").act("p3.pass").act("p4.pass").game.turn == "enemies"
    assert table.act("grunt-1.pass").offers()["round"].place == "first"
    s = table.act("round").game
    assert (s.turn, s.round, s.clock, s.pilots[CONSCRIPT].acted) == ("pilots", 2, 2, False)


@pytest.mark.parametrize(("kind", "place"), [("recon", "first"), ("hold", "menu")])
def test_mb_10_ending_the_combat_is_suggested_unless_the_line_is_still_held(kind, place):
    table = launched(kind=kind, grunt=1).act("start_combat", "d3=1 d6=4")
    assert shoot(table, "d20=15 d6=6 d2=1").offers()["end_combat"].place == place


def test_mb_10_several_lost_actions_cost_one_turn():
    table = rig(in_combat(), CONSCRIPT, weapons=["bazooka"])
    rig(shoot(table, "d20=2", weapon="bazooka"), CONSCRIPT, has="stunned")
    assert "p1.move" not in next_round(table).offers()
    assert "p1.attack.bazooka" in next_round(table).offers()


def test_mb_11_outside_combat_rounds_step_without_a_tick_while_a_timer_runs():
    table = launched()
    assert "round" not in table.offers()
    table.act("p1.catastrophe", row="4")
    assert odds(table, "p1.move") == 45
    assert odds(table.act("round"), "p1.move") == 35
    assert odds(table.act("round"), "p1.move") == 45
    assert (table.game.clock, "round" in table.offers()) == (1, False)


def test_mb_12_mb_13_example_2():
    table = shoot(in_combat(), "d20=11 d6=5 d2=2")
    assert (hp(table, "grunt-1"), table.game.clock) == (1, 3)
    assert "d6 5 - armour d2 2 = 3 to Grunt 1" in table.told("pilot-1")
    table = shoot(in_combat(), "d20=10")
    assert (hp(table, "grunt-1"), table.game.clock) == (4, 4)


def test_mb_12_melee_is_strength_and_an_enemys_own_tests_never_tick():
    assert odds(in_combat(), "p3.attack.zweihander") == 55
    table = in_combat(turn="enemies").act("elite-1.move", "d20=11", zone="objective")
    assert (table.game.enemies["elite-1"].zone, table.game.clock) == ("hot", 3)
    assert table.act("grunt-1.move", "d20=11", zone="objective").game.foes[0].zone == "objective"


def test_mb_15_mb_30_example_4_a_critical_on_a_behemoth():
    table = shoot(in_combat(), "d20=20 d10=4 d6=3", HOTSHOT, "fusion_rifle", "behemoth-1")
    assert (hp(table, "behemoth-1"), table.game.enemies["behemoth-1"].armour) == (10, MEDIUM)
    assert "vs 13" in shoot(table, "d20=11", target="behemoth-1").told()


def test_mb_15_mb_25_example_5_a_defence_fumble():
    table = shot(rig(in_combat(), CONSCRIPT, gear=["shield"]), "d20=1 d6=2 d2=1 d20=5")
    pilot = table.game.pilots[CONSCRIPT]
    assert (pilot.vitals.hp, pilot.armour, pilot.stress, table.game.clock) == (1, NONE, 1, 4)
    assert has(table, CONSCRIPT) == {"shieldless"}


def test_mb_15_the_tier_drops_even_if_nothing_gets_through():
    table = shoot(in_combat(), "d20=20 d6=1 d2=2")
    assert (hp(table, "grunt-1"), table.game.enemies["grunt-1"].armour) == (4, NONE)


def test_mb_15_a_counterattack_is_optional_and_free():
    table = shot(rig(in_combat(), "grunt-1", zone="objective"), "d20=20")
    assert table.choices() == ["machinegun.grunt-1", "decline"]
    s = table.answer("machinegun.grunt-1", "d20=5", by="pilot-1").game
    assert (s.clock, s.pilots[CONSCRIPT].acted) == (4, False)


def test_mb_15_fumbled_weapons():
    table = next_round(shoot(in_combat(), "d20=1"))
    assert "p1.attack.machinegun" not in table.offers()
    assert "p1.attack.machinegun" in next_round(table.act("p1.clear.machinegun")).offers()
    assert has(shoot(in_combat(), "d20=1", WRECK, "zweihander"), WRECK) == {"lost"}
    for weapon in ("close_combat", "punch", "kick"):
        assert not has(shoot(in_combat(), "d20=1", weapon=weapon), CONSCRIPT)


def test_mb_16_mb_17_example_6_boom():
    table = broken("d4=4", BELIEVER).answer("roll", "d6=2 " + THREE_PASS)
    s = table.game
    assert (s.pilots[BELIEVER].status, s.clock, s.cohesion) == ("dead", 4, 3)
    assert s.pilots[BELIEVER].last_words == LAST_TRANSMISSIONS[1]


def test_mb_16_example_6_bailing_out():
    table = broken("d4=1", BELIEVER)
    assert (table.game.pilots[BELIEVER].status, table.game.cohesion) == ("bailed", 3)
    targets = table.offers()["grunt-2.attack.machinegun"].fields[0].options
    assert BELIEVER not in [option.id for option in targets]


@pytest.mark.parametrize("words", ["Tell her no.", "3", "7", LAST_TRANSMISSIONS[2]])
def test_mb_17_last_words_are_the_players_own_or_a_row(words):
    table = broken("d4=4").answer(words, THREE_PASS, by="pilot-1")
    assert f"“{words}”" in table.told("watcher-1")


def test_mb_16_severed_limbs_stack_and_spare_defence():
    table = broken("d4=2").answer("lame", "d20=20")
    shot(table, "d20=2 d6=6 d2=1").answer("roll", "d4=2").answer("lame", "d20=20")
    assert "severed" not in table.told()
    rig(table, turn="pilots").act("p1.move", "d20=19 d20=18", zone="extract")
    assert "-8 severed leg" in table.told()


def test_mb_16_example_13_a_reactor_breach():
    table = next_round(broken("d4=3 d2=1 d20=4"))
    s = table.act("p1.eject", "d20=13").game
    assert (s.pilots[CONSCRIPT].status, s.cohesion, s.countdowns) == ("bailed", 3, [])
    assert table.undo().act("p1.eject", "d20=12").game.clock == s.clock + 1
    s = table.act("round").answer("1", THREE_PASS).game
    assert (s.pilots[CONSCRIPT].status, s.cohesion, s.round) == ("dead", 3, 4)


def test_mb_16_a_countdown_shows_on_the_card_and_the_gm_can_stop_it():
    table = broken("d4=3 d2=1 d20=20")
    assert table.marks("p1", "watcher-1")[0] == "Reactor: 2 rounds"
    assert not table.act("p1.edit", due_reactor=0).game.countdowns


def test_mb_16_a_second_breach_keeps_the_sooner_deadline():
    table = broken("d4=3 d2=1 d20=20")
    shot(table, "d20=2 d6=6 d2=1").answer("roll", "d4=3 d2=2 d20=20")
    assert [countdown.due for countdown in table.game.countdowns] == [3]


def test_mb_18_under_fire_means_leaving_the_hot_zone_with_an_enemy_in_play():
    assert odds(in_combat(), "p1.move") == 20
    assert odds(rig(in_combat(), CONSCRIPT, zone="objective"), "p1.move") == 45
    assert odds(launched(), "p1.move") == 45


def test_mb_18_range():
    table = rig(in_combat(), CONSCRIPT, zone="extract", weapons=["machinegun", "anti_infantry"])
    assert [id for id in table.offers() if id.startswith("p1.attack")] == ["p1.attack.machinegun"]


def test_mb_18_a_helpless_pilot_is_towed_and_extracts():
    table = rig(in_combat(), CONSCRIPT, stress=4).act("p3.tow.p1", "d20=12 d20=13", zone="extract")
    with rig(table, turn="enemies").refuses("not_offered"):
        table.act("p1.extract")
    s = rig(table, turn="pilots").act("p1.extract", by="pilot-1").act("p3.extract").game
    assert (s.pilots[CONSCRIPT].status, s.pilots[WRECK].status) == ("extracted", "extracted")
    assert s.cohesion == 4


@pytest.mark.parametrize(
    ("weapon", "die", "stat"),
    [
        *(("punch", 3, "STR"), ("anti_infantry", 3, "PRE"), ("kick", 4, "STR")),
        *(("machinegun", 6, "PRE"), ("close_combat", 6, "STR"), ("autocannon", 8, "PRE")),
        *(("plasma_blade", 8, "STR"), ("bazooka", 10, "PRE"), ("fusion_rifle", 10, "PRE")),
        *(("zweihander", 10, "STR"), ("particle_cannon", 12, "PRE")),
        *(("ship_cannon", 12, "PRE"), ("psychic_punch", 12, "STR")),
    ],
)
def test_mb_24_weapons(weapon, die, stat):
    table = rig(in_combat(), CONSCRIPT, weapons=[weapon], gear=["shield"])
    assert (
        f"+1 {stat}"
        in shoot(table, f"d20=15 d{die}=1 d4=1", weapon=weapon, target="elite-1").told()
    )
    slow = weapon in ("bazooka", "particle_cannon", "psychic_punch")
    assert ("reloading" in has(table, CONSCRIPT)) == slow
    assert table.game.pilots[CONSCRIPT].stress == (weapon == "psychic_punch")
    assert ("p1.move" in rig(table, CONSCRIPT, acted=False).offers()) == (weapon != "ship_cannon")
    two_handed = weapon in ("autocannon", "bazooka", "zweihander")
    assert ("+2 shield" in shot(table, "d20=19").told()) != two_handed


def test_mb_24_the_plasma_blade_ignores_only_light_armour():
    assert hp(shoot(in_combat(), "d20=15 d8=3", HOTSHOT, "plasma_blade"), "grunt-1") == 1
    table = shoot(in_combat(), "d20=15 d8=3 d4=2", HOTSHOT, "plasma_blade", "elite-1")
    assert hp(table, "elite-1") == 5


def test_mb_25_thrusters_give_one_free_reroll_a_combat():
    table = rig(in_combat(), CONSCRIPT, gear=["thrusters"], rerolls="failures")
    s = shot(table, "d20=2").answer("thrusters", "d20=15").game
    assert (s.clock, s.cohesion) == (3, 4)
    assert shot(table, "d20=2").choices() == ["cohesion", "keep"]


def test_mb_25_the_array_ignores_interference():
    table = rig(in_combat(complication="interference"), CONSCRIPT, gear=["array"])
    assert (odds(table, "p1.attack.machinegun"), odds(table, "p3.attack.autocannon")) == (50, 40)
    table.act("p1.catastrophe", row="15")
    assert (has(table, CONSCRIPT), has(table, WRECK), table.game.clock) == (set(), {"pulse"}, 5)


@pytest.mark.parametrize(
    ("template", "hps", "armour", "stat"),
    [("grunt", (2, 4), LIGHT, 1), ("elite", (3, 6), MEDIUM, 2), ("behemoth", (11, 20), HEAVY, 4)],
)
def test_mb_30_templates(template, hps, armour, stat):
    def sheet(s):
        return s.foes[0].vitals.hp, s.foes[0].armour, *set(s.foes[0].vitals.stats.values())

    made = launched().chances("place", sheet, template=template)
    assert set(made) == {(hp, armour, stat) for hp in range(hps[0], hps[1] + 1)}


def test_mb_30_the_learning_core_counts_any_damage_up_to_three():
    table = in_combat().act("behemoth-1.damage", "d6=1 d6=1")
    assert not has(table, "behemoth-1")
    for _ in range(4):
        table.act("behemoth-1.damage", "d6=2 d6=1")
    assert "vs 15" in shoot(table, "d20=2", target="behemoth-1").told()


def test_mb_30_an_elite_reloads():
    table = next_round(shot(in_combat(), "d20=15", enemy="elite-1", weapon="bazooka"))
    assert table.game.enemies["elite-1"].acted


def test_mb_31_enemy_deaths():
    def kill(dice, table=None):
        return shoot(table or in_combat("enemy_deaths"), f"d20=15 d6=6 d2=1 {dice}")

    assert kill("d4=1").game.clock == 4
    table = rig(rig(in_combat("enemy_deaths"), HOTSHOT, zone="extract"), BELIEVER, zone="extract")
    assert hp(kill("d4=2 d20=12 d20=11 d4=3 d20=20", table), WRECK) == 4
    s = kill("d4=4").game
    assert (s.cohesion, s.clock) == (3, 3)
    table = kill("d4=3", rig(in_combat("enemy_deaths"), "grunt-1", zone="objective"))
    table.act("round", "d3=1")
    assert table.game.enemies["grunt-3"].zone == "objective"
    assert "grunt-3.attack.machinegun" in table.offers()


def test_mb_12_an_enemy_can_be_given_only_conditions_that_act_on_it():
    (field,) = (f for f in in_combat().offers()["grunt-1.edit"].fields if f.name == "conditions")
    assert [option.id for option in field.options] == ["fallen", "stunned"]


def test_mb_10_the_gm_can_overrule_the_initiative():
    table = in_combat(turn="enemies").act("edit", first="enemies", turn="pilots")
    assert "p1.move" in table.offers()
    assert table.act("round").game.turn == "enemies"
