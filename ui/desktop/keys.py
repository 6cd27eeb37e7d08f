"""Which key does each action, in the window."""

import sys
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from ui.desktop.actions import ACT, COMMON, FULL_SCREEN, MUTE, PAUSE, SETTINGS, KeyAction
from ui.desktop.settings import settings

__all__ = ["ACT", "COMMON", "ENTER", "FULL_SCREEN", "MUTE", "PAUSE", "SETTINGS", "KeyAction"]

K = Qt.Key
ENTER = (K.Key_Return, K.Key_Enter)
_RESERVED = (
    *ENTER,
    *(K.Key_Tab, K.Key_Backtab, K.Key_Up, K.Key_Down, K.Key_Left, K.Key_Right),
    *(K.Key_Shift, K.Key_Control, K.Key_Alt, K.Key_AltGr, K.Key_Meta, K.Key_CapsLock),
    K.Key_unknown,
)
_LAST_LATIN = 0x24F


def _places() -> dict[int, str]:
    """What an American keyboard has at each of the system's codes for a key's place."""
    if sys.platform == "darwin":
        runs = {0: "ASDFHGZXCV", 11: "BQWERYT123465", 25: "97", 28: "80", 31: "OU", 34: "IP"}
        runs |= {37: "LJ", 40: "K", 45: "NM"}
    else:
        first = 0 if sys.platform == "win32" else 8
        rows = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
        runs = {first + code: row for code, row in rows.items()}
    return {code + n: name for code, run in runs.items() for n, name in enumerate(run)}


_PLACES = _places()


def name_of(event: QKeyEvent) -> str:
    """The key as `KeyAction.key` spells it; nothing for a chord, or a key that moves the focus."""
    return next(iter(names_of(event)), "")


def names_of(event: QKeyEvent) -> tuple[str, ...]:
    """Its name, and then what it types if that differs: a stored key may be spelled either way.

    A letter of another script, or a French keyboard's unshifted digit, is named by its place. So is
    the Q of a Greek or Hebrew one, which types a sign. That is what such keys have printed on them.
    """
    held = Qt.KeyboardModifier
    chord = event.modifiers() & (held.ControlModifier | held.AltModifier | held.MetaModifier)
    if chord or event.key() in _RESERVED:
        return ()
    typed = QKeySequence(event.key()).toString()
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    place = _PLACES.get(code, "")
    if not place or len(typed) != 1:
        return (typed,)
    if place.isdigit():
        by_place = not (typed in "0123456789" or event.modifiers() & held.ShiftModifier)
    else:
        by_place = ord(typed) > _LAST_LATIN or (place == "Q" and not typed.isalpha())
    return (place, typed) if by_place else (typed,)


def rebind(action: KeyAction, key: str, rivals: Iterable[KeyAction]) -> list[KeyAction]:
    """Returns the rivals that had the key. They take the one given up, so none is left without."""
    given_up = action.key
    moved = [rival for rival in dict.fromkeys(rivals) if rival != action and rival.key == key]
    for rival in moved:
        settings.write(f"keys/{rival.id}", given_up)
    settings.write(f"keys/{action.id}", key)
    return moved


def reset(actions: Iterable[KeyAction]) -> None:
    for action in actions:
        settings.write(f"keys/{action.id}", "")
