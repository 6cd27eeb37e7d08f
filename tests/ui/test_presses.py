"""The one rule for presses, in a window. tests/ui/web/sight.test.js has the same cases."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.player import lay_out
from tests.ui.test_keyboard import Desk
from ui.desktop.sight import Box, Sight

pytestmark = pytest.mark.usefixtures("human_eyes")

CASES = json.loads((Path(__file__).parent / "sight.json").read_bytes())


@pytest.mark.parametrize("name", CASES)
def test_sight(name):
    sight = Sight()
    sight.look({"first": ("screen", Box(900, 0, 1000, 50))}, -10_000)
    for at, verb, what, *allowed in CASES[name]:
        if verb == "show":
            shown = {key: (means, Box(x, 0, x + 100, 50)) for key, (means, x) in what.items()}
            sight.look(shown, at)
        elif verb == "key":
            assert [sight.allows_key(what, at)] == allowed, at
        else:
            assert [sight.allows_pointer(what, sight.touch(at))] == allowed, at
            if allowed == [True]:
                sight.use(what, at, repeatable=verb == "step")


@pytest.fixture
def desk(monkeypatch):
    desk = Desk()
    monkeypatch.setattr("ui.widgets.presses.instants", SimpleNamespace(now=lambda: desk.now))
    lay_out()
    desk.window.presses.look()
    desk.now += 1000
    yield desk
    desk.window.hide()
    desk.window.deleteLater()


def test_a_key_waits_for_a_new_label_to_be_seen_but_a_pause_never_does(desk):
    for button in desk.buttons:
        button.set("Something else")
    desk.type(" \x1b", apart=100)
    desk.now += 600
    desk.type(" ")
    assert desk.done == ["Esc", "Space"]


def test_a_button_that_changes_while_it_is_down_is_not_pressed(desk):
    button = desk.buttons[0]
    QTest.mousePress(button, Qt.MouseButton.LeftButton)
    button.set("Something else")
    desk.window.presses.look()
    desk.now += 2000
    QTest.mouseRelease(button, Qt.MouseButton.LeftButton)
    assert not desk.done and not button.isDown()
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    assert desk.done == ["Space"]


def test_space_presses_a_focused_x_card_and_whatever_was_tabbed_to(desk):
    desk.buttons[2].setFocus()
    desk.type(" ", apart=600)
    QTest.keyClick(desk.buttons[2], Qt.Key.Key_Tab)
    desk.type(" ")
    assert desk.done == ["X", "U"]
