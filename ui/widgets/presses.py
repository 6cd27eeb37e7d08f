"""Puts widgets under the one rule for presses (ui/desktop/sight.py).

ui/web/kit/presses.js does the same for the page.
"""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtWidgets import QAbstractButton, QWidget

from net import instants
from ui.desktop.sight import Box, Sight
from ui.widgets.layout import scrolls_around

_DOWN = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_CHANGES = (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Move, QEvent.Type.EnabledChange)


class Presses(QObject):
    """What one window has shown."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.sight, self._window = Sight[Guard](), window
        self.shown: dict[Guard, tuple[str, Box]] = {}
        self.look_soon = QTimer(self, singleShot=True)
        self.look_soon.timeout.connect(self.look)

    def touch(self) -> float:
        return self.sight.touch(instants.now())

    def look(self) -> None:
        found = ((each, each.appearance()) for each in self._window.findChildren(Guard))
        self.shown = {each: appearance for each, appearance in found if appearance}
        self.sight.look(self.shown, instants.now())


class Guard(QObject):
    """Keeps from its widget every click that the player cannot have meant for it."""

    def __init__(self, widget: QWidget, meaning: Callable[[], str]) -> None:
        """`meaning` says what a press would do now. A `Button` has a guard already."""
        super().__init__(widget)
        self._meaning = meaning
        self._aimed_at, self._missed = 0.0, False
        widget.installEventFilter(self)

    def appearance(self) -> tuple[str, Box] | None:
        """Its meaning and its place, if it can be pressed. Scrolling does not change its place."""
        widget = self._widget
        if not (widget.isVisible() and widget.isEnabled()):
            return None
        at = widget.mapTo(widget.window(), QPoint())
        for scroll in scrolls_around(widget):
            at += QPoint(scroll.horizontalScrollBar().value(), scroll.verticalScrollBar().value())
        right, bottom = at.x() + widget.width(), at.y() + widget.height()
        return self._meaning(), Box(at.x(), at.y(), right, bottom)

    def allows_key(self) -> bool:
        if not (presses := self._presses):
            return True
        presses.look()
        return presses.sight.allows_key(self, instants.now())

    def used(self, repeatable: bool) -> None:
        if presses := self._presses:
            presses.sight.use(self, instants.now(), repeatable)

    def changed(self) -> None:
        """Painting notices a change too, but a widget that is scrolled away is not painted."""
        if presses := self._presses:
            presses.look_soon.start(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _DOWN or kind == QEvent.Type.MouseButtonRelease:
            return not self._allows_pointer(going_down=kind in _DOWN)
        if kind == QEvent.Type.MouseMove:
            return self._missed
        if kind in _CHANGES or (kind == QEvent.Type.Paint and self._looks_different()):
            self.changed()
        return False

    def _looks_different(self) -> bool:
        presses = self._presses
        return presses is not None and presses.shown.get(self) != self.appearance()

    def _allows_pointer(self, going_down: bool) -> bool:
        if not (presses := self._presses):
            return True
        presses.look()
        if going_down:
            self._aimed_at = presses.touch()
        allowed = presses.sight.allows_pointer(self, self._aimed_at)
        self._missed = going_down and not allowed
        if not allowed and isinstance(button := self._widget, QAbstractButton):
            button.setDown(False)
            button.released.emit()
        return allowed

    @property
    def _widget(self) -> QWidget:
        return cast(QWidget, self.parent())

    @property
    def _presses(self) -> Presses | None:
        """Its window's, once it has one."""
        return getattr(self._widget.window(), "presses", None)
