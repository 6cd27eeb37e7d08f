"""Words for a screen reader. Every cue and every sound that means something comes through here."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


class _Announcer(QObject):
    said = Signal(QWidget, str)
    interrupted = Signal(QWidget)


announcer = _Announcer()


def announce(source: QWidget, text: str) -> None:
    if text:
        announcer.said.emit(source.window(), text)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source.window(), text))


def interrupt(source: QWidget) -> None:
    """The player has moved on, so the window's own voice drops what it was saying."""
    announcer.interrupted.emit(source.window())
