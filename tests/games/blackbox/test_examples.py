"""The rules' worked examples and exact odds."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from blackbox.engine.clock import minutes
from tests.games.blackbox.table import Table


@pytest.fixture
def table():
    return Table().begin()


def test_1_bb10_bb14_a_roll_at_the_probability_works_and_the_hud_shows_the_time(table):
    table.at(20).repair("hud", 34)
    assert table.status("hud") == "WORKING"
    assert table.view("pilot")["attempts"] == [
        {"subsystem": "hud", "roll": 34, "typed": True, "reported": False}
    ]
    assert "deadline" not in table.view("pilot")
    table.at(270).mech("activate", "hud")
    assert minutes(table.view("pilot")["deadline"] - table.now) == "5:30"


def test_2_bb10_bb11_one_over_fails_and_the_pilot_sees_only_another_number(table):
    table.at(20).repair("hud", 35)
    assert table.status("hud") == "OFFLINE"
    lucky = Table().begin().at(20).repair("hud", 34).view("pilot")
    lucky["attempts"][0]["roll"] = 35
    assert table.view("pilot") == lucky


def test_3_bb9_diagnostics_cannot_be_called_a_millisecond_early(table):
    table.at(20).pilot("start_repair", "hud")
    assert table.at(259.999).refuses("mech", "run_diagnostics") == "too_early"
    table.at(260).mech("run_diagnostics")


def test_4_bb8_an_aborted_repair_keeps_nothing(table):
    table.at(10).pilot("start_repair", "door").at(200).pilot("abort_repair")
    table.at(205).pilot("start_repair", "door")
    assert table.at(444.999).refuses("mech", "run_diagnostics") == "too_early"
    table.at(445).mech("run_diagnostics")


@pytest.mark.parametrize(("leaves", "fate"), [(360, "ran_clear"), (360.001, "caught_running")])
def test_5_and_6_bb18_the_run_must_end_at_or_before_zero(table, leaves, fate):
    table.repair("door", 15).mech("activate", "door").at(leaves).pilot("leave_cockpit")
    assert table.at(600).view("pilot")["outcome"] == {"pilot": fate, "mech": "lost"}


def test_7_bb12_only_the_mech_knows_that_a_late_repair_cannot_finish(table):
    table.at(400).pilot("start_repair", "door")
    assert table.view("mech")["repair"]["spare_ms"] == -40_000
    assert table.view("pilot") == Table().begin().pilot("start_repair", "door").view("pilot")


def test_8_bb17_bb19_eject_then_upload_saves_both(table):
    table.repair("uplink", 13).repair("ejection_seat", 10)
    table.mech("activate", "ejection_seat").mech("activate", "uplink")
    assert table.at(600).view("mech")["outcome"] == {"pilot": "ejected", "mech": "uploaded"}


def test_9_bb19_an_uploaded_mech_cannot_eject_its_pilot(table):
    table.repair("uplink", 13).repair("ejection_seat", 10).mech("activate", "uplink")
    assert table.refuses("mech", "activate", "ejection_seat") == "parted"
    assert table.at(600).view("mech")["outcome"] == {"pilot": "lost", "mech": "uploaded"}


def test_10_bb22_a_pause_stops_the_repair_timer(table):
    table.at(20).pilot("start_repair", "hud").at(100).mech("pause")
    table.at(190).mech("resume").pilot("resume")
    assert table.at(349.999).refuses("mech", "run_diagnostics") == "too_early"
    table.at(350).mech("run_diagnostics")
    assert table.match.log[-1].at == 260_000


def test_11_bb21_a_roll_at_zero_is_too_late(table):
    table.pilot("start_repair", "hud").at(599).mech("run_diagnostics")
    assert table.at(600).refuses("pilot", "roll", value=1) == "game_over"


def test_bb7_at_most_two_repairs_fit(table):
    table.repair("hud", 99).repair("hud", 99).pilot("start_repair", "hud")
    assert table.at(599.999).refuses("mech", "run_diagnostics") == "too_early"


EXITS = ("door", "ejection_seat", "uplink")


@cache
def chance_of(subsystem):
    mended = [Table().begin().repair(subsystem, roll).status(subsystem) for roll in range(1, 101)]
    return Fraction(mended.count("WORKING"), 100)


def use_what_works(table, last):
    """Takes each way out that is offered. The uplink waits while a repair could still help."""
    for command in (("activate", "ejection_seat"), ("activate", "door"), ("activate", "uplink")):
        offer = {"type": "activate", "subsystem": command[1]}
        if offer in table.view("mech")["offers"] and (last or command[1] != "uplink"):
            table.mech(*command)
        if {"type": "leave_cockpit"} in table.view("pilot")["offers"]:
            table.pilot("leave_cockpit")


def odds(plan, wanted):
    """The chance of the wanted outcome, by playing each way that the plan's rolls can fall."""
    total = 0
    for luck in product((True, False), repeat=2):
        table, weight = Table().begin(), 1
        for index, (subsystem, lucky) in enumerate(zip(plan, luck, strict=True)):
            weight *= chance_of(subsystem) if lucky else 1 - chance_of(subsystem)
            if {"type": "start_repair", "subsystem": subsystem} in table.view("pilot")["offers"]:
                table.repair(subsystem, 1 if lucky else 100)
            use_what_works(table, last=index == 1)
        total += weight * wanted(**table.at(600).view("mech")["outcome"])
    return total


@pytest.mark.parametrize(
    ("wanted", "plan", "chance"),
    [
        (lambda pilot, mech: pilot in ("ejected", "ran_clear"), ("door", "ejection_seat"), "0.235"),
        (lambda pilot, mech: mech == "uploaded", ("uplink", "uplink"), "0.2431"),
    ],
)
def test_the_odds_of_escape_with_best_play(wanted, plan, chance):
    assert odds(plan, wanted) == Fraction(chance)
    assert max(odds(other, wanted) for other in product(EXITS, repeat=2)) == Fraction(chance)


def test_the_odds_that_both_escape():
    def both(pilot, mech):
        return pilot in ("ejected", "ran_clear") and mech == "uploaded"

    assert odds(("uplink", "ejection_seat"), both) == Fraction("0.013")
    assert max(odds(plan, both) for plan in product(EXITS, repeat=2)) == Fraction("0.013")
