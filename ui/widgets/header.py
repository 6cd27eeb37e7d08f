"""The strip at the top of a screen, and the frame of a page."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.button import Button, Look
from ui.widgets.label import Label, caption
from ui.widgets.layout import Column, Grow, Item, Pane, Row, Rule


class Header(Pane):
    def __init__(self, title: str, *right: QWidget, fold: int = 0) -> None:
        self.title, self.rule = caption(title), Rule()
        line = Row(Grow(self.title), Row(*right, gap=10), gap=10, fold=fold)
        super().__init__(Column(line, self.rule, gap=5))


def back_button(back: Callable[[], object]) -> Button:
    return Button("Back", back, keys.PAUSE, look=Look.BARE)


class LinkMark(Label):
    """A small mark in a corner, which is the only sign of a short fault on the line."""

    def __init__(self) -> None:
        super().__init__(kind=Type.SMALL)
        self._good = True

    def mark(self, lost: bool, absence: str = "") -> None:
        """`absence` says what is amiss with another player's link."""
        words = "no link" if lost else absence or "link"
        good = words == "link"
        self.set(f"{'●' if good else '○'} {words.upper()}", theme.DIM if good else theme.RED)
        self.setAccessibleName("link good" if good else words)
        if good != self._good:
            self._good = good
            announce(self, self.accessibleName())


class MuteButton(Button):
    def __init__(self) -> None:
        super().__init__("", toggle_mute, keys.MUTE, look=Look.BARE)
        settings.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.set("Sound is off" if settings.muted else "Sound", lit=settings.muted)


def toggle_mute() -> None:
    settings.muted = not settings.muted


class FullPage(Pane):
    """One column that fills the window."""

    dismissed = Signal()
    """It has been replaced or closed. Minimising the window does not count."""

    def __init__(self, *items: Item) -> None:
        super().__init__(Column(*items, gap=14, margin=(theme.MARGIN, 18)))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.dismissed.emit()
