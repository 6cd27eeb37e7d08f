"""The archetypes' resources, and the three Overlays."""

import pytest

from tests.games.breach.hellas import (
    AVA,
    ELI,
    FOE,
    NOA,
    OTHER,
    VAL,
    add,
    datalink,
    defense,
    faults,
    has,
    heat,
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


def test_tb_8_an_extra_attack_uses_no_action():
    table = shoot(rig(scramble(), AVA, pool=3), "d20=15 d10=1 d10=1").act("c1.extra_attack")
    assert (hp(shoot(table, "d20=15 d10=1 d10=1"), FOE), unit(table, AVA).pool) == (48, 1)
    with table.refuses("barred") as caught:
        table.act("c1.extra_attack")
    assert caught.value.message == "That takes 2 Momentum, and Ava has 1."


def test_tb_8_a_guaranteed_critical_rolls_no_d20():
    table = shoot(rig(scramble(), AVA, pool=3), "d10=2 d10=3", critical=True)
    assert (hp(table, FOE), unit(table, AVA).pool) == (46, 0)


def test_tb_8_a_newtype_forces_one_reroll_before_the_consequences():
    table = shoot(rig(rig(scramble(), NOA, pool=3, habit="setbacks"), AVA, pool=2), "d20=2")
    assert (table.question.seats, unit(table, AVA).pool) == (("player-2",), 2)
    table.answer("use", "d20=3", by="player-2")
    assert (table.question, unit(table, NOA).pool, unit(table, AVA).pool) == (None, 2, 0)


@pytest.mark.parametrize(
    ("habit", "asked"),
    [("always", [1, 1, 1]), ("setbacks", [0, 1, 1]), ("dire", [0, 0, 1]), ("never", [0, 0, 0])],
)
def test_tb_8_a_newtype_chooses_when_to_be_asked(habit, asked):
    for die, wanted in zip((2, 15, 20), asked, strict=True):
        table = rig(scramble(), NOA, pool=1, habit=habit)
        damage = " d10=1 d10=1" * (die > 2 and not wanted)
        assert bool(shoot(table, f"d20={die}{damage}", FOE, AVA).question) == wanted


def test_tb_8_an_edit_withdraws_a_reroll_that_can_no_longer_be_paid_for():
    table = shoot(rig(scramble(), NOA, pool=1, habit="always"), "d20=2").act("c2.own", pool=0)
    assert (table.question, heat(table, AVA)) == (None, 4)


def test_tb_8_a_failed_check_is_dire_and_one_answer_quietens_the_rest():
    table = rig(scramble(), NOA, pool=1).act("c1.move", "d20=1", overclocked=True)
    assert not faults(table.answer("use", "d20=15"), AVA)
    rig(table, NOA, pool=1).act("c2.habit", by="player-2", habit="setbacks")
    assert unit(shoot(table, "d20=2").answer("quiet"), NOA).habit == "dire"


def test_tb_8_foresight_asks_the_gm():
    table = rig(scramble(), NOA, pool=1).act("c2.foresee", by="player-2", target=FOE)
    assert "It will charge" in table.answer("It will charge").told("player-2")
    assert unit(table, NOA).pool == 0


def test_tb_8_a_payload_is_a_timed_condition_for_whoever_fails_the_save():
    payload = (
        'payloads.flash = { cost = 1, uses = "bonus action", save = "REF", dc = 13, turns = 1 }'
    )
    table = add(rig(scramble(ELI), ELI, pool=2), payload)
    table.act("c3.payload.flash", "d20=9 d20=10", targets=[FOE, OTHER])
    assert (has(table, FOE), has(table, OTHER), unit(table, ELI).pool) == ({"Flash"}, set(), 1)
    with table.refuses("barred"):
        table.act("c3.payload.flash", targets=[FOE])
    assert not has(pass_to(table, OTHER), FOE)


def test_tb_8_a_vanguard_gives_movement_that_uses_no_move():
    table = rig(scramble(), VAL, pool=1).act("c4.give_movement", target=AVA)
    assert "Ava moves up to 3 squares" in table.told() and "Move 6" in table.view().board.cue


def test_tb_8_a_vanguard_takes_the_whole_hit_and_its_consequences():
    table = shoot(rig(scramble(), VAL, pool=1), "d20=15 d10=8 d10=8", FOE, AVA)
    table.answer("use", "d20=1")
    assert (hp(table, AVA), hp(table, VAL), has(table, VAL)) == (60, 40, {"staggered"})


def test_a_pool_gains_and_resets_as_the_content_says():
    pool = 'pools.ace_pilot = { gain_per_hit = 2, maximum = 3, resets = "each downtime" }'
    table = shoot(add(scramble(), pool), "d20=15 d10=1 d10=1")
    assert unit(table, AVA).pool == 2
    assert unit(table.act("c1.regain").act("c1.regain"), AVA).pool == 3
    assert unit(table.act("end").act("downtime"), AVA).pool == 0


def test_tb_31_an_allys_wreck_opens_the_gate_for_this_encounter():
    table = scramble(NOA).act("n5.damage", amount=60)
    assert table.offers()["c2.overlay"].barred
    table.act("c1.damage", amount=60).answer("out").act("c2.overlay")
    assert unit(table, NOA).overlay == "Psycho-Frame"
    table.act("end", "d20=1 d20=1").act("start", "d20=5", who=[NOA])
    assert table.offers()["c2.overlay"].barred


def test_tb_31_the_gate_is_tested_only_at_activation():
    table = rig(scramble(VAL), VAL, hp=30).act("c4.overlay", links=[AVA]).act("c4.edit", suit_hp=60)
    assert (unit(table, VAL).overlay, unit(table, VAL).links) == ("Command Datalink", [VAL, AVA])


@pytest.mark.parametrize(
    ("offer", "values"),
    [("c1.climb", {}), ("end", {}), ("c1.damage", {"amount": 60}), ("c1.edit", {"status": "dead"})],
)
def test_tb_33_every_way_that_an_overlay_ends_is_taxed(offer, values):
    table = limiter().act(offer, "d20=2 d20=5", **values)
    assert (unit(table, AVA).overlay, faults(table, AVA)) == ("", [2, 5])


def test_tb_33_shutdown_leaves_it_on_and_reactivating_is_taxed_again():
    assert unit(limiter().act("c1.condition", kind="shutdown"), AVA).overlay
    table = psycho(hp=30).act("c2.overlay_off", "d20=1 d20=2").act("c2.overlay")
    assert faults(table.act("c2.overlay_off", "d20=3 d20=4"), NOA) == [1, 2, 3, 4]


def test_tb_34_initiative_changes_from_the_next_round():
    table = rig(scramble(NOA), NOA, hp=30).act("c2.overlay")
    table.act("reinforce", "d20=1", **{"count.guard": 1})
    assert table.game.order[:2] == [AVA, NOA]
    assert pass_to(table, NOA).game.order[:2] == [NOA, AVA]
    assert pass_to(table.act("c2.overlay_off", "d20=1 d20=1"), NOA).game.order[:2] == [AVA, NOA]
    assert defense(psycho(SYN=0), NOA) == 12


def test_tb_35_the_gauge_carries_over_and_each_gain_above_it_overloads():
    table = psycho(heat=22).act("c2.combat_vent").act("c2.overlay_off", "d20=1 d20=1")
    assert (heat(table, NOA), has(table, NOA)) == (19, set())
    table = psycho(heat=22).act("c2.heat", amount=1).act("c2.heat", amount=1)
    assert (score(table, NOA, "COM"), has(table, NOA)) == (3, {"paralyzed"})


@pytest.mark.parametrize(("funnels", "dice"), [(1, 1), (2, 1), (3, 2), (4, 2), (6, 3)])
def test_tb_36_each_pair_of_funnels_is_a_d10(funnels, dice):
    table = psycho().act("c2.funnels", "d20=8" + " d10=2" * dice, target=FOE, funnels=funnels)
    assert (hp(table, FOE), heat(table, NOA)) == (60 - 2 * dice, funnels)
    assert not table.game.turn.action


def test_tb_37_a_wrecking_hit_counts_in_full():
    table = psycho(hp=5).act("c2.damage", "d4=2 d20=1 d20=1", amount=31)
    assert pilot_hp(table, NOA) == 19


def test_tb_38_limiter_release_needs_3_momentum():
    table = rig(scramble(), AVA, hp=30, pool=2)
    with table.refuses("barred"):
        table.act("c1.overlay")


def test_tb_39_chain_strike_is_optional_and_once_a_turn():
    def killed():
        return shoot(rig(rig(limiter(), FOE, hp=1), OTHER, hp=1), "d20=15 d10=1 d10=1")

    assert not killed().answer("pass").game.turn.action
    table = shoot(killed().answer("chain", "d20=20"), "d20=15 d10=1 d10=1", at=OTHER)
    assert (table.question, table.game.turn.action) == (None, False)


def test_tb_39_the_gm_is_reminded_of_ghost_movement():
    assert "Ghost Movement" in limiter().act("n5.improvise").question.text
    assert not scramble().act("n5.improvise").question


def test_tb_40_each_point_of_heat_is_charged_once():
    table = limiter(heat=18).act("c1.heat", amount=2)
    assert hp(table, AVA) == 50
    assert not has(table.act("c1.overlay_off", "d20=1 d20=1"), AVA)
    assert has(table.act("c1.heat", amount=1), AVA) == {"shutdown"}


def test_tb_41_the_seventh_square_forces_one_save():
    table = limiter().act("c1.move", "d20=20", squares=6, overclocked=True)
    table.act("c1.move", "d20=1 d6=5", squares=1).act("c1.move", squares=1)
    assert pilot_hp(table, AVA) == 18


def test_tb_41_it_kills_unless_a_burn_undoes_it():
    def bled():
        table = rig(limiter(pilot_hp=3, ep=1), VAL, pool=1).act("c1.move", squares=4)
        return table.act("c4.give_movement", "d20=1 d6=3", target=AVA)

    assert pilot_hp(bled().answer("burn"), AVA) == 3
    assert unit(bled().answer("die", "d20=1 d20=1"), AVA).status == "dead"


def test_tb_42_linked_suits_ignore_light_cover_and_share_their_sight():
    assert hp(shoot(datalink(AVA), "d20=9 d10=1 d10=1", cover="light"), FOE) == 54
    table = rig(datalink(AVA), turn=AVA)
    with table.refuses("barred"):
        shoot(table, "", cover="heavy")
    shoot(table, "d20=9 d10=1 d10=1", cover="heavy", sight=False, spotted=True)
    assert hp(table, FOE) == 54
    assert hp(shoot(datalink(AVA), "d20=8", NOA, cover="light"), FOE) == 60
    assert unit(datalink(AVA).act("c1.damage", amount=60), ELI).links == [ELI]


def test_tb_43_linked_allies_fire_in_initiative_order():
    table = rig(datalink(VAL, NOA, AVA), NOA, has="staggered").act("c3.paint", target=FOE)
    table.answer("rifle", "d20=15 d10=1 d10=1", by="player-1")
    assert table.question.unit == VAL
    table.answer("-")
    assert (hp(table, FOE), heat(table, AVA), table.game.turn.bonus_action) == (54, 4, False)
    assert (unit(table, AVA).reaction, unit(table, VAL).reaction) == (False, True)


def test_tb_43_the_mark_expires_when_the_target_falls():
    table = rig(datalink(AVA, NOA), FOE, hp=1, cover="heavy").act("c3.paint", target=FOE)
    assert not table.answer("yes").answer("rifle", "d20=15 d10=1 d10=1").question


def test_tb_44_each_suit_in_range_saves_whatever_its_cover():
    table = rig(datalink(), FOE, cover="heavy").act("c3.ghost", "d20=8 d20=9")
    assert (has(table, FOE), has(table, OTHER)) == ({"jammed"}, set())
    assert not table.game.turn.action


def test_tb_45_feedback_comes_once_a_hit_and_only_from_another_linked_suit():
    table = shoot(datalink(AVA), "d20=20 d10=5 d10=5 d20=1 d20=1", FOE, AVA)
    assert score(table, ELI, "COM") == 3
    assert score(table.act("c1.damage", "d20=1 d20=1", amount=20), ELI, "COM") == 2
    for victim in (NOA, ELI):
        assert score(datalink(AVA).act(f"{victim}.damage", "d20=1", amount=20), ELI, "COM") == 4


def test_tb_45_feedback_is_not_passed_on_to_another_operator():
    table = rig(datalink(AVA), VAL, overlay="Command Datalink", links=[VAL, ELI])
    table.act("c1.damage", "d20=1 d20=20", amount=20)
    assert (has(table, ELI), has(table, VAL)) == ({"staggered"}, set())
