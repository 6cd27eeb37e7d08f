from pathlib import Path

import pytest

from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox.scenario import STANDARD, Prompts
from blackbox.games.blackbox.scenario_file import read_scenario

ROOT = Path(__file__).parents[3]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_scenario(path)

    return read


def test_what_is_left_out_is_the_standard_game(read):
    assert read("version = 1") == STANDARD


def test_a_version_1_file_opens_whole():
    scenario = read_scenario(ROOT / "tests/samples/scenario-1.toml")
    assert (scenario.unit, scenario.countdown, scenario.run) == ("KM-7 Cormorant", 600_000, 180_000)
    assert scenario.find("ejection_seat") is None
    assert (scenario["heater"].probability, scenario["heater"].reachable) == (70, True)
    assert scenario.purpose(scenario["door"]) == "then three minutes to the surface"
    assert scenario.passage("mech_waking").endswith("It is a crab.")


@pytest.mark.parametrize("name", ["docs/examples/one-chance", "tests/samples/scenario-1"])
def test_the_examples_read_the_same_when_saved_by_notepad(read, name):
    path = ROOT / f"{name}.toml"
    notepad = path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig")
    assert read(notepad) == read_scenario(path) != STANDARD


@pytest.mark.parametrize("odds", ["34", '"34%"', '" 34 % "', '"34"', "34.0"])
@pytest.mark.parametrize("key", ["ejection_seat", "EJECTION_SEAT", '"Ejection Seat"'])
def test_ids_statuses_and_odds_read_as_people_write_them(read, key, odds):
    seat = read(f'[Subsystems.{key}]\nStatus = "Jammed"\nprobability = {odds}')["ejection_seat"]
    assert (seat.status, seat.probability) == ("JAMMED", 34)


@pytest.mark.parametrize(
    "pilot", ['["Go on, then.", " ", "And  after?"]', '"Go on, then.\\nAnd after?"']
)
def test_prompts_are_a_list_or_a_line_each(read, pilot):
    assert read(f"[Prompts]\nPILOT = {pilot}").prompts == Prompts(
        pilot=("Go on, then.", "And after?")
    )


NINE = "\n".join(
    f"[subsystems.{key}]\nreachable = true" for key in ("sensors", "weapons", "navigation")
)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("countdwn_s = 5", "countdwn_s is not a known key; perhaps you meant countdown_s"),
        ("[subsystems.hud]\nprobabilty = 5", "subsystems.hud.probabilty is not a known key"),
        ("[subsystems.hood]\nprobability = 5", "subsystems.hood is not a standard subsystem"),
        ("[subsystems.hud]\nprobability = 140", "hud.probability must be a number from 0 to 100"),
        ("[subsystems.hud]\nprobability = 0.34", "must be a whole number"),
        ("[subsystems.hud]\nprobability = true", "must be a number"),
        ('[subsystems.hud]\nstatus = "fine"', "status must be one of WORKING"),
        ("[subsystems.hud]\n[subsystems.HUD]", "subsystems.hud is given twice"),
        ('[subsystems.fan]\nname = "Fan"\nreachable = true', "fan.probability is needed"),
        ('[[subsystems]]\nid = "hud"', "subsystems must be a table"),
        ('[text]\nending = "x"', "text.ending is not a known key"),
        (f'[text]\nmech_waking = "{"x" * 801}"', "at most 800 characters"),
        ('[prompts]\npilots = ["x"]', "prompts.pilots is not a known key; perhaps you meant pilot"),
        ('prompts = ["x"]', "prompts must be a table"),
        ("[prompts]\nmech = [true]", "prompts.mech must be text in quotes"),
        (f'[prompts]\nmech = ["{"x" * 121}"]', "prompts.mech can be at most 120 characters"),
        (f"[prompts]\nmech = {['x'] * 21}", "prompts.mech can hold at most 20 prompts"),
        ('content_warning = ["x"]', "perhaps you meant content_warnings"),
        ("content_warnings = [true]", "content_warnings must be text in quotes"),
        (f"content_warnings = {['x'] * 13}", "content_warnings can number at most 12"),
        ('unit = ""', "unit cannot be empty"),
        ("repair_s = 0", "repair_s must be a number"),
        ("repair_s = nan", "repair_s must be a number"),
        ("\n\nunit = BX", "line 3"),
        ("version = 2\nnew_key = 1", "from a newer Blackbox"),
        (NINE, "reachable can number at most 8"),
        ("a = " + "[" * 5000, "nests too deeply"),
        ("#" * 65_537, "larger than 64 KiB"),
        ('unit = "Zoë"'.encode("utf-16"), "save it again as UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_file(read, content, complaint):
    with pytest.raises(Refusal) as caught:
        read(content)
    assert caught.value.message.startswith("mine.toml: ")
    assert complaint in caught.value.message
