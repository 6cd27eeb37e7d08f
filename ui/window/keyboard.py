"""From keys to acts. A key presses whichever visible button has its action."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from ui.desktop import keys
from ui.desktop.keys import Action
from ui.widgets.button import Button, Hotkey

DOUBLE_TAP_MS = 400
BOUNCE_MS = 40
"""X11 repeats a held key as a release and a press, and Qt does not always mark them as repeats.
So a key is up only once it has stayed up for this long."""


class Keyboard(QObject):
    def __init__(self, window: QWidget, everywhere: Mapping[Action, Callable[[], object]]) -> None:
        super().__init__(window)
        self._everywhere = everywhere
        self._held: Button | None = None
        # The keys' own times, since a busy window gets several at once.
        self._last_key = self._pressed_at = self._released_at = 0
        self._rising = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._rising.timeout.connect(self.let_go)

    def press(self, event: QKeyEvent, layer: QWidget) -> None:
        same, at = event.key() == self._last_key, event.timestamp()
        if event.isAutoRepeat():
            return
        if same and abs(at - self._released_at) < BOUNCE_MS:
            self._rising.stop()
            return
        target = self._target(event, layer)
        if target is None:
            return
        patient = isinstance(target, Button) and (target.repeatable or target.hold)
        if same and abs(at - self._pressed_at) < DOUBLE_TAP_MS and not patient:
            return
        self.let_go()
        self._last_key, self._pressed_at = event.key(), at
        if isinstance(target, Button):
            self._held = target
            target.press()
        else:
            target()

    def release(self, event: QKeyEvent) -> None:
        if event.key() == self._last_key and not event.isAutoRepeat():
            self._released_at = event.timestamp()
            self._rising.start(BOUNCE_MS)

    def let_go(self) -> None:
        self._rising.stop()
        button, self._held = self._held, None
        if button is not None and isValid(button):  # What it did may have removed it.
            button.release()

    def _target(self, event: QKeyEvent, layer: QWidget) -> Button | Callable[[], object] | None:
        """A button with that key, a hotkey, the button with the focus, or the window's own."""
        name = keys.name_of(event)
        for button in layer.findChildren(Button):
            if _usable(button) and button.action and button.action.key == name:
                return button
        for hotkey in layer.findChildren(Hotkey):
            if _usable(hotkey.owner) and hotkey.action.key == name:
                return hotkey.do
        focus = layer.window().focusWidget()
        if isinstance(focus, Button) and (event.key() in keys.ENTER or name == keys.ACT.key):
            return focus
        return next((do for action, do in self._everywhere.items() if action.key == name), None)


def _usable(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled()
