import json
import os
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
        (["replay", str(SAMPLES / "scenario-1.toml")], "scenario-1.toml: this is not a recording"),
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


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGINT to send")
@pytest.mark.parametrize("module", ["msgspec", "PySide6.QtWidgets", "ui.window.main"])
def test_ctrl_c_during_start_up_gives_a_sentence(module, tmp_path):
    program = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"sys.addaudithook(lambda event, it: event == 'import' and it[0] == {module!r}"
        " and signal.raise_signal(signal.SIGINT))\n"
        "from blackbox.__main__ import main; main()"
    )
    environment = os.environ | {"BLACKBOX_DATA": str(tmp_path)}
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment)
    assert (ran.returncode, ran.stderr) == (0, b"Stopped before it had started.\n")


@pytest.mark.parametrize("format", ["md", "html"])
def test_control_characters_in_a_recording_reach_no_export(format, tmp_path, capsys):
    sample = SAMPLES / "recording-1.json"
    recording = json.loads(sample.read_bytes())
    for entry in recording["log"]:
        if "name" in entry["event"]:
            entry["event"]["name"] = "\x1b[2JA\x07d\x9ba\r\x00"
    (tmp_path / "a.json").write_text(json.dumps(recording))
    assert main(["export", str(tmp_path / "a.json"), "--format", format]) == 0
    written = capsys.readouterr().out
    assert "2JAda" in written and written.replace("\n", "").isprintable()

    (tmp_path / "a.json").write_text(json.dumps(recording | {"game": "\x1b[2J"}))
    assert main(["export", str(tmp_path / "a.json")]) == 1
    assert capsys.readouterr().err.rstrip().isprintable()


@pytest.mark.thorough
@pytest.mark.parametrize(
    "arguments",
    [
        ["export", SAMPLES / "recording-1.json", "--format", "html"],
        ["scenario", SAMPLES / "scenario-1.toml"],
        ["relay", "--port", "0", "--data", "."],
        ["relay", "--help"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_command_ends_quietly_when_nobody_reads_its_output(tmp_path, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "blackbox", *arguments]
    with os.fdopen(writer, "wb") as pipe:
        ended = subprocess.run(
            command, stdout=pipe, stderr=subprocess.PIPE, cwd=tmp_path, timeout=60
        )
    complaints = [line for line in ended.stderr.splitlines() if b" INFO " not in line]
    assert (ended.returncode, complaints) == (0, [])
