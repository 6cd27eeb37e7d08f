"""A cue that is read aloud is for its own player, and never goes down the line."""

import pytest

from tests.ui.player import until
from tests.ui.web.call.test_headset import on_the_line, opened  # noqa: F401
from tests.ui.web.call.voices import hear_each_other, hears_nothing
from tests.ui.web.test_closed_eyes import SENSES, toggle
from ui.desktop.announcer import announce, interrupt
from ui.desktop.settings import settings

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(300)]


async def test_neither_a_window_nor_a_page_is_overheard(on_the_line, monkeypatch):  # noqa: F811
    monkeypatch.setattr("ui.desktop.narrator.ENGINE", "mock")
    mech, headset, pilot = await on_the_line("mech")
    narrator, settings.speech = mech.window.page.narrator, True
    announce(mech.window, "The last minute. " * 500)
    assert (
        narrator._speech.state() == narrator._speech.State.Ready
    )  # The headset has yet to answer.
    await until(lambda: narrator._speech.state() == narrator._speech.State.Speaking)
    await hears_nothing(pilot)  # What was on its way has arrived by now.
    assert await hears_nothing(pilot)
    interrupt(mech.window)
    await hear_each_other(headset, pilot)

    await pilot.run(f"() => {{ {SENSES} talking = true; }}")
    await toggle(pilot, "Read cues aloud")
    await hears_nothing(headset)  # What was on its way has arrived by now.
    assert await hears_nothing(headset)
    await pilot.run("talking = false")
    await hear_each_other(headset, pilot)
