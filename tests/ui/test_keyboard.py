"""Stray typing, held keys and other layouts. Each key is given the time at which it was struck."""

import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from tests.packaging.desktop import running, screen
from tests.ui.blackbox.pair import playing, start_repair
from tests.ui.player import until
from ui.blackbox import actions
from ui.desktop import keys
from ui.table.keys import CHOICES, UNDO, X_CARD
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.layout import Column, Pane
from ui.widgets.words import TYPING
from ui.window.main import Window

NAMED = {" ": "Space", "\n": "Return", "\x1b": "Esc"}


class Desk:
    """A window with a button for each of a few keys, and a field."""

    def __init__(self):
        self.window, self.done, self.now = Window(), [], 10_000
        self.field = Field("Roll")
        self.field.returnPressed.connect(lambda: self.done.append("entered"))
        self.buttons = [
            Button(each.id, lambda each=each: self.done.append(each.default), each)
            for each in (keys.ACT, keys.PAUSE, X_CARD, UNDO, CHOICES[3])
        ]
        self.window.show_page(Pane(Column(*self.buttons, self.field)))
        self.window.show()

    def send(self, kind, char, repeat=False):
        key = QKeySequence(NAMED.get(char, char))[0].key()
        event = QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier, char, repeat)
        event.setTimestamp(self.now)
        QApplication.sendEvent(self.window.focusWidget() or self.window, event)

    def type(self, text, apart=120):
        for char in text:
            self.send(QEvent.Type.KeyPress, char)
            self.send(QEvent.Type.KeyRelease, char)
            self.now += apart


@pytest.fixture
def desk():
    desk = Desk()
    yield desk
    desk.window.hide()
    desk.window.deleteLater()


@pytest.mark.parametrize("apart", [60, 250, 600])
def test_a_message_in_the_wrong_window_presses_nothing(desk, apart):
    desk.buttons[0].setFocus()
    desk.type("brb one sec, u there? 4 min\n", apart)
    assert desk.done == []
    assert desk.window.notice.text() == TYPING
    desk.now += 2000
    desk.type(" ")
    assert desk.done == ["Space"]


def test_a_word_made_of_our_keys_stops_after_its_first(desk):
    desk.type("um 4 ")
    assert desk.done == ["U"]


def test_pause_and_the_x_card_work_in_the_middle_of_typing(desk):
    desk.type("brbx\x1b")
    assert desk.done == ["X", "Esc"]


def test_a_number_and_then_space_is_never_too_quick(desk):
    desk.type("4 ", apart=50)
    assert desk.done == ["4", "Space"]
    assert not desk.window.notice.isVisible()


def test_a_double_space_is_one_step(desk):
    desk.type("  ", apart=450)
    assert desk.done == ["Space"]


@pytest.mark.parametrize("marked", [True, False])
def test_a_held_enter_answers_one_question(desk, marked):
    desk.field.setFocus()
    desk.send(QEvent.Type.KeyPress, "\n")
    for control in (desk.field, desk.buttons[0], desk.field):
        control.setFocus()
        desk.now += 600
        desk.send(QEvent.Type.KeyRelease, "\n", marked)
        desk.send(QEvent.Type.KeyPress, "\n", marked)
    assert desk.done == ["entered"]


def test_a_held_number_is_not_typed_into_the_next_question(desk):
    desk.send(QEvent.Type.KeyPress, "4")
    desk.field.setFocus()
    desk.send(QEvent.Type.KeyPress, "4", repeat=True)
    assert (desk.done, desk.field.text()) == (["4"], "")


async def test_the_roll_box_keeps_its_letters_and_a_hold_still_works_from_it(arrive):
    mech, pilot = await playing(arrive)
    await start_repair(pilot, "hud")
    await mech.press("Space", "Run diagnostics")
    await pilot.button("Roll")
    [box] = pilot.visible(Field)
    for typed in ("d100", "D20", "1d20", "t20"):
        pilot.type(f"{typed}\n")
        assert box.text() == typed
        assert "Type the one that came up" in pilot.text()
    await pilot.hold(actions.ABORT.key, "Abort")
    await until(lambda: not pilot.view.repair)
    assert not pilot.view.attempts


NAMER = """
from PySide6.QtWidgets import QApplication, QWidget
from ui.desktop.keys import name_of

class Namer(QWidget):
    def keyPressEvent(self, event):
        if not event.isAutoRepeat():
            print(name_of(event), flush=True)

application, namer = QApplication(), Namer(windowTitle="Namer")
namer.show()
application.exec()
"""
# X's codes for the places of an American keyboard's 1, 4, 6, 0, Q, X, M and semicolon.
PLACES = ("10", "13", "15", "19", "24", "53", "58", "47")
LAYOUTS = {"ru": "1460QXMЖ", "fr": "1460AX,M", "gr": "1460QXM"}


@pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "setxkbmap", "xdotool"))), reason="needs an X server"
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_key_has_the_name_that_is_printed_on_it(layout):
    with screen() as display:
        x = {"env": os.environ | display}
        subprocess.run(["setxkbmap", layout], check=True, **x)
        with running(sys.executable, "-c", NAMER, stdout=subprocess.PIPE, **x) as namer:
            focus = (
                "search",
                "--sync",
                "--onlyvisible",
                "--name",
                "Namer",
                "windowfocus",
                "--sync",
            )
            subprocess.run(["xdotool", *focus], check=True, **x)
            subprocess.run(["xdotool", "key", *PLACES], check=True, **x)
            names = [namer.stdout.readline().decode().strip() for _ in LAYOUTS[layout]]
    assert "".join(names) == LAYOUTS[layout]
