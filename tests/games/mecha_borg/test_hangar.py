"""Making pilots, planning and briefing."""

import pytest

from blackbox.engine.table.messages import TypeDice
from blackbox.games.mecha_borg.flavour import HISTORIES
from blackbox.games.mecha_borg.rules import MechaBorg
from blackbox.games.mecha_borg.tables import LIGHT, MEDIUM, NONE
from blackbox.games.mecha_borg.units.conditions import usable
from tests.games.mecha_borg.field import SEATS, hangar, launched
from tests.tables import PlayedTable


@pytest.fixture
def table():
    return PlayedTable(MechaBorg(), *SEATS)


def test_mb_4_example_1_a_rolled_wreck(table):
    pilot = table.act("roll_pilot", "d4=3 d4=2 d6=1", by="pilot-1").game.pilots["p1"]
    assert (pilot.archetype, pilot.vitals.hp, pilot.vitals.max_hp) == ("wreck", 5, 5)
    assert (pilot.armour, pilot.stress, pilot.conditions) == (NONE, 0, [])
    assert set(usable(pilot)) == {"autocannon", "zweihander", "punch", "kick"}
    assert (pilot.name, pilot.seat) == ("Drift", "pilot-1")


@pytest.mark.parametrize(
    ("archetype", "stats", "hp", "armour", "weapons"),
    [
        ("conscript", (0, 1, 1, 1), {2, 3, 4}, LIGHT, ["machinegun", "close_combat"]),
        ("hotshot", (2, 2, 1, 1), {2, 3, 4, 5}, MEDIUM, ["fusion_rifle", "plasma_blade"]),
        ("wreck", (0, 1, 2, 3), {4, 5, 6, 7}, NONE, ["autocannon", "zweihander"]),
        ("believer", (1, 2, 1, 2), {3, 4, 5}, LIGHT, ["machinegun", "close_combat"]),
    ],
)
def test_mb_3_mb_4_archetypes(table, archetype, stats, hp, armour, weapons):
    chosen = {"archetype": archetype, "history": "1"}
    assert set(table.chances("recruit", lambda s: s.pilots["p1"].vitals.hp, **chosen)) == hp
    pilot = table.act("recruit", f"d{len(hp)}=1", **chosen).game.pilots["p1"]
    assert pilot.vitals.stats == dict(zip(("AGI", "PRE", "STR", "TOU"), stats, strict=True))
    assert (pilot.armour, pilot.weapons) == (armour, weapons)


def test_mb_5_a_history_is_rolled_or_chosen_and_the_machine_described(table):
    table.act("recruit", "d3=1 d6=5", archetype="conscript", hull="Mother", fault="It leaks")
    table.act("recruit", "d3=1", archetype="conscript", history="2")
    assert [pilot.history for pilot in table.game.pilots.values()] == [HISTORIES[4], HISTORIES[1]]
    sheet = table.sheet("p1", "watcher-1")
    assert {"Mother", "It leaks", HISTORIES[4]} <= set(sheet)


def test_a_squad_has_at_most_six_and_a_player_makes_one():
    table = hangar()
    assert "recruit" not in table.offers("pilot-1")
    assert not table.offers("watcher-1")
    table.act("roll_pilot", "d4=1 d3=1 d6=1").act("roll_pilot", "d4=1 d3=1 d6=1")
    with table.refuses("not_offered"):
        table.act("roll_pilot")


@pytest.mark.parametrize("callsign", ["", "  "])
def test_a_callsign_cannot_be_emptied(callsign):
    table = hangar()
    with table.refuses("bad_value"):
        table.act("p1.describe", by="pilot-1", name=callsign)


def test_two_pilots_cannot_share_a_callsign():
    table = hangar()
    with table.refuses("callsign_taken"):
        table.act("recruit", callsign="  hotSHOT ")
    with table.refuses("callsign_taken"):
        table.act("p1.describe", name="Wreck")
    assert table.act("p1.describe", by="pilot-1", name="<b>Ace").game.pilots["p1"].name == "<b>Ace"


def test_a_player_may_take_over_a_pilot_whom_nobody_plays():
    table = hangar().act("play.p3", by="pilot-1")
    assert table.game.pilots["p3"].seat == "pilot-1"
    with table.refuses("not_offered"):
        table.act("play.p3", by="pilot-2")


def test_mb_27_mb_28_the_mission_and_the_complication_can_be_rolled():
    plan = hangar().act("plan", "d6=3 d6=2", complication="roll").game.secret.plan
    assert (plan.kind, plan.complication) == ("escort", "interference")


def test_mb_29_the_briefing_is_read_in_order_and_drives_no_rule():
    table = hangar().act("plan", kind="recon", grunt=3)
    table.act("brief", operation="Tin", goal="Look", enemies=91, ticks=92, losses=93)
    words = table.view("pilot-1").scene.text
    parts = ["Tin", "Look", "91", "Operational Constraint Counter", "92", "93", "None", "luck"]
    assert sorted(parts, key=words.index) == parts
    assert "never right" not in table.told()
    s = table.act("launch").game
    assert (s.clock, s.secret.plan.reserve["grunt"]) == (0, 3)


def test_mb_29_only_the_gm_is_reminded_of_a_briefing_that_is_right():
    table = hangar().act("plan", kind="recon", grunt=3, complication="debris")
    table.act("brief", enemies=3, complication="debris field")
    assert "never right" in table.told()
    assert "never right" not in table.told("pilot-1")


def test_mb_33_fallen_sky():
    table = hangar().act("fallen_sky")
    assert "faster than the author's sample timeline" in str(table.view().board.notice)
    assert "Round 4, clock 6 to 7" in str(table.view().board.pages)
    assert "timeline" not in str(table.view("pilot-1")) and "Round 4" not in str(
        table.view("pilot-1")
    )
    s = table.act("launch").game
    assert (s.mission.kind, s.mission.hold, s.clock, s.cohesion) == ("hold", 6, 0, 4)
    s = table.act("start_combat", "d3=1 d3=2 d4=1 d6=4").game
    assert [enemy.name for enemy in s.foes] == ["Grunt 1", "Grunt 2", "Elite 1"]


def test_mb_20_cohesion_starts_at_the_number_of_pilots(table):
    table.act("fallen_sky")
    with table.refuses("barred"):
        table.act("launch")
    assert table.act("roll_pilot", "d4=1 d3=1 d6=1").act("launch").game.cohesion == 1
    assert launched().game.cohesion == 4


def test_a_callsign_that_is_taken_while_the_dice_are_awaited_is_not_given_twice():
    table = hangar().send(TypeDice(True))
    table.act("recruit", callsign="Zed", archetype="wreck", history="1")
    squad = table.act("p1.describe", name="Zed").answer("1").game.squad
    assert (squad[0].name, squad[-1].name) == ("Zed", "Drift")


def test_mb_29_the_gm_is_warned_when_a_new_plan_makes_the_briefing_true():
    table = hangar().act("plan", kind="recon").act("brief", enemies=3, complication="none.")
    assert "never right" not in table.told()
    assert "never right" in table.act("plan", grunt=3).told()
    assert "never right" not in table.told("pilot-1")
