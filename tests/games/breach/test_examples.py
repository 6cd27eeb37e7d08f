"""The fifteen worked examples."""

from blackbox.games.breach.units import derived
from tests.games.breach.hellas import (
    AVA,
    ELI,
    FOE,
    GUARD,
    NOA,
    datalink,
    defense,
    faults,
    has,
    heat,
    hideout,
    hp,
    limiter,
    pass_to,
    pilot_hp,
    psycho,
    rig,
    score,
    scramble,
    shoot,
    unit,
)


def test_1_tb_6_avas_sheet():
    s = scramble().game
    ava = s.units[AVA]
    assert (derived.max_hp(s, ava, in_suit=False), derived.capacity(s, ava)) == (23, 16)
    assert (derived.defense(s, ava, in_suit=False), derived.defense(s, ava, True)) == (14, 16)


def test_2_tb_22_a_loud_pistol_brings_the_heavy_units():
    table = rig(scramble(on_foot=[AVA]), alert=2)
    shoot(table, "d20=11 d8=5 d20=7", at=GUARD, weapon="pistol", cover="light")
    assert "d20 11 +4 REF = 15 vs 15 in Light cover: hit" in table.told()
    assert (hp(table, GUARD), table.game.alert, table.question.topic) == (7, 3, "heavy_units")


def _red_mist():
    table = shoot(rig(scramble(on_foot=[AVA]), AVA, ep=1), "d20=12", FOE, AVA)
    return table.answer("dive", "d20=9", by="player-1")


def test_3_tb_23_red_mist_and_tb_21_the_miracle_burn():
    table = _red_mist().answer("burn", by="player-1")
    ava = unit(table, AVA)
    assert (ava.ep, hp(table, AVA), ava.cover, ava.reaction) == (0, 23, "heavy", False)
    assert has(table, AVA) == {"prone"}
    assert unit(_red_mist().answer("die"), AVA).status == "dead"


def test_4_tb_25_a_miss_resets_momentum_and_heat_past_capacity_shuts_down():
    table = shoot(rig(scramble(), AVA, heat=12, pool=2), "d20=8")
    assert (unit(table, AVA).pool, heat(table, AVA), has(table, AVA)) == (0, 16, set())
    table = shoot(rig(scramble(), AVA, heat=13), "d20=8")
    assert (heat(table, AVA), has(table, AVA), defense(table, AVA)) == (17, {"shutdown"}, 10)
    assert table.game.turn.unit == NOA
    pass_to(table, GUARD).act(f"{GUARD}.end_turn")
    assert (table.game.round, table.game.turn.unit, has(table, AVA)) == (2, NOA, set())


def test_5_tb_26_both_vents():
    table = rig(scramble(), AVA, heat=17).act("c1.emergency_vent").act("c1.combat_vent")
    assert heat(table, AVA) == 8
    assert table.view().board.cue == "Ava's turn: nothing left."


def test_6_tb_27_a_third_of_max_hp_staggers():
    table = shoot(scramble(), "d20=12 d10=8 d10=8 d20=9", FOE, ELI)
    assert (hp(table, ELI), has(table, ELI)) == (40, {"staggered"})
    assert hp(shoot(scramble(), "d20=12 d10=8 d10=7", FOE, ELI), ELI) == 41


def test_7_tb_28_an_overclocked_critical():
    table = shoot(scramble(), "d20=5 d20=13 d20=20 d10=3 d10=4 d10=6 d20=9", overclock=True)
    assert (faults(table, AVA), heat(table, AVA)) == ([13], 4)
    assert (hp(table, FOE), has(table, FOE)) == (30, set())


def test_8_tb_29_a_called_shot():
    table = shoot(scramble(), "", called=True).answer("rifle", "d20=13 d10=2 d10=3")
    assert (hp(table, FOE), unit(table, FOE).suit.disabled) == (51, ["rifle"])
    assert (table.question.topic, table.question.seats) == ("called", ())
    assert hp(shoot(scramble(), "", called=True).answer("rifle", "d20=12"), FOE) == 60


def test_9_tb_31_the_gate_and_tb_32_the_slag_tax():
    table = rig(scramble(NOA), NOA, hp=31)
    with table.refuses("barred"):
        table.act("c2.overlay")

    def numbers():
        return defense(table, NOA), derived.capacity(table.game, unit(table, NOA))

    assert numbers() == (14, 17)
    rig(table, NOA, hp=30).act("c2.overlay")
    assert numbers() == (19, 22)
    assert faults(table.act("c2.overlay_off", "d20=7 d20=7"), NOA) == [7, 7]


def test_10_tb_36_funnels_and_tb_35_an_overload():
    table = psycho(heat=18).act("c2.funnels", "d20=8 d10=4 d10=5 d10=6", target=FOE, funnels=5)
    assert (hp(table, FOE), heat(table, NOA), has(table, NOA)) == (45, 23, {"paralyzed"})
    assert defense(table, NOA) == 19
    assert score(table.act("end", "d20=1 d20=2").act("downtime"), NOA, "COM") == 4


def test_11_tb_37_structural_sympathy():
    table = psycho().act("c2.damage", "d4=3 d20=11", amount=31)
    assert (hp(table, NOA), pilot_hp(table, NOA), has(table, NOA)) == (29, 18, set())
    assert pilot_hp(psycho().act("c2.damage", "d20=11", amount=30), NOA) == 21


def test_12_tb_38_momentum_burn_and_tb_40_meltdown():
    table = shoot(rig(scramble(), AVA, hp=30, heat=14, pool=5).act("c1.overlay"), "d20=2")
    assert (unit(table, AVA).pool, heat(table, AVA), hp(table, AVA)) == (2, 18, 20)
    assert not has(table, AVA)


def test_13_tb_39_chain_strike_and_tb_41_hemorrhage():
    table = shoot(rig(limiter(), FOE, hp=8), "d20=10 d10=3 d10=3")
    assert (unit(table, FOE).status, heat(table, AVA)) == ("wrecked", 4)
    turn = table.answer("chain", "d20=10 d6=4", by="player-1").game.turn
    assert (turn.action, turn.bonus_action, pilot_hp(table, AVA)) == (True, True, 19)


def test_14_tb_45_feedback():
    table = shoot(datalink(AVA), "d20=20 d10=1 d10=2 d20=10", FOE, AVA)
    assert (hp(table, AVA), has(table, ELI), score(table, ELI, "COM")) == (50, {"staggered"}, 3)
    assert score(table.act("end", "d20=1 d20=1"), ELI, "COM") == 3
    assert score(table.act("downtime"), ELI, "COM") == 4


def test_15_tb_47_a_downtime_as_tb_46_terrorists():
    table = hideout().act("tracks", exoneration=29, alert=2).act("c1.malfunction", row="4")
    table.act("downtime").act("c2.lay_low", "d20=7", track="alert")
    assert "d20 7 +5 COM -1 Terrorist = 11 vs 12: fails" in table.told("player-1")
    table.act("c3.scrounge", "d20=6").act("c1.train")
    assert (table.game.alert, faults(table, AVA)) == (2, [])
    table.act("roll", "d20=8", who=[AVA], attribute="FOR", save=True)
    assert "d20 8 +3 FOR +1 Train = 12 vs 12: passes" in table.told()
