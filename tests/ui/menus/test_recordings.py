"""A long campaign's recording is listed unread, and opens with progress and a way to stop."""

import threading
from datetime import UTC, datetime
from functools import reduce

import pytest

from blackbox.engine import recording
from blackbox.engine.recording import Recording, open_recording
from blackbox.games import GAMES
from tests.engine.test_readers import SAMPLES
from tests.ui.menus.test_saved_tables import choose_file
from tests.ui.player import until
from ui.menus import recordings
from ui.widgets.progress import Progress


@pytest.fixture
def campaign(data, monkeypatch):
    monkeypatch.setattr(recording, "STRIDE", 20)
    monkeypatch.setattr(recordings, "SHORT_BYTES", 1000)
    log = list(open_recording(SAMPLES / "breach-recording-1.json", GAMES).recording.log)
    played = datetime(2027, 3, 14, 12, tzinfo=UTC)
    (path := data / "recordings" / "long.json").parent.mkdir(parents=True)
    path.write_bytes(Recording(game="breach", played=played, log=log).encode())
    return path


def test_any_step_is_found_from_the_few_states_that_are_kept(campaign):
    opened = open_recording(campaign, GAMES)
    rules, log = opened.rules, list(opened.recording.log)
    for entries in (0, 1, 19, 20, 21, 40, len(log)):
        assert opened.state_after(entries) == reduce(rules.apply, log[:entries], rules.empty)


async def test_it_is_listed_unread_and_its_opening_can_be_stopped(arrive, campaign, monkeypatch):
    go_on, ended, shares = threading.Event(), threading.Event(), []

    def slowly(path, games, on_progress):
        def held_up(share):
            on_progress(share)
            shares.append(share)
            go_on.wait(30)

        try:
            return open_recording(path, games, held_up)
        finally:
            ended.set()

    monkeypatch.setattr(recordings, "open_recording", slowly)
    viewer = arrive()
    await viewer.click("Recordings")
    await viewer.sees("Tactical Breach")
    await viewer.sees("March 2027")
    assert not shares
    await viewer.click("Replay")
    await until(lambda: any(bar.value() > 0 for bar in viewer.visible(Progress)))
    await viewer.click("Stop")
    await until(lambda: not viewer.visible(Progress))
    go_on.set()
    await until(ended.is_set)
    assert len(shares) == 1
    await viewer.click("Replay")
    await viewer.sees("Step 1 of")


async def test_it_is_exported_and_damage_deep_in_it_is_named(arrive, campaign, tmp_path):
    viewer = arrive()
    await viewer.click("Recordings")
    await viewer.click("Save as Markdown")
    await choose_file(viewer, tmp_path / "long.md")
    assert "Slag Tax" in (tmp_path / "long.md").read_text(encoding="utf-8")
    campaign.write_bytes(campaign.read_bytes()[:-99])
    await viewer.click("Replay")
    await viewer.sees("long.json: this recording file is damaged")
