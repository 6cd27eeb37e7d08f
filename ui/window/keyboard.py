"""From keys to acts. A key presses whichever visible button has its action.

ui/web/kit/keyboard.js and ui/web/kit/typing.js do the same for the page.
"""

from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from net import instants
from ui.desktop import keys
from ui.desktop.keys import KeyAction
from ui.widgets.button import Button, Hotkey
from ui.widgets.field import Field

DOUBLE_TAP_MS = 500
BOUNCE_MS = 40
"""X11 repeats a held key as a release and a press, and Qt does not always mark them as repeats.
So a key is up only once it has stayed up for this long."""
BURST_MS = 300
"""Another letter, or a space, this soon after a letter is part of a word."""
TYPING_MS = 2000
"""Typing has stopped when this long has passed with no letter."""


class _Target(NamedTuple):
    what: Button | Callable[[], object]
    action: KeyAction | None = None
    repeatable: bool = False

    @property
    def hold(self) -> bool:
        return isinstance(self.what, Button) and self.what.hold

    @property
    def despite_typing(self) -> bool:
        """A held key is not stray typing, and a key that stops the game must always work."""
        return self.hold or self.urgent

    @property
    def urgent(self) -> bool:
        return bool(self.action and self.action.urgent)

    @property
    def seen(self) -> bool:
        return self.urgent or not isinstance(self.what, Button) or self.what.guard.allows_key()


class _Typing:
    """Notices words that were meant for another window."""

    def __init__(self) -> None:
        self._letter, self._letter_at, self._until = "", -inf, -inf

    def going_on(self, at: int) -> bool:
        return self._until - TYPING_MS <= at < self._until

    def hear(self, char: str, at: int, ours: bool) -> None:
        letter = char.isalpha()
        stray = not (ours or char.isspace() or char.isdigit())
        quick = 0 <= at - self._letter_at < BURST_MS and char != self._letter
        if stray or (quick and (letter or char == " ")) or (letter and self.going_on(at)):
            self._until = at + TYPING_MS
        self._letter, self._letter_at = char, at if letter else -inf


class Keyboard(QObject):
    rested = Signal()
    """A key did nothing, for being part of some typing."""

    def __init__(
        self, window: QWidget, everywhere: Mapping[KeyAction, Callable[[], object]]
    ) -> None:
        super().__init__(window)
        self._everywhere = everywhere
        self._typing, self._typed_at = _Typing(), 0
        self.chosen: QWidget | None = None
        """Where the player put the focus themselves, with Tab or an arrow."""
        self._held: Button | None = None
        self._held_key = 0
        # Each is a key and its event's own time, since a busy window gets several events at once.
        self._pressed = self._released = (0, 0)
        self._rising = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._rising.timeout.connect(self.let_go)

    def press(self, event: QKeyEvent, layer: QWidget) -> None:
        if event.isAutoRepeat():
            return
        if _within(BOUNCE_MS, event, self._released):
            self._rising.stop()
            return
        target = self._target(event, layer)
        if self._is_typing(event, layer, target) or target is None:
            return
        double = _within(DOUBLE_TAP_MS, event, self._pressed)
        if (double and not (target.repeatable or target.hold)) or not target.seen:
            return
        self.let_go()
        self._pressed = event.key(), event.timestamp()
        if isinstance(target.what, Button):
            self._held, self._held_key = target.what, event.key()
            target.what.press()
        else:
            target.what()

    def release(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._released = event.key(), event.timestamp()
            if event.key() == self._held_key:
                self._rising.start(BOUNCE_MS)

    def typing_goes_on(self) -> bool:
        return instants.now() - self._typed_at < TYPING_MS

    def let_go(self) -> None:
        self._rising.stop()
        button, self._held = self._held, None
        if button is not None and isValid(button):  # The press may have deleted the button.
            button.release()

    def _is_typing(self, event: QKeyEvent, layer: QWidget, target: _Target | None) -> bool:
        char, at = event.text(), event.timestamp()
        spared = target is not None and target.despite_typing
        focus = layer.window().focusWidget()
        if isinstance(focus, Field) and (focus.text() or event.key() in keys.ENTER):
            return char.isalpha() and not spared  # Letters in a field press nothing.
        already = self._typing.going_on(at)
        if char and char.isprintable() and (name := keys.name_of(event)):
            self._typing.hear(name if name.isdigit() else char, at, ours=target is not None)
        elif event.key() not in keys.ENTER:
            return False
        typing = self._typing.going_on(at) and not spared
        if typing:
            self._typed_at = instants.now()
        if typing and (already or target):  # One wrong key needs no notice.
            self.rested.emit()
        return typing

    def _target(self, event: QKeyEvent, layer: QWidget) -> _Target | None:
        """A button with that key, a hotkey, the control with the focus, or the window's own.

        A button that the player has moved the focus to comes first, and so does an urgent one.
        """
        names = keys.names_of(event)
        focus, focused = layer.window().focusWidget(), None
        if isinstance(focus, Button) and (event.key() in keys.ENTER or keys.ACT.key in names):
            focused = _Target(focus, focus.action, focus.repeatable)
            if focus is self.chosen or focused.urgent:
                return focused
        for button in layer.findChildren(Button):
            if _usable(button) and button.action and button.action.key in names:
                return _Target(button, button.action, button.repeatable)
        for hotkey in layer.findChildren(Hotkey):
            if _usable(hotkey.owner) and hotkey.action.key in names:
                return _Target(hotkey.do, hotkey.action)
        if focused:
            return focused
        if isinstance(focus, Field) and event.key() in keys.ENTER:
            return _Target(focus.enter, repeatable=True)
        mine = (_Target(do, each) for each, do in self._everywhere.items() if each.key in names)
        return next(mine, None)


def _within(span: int, event: QKeyEvent, earlier: tuple[int, int]) -> bool:
    key, at = earlier
    return event.key() == key and abs(event.timestamp() - at) < span


def _usable(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled()
