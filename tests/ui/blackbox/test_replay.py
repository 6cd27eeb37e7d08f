import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from blackbox.engine.recording import named_as, open_recording
from blackbox.games import GAMES
from tests.ui.player import until
from ui.menus.recordings import AT_A_TIME

SAMPLE = Path(__file__).parents[2] / "samples/recording-1.json"


@pytest.fixture
async def viewer(arrive, data):
    (data / "recordings").mkdir(parents=True)
    shutil.copy(SAMPLE, data / "recordings")
    (data / "recordings/torn.json").write_bytes(SAMPLE.read_bytes()[:500])
    viewer = arrive()
    await viewer.click("Recordings")
    await viewer.sees("is damaged")
    await viewer.sees("Old Bear")
    return viewer


async def test_the_shelf_lists_what_is_whole_and_names_what_is_not(viewer):
    await viewer.sees("BX309: Imogen and Old Bear")
    await viewer.sees("torn.json: this recording file is damaged")


async def test_the_pilot_learns_what_the_mech_knew(viewer):
    await viewer.click("Replay")
    for _ in range(4):
        await viewer.click("Later")
    await viewer.sees("The Satellite Uplink is working (mech only).")
    assert "Satellite Uplink: WORKING" in viewer.text()
    assert "05:40" in viewer.text()
    await viewer.click("As the pilot")
    assert "you rolled 13" in viewer.text()
    assert "WORKING" not in viewer.text()


@pytest.mark.parametrize("seat", ["mech", "pilot"])
async def test_the_timeline_scrubs_to_the_end_and_back_and_plays(viewer, seat):
    await viewer.click("Replay")
    await viewer.click(f"As the {seat}")
    timeline = viewer.window.top.timeline
    for at in (*range(0, 600_001, 10_000), 275_000):
        timeline.setValue(at)
    await viewer.sees("The pilot starts on the Cockpit Door")
    await viewer.press("End")
    await viewer.sees("The core explodes")
    await viewer.press("Space", "Play")
    await until(lambda: 0 < timeline.value() < 600_000)


async def test_export_writes_the_file_that_was_chosen(viewer, tmp_path):
    await viewer.click("Save the keepsake")
    await until(lambda: viewer.window.findChild(QFileDialog))
    viewer.window.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "ours.html"))
    assert "Old Bear" in (tmp_path / "ours.html").read_text(encoding="utf-8")


async def test_a_caption_does_not_linger_from_an_earlier_moment(viewer):
    await viewer.click("Replay")
    await viewer.button("Later")
    viewer.window.top.timeline.setValue(150_000)
    await viewer.sees("They talk.")


async def test_a_recording_is_named_and_keeps_its_name_when_it_is_fetched_again(viewer, data):
    path = data / "recordings" / SAMPLE.name
    await viewer.click("Name it")
    viewer.type("<b>The lake\n")
    await viewer.sees("<b>The lake")
    assert open_recording(path, GAMES).chronicle == open_recording(SAMPLE, GAMES).chronicle
    path.write_bytes(named_as(SAMPLE.read_bytes(), path))
    assert open_recording(path, GAMES).recording.name == "<b>The lake"


async def test_deleting_takes_a_hold_and_a_damaged_file_can_go_too(viewer, data):
    await viewer.click("Delete")
    assert len(list((data / "recordings").iterdir())) == 2
    for left in (1, 0):
        (await viewer.button("Delete")).press()
        await until(lambda left=left: len(list((data / "recordings").iterdir())) == left)


async def test_a_long_shelf_is_listed_a_few_at_a_time_with_the_time_of_day(arrive, data):
    (data / "recordings").mkdir(parents=True)
    for n in range(AT_A_TIME + 2):
        shutil.copy(SAMPLE, data / "recordings" / f"{n}.json")
    viewer = arrive()
    await viewer.click("Recordings")
    await viewer.click("Show older ones (2 more)")
    played = open_recording(SAMPLE, GAMES).recording.played.astimezone()
    await until(lambda: viewer.text().count(f"{played:%Y, %H:%M}.") == AT_A_TIME + 2)
