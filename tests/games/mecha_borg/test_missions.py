"""Objectives, complications, endings and the refit."""

import pytest

from blackbox.games.mecha_borg.kinds import CountdownKind
from blackbox.games.mecha_borg.state import Condition, Countdown
from blackbox.games.mecha_borg.tables import LIGHT, NONE
from tests.games.mecha_borg.bots import fly, new_bot
from tests.games.mecha_borg.field import (
    BELIEVER,
    CONSCRIPT,
    HOTSHOT,
    WRECK,
    hp,
    in_combat,
    launched,
    next_round,
    odds,
    rig,
    shoot,
    shot,
)


def proposed(table):
    return next(id for id, offer in table.offers().items() if offer.place == "first")


def test_mb_27_recon_needs_the_scan_and_half_the_squad_out():
    table = rig(launched(kind="recon"), CONSCRIPT, zone="objective")
    assert "p2.objective" not in table.offers()
    assert proposed(table.act("end_mission")) == "lost"
    table.undo().act("p1.objective", "d20=12").act("p1.objective", "d20=13")
    assert proposed(table.act("end_mission", p1="bailed", p2="bailed")) == "won"
    assert (
        proposed(table.undo().act("end_mission", p1="bailed", p2="bailed", p3="bailed")) == "lost"
    )


def test_mb_27_the_charges_end_the_mission_as_the_clock_does():
    table = rig(launched(kind="reactor", fuse=1), CONSCRIPT, zone="objective")
    rig(rig(table, HOTSHOT, zone="extract"), WRECK, zone="extract")
    table.act("p1.objective", "d20=13").act("p2.extract").act("p3.extract")
    assert table.act("round").game.phase == "mission"
    s = table.act("round").answer("1").answer("1").game
    assert [p.status for p in s.pilots.values()] == ["dead", "extracted", "extracted", "dead"]
    assert proposed(table) == "won"


def test_mb_27_the_cargo_is_towed_and_has_no_fumbles_or_ticks():
    table = shot(in_combat(kind="escort", dice="d6=5"), "d20=1 d6=2", "cargo")
    assert (hp(table, "cargo"), table.game.clock) == (3, 3)
    rig(table, turn="pilots").act("p1.tow.cargo", "d20=12 d20=13", zone="extract")
    assert proposed(table.act("end_mission")) == "won"
    table = shot(in_combat(kind="escort", dice="d6=1"), "d20=11 d6=1", "cargo")
    assert proposed(table.act("end_mission")) == "lost"


def test_mb_27_the_black_box_drops_with_its_carrier():
    table = launched(kind="black_box").act("p3.objective", "d20=10")
    assert "p1.objective" not in table.offers()
    table.act("p3.move", "d20=12", zone="objective").act("p3.edit", status="bailed")
    assert proposed(table.act("end_mission")) == "lost"
    rig(table.undo(), CONSCRIPT, zone="objective").act("p1.objective", "d20=11")
    assert proposed(table.act("end_mission")) == "won"


def test_mb_27_interdiction_ends_at_once_either_way():
    table = in_combat(turn="enemies", kind="interdiction")
    assert proposed(table.act("grunt-1.move", "d20=11", zone="extract")) == "lost"
    table = launched(kind="interdiction", grunt=2).act("place", "d3=1")
    assert shoot(table, "d20=15 d6=6 d2=1").game.phase == "mission"
    assert (
        proposed(shoot(table.act("place", "d3=1"), "d20=15 d6=6 d2=1", target="grunt-2")) == "won"
    )


def test_mb_27_the_line_is_held_by_rounds_that_end_with_a_pilot_on_it():
    table = next_round(in_combat(hold=2))
    for pilot in (CONSCRIPT, HOTSHOT, WRECK, BELIEVER):
        rig(table, pilot, zone="extract")
    assert next_round(table).game.mission.held == 1
    assert proposed(table.act("end_mission")) == "lost"
    next_round(rig(table.undo(), CONSCRIPT, zone="hot")).act("p2.extract")
    assert proposed(table.act("end_mission", p1="bailed", p3="bailed", p4="bailed")) == "won"
    assert table.act("lost").view("watcher-1").board.notice.title == "Mission lost"


def test_mb_28_scrambled_comms_cost_cohesion_but_no_tick():
    s = launched(complication="comms").game
    assert (s.cohesion, s.clock) == (3, 0)


def test_mb_28_mb_32_a_complication_shows_once_it_affects_a_roll():
    table = launched(complication="debris")

    def shown():
        return table.offers("pilot-2")["p2.move"].fields[0].options[0].odds

    assert (shown(), odds(table, "p2.move")) == (45, 35)
    assert "ebris" not in str(table.view("pilot-2"))
    table.act("p1.move", "d20=14", zone="objective")
    assert shown() == 35


def test_mb_28_the_gm_says_whom_a_complication_concerns():
    table = launched(complication="familiar").act("reveal").answer(WRECK)
    assert "Familiar objective. Wreck has seen" in table.told("pilot-1")


def test_mb_23_survivors_are_refitted_and_the_dead_remembered():
    table = rig(in_combat(), CONSCRIPT, hp=0, stress=2, armour=NONE, has="lame shieldless")
    table.act("end_mission", p2="dead", p3="bailed").answer("1").act("lost").act("hangar")
    s = table.restarted().state.game
    assert (list(s["pilots"]), s["fallen"]) == ([CONSCRIPT, WRECK, BELIEVER], ["Hotshot"])
    pilot = table.game.pilots[CONSCRIPT]
    assert (pilot.vitals.hp, pilot.stress, pilot.armour, pilot.conditions) == (4, 0, LIGHT, [])
    assert "recruit" in table.offers("pilot-2")
    assert table.act("fallen_sky").act("launch").game.cohesion == 3


def test_an_edit_that_brings_the_clock_to_20_cuts_a_question_short():
    table = shoot(rig(in_combat(), CONSCRIPT, rerolls="failures"), "d20=2").act("edit", clock=20)
    assert (table.game.phase, table.question.topic) == ("debrief", "last_words")


def test_an_edit_withdraws_a_reroll_that_the_pool_no_longer_covers():
    table = shoot(rig(in_combat(), CONSCRIPT, rerolls="failures"), "d20=2").act("edit", cohesion=0)
    assert (table.question, table.game.clock) == (None, 4)


def test_an_enemy_edited_to_0_hp_is_destroyed():
    assert in_combat().act("grunt-1.edit", hp=0).game.enemies["grunt-1"].status == "dead"


@pytest.mark.parametrize("first", range(0, 30, 2))
def test_bots_fly_missions_to_their_end(first):
    bot = new_bot(first)
    assert all(fly(bot, number)["mission"]["ending"] for number in (first, first + 1))


def test_mb_10_a_new_combat_ends_the_round_in_which_the_last_one_stopped():
    table = rig(in_combat(), "grunt-1", conditions=[Condition("prone", 2, 2)])
    s = table.act("end_combat").act("start_combat", "d6=6").game
    assert (s.round, s.mission.held, s.enemies["grunt-1"].conditions) == (3, 1, [])


def test_mb_27_charges_that_are_set_again_have_one_fuse():
    table = rig(launched(kind="reactor"), CONSCRIPT, zone="objective")
    table.act("p1.objective", "d20=19").act("edit", done=False, fuse=6).act("p1.edit", acted=False)
    assert [each.due for each in table.act("p1.objective", "d20=19").game.countdowns] == [6]


@pytest.mark.parametrize(
    ("status", "progress"),
    [
        ("active", "tow it to Extract"),
        ("extracted", "done: get out"),
        ("dead", "the cargo is lost"),
    ],
)
def test_mb_27_the_escort_shows_how_it_stands(status, progress):
    table = rig(launched(kind="escort", dice="d6=3"), "cargo", status=status)
    assert table.view("pilot-1").board.meters[1].text == progress


def test_mb_27_the_gm_is_told_what_a_win_takes_before_ruling():
    notice = launched(kind="recon").act("end_mission").view().board.notice
    assert "at least half the squad must extract" in notice.paragraphs[0]


def last_grunt():
    table = launched(kind="interdiction", grunt=1).act("start_combat", "d3=3 d6=6")
    return rig(table, called=[10, 15], clock=17)


def test_mb_27_a_fight_that_a_countdown_wins_ends_before_the_next_round():
    table = rig(last_grunt(), clock=15)
    for pilot in (HOTSHOT, WRECK, BELIEVER):
        rig(table, pilot, zone="objective")
    table.act(f"{CONSCRIPT}.move", "d20=6 d20=6 d20=7", zone="objective").answer("keep", "d4=1")
    next_round(next_round(table), "d12=1 d2=2 d12=12 d2=1")
    game = table.game
    assert (game.phase, game.round, game.clock) == ("debrief", 2, 19)
    assert table.offers()["won"].label == "Confirm: won"


def about_to_cook_off(table):
    """The last Grunt stands beside a gun that blows up as this round ends."""
    with table.rigged() as s:
        s.countdowns = [Countdown(CountdownKind.COOK_OFF, s.round, CONSCRIPT, "machinegun")]
        for pilot in (HOTSHOT, WRECK, BELIEVER):
            s.pilots[pilot].zone = "objective"
    return table


COOK_OFF = "d12=1 d2=2 d12=12 d2=1"


def one_grunt(kind, **plan):
    return launched(kind=kind, grunt=1, **plan).act("start_combat", "d3=3 d6=6")


@pytest.mark.parametrize("kind", ["recon", "reactor", "black_box"])
def test_mb_10_no_round_begins_after_a_countdown_kills_the_last_enemy(kind):
    table = next_round(about_to_cook_off(one_grunt(kind)), COOK_OFF)
    assert (table.game.round, table.game.clock, proposed(table)) == (1, 1, "end_combat")
    assert "round" not in table.offers()
    assert table.view().board.cue == "No enemy is left. End the combat."


def test_mb_10_no_round_begins_once_an_empty_line_has_held():
    table = next_round(shoot(one_grunt("hold", hold=2), "d20=15 d6=6 d2=1"))
    assert (table.game.round, table.game.clock) == (2, 2)
    next_round(table)
    assert (table.game.round, table.game.clock, proposed(table)) == (2, 2, "end_combat")


def test_mb_10_no_combat_starts_against_an_enemy_that_a_countdown_has_just_killed():
    table = about_to_cook_off(one_grunt("recon").act("end_combat")).act("start_combat", COOK_OFF)
    assert (table.game.combat, table.game.clock) == (False, 1)


def test_mb_10_rounds_go_on_while_an_enemy_is_due():
    table = about_to_cook_off(one_grunt("recon"))
    with table.rigged() as s:
        s.secret.plan.reserve["elite"] = 1
    assert next_round(table, COOK_OFF).game.clock == 2


def test_mb_27_the_shot_that_wins_brings_no_catastrophe_after_it():
    table = rig(last_grunt(), CONSCRIPT, has="compromised")
    shoot(table, "d20=15 d20=15 d20=20 d6=6 d2=1")
    assert (table.game.mission.ending, table.game.clock) == ("The last enemy is down", 17)
