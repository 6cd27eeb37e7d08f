"""MB-26, row by row."""

import pytest

from blackbox.engine.table.messages import TypeDice
from blackbox.games.mecha_borg.tables import LIGHT, NONE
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


def row(number, dice="", pilot=CONSCRIPT, table=None):
    return (table or in_combat()).act(f"{pilot}.catastrophe", dice, row=str(number))


def apart():
    """The Wreck and one Grunt have the Objective to themselves."""
    return rig(rig(in_combat(), WRECK, zone="objective"), "grunt-1", zone="objective")


def test_mb_26_the_ticks_of_every_row():
    ticks = [
        launched().chances("p1.catastrophe", lambda s: s.clock, 0, row=str(n)) for n in range(1, 21)
    ]
    assert [min(each) for each in ticks] == [1] * 6 + [2] * 9 + [3] * 4 + [5]


def test_1_hydraulic_failure():
    table = row(1)
    assert not {"p1.move", "p1.attack.machinegun", "p1.attack.kick"} & table.offers().keys()
    assert odds(table, "p1.rise") == 50
    assert not has(table.act("p1.rise", "d20=11"), CONSCRIPT)


def test_2_sensor_glitch_rerolls_the_hit_that_caused_it_and_ignores_its_doubles():
    table = shoot(rig(in_combat(), CONSCRIPT, has="hindered"), "d20=15 d20=15 d20=2 d20=3 d20=3")
    assert (hp(table, "grunt-1"), table.game.clock) == (4, 5)
    assert hp(shoot(table, "d20=15 d20=15 d6=3 d2=1"), "grunt-1") == 2
    assert not has(next_round(table), CONSCRIPT)


def test_2_the_array_is_immune():
    table = rig(in_combat(), CONSCRIPT, has="hindered", gear=["array"])
    assert shoot(table, "d20=15 d20=15 d20=2 d6=3 d2=1").game.clock == 4


@pytest.mark.parametrize(("gear", "conditions"), [([], {"glitch"}), (["array"], set())])
def test_2_acts_when_the_gm_causes_it(gear, conditions):
    assert has(row(2, table=rig(in_combat(), CONSCRIPT, gear=gear)), CONSCRIPT) == conditions


def test_3_coolant_leak():
    assert "vs 14 (12 +2 coolant leak)" in shot(next_round(row(3)), "d20=14").told()


def test_4_mb_11_example_8_stabiliser_damage():
    table = in_combat().act("p3.move", "d20=7 d20=7 d20=4", zone="objective")
    assert (table.game.pilots[WRECK].zone, table.game.clock) == ("hot", 5)
    for dr in ("vs 12", "vs 14", "vs 12"):
        assert dr in shot(table, "d20=19", WRECK).view().log[-1].text
        next_round(table)


def test_5_comms_dead():
    table = rig(row(5), CONSCRIPT, rerolls="always", hp=1)
    assert "p1.advantage" not in table.offers()
    assert CONSCRIPT not in [each.id for each in table.offers()["p2.advantage"].fields[0].options]
    assert shot(table, "d20=2 d6=6 d2=1 d4=1").game.pilots[CONSCRIPT].status == "bailed"
    assert "p1.advantage" in next_round(row(5)).offers()


def test_6_weapon_jam():
    assert "p1.clear.machinegun" in row(6).offers()
    table = rig(in_combat(), CONSCRIPT, weapons=["close_combat", "machinegun", "bazooka"])
    assert "p1.clear.bazooka" in row(6, table=table).answer("bazooka").offers()
    table = row(6, table=rig(in_combat(), CONSCRIPT, weapons=["close_combat"]))
    assert (has(table, CONSCRIPT), table.game.clock) == (set(), 4)


def test_7_ammo_cook_off():
    assert "p1.attack.machinegun" not in row(7).answer("jettison").offers()
    table = next_round(row(7, pilot=WRECK, table=apart()).answer("keep", "d4=1"))
    assert "p3.attack.autocannon" in table.offers()
    next_round(table, "d12=3 d12=2 d2=1 d20=20")
    assert (hp(table, WRECK), hp(table, "grunt-1"), hp(table, CONSCRIPT)) == (4, 3, 4)
    assert "p3.attack.autocannon" not in table.offers()


def test_8_reactor_spike():
    table = next_round(row(8))
    assert odds(table, "p1.attack.machinegun") == 65
    next_round(shoot(table, "d20=8 d6=1 d2=1"))
    assert "p1.move" not in table.offers()
    assert hp(shot(table, "d6=2 d2=1"), CONSCRIPT) == 3
    assert odds(next_round(table), "p1.attack.machinegun") == 50


@pytest.mark.parametrize(("die", "stress"), [(12, 1), (13, 0)])
def test_9_systems_overload(die, stress):
    table = row(9, f"d20={die}")
    assert table.game.pilots[CONSCRIPT].stress == stress
    assert (table.game.clock, has(table, CONSCRIPT)) == (5, set())


def test_10_mb_23_an_armour_breach_outlasts_the_refit():
    table = row(10, pilot=HOTSHOT)
    rig(table, HOTSHOT, armour=NONE).act("end_mission").act("lost").act("hangar")
    assert table.game.pilots[HOTSHOT].armour == LIGHT


def test_11_friendly_fire():
    table = rig(apart(), HOTSHOT, zone="objective")
    assert hp(row(11, "d6=3 d20=20", WRECK, table), HOTSHOT) == 2
    table = row(11, pilot=WRECK, table=apart())
    assert (table.choices(), table.question.seats) == ([CONSCRIPT, HOTSHOT, BELIEVER], ())


def test_12_cockpit_breach():
    table = row(12, "d4=2 d4=1 d20=20")
    assert (hp(table, CONSCRIPT), table.game.countdowns[0].due) == (2, 3)
    assert not table.act("p2.seal.p1", "d20=10").game.countdowns
    next_round(table.undo()).act("round")
    assert table.game.pilots[CONSCRIPT].status == "dead"


def test_13_debris_storm_reaches_every_unit_in_order():
    table = in_combat(kind="escort", dice="d6=6")
    pilots, cargo = "d20=13 d4=3 d2=1 d20=14 d20=14 d20=14", "d20=13 d4=1"
    row(13, f"{pilots} {cargo} d20=12 d4=2 d2=1 d20=13 d20=14 d20=14 d20=20", table=table)
    assert [hp(table, id) for id in (CONSCRIPT, "cargo", "grunt-1", "grunt-2")] == [2, 5, 3, 4]
    assert table.game.clock == 6


def test_14_chain_explosion():
    table = row(14, "d6=2 d6=4 d2=1 d20=20", WRECK, apart())
    assert (hp(table, WRECK), hp(table, "grunt-1"), hp(table, "grunt-2")) == (5, 1, 4)


def test_15_particle_pulse():
    table = row(15)
    assert odds(table, "p3.attack.autocannon") == 50
    assert odds(next_round(table), "p3.attack.autocannon") == 40


def test_16_psychic_echo_skips_the_helpless():
    table = row(16, "d20=12 d20=13 d20=11", table=rig(in_combat(), WRECK, has="shutdown"))
    assert ([pilot.stress for pilot in table.game.squad], table.game.clock) == ([1, 0, 0, 1], 6)


def test_17_gravity_shift():
    table = next_round(row(17, "d20=12" + " d20=15" * 3 + " d20=12" + " d20=15" * 3))
    assert odds(table, "p1.attack.machinegun") == 70
    assert "-4 prone" in shot(table, "d20=19").told()
    assert odds(next_round(table), "p1.attack.machinegun") == 50


def test_18_solar_flare():
    table = row(18).answer("roll", "d4=3").answer("prevent")
    assert (hp(table, WRECK), table.game.owed, table.game.clock) == (1, [], 8)
    table = row(18).answer(HOTSHOT).answer("roll", "d4=1")
    assert table.game.pilots[HOTSHOT].status == "bailed"


def test_19_debris_fragment():
    table = row(19, table=in_combat(kind="recon"))
    notes = [option.note for option in table.question.field.options]
    assert notes == ["", "blocks the objective", "blocks the way out"]
    table.answer("objective")
    with table.refuses("bad_value"):
        table.act("p1.move", zone="objective")


def test_20_the_collapse_accelerates():
    assert row(20).game.clock == 8


def test_a_row_still_ticks_when_its_pilot_is_gone():
    table = shot(rig(in_combat(), CONSCRIPT, hp=1, has="hindered"), "d20=2 d20=2 d20=12 d6=6 d2=1")
    s = table.answer("roll", "d4=1").game
    assert (s.clock, s.countdowns) == (6, [])


def test_a_forced_test_at_disadvantage_can_cause_another():
    table = row(9, "d20=19 d20=19 d20=3", table=rig(in_combat(), CONSCRIPT, has="hindered"))
    assert (table.game.clock, has(table, CONSCRIPT)) == (6, {"leak"})


def test_7_a_weapon_that_was_kept_cannot_be_jettisoned_the_second_time():
    table = row(7, "d4=1", table=row(7).answer("keep", "d4=3"))
    assert (table.question, [each.due for each in table.game.countdowns]) == (None, [3])


def test_12_no_countdown_follows_a_pilot_who_left_while_its_die_was_awaited():
    table = row(12, "d4=1", table=in_combat().send(TypeDice(True), "pilot-1"))
    assert not table.act("p1.edit", status="extracted").answer("1").game.countdowns


def test_17_prone_cargo_is_easier_to_hit():
    table = rig(in_combat(kind="escort", dice="d6=6"), "cargo", has="prone")
    assert hp(shot(table, "d20=15 d6=2", "cargo"), "cargo") == 4
