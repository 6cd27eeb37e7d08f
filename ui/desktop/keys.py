"""Which key does each action, in the window."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from ui.desktop.actions import ACT, COMMON, FULL_SCREEN, MUTE, PAUSE, SETTINGS, Action
from ui.desktop.settings import settings

__all__ = ["ACT", "COMMON", "ENTER", "FULL_SCREEN", "MUTE", "PAUSE", "SETTINGS", "Action"]

K = Qt.Key
ENTER = (K.Key_Return, K.Key_Enter)
_RESERVED = (
    *ENTER,
    *(K.Key_Tab, K.Key_Backtab, K.Key_Up, K.Key_Down, K.Key_Left, K.Key_Right),
    *(K.Key_Shift, K.Key_Control, K.Key_Alt, K.Key_AltGr, K.Key_Meta, K.Key_CapsLock),
    K.Key_unknown,
)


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
