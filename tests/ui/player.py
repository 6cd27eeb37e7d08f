"""A person at a real window: they read what is visible, click, type and hold keys."""

import asyncio
import warnings

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QWidget

from ui.desktop.announcer import announcer
from ui.seats.knocks import KnockBar
from ui.shell.shell import Shell
from ui.widgets.button import Button
from ui.window.main import Window


async def until(condition, seconds=15, otherwise=lambda: ""):
    try:
        async with asyncio.timeout(seconds):
            while not (result := condition()):
                await asyncio.sleep(0.005)
    except TimeoutError:
        raise AssertionError(f"It never happened. {otherwise()}") from None
    return result


def lay_out():
    """Widgets' events alone. On Windows the others wake tasks, which is fatal inside a task."""
    for widget in QApplication.allWidgets():
        QApplication.sendPostedEvents(widget)


class Player:
    def __init__(self, size=(1280, 800)):
        self.window = Window()
        self.window.resize(*size)
        self.shell = Shell(self.window)
        self.heard, self.told = [], []
        """The sounds that were played, and what a screen reader was given to say."""
        play = self.window.speaker.play
        self.window.speaker.play = lambda cue: (self.heard.append(cue), play(cue))
        announcer.said.connect(self._tell)
        self.shell.start()
        self.window.show()

    @property
    def view(self):
        return self.shell.seat.view

    def visible(self, kind):
        layers = [self.window.top, *self.window.findChildren(KnockBar)]
        return [each for layer in layers for each in layer.findChildren(kind) if each.isVisible()]

    def text(self):
        labels = [label.text() for label in self.visible(QLabel)]
        buttons = [f"{button.label} {button.detail}" for button in self.visible(Button)]
        notice = [self.window.notice.text()] if self.window.notice.isVisible() else []
        return "\n".join([*labels, *buttons, *notice])

    def every_word(self):
        """Hidden widgets and side doors too: titles, tooltips, accessible names."""
        words = [*self.told]
        for widget in [self.window, *self.window.findChildren(QWidget)]:
            words += [widget.windowTitle(), widget.toolTip()]
            words += [widget.accessibleName(), widget.accessibleDescription()]
            words += [widget.text()] if isinstance(widget, QLabel | QLineEdit) else []
        return "\n".join(filter(None, words))

    async def sees(self, words, seconds=15):
        await until(lambda: words in self.text(), seconds, lambda: f"{words!r} in:\n{self.text()}")

    async def button(self, label):
        def find():
            found = [each for each in self.visible(Button) if each.label.startswith(label)]
            return min(found, key=lambda each: each.action is None, default=None)

        return await until(find, otherwise=lambda: f"{label!r} in:\n{self.text()}")

    async def click(self, label):
        QTest.mouseClick(await self.button(label), Qt.MouseButton.LeftButton)

    async def press(self, key, label=None):
        """With a label, first waits for the button that the key should press."""
        if label:
            await until(lambda: self._has_key(label, key), otherwise=self.text)
        QTest.keyClick(self._keyboard(), _code(key))

    async def hold(self, key, label):
        fired = []
        (await self.button(label)).triggered.connect(lambda: fired.append(True))
        QTest.keyPress(self._keyboard(), _code(key))
        await until(lambda: fired)
        QTest.keyRelease(self._keyboard(), _code(key))

    def type(self, text):
        for char in text:
            QTest.keyClick(self._keyboard(), Qt.Key.Key_Return if char == "\n" else char)

    async def paste(self, text):
        QApplication.clipboard().setText(text)
        QTest.keyClick(self._keyboard(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)

    async def close(self):
        announcer.said.disconnect(self._tell)
        await self.shell.close()
        self.window.hide()
        self.window.deleteLater()

    def _has_key(self, label, key):
        found = (each for each in self.visible(Button) if each.label.startswith(label))
        return any(each.action and each.action.key == key for each in found)

    def _keyboard(self):
        if not self.window.isActiveWindow():
            with warnings.catch_warnings(action="ignore"):  # Its successor is not immediate.
                QApplication.setActiveWindow(self.window)
        return self.window.focusWidget() or self.window

    def _tell(self, window, text):
        if window is self.window:
            self.told.append(text)


def _code(key):
    return QKeySequence(key)[0].key()
