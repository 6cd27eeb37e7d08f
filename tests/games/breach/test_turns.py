"""Initiative, the turn, declarations, conditions, and attacks on foot and in suits."""

import pytest

from blackbox.engine.table.messages import TypeDice
from blackbox.games.breach.tables import ROLLS
from blackbox.games.breach.units import derived
from tests.games.breach.hellas import (
    AVA,
    ELI,
    FOE,
    GUARD,
    NOA,
    OTHER,
    VAL,
    add,
    datalink,
    defense,
    faults,
    has,
    heat,
    hideout,
    hp,
    pass_to,
    pilot_hp,
    rig,
    score,
    scramble,
    shoot,
    unit,
)


def refused(table, words, do):
    with table.refuses("barred") as caught:
        do()
    assert words in caught.value.message


def test_tb_12_ties_go_to_the_higher_attribute_and_then_to_the_gm():
    table = hideout().act("start", "d20=6 d20=8 d20=7 d20=7")
    assert (table.question.seats, table.choices()) == ((), [ELI, VAL])
    assert table.answer(VAL).game.order == [AVA, VAL, ELI, NOA]
    assert pass_to(table, AVA).game.order == [AVA, VAL, ELI, NOA]
    assert table.game.round == 2


def test_tb_12_a_latecomer_rolls_and_takes_a_place():
    table = scramble(NOA).act("reinforce", "d20=13", **{"count.guard": 1})
    assert table.game.order[:3] == [AVA, NOA, "n8"]
    assert unit(table.act("c2.end_turn"), table.game.turn.unit).name == "Guard 2"


def test_tb_13_a_move_may_be_split_but_not_stretched():
    table = scramble(on_foot=[AVA]).act("c1.move", squares=4).act("c1.move", squares=2)
    assert "4 squares (20 feet)" in table.told()
    refused(table, "Move is spent", lambda: table.act("c1.move", squares=1))
    table = scramble().act("c1.move", squares=1)
    assert "1 square (50 feet)" in table.told()
    refused(table, "5 more squares", lambda: table.act("c1.move", squares=6))
    refused(table, "whole Move", lambda: table.act("c1.emergency_vent"))


def test_tb_13_each_part_of_a_turn_is_spent_once_and_on_ones_own_turn():
    table = shoot(scramble(), "d20=2").act("c1.combat_vent")
    refused(table, "Action is spent", lambda: table.act("c1.attack.rifle", target=FOE))
    refused(table, "Bonus Action is spent", lambda: table.act("c1.combat_vent"))
    for seat, offer in (("player-2", "c2.move"), ("player-2", "c1.end_turn")):
        with table.refuses("not_offered"):
            table.act(offer, by=seat)


def test_tb_13_the_gm_allows_a_reaction_which_returns_with_the_turn():
    table = scramble().act("c2.improvise", by="player-2", what="Shout")
    assert unit(table.answer("no"), NOA).reaction
    table.act("c2.improvise", by="player-2").answer("yes")
    refused(table, "no Reaction", lambda: table.act("c2.improvise"))
    assert unit(pass_to(table, NOA), NOA).reaction


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ({"cover": "heavy"}, "behind Heavy cover"),
        ({"cover": "heavy", "weapon": "shell"}, "behind Heavy cover"),
        ({"sight": False}, "no line of sight"),
        ({"distance": 13}, "beyond the range of 12"),
        ({"at": [FOE, OTHER]}, "one target"),
        ({"at": GUARD, "called": True}, "Called Shot needs"),
        ({"critical": True}, "takes 3 Momentum"),
    ],
)
def test_tb_1_tb_10_an_illegal_attack_is_refused_and_costs_nothing(declared, words):
    table = scramble()
    refused(table, words, lambda: shoot(table, "", **declared))


def test_tb_10_some_weapons_ignore_heavy_cover():
    table = shoot(scramble(), "d20=9 d10=1 d10=1 d10=1", weapon="lance", cover="heavy", sight=False)
    assert hp(table, FOE) == 57


def test_tb_1_cover_stands_until_it_is_declared_again_and_the_gm_can_undo():
    table = scramble().act("n5.cover", by="player-1", cover="light")
    assert hp(table.act("c1.attack.rifle", "d20=10", by="player-1", target=FOE), FOE) == 60
    table.undo().act("n5.cover", cover="none")
    assert hp(shoot(table, "d20=10 d10=1 d10=1", distance=12), FOE) == 54


def test_tb_4_the_whole_sum_counts_and_naturals_matter_only_on_attacks():
    table = hideout().act("roll", "d20=1", who=[AVA], attribute="SYN", dc=7)
    table.act("roll", "d20=20", who=[AVA], attribute="SYN", dc=27)
    assert "= 7 vs 7: passes" in table.told() and "= 26 vs 27: fails" in table.told()
    table = shoot(scramble(on_foot=[AVA]), "d20=7 d4=1", at=GUARD, weapon="dart")
    assert "d20 7 +4 REF +2 weapon = 13 vs 13: hit" in table.told()


def test_tb_7_every_named_roll():
    assert {key: tuple(roll[1:]) for key, roll in ROLLS.items()} == {
        "dive": ("REF", 14, True),
        "stealth": ("REF", 12, False),
        "stability": ("FOR", 12, True),
        "focus": ("SYN", 12, False),
        "hemorrhage": ("FOR", 14, True),
        "ghosting": ("COM", 12, True),
        "feedback": ("COM", 15, True),
        "lay_low": ("COM", 12, False),
        "scrounge": ("TEC", 12, False),
        "info_broker": ("SYN", 12, False),
    }
    table = rig(scramble(), AVA, trained=True).act("terms", stability_dc=15)
    table.act("c1.damage", "d20=10", amount=20).act("c1.move", "d20=6", overclocked=True)
    assert "+3 FOR +1 Train = 14 vs 15: fails" in table.told()
    assert "d20 6 +6 SYN = 12 vs 12: passes" in table.told()


def test_tb_14_the_steps_come_in_order():
    table = rig(datalink(NOA), NOA, overlay="Psycho-Frame")
    focus, to_hit, damage = "d20=20", "d20=20", "d10=5 d10=5 d10=5"
    shoot(table, f"{focus} {to_hit} {damage} d4=1 d20=1 d20=20", FOE, NOA, overclock=True)
    steps = ["Focus", "critical", "34 damage", "Sympathy", "Stability", "Feedback", "Heat +4"]
    told = table.told()
    assert sorted(steps, key=told.index) == steps


def test_tb_14_an_attack_takes_real_dice_and_survives_a_restart():
    table = scramble().send(TypeDice(True), "player-1").act("c1.attack.rifle", target=FOE)
    table.answer("15", by="player-1")
    table.match = table.restarted()
    assert hp(table.answer("3 4", by="player-1"), FOE) == 49


def test_tb_15_one_roll_serves_a_whole_area():
    table = rig(rig(scramble(), OTHER, cover="light"), AVA, pool=2)
    shoot(table, "d20=9 d10=7", at=[FOE, OTHER, ELI], weapon="shell")
    assert [hp(table, id) for id in (FOE, OTHER, ELI)] == [53, 60, 53]
    assert unit(table, AVA).pool == 2


def test_tb_17_the_gm_says_what_zero_hp_means():
    table = shoot(rig(scramble(on_foot=[AVA]), AVA, hp=3), "d20=15 d8=3", GUARD, AVA, "pistol")
    assert (table.question.seats, table.choices()) == ((), ["out", "dead"])
    assert unit(table.answer("out"), AVA).status == "out"
    pass_to(table, NOA)
    assert "Ava" not in table.view().board.cue


def test_tb_17_a_wrecked_suits_pilot_may_climb_out_or_burn_against_death():
    table = rig(scramble(), AVA, hp=5, ep=1).act("c1.damage", amount=9)
    assert table.choices() == ["on_foot", "out", "dead"]
    ava = unit(table.answer("dead").answer("burn"), AVA)
    assert (ava.status, ava.in_suit, ava.body.hp, ava.numbers.suit.hp) == ("active", False, 1, 0)
    assert "c1.climb" not in table.offers()


def test_tb_17_an_edit_to_zero_hp_has_the_same_consequences():
    assert unit(scramble().act("n5.edit", suit_hp=0), FOE).status == "wrecked"
    table = hideout().act("c1.edit", hp=0).answer("out").act("c1.edit", hp=4)
    assert unit(table, AVA).status == "active"


def test_tb_18_direct_damage_is_not_a_hit():
    table = rig(rig(datalink(NOA), NOA, overlay="Psycho-Frame"), VAL, pool=3)
    table.act("c2.damage", amount=40, kind="direct")
    assert (hp(table, NOA), pilot_hp(table, NOA), table.question) == (20, 21, None)
    assert not has(table, NOA) | has(table, ELI)


def test_tb_19_each_condition_ends_in_its_own_time():
    table = scramble()
    for kind in ("staggered", "jammed", "prone"):
        table.act("c2.condition", kind=kind)
    table.act("c2.condition", name="Dazzled", turns=2).act("c2.condition", name="Wanted")
    refused(table, "no Reaction", lambda: table.act("c2.improvise"))
    assert has(pass_to(table, NOA), NOA) == {"jammed", "prone", "Dazzled", "Wanted"}
    table.act("c2.stand")
    refused(table, "Move is spent", lambda: table.act("c2.move"))
    assert has(pass_to(table, ELI), NOA) == {"Dazzled", "Wanted"}
    assert has(pass_to(table, ELI), NOA) == {"Wanted"}
    assert has(table.act("end"), NOA) == {"Wanted"}


def test_tb_19_the_gm_judges_a_jammed_attack():
    table = shoot(rig(scramble(), AVA, has="jammed"), "")
    assert (hp(table.answer("fails"), FOE), heat(table, AVA)) == (60, 4)


def test_tb_19_light_cover_still_helps_a_suit_in_shutdown():
    table = shoot(rig(scramble(), FOE, has="shutdown"), "d20=5", cover="light")
    assert "= 11 vs 12 in Light cover: miss" in table.told()


def test_tb_20_a_dive_cancels_area_damage_and_a_failed_one_does_not():
    def shelled():
        return shoot(scramble(on_foot=[AVA]), "d20=15", FOE, AVA, "shell")

    table = shelled().answer("dive", "d20=10")
    assert (hp(table, AVA), unit(table, AVA).cover, has(table, AVA)) == (23, "heavy", {"prone"})
    table = shelled().answer("dive", "d20=9 d10=6")
    assert (hp(table, AVA), unit(table, AVA).cover, has(table, AVA)) == (17, "none", {"prone"})


def test_tb_23_with_no_reaction_there_is_no_dive_and_no_interception():
    table = rig(rig(scramble(on_foot=[AVA]), AVA, reaction=False), VAL, pool=3)
    assert unit(shoot(table, "d20=15", FOE, AVA), AVA).status == "dead"


def test_tb_21_a_burn_leaves_1_hp_unless_a_save_failed():
    table = shoot(rig(scramble(on_foot=[AVA]), AVA, ep=2), "d20=15", FOE, AVA)
    assert hp(table.answer("stay").answer("burn"), AVA) == 1
    rig(table, AVA, hp=9).act("roll", "d20=1", who=[AVA], lethal=True).answer("burn")
    assert (hp(table, AVA), unit(table, AVA).ep) == (9, 0)
    assert unit(table.act("roll", "d20=1", who=[AVA], lethal=True), AVA).status == "dead"


def test_tb_22_only_a_characters_loud_weapon_on_foot_needs_a_check():
    table = scramble(on_foot=[AVA])
    shoot(shoot(table, "d20=1", at=GUARD, weapon="dart"), "d20=1", GUARD, AVA, "pistol")
    shoot(table, "d20=1 d20=1", at=GUARD, weapon="pistol")
    assert table.act("end").game.alert == 1


def test_tb_22_heavy_units_come_each_time_that_alert_climbs_to_3():
    table = add(scramble(), "enemies.suit.heavy_unit = true").act("tracks", alert=3)
    assert unit(table.answer("suit", "d20=1"), "n8").name == "Suit 3"
    assert not table.act("tracks", alert=4).act("tracks", alert=2).question
    assert table.act("tracks", alert=5).question.topic == "heavy_units"


def test_tb_24_heat_stays_between_turns_and_starts_each_encounter_at_zero():
    table = pass_to(shoot(scramble(), "d20=1").act("c1.heat", amount=1), AVA)
    assert heat(table, AVA) == 5
    assert heat(table.act("c1.emergency_vent"), AVA) == 0
    table.act("c1.heat", amount=9).act("end").act("start", "d20=5", who=[AVA])
    assert heat(table, AVA) == 0


def test_tb_25_restarting_clears_no_heat():
    table = pass_to(scramble(NOA).act("c1.heat", amount=17), AVA)
    assert (table.game.round, heat(table, AVA), has(table, AVA)) == (3, 17, set())
    assert has(table.act("c1.heat", amount=1), AVA) == {"shutdown"}


def test_tb_28_overclocking_is_once_a_turn_and_can_buy_two_squares():
    table = scramble().act("c1.move", "d20=1 d20=3", squares=7, overclocked=True)
    assert faults(table, AVA) == [3]
    table.act("c1.move", squares=1)
    with table.refuses("bad_value"):
        shoot(table, "", overclock=True)


def test_tb_29_a_disabled_weapon_cannot_attack_until_the_gm_clears_it():
    table = shoot(scramble(), "", called=True).answer("rifle", "d20=19 d10=1 d10=1")
    rig(table.answer("fights"), turn=FOE)
    refused(table, "Disabled", lambda: table.act("n5.attack.rifle", target=AVA))
    assert heat(table.act("n5.edit", disabled=[]).act("n5.attack.rifle", "d20=1", target=AVA), FOE)


def test_tb_29_a_called_shot_spares_the_pilot():
    table = shoot(rig(scramble(), AVA, hp=1), "", FOE, AVA, called=True)
    assert table.answer("Arm", "d20=19 d10=1 d10=1").choices() == ["on_foot", "out"]
    table = shoot(scramble(), "", called=True).answer("Leg", "d20=19 d10=1 d10=1")
    assert unit(table.answer("out"), FOE).status == "out"


def test_tb_30_a_malfunction_applies_at_once_to_the_suit_and_stacks():
    table = add(scramble(), 'diagnostics.4 = { name = "Dent", modifies = "REF", amount = -1 }')
    table.act("c1.malfunction", "d20=4").act("c1.malfunction", "d20=4")
    assert defense(table, AVA) == 14
    assert "Malfunction 9" in table.act("c1.malfunction", "d20=9").told("player-1")
    assert defense(table.act("c1.climb"), AVA) == 14 and score(table, AVA, "REF") == 4
    assert faults(table.act("end"), AVA) == [4, 4, 9]


def test_tb_5_attributes_stay_from_0_to_10():
    table = add(scramble(), 'diagnostics.1 = { modifies = "TEC", amount = -9 }')
    assert score(table.act("c1.malfunction", row="1"), AVA, "TEC") == 0
    for value in (11, -1):
        with table.refuses("bad_value"):
            table.act("c1.edit", REF=value)


def test_tb_6_raising_for_raises_hp_and_lowering_it_only_caps():
    table = rig(hideout(), AVA, hp=10).act("c1.edit", FOR=5)
    assert (hp(table, AVA), derived.max_hp(table.game, unit(table, AVA), False)) == (12, 25)
    assert hp(table.act("c1.edit", FOR=4), AVA) == 12
    assert hp(table.act("c2.edit", FOR=0), NOA) == 20


def test_no_turn_begins_by_itself_once_one_side_is_down():
    table = rig(rig(scramble(turn=GUARD), FOE, status="dead"), OTHER, status="dead")
    table.act(f"{GUARD}.edit", status="dead")
    assert (table.game.round, table.offers()["end"].place) == (1, "first")
    assert "One side is down" in table.view().board.cue
    assert (table.act("play_on").game.round, table.game.turn.unit) == (2, AVA)
