import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.ui.player import until

SAMPLE = Path(__file__).parents[2] / "samples/recording-1.json"


@pytest.fixture
async def viewer(arrive, data):
    (data / "recordings").mkdir(parents=True)
    shutil.copy(SAMPLE, data / "recordings")
    (data / "recordings/torn.json").write_bytes(SAMPLE.read_bytes()[:500])
    viewer = arrive()
    await viewer.click("Recordings")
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
    await viewer.click("Save as a web page")
    viewer.window.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "ours.html"))
    assert "Old Bear" in (tmp_path / "ours.html").read_text(encoding="utf-8")
