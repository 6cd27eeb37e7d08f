"""A game's voices in the window: on the shelf, in the replay, and for a podcast."""

import shutil
from zipfile import ZipFile

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.packaging.desktop import listening, speakers
from tests.sounds.speech import spoken_in
from tests.sounds.spoken_game import AT_THE_ROLL, BEGINNINGS, RECORDING, TAPE
from tests.ui.player import until


async def choose(viewer, label, path):
    await viewer.click(label)
    dialog = await until(lambda: viewer.window.findChild(QFileDialog), seconds=60)
    dialog.fileSelected.emit(str(path))
    dialog.setParent(None)
    dialog.close()
    return path


@pytest.fixture
async def viewer(arrive, data):
    (data / "recordings").mkdir(parents=True)
    shutil.copy(RECORDING, data / "recordings")
    viewer = arrive()
    await viewer.click("Recordings")
    await choose(viewer, "Open a file", TAPE)
    await viewer.sees("It has your voices")
    return viewer


async def test_voices_from_a_phone_join_their_game_once_and_go_with_it(viewer, data, tmp_path):
    await choose(viewer, "Open a file", TAPE)
    [tape] = data.rglob("*.voices")
    assert tape.read_bytes().count(b"\n") == TAPE.read_bytes().count(b"\n")
    page = await choose(viewer, "Save the keepsake", tmp_path / "ours.html")
    assert 'id="clips">[{' in page.read_text(encoding="utf-8")
    (await viewer.button("Delete")).press()
    await until(lambda: not list((data / "recordings").iterdir()))

    await choose(viewer, "Open a file", TAPE)
    await viewer.sees("has not ended on this computer")
    (await viewer.button("Delete")).press()
    await until(lambda: not tape.exists())


@pytest.mark.thorough
async def test_a_podcast_gets_two_files_that_start_together_and_labels(viewer, tmp_path):
    with ZipFile(await choose(viewer, "Save for a podcast", tmp_path / "ours.zip")) as files:
        for seat, beginnings in BEGINNINGS.items():
            spans, length = spoken_in(files.open(f"{seat}.wav"))
            assert [begins for begins, _ in spans] == pytest.approx(beginnings, abs=0.05)
            assert length == 600
        labels = [line.split("\t") for line in files.read("labels.txt").decode().splitlines()]
    assert all(float(begins) <= float(ends) and words for begins, ends, words in labels)
    assert "Repair: Pilot Vital Signs Monitor" in [words for _, _, words in labels]


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio")
@pytest.mark.parametrize("seat", ["mech", "pilot"])
async def test_the_replay_speaks_when_its_timeline_reaches_the_speech(viewer, monkeypatch, seat):
    with speakers() as environment, listening(environment) as loudest:
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        await viewer.click("Replay")
        await viewer.click(f"As the {seat}")
        replay, (begins, ends) = viewer.window.top, AT_THE_ROLL
        await until(lambda: replay.voices.ready, seconds=60)
        await viewer.click("Play")
        replay.timeline.setValue(round((begins - 2) * 1000))
        await until(lambda: loudest() > 0.05)
        assert begins - 0.5 < replay.timeline.value() / 1000 < ends
        await viewer.click("Back")


@pytest.mark.thorough
async def test_with_no_output_the_replay_says_so_and_plays_silently(viewer, monkeypatch):
    monkeypatch.setenv("PULSE_SERVER", "unix:/nowhere")
    monkeypatch.setenv("PIPEWIRE_REMOTE", "/nowhere")
    await viewer.click("Replay")
    await viewer.sees("cannot be played here", seconds=60)
    await viewer.click("Play")
    await until(lambda: viewer.window.top.timeline.value() > 0)
