"""Scenario files, the options that they become, and the frozen samples."""

import json
from pathlib import Path

import msgspec
import pytest

from blackbox.cli import main
from blackbox.engine.match import Match
from blackbox.engine.recording import open_recording
from blackbox.engine.refusal import Refusal
from blackbox.games import GAMES
from blackbox.games.skirmish import scenario_file
from blackbox.games.skirmish.rules import Skirmish
from blackbox.games.skirmish.scenario import falling_star
from blackbox.games.skirmish.state import Side, Zone
from tests.games.skirmish.bots import EXAMPLE
from tests.games.skirmish.front import d6, muster, unit
from tests.tables import PlayedTable

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE = SAMPLES / "skirmish-scenario-1.toml"
TEXT = SAMPLE.read_text("utf-8")


def test_sk_41_the_frozen_scenario_opens_whole():
    scenario = scenario_file.read_scenario(SAMPLE)
    assert (scenario.turns, scenario.environment, scenario.victory) == (5, ["minovsky"], "judged")
    assert (scenario.igloo, scenario.campaign, scenario.costs["zeon_ace"]) == (True, True, 8)
    assert scenario.zones[1] == Zone("Wreck Belt", "combat", "light", debris=True)
    assert scenario.sides["federation"] == Side("Patrol", deploy=3, budget=22)
    names = [sheet.name for sheet in scenario.roster]
    assert names[:6] == ["Patrol Leader", "GM 1", "GM 2", "GM 3", "Ball 1", "Ball 2"]
    escort, prototype = scenario.roster[6:8]
    assert (escort.ace, escort.gear, escort.newtype, escort.leader) == (True, ["psycommu"], 1, 1)
    assert (prototype.pilot, prototype.keywords, prototype.stress) == (3, ["experimental"], 1)


def test_the_command_prints_the_options_that_open_the_example(capsys):
    assert main(["scenario", "--game", "skirmish", str(EXAMPLE)]) == 0
    table = PlayedTable(Skirmish(), options={"scenario": json.loads(capsys.readouterr().out)})
    assert (table.game.title, len(table.game.units)) == ("The Proving Ground", 10)
    assert not table.offers()["begin"].barred


def test_what_is_written_reads_back():
    odd = falling_star()
    odd.title, odd.roster[0].name, odd.zones[2].name = 'A "\\"', "ガンダム 🤖", "1"
    for scenario in (odd, scenario_file.read_scenario(SAMPLE)):
        assert scenario_file.read_text(scenario_file.write(scenario)) == scenario


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("turns = 5", 'Turns = " 5 "'),
        ('band = "melee"', 'BAND = "MELEE"'),
        ('deploy = "Far Picket"', "deploy = 4"),
        ('deploy = "Far Picket"', 'deploy = "far-picket"'),
        ('["Heavy Weapons"]', '"heavy-weapons"'),
        ('["minovsky"]', '["Minovsky", "minovsky"]'),
        ("igloo = true", 'igloo = "Yes"'),
        ("\n", "\r\n"),
    ],
)
def test_a_file_reads_the_same_however_it_is_typed(clean, typed):
    assert clean in TEXT
    assert scenario_file.read_text(TEXT.replace(clean, typed)) == scenario_file.read_text(TEXT)


@pytest.mark.parametrize(
    ("clean", "typed", "cause"),
    [
        ("version = 1", "version = 2", "newer Blackbox"),
        ("turns = 5", "", "turns is missing"),
        ("turns = 5", "turns = 0", "turns must be a number from 1 to 12"),
        ("turns = 5", "turn = 5", "perhaps you meant turns"),
        ("turns = 5", "turns 5", "line"),
        ("turns = 5", "turns = 5\nmissions = -1", "missions must be a number from 0"),
        ("turns = 5", f"turns = 5\nfallen = {['GM'] * 61}", "fallen can list at most 60"),
        ('"artillery"', '"far"', "zones[4].band must be one of melee, combat, artillery"),
        ("[federation]", "[[zones]]\n" * 3 + "[federation]", "needs 2 to 6 [[zones]] tables"),
        ('name = "Wreck Belt"', 'name = "test range"', "two zones are called"),
        ('deploy = "Far Picket"', "deploy = 5", "federation.deploy must be one of Supply Ship"),
        ("pilot = 3", "pilot = 5", "zeon.units[2].pilot must be a number from 0 to 4"),
        ("pilot = 3", "", "zeon.units[2].pilot is missing"),
        ('["Psycommu"]', '["Psycomu"]', "perhaps you meant psycommu"),
        ('"Zeon Ace"', '"Gundam"', "zeon.units[1].profile must be one of"),
        ("nerve = 3", "nerve = 2", "Patrol Leader needs NERVE 3"),
        ("nerve = 2", "nerve = 3\nleader = true", "Test Unit can have only one Squad Leader"),
        ("count = 3", "count = 12", "Patrol needs 1 to 12 units, not 15"),
        ("count = 3", "count = 5", "Patrol has spent 25 points of 22"),
        ("regular = 5", "gundam = 5", "costs.gundam is not a known key"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(clean, typed, cause, tmp_path):
    path, table = tmp_path / "bad.toml", muster()
    path.write_text(TEXT.replace(clean, typed), "utf-8")
    with pytest.raises(Refusal, match=r"^bad\.toml: ") as from_disk:
        table.rules.read_scenario(path)
    with table.refuses("bad_file") as at_the_table:
        table.act("load", file=path.read_text("utf-8"))
    assert cause in from_disk.value.message
    assert cause in at_the_table.value.message


@pytest.mark.parametrize(
    "damage",
    [
        lambda scenario: scenario.update(zones=[]),
        lambda scenario: scenario.update(roster=[]),
        lambda scenario: scenario["sides"].pop("zeon"),
        lambda scenario: scenario["sides"]["zeon"].update(deploy=-1),
        lambda scenario: scenario["roster"][0].update(stress=5),
    ],
)
def test_bad_options_open_no_room(damage):
    scenario = msgspec.to_builtins(falling_star())
    damage(scenario)
    with pytest.raises(Refusal, match="could not be read"):
        Skirmish().start({"scenario": scenario})


def test_a_frozen_campaign_opens_and_carries_on_from_its_open_question():
    opened = open_recording(SAMPLES / "skirmish-recording-1.json", GAMES)
    assert any("Dom is Destroyed" in line.text for line in opened.chronicle.lines)
    table = muster()
    table.match = Match(table.rules, opened.recording.log)
    grunt = table.question.unit
    table.answer("leader", d6("1 2 1"))
    assert (unit(table, grunt).stress, unit(table, grunt).burnout) == (2, 1)
    assert (table.game.missions, len(table.game.units)) == (1, 7)
