"""Things that a key can do, and which key does each. A game lists its own beside its screens."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from ui.desktop.settings import settings

K = Qt.Key
ENTER = (K.Key_Return, K.Key_Enter)
_RESERVED = (
    *ENTER,
    *(K.Key_Tab, K.Key_Backtab, K.Key_Up, K.Key_Down, K.Key_Left, K.Key_Right),
    *(K.Key_Shift, K.Key_Control, K.Key_Alt, K.Key_AltGr, K.Key_Meta, K.Key_CapsLock),
    K.Key_unknown,
)


class Action(NamedTuple):
    id: str
    """Its name in the settings file."""
    default: str
    meaning: str

    @property
    def key(self) -> str:
        return settings.read(f"keys/{self.id}", self.default) or self.default


ACT = Action("act", "Space", "Do what the cue line says")
PAUSE = Action("pause", "Esc", "Pause, or go back")
MUTE = Action("mute", "M", "Sound on or off")
SETTINGS = Action("settings", "F1", "Keys and settings")
FULL_SCREEN = Action("full_screen", "F11", "Full screen")

COMMON = (ACT, PAUSE, MUTE, SETTINGS, FULL_SCREEN)


def name_of(event: QKeyEvent) -> str:
    """The key as `Action.key` spells it; nothing for a chord, or a key that moves the focus."""
    held = Qt.KeyboardModifier
    chord = event.modifiers() & (held.ControlModifier | held.AltModifier | held.MetaModifier)
    return "" if chord or event.key() in _RESERVED else QKeySequence(event.key()).toString()


def rebind(action: Action, key: str, rivals: Iterable[Action]) -> list[Action]:
    """Returns the rivals that had the key. They take the one given up, so none is left without."""
    given_up = action.key
    moved = [rival for rival in dict.fromkeys(rivals) if rival != action and rival.key == key]
    for rival in moved:
        settings.write(f"keys/{rival.id}", given_up)
    settings.write(f"keys/{action.id}", key)
    return moved


def reset(actions: Iterable[Action]) -> None:
    for action in actions:
        settings.write(f"keys/{action.id}", "")
