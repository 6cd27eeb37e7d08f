import json
import subprocess
import sys
from pathlib import Path

import pytest

from blackbox import __version__
from blackbox.cli import main

SAMPLES = Path(__file__).parents[1] / "samples"


def test_scenario_prints_what_it_read(capsys):
    assert main(["scenario", str(SAMPLES / "scenario-1.toml")]) == 0
    read = json.loads(capsys.readouterr().out)
    assert (read["unit"], read["countdown_s"], read["run_s"]) == ("KM-7 Cormorant", 600, 180)


@pytest.mark.parametrize(("kind", "start"), [("md", "# BX309"), ("html", "<!doctype html>")])
def test_export_writes_to_standard_output(capsys, kind, start):
    assert main(["export", str(SAMPLES / "recording-1.json"), "--format", kind]) == 0
    assert capsys.readouterr().out.startswith(start)


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["scenario", "nowhere.toml"], "nowhere.toml: No such file or directory."),
        (["host", "--scenario", "nowhere.toml"], "nowhere.toml: No such file or directory."),
        (["host", "--seat", "gunner"], "This game has no such seat. Its seats are: mech, pilot."),
        (["replay", str(SAMPLES / "scenario-1.toml")], "scenario-1.toml: this recording file is"),
        (["join", "hello", "there"], "That is not an invite"),
    ],
)
def test_bad_input_gets_one_sentence_and_no_window(capsys, arguments, sentence):
    assert main(arguments) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(sentence)


def test_version():
    command = [sys.executable, "-m", "blackbox", "--version"]
    assert subprocess.check_output(command, text=True) == f"blackbox {__version__}\n"
