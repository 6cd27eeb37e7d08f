"""The window, for a player who only listens."""

from random import Random

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QWidget

from tests.ui.player import until
from ui.blackbox import words
from ui.blackbox.panels import KINDS, make_panel
from ui.desktop.announcer import announce
from ui.desktop.narrator import NO_SPEECH, Narrator
from ui.desktop.settings import settings


@pytest.fixture
def window(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    return window


async def test_a_voice_waits_while_it_is_held_and_is_busy_until_it_has_finished(
    window, monkeypatch
):
    monkeypatch.setattr("ui.desktop.narrator.ENGINE", "mock")
    narrator, said = Narrator(window), []
    announce(window, "Unasked.")
    assert not narrator.busy
    settings.speech = True
    narrator.hold(True)
    announce(window, "Roll.")
    speech = narrator._speech
    speech.sayingWord.connect(lambda word, *_: said.append(word))
    assert narrator.busy and speech.state() == speech.State.Ready
    narrator.hold(False)
    await until(lambda: not narrator.busy)
    assert said == ["Roll"]


def test_a_computer_with_no_speech_says_so(window, monkeypatch):
    monkeypatch.setattr("ui.desktop.narrator.ENGINE", "absent")
    narrator, complaints = Narrator(window), []
    narrator.failed.connect(complaints.append)
    settings.speech = True
    announce(window, "Roll.")
    assert complaints == [NO_SPEECH]
    assert not (settings.speech or narrator.busy)


def by_ear(names):
    """Which control to press next, going by their names alone."""
    if held := names[0].startswith("Holding") and names[0].split()[1].rstrip("."):
        return next(n for n, name in enumerate(names) if f"marked {held}," in name)
    if "cable" in names[0]:
        return next(n for n, name in enumerate(names) if "right socket" not in name)
    if "Turn it" in names[0]:
        wanted = ("low. Turn it up.", "high. Turn it down.")
        return next(n for n, name in enumerate(names) if name.endswith(wanted))
    off = next(n for n, name in enumerate(names) if ", off." in name)
    return off - 6 if off % 7 == 6 else off + 1


@pytest.mark.parametrize("kind", KINDS)
def test_a_screen_reader_can_finish_each_panel(qtbot, kind):
    panel, told = make_panel(kind, "TEST // RIG", rng=Random(1)), []
    qtbot.addWidget(panel)
    panel.show()
    panel.told.connect(told.append)
    seen = QAccessible.queryAccessibleInterface(panel)
    controls = [seen.child(n) for n in range(seen.childCount())]
    for _ in range(60):
        if words.SOLVED not in told:
            names = [each.text(QAccessible.Text.Name) for each in controls]
            controls[by_ear(names)].object().click()
    assert told[-1] == words.SOLVED
