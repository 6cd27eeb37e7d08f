"""Rosters, costs and the campaign."""

import pytest
from msgspec import to_builtins

from blackbox.games.skirmish.scenario_file import read_text
from blackbox.games.skirmish.state import Zone
from blackbox.games.skirmish.tables import GEAR, KEYWORDS, PROFILES
from tests.games.skirmish.bots import EXAMPLE
from tests.games.skirmish.front import (
    DOM,
    GM_1,
    GM_2,
    GM_ACE,
    SNIPER,
    ZAKU_1,
    ZAKU_2,
    ZAKU_ACE,
    battle,
    begin,
    event,
    muster,
    rig,
    unit,
)
from tests.tables import PlayedTable


def line(each):
    traits = " ".join((*each.keywords, *each.gear, *["leader"] * each.leader))
    return f"{each.name} {each.pilot}{each.thruster}{each.nerve} {traits}"


def by_name(table):
    return {each.name: each for each in table.game.units.values()}


def test_sk_42_sk_43_a_new_table_holds_falling_star():
    s = muster().game
    assert (s.turns, s.environment, s.igloo, s.campaign) == (4, [], False, False)
    assert s.zones == [
        Zone("Debris Field", "artillery", "light", True),
        Zone("Colony Exterior", "combat", "none", False),
        Zone("Colony Core", "melee", "heavy", False),
    ]
    assert [(line(each), each.side[0], each.zone) for each in s.units.values()] == [
        ("GM Ace Leader 434 ace leader", "f", 1),
        ("GM Sniper 322 long_range", "f", 1),
        ("Grunt GM 1 221 mass_produced", "f", 1),
        ("Grunt GM 2 221 mass_produced", "f", 1),
        ("Zaku II Ace Leader 434 ace leader", "z", 0),
        ("Dom 332 long_range", "z", 0),
        ("Grunt Zaku 1 221 mass_produced", "z", 0),
        ("Grunt Zaku 2 221 mass_produced", "z", 0),
    ]


def test_sk_3_the_stock_profiles():
    table = muster()
    for profile in PROFILES:
        table.act("recruit.zeon", profile=profile)
    assert [line(each) for each in table.game.roster("zeon")[4:]] == [
        "RX-78 434 ace",
        "GM Sniper 2 322 long_range",
        "GM 221 mass_produced",
        "Ball 121 mass_produced cannon_fodder",
        "Gelgoog 344 ace",
        "Dom 2 332 long_range",
        "Zaku II 221 mass_produced",
        "OGGO 110 cannon_fodder experimental",
    ]
    with table.refuses("barred"):
        table.act("recruit.zeon", profile="zeon_ace")


@pytest.mark.parametrize(
    ("values", "code", "cause"),
    [
        ({"pilot": 5}, "bad_value", "from 0 to 4"),
        ({"nerve": -1}, "bad_value", "from 0 to 4"),
        ({"gear": ["funnels"]}, "bad_value", "Gear"),
        ({"name": " dom "}, "not_allowed", "two units are called"),
        ({"name": " "}, "not_allowed", "needs a name"),
        ({"leader": True}, "not_allowed", "needs NERVE 3"),
    ],
)
def test_sk_2_sk_34_an_illegal_unit_is_refused(values, code, cause):
    table = muster()
    with table.refuses(code) as caught:
        table.act(f"{GM_1}.edit", **values)
    assert cause in caught.value.message


def test_sk_34_a_new_leader_takes_over_from_the_old():
    table = muster().act(f"{SNIPER}.edit", nerve=3, leader=True)
    assert [each.id for each in table.game.units.values() if each.leader] == [SNIPER, ZAKU_ACE]


def test_sk_33_cannon_fodder_has_no_nerve_except_the_ball():
    table = muster().act(f"{SNIPER}.edit", keywords=["cannon_fodder"])
    table.act("recruit.federation", profile="federation_cannon_fodder").act("u9.edit", pilot=2)
    assert (unit(table, SNIPER).nerve, unit(table, "u9").nerve) == (0, 1)


def test_sk_5_costs_restrict_nothing_until_they_are_given():
    table = muster().act("recruit.zeon", profile="zeon_cannon_fodder")
    assert not table.offers()["begin"].barred
    table.act("costs", zeon=20, regular=5, zeon_grunt=3, long_range=2)
    assert table.view().board.groups[1].name == "Zeon: 20.5 of 20 points"
    with table.refuses("barred") as caught:
        table.act("begin")
    assert caught.value.message == "Zeon has spent 20.5 points of 20."
    assert begin(table.act("u9.dismiss")).game.phase == "battle"


def test_a_side_needs_a_unit_and_keeps_its_own_roster():
    table = muster("zeon")
    with table.refuses("not_offered"):
        table.act(f"{DOM}.dismiss", by="federation")
    for id in (ZAKU_ACE, DOM, ZAKU_1, ZAKU_2):
        table.act(f"{id}.dismiss", by="zeon")
    with table.refuses("barred"):
        table.act("begin")


def test_sk_17_a_map_has_two_to_six_zones_of_any_band_and_cover():
    table = muster().act("add_zone").act("add_zone").act("add_zone")
    table.act("zone.6", name="Moon", band="melee", cover="exposed", debris=True)
    table.act("terms", zeon_deploy="6")
    assert table.game.zones[unit(table, DOM).zone] == Zone("Moon", "melee", "exposed", True)
    assert "add_zone" not in table.offers()
    for _ in range(4):
        table.act("remove_zone")
    assert "remove_zone" not in table.offers()
    assert {each.zone for each in table.game.units.values()} == {1}


def scarred(**terms):
    table = event(event(event(battle(**terms), 3), 4), 6, "6")
    rig(table, GM_ACE, stress=2, burnout=1, damaged=True, malfunction_due=True, modifier=1)
    rig(table, SNIPER, status="recovered", stress=1, gear=["heavy_weapons"], set_up=False)
    rig(table, GM_1, status="destroyed", fate="shot")
    rig(table, GM_2, status="lost", fate="crushed")
    return table.act("call_it", winner="zeon").act("regroup")


def test_without_a_campaign_the_next_muster_is_as_the_last():
    s, fresh = scarred().game, muster().game
    assert list(map(line, s.units.values())) == list(map(line, fresh.units.values()))
    assert not any(each.stress or each.damaged for each in s.units.values())
    assert (s.zones, s.environment, s.fallen) == (fresh.zones, [], [])


def test_sk_39_a_campaign_keeps_the_scars_through_a_restart_and_a_new_scenario():
    table = scarred(campaign=True)
    assert (table.game.environment, table.game.zones[2].cover) == ([], "heavy")
    table.match = table.restarted()
    table.act("load", file=EXAMPLE.read_text("utf-8")).act("costs", federation=0, zeon=0)
    s, units = begin(table).game, by_name(table)
    assert (s.title, s.missions, len(units)) == ("The Proving Ground", 1, 6)
    ace, sniper = units["GM Ace Leader"], units["GM Sniper"]
    assert (ace.stress, ace.burnout, ace.damaged, ace.zone) == (2, 1, True, 3)
    assert (ace.malfunction, ace.modifier) == (False, 0)
    assert (sniper.active, sniper.damaged, sniper.stress, sniper.can_fight) == (1, 1, 1, 1)
    assert s.fallen[0] == "Grunt GM 1 (Federation), Operation Falling Star: shot"


def test_sk_39_a_side_with_no_survivor_takes_the_next_scenarios_roster():
    table = event(rig(battle(campaign=True), GM_1, stress=1), 6, "1").act("regroup")
    assert "Zeon needs" in table.offers()["begin"].barred
    units = by_name(table.act("falling_star"))
    assert (len(units), units["Grunt GM 1"].stress, table.game.campaign) == (8, 1, True)


def test_sk_39_a_campaign_goes_to_another_computer_as_a_scenario_file():
    table = scarred(campaign=True)
    (saved,) = table.view().board.downloads
    units = by_name(muster().act("load", file=saved.text))
    assert (len(units), units["GM Ace Leader"].stress, units["GM Sniper"].damaged) == (6, 2, True)


def test_sk_39_a_saved_campaign_keeps_its_survivors_for_the_next_scenario():
    home = scarred(campaign=True)
    (saved,) = home.view().board.downloads
    opened = PlayedTable(home.rules, options={"scenario": to_builtins(read_text(saved.text))})
    for table in (muster().act("load", file=saved.text), opened):
        s = table.act("load", file=EXAMPLE.read_text("utf-8")).game
        assert (s.title, s.missions, s.fallen) == ("The Proving Ground", 1, home.game.fallen)
        assert by_name(table)["GM Ace Leader"].stress == 2


def test_sk_33_a_muster_that_its_own_file_would_be_refused_for_is_not_ready():
    table = battle(campaign=True).act(f"{GM_ACE}.edit", keywords=["cannon_fodder"])
    table.act("call_it", winner="zeon").act("regroup")
    assert "needs NERVE 3" in table.offers()["begin"].barred
    assert not table.view().board.downloads


def test_the_rules_in_brief_cover_every_keyword_gear_and_event():
    pages = {page.title: " ".join(page.paragraphs) for page in muster().view().board.pages}
    events = ("Evacuation", "Colony Drop", "Wave", "Minovsky", "Strategic Command", "Solar Ray")
    for name in (*KEYWORDS.values(), *GEAR.values(), "Newtype", *events, "Hold the line"):
        assert name in pages["The rules in brief"]
