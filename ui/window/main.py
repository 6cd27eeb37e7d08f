"""The one window: a page, whatever lies over it, and a place for a sentence."""

import linecache
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from net import instants
from sounds.speaker import Speaker
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.widgets import words
from ui.widgets.cue import CueBar
from ui.widgets.header import toggle_mute
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Plate, Row, scrolls_around
from ui.widgets.paint import CENTRE
from ui.widgets.presses import Presses
from ui.window.keyboard import Keyboard

NOTICE_MS = 6000
MS_A_LETTER = 90
_WATCH_MS = 200
UNEXPECTED = "Something went wrong, and the log has the details. Your seat is kept."


class Window(QWidget):
    closing = Signal()
    settings_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.speaker = Speaker()
        self.presses = Presses(self)
        self.black = False
        self.foot: QWidget | None = None
        """The page's bottom bar, where it has no cue line. A notice goes above it."""
        self._layers: list[QWidget] = []
        self._pinned: QWidget | None = None
        everywhere = {
            keys.MUTE: toggle_mute,
            keys.FULL_SCREEN: self.toggle_full_screen,
            keys.SETTINGS: self.settings_wanted.emit,
        }
        self._keyboard = Keyboard(self, everywhere)
        self._keyboard.rested.connect(lambda: self.say(words.TYPING, self._keyboard.typing_goes_on))

        self.notice = Prose(ink=theme.AMBER, align=CENTRE)
        self._notice_plate = Plate(Row(self.notice, margin=(20, 8)))
        self._notice_plate.setParent(self)
        self._notice_plate.light(theme.AMBER)
        self._notice_plate.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._notice_plate.hide()
        self._notice_stays: Callable[[], object] = lambda: False
        self._notice_timer = QTimer(self, interval=_WATCH_MS)
        self._notice_timer.timeout.connect(self._watch_the_notice)

        self.beckon("")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(theme.SMALLEST_WINDOW)
        room = QGuiApplication.primaryScreen().availableSize()
        self.resize(theme.FIRST_WINDOW.boundedTo(room * 0.92))
        self._fit()
        settings.changed.connect(self._fit)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow_the_focus)
        settings.changed.connect(self._configure_sound)
        self._configure_sound()

    @property
    def page(self) -> QWidget:
        return self._layers[0]

    @property
    def top(self) -> QWidget:
        return self._layers[-1]

    def show_page(self, page: QWidget) -> None:
        """Replaces the page, and all that lay over it. A layer's focus proxy gets the keyboard."""
        while self._layers:
            self._drop(self._layers.pop())
        if self._pinned:
            self._drop(self._pinned)
        self._pinned = None
        self.darken(False)
        self.foot = None
        self.open_over(page)

    def open_over(self, layer: QWidget) -> None:
        """Covers what is showing until `close_over`. Nothing waits: the game goes on beneath."""
        linecache.clearcache()  # PySide reads the source of each module that a screen imports.
        if self._layers:
            self.top.setEnabled(False)
            layer.setAutoFillBackground(True)
        self._layers.append(layer)
        layer.setParent(self)
        layer.setGeometry(self.rect())
        layer.show()
        layer.setFocus()
        self._dock()

    def pin(self, widget: QWidget) -> None:
        """Keeps a widget on whichever layer is on top, until the page is replaced."""
        self._pinned = widget
        self._dock()

    def close_over(self, layer: QWidget | None = None) -> None:
        """Closes that layer and those above it; by default, all but the page."""
        if layer is not None and layer not in self._layers:
            return
        keep = 1 if layer is None else self._layers.index(layer)
        if len(self._layers) > keep:
            while len(self._layers) > keep:
                self._drop(self._layers.pop())
            self.top.setEnabled(True)
            self.top.setFocus()
            self._dock()

    def say(self, text: str, still_true: Callable[[], object] = lambda: True) -> None:
        """One sentence, for a few seconds or until `still_true` fails. It takes no focus."""
        if self._notice_plate.isHidden() or self.notice.text() != text:
            announce(self, text)
        self.notice.setText(text)
        self._notice_plate.show()
        self._dock()
        until = instants.now() + max(NOTICE_MS, len(text) * MS_A_LETTER)
        self._notice_stays = lambda: instants.now() < until and still_true()
        self._notice_timer.start()

    def unsay(self) -> None:
        self._notice_timer.stop()
        self._notice_plate.hide()

    def copy(self, text: str, notice: str = "Copied.") -> None:
        QGuiApplication.clipboard().setText(text)
        self.say(notice)

    def beckon(self, reason: str) -> None:
        """Asks for attention in the title and the taskbar, which no other window can cover."""
        title = f"● {reason} - Blackbox" if reason else "Blackbox"
        if title != self.windowTitle():
            self.setWindowTitle(title)
            if reason:
                QApplication.alert(self)

    def darken(self, black: bool) -> None:
        if black != self.black:
            self.black = black
            self.update()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._keyboard.press(event, self.top)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        # Qt also calls this when the control with the focus goes, which the player did not choose.
        before = self.focusWidget()
        by_choice = before is None or (before.isVisible() and before.isEnabled())
        moved = super().focusNextPrevChild(forwards)
        self._keyboard.chosen = self.focusWidget() if by_choice else None
        return moved

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.presses.touch()  # A click on nothing is part of a run too.

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._keyboard.release(event)

    def changeEvent(self, event: QEvent) -> None:
        if not self.isActiveWindow():  # The release will go to another window.
            self._keyboard.let_go()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        for layer in self._layers:
            layer.setGeometry(self.rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.BLACK if self.black else theme.GROUND)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()  # The event loop must outlive the window, to put the relay away.
        self.closing.emit()

    def _watch_the_notice(self) -> None:
        if not self._notice_stays():
            self.unsay()

    def _drop(self, layer: QWidget) -> None:
        for each in self._docked():
            if each is not layer and layer.isAncestorOf(each):
                _adopt(self, each)
        layer.hide()
        layer.deleteLater()

    def _fit(self) -> None:
        theme.scale.fit(self.size(), settings.text_size)

    def _docked(self) -> list[QWidget]:
        return [each for each in (self._pinned, self._notice_plate) if each]

    def _dock(self) -> None:
        """The page makes room for these above its foot, so that they cover nothing."""
        column = self.top.layout() if self._layers else None
        if not isinstance(column, Column):
            return
        foot = self.top.findChild(CueBar) or self.foot
        for each in self._docked():
            if column.indexOf(each) < 0:
                _adopt(self.top, each)
                column.insertWidget(column.indexOf(foot) if foot else -1, each)

    def _follow_the_focus(self) -> None:
        QTimer.singleShot(0, self, self._show_the_focus)  # Once it has been laid out.

    def _show_the_focus(self) -> None:
        focus = self.focusWidget()
        if focus and focus.focusPolicy() != Qt.FocusPolicy.NoFocus:
            for scroll in scrolls_around(focus):
                scroll.ensureWidgetVisible(focus, 0, theme.px(theme.CONTROL))

    def _configure_sound(self) -> None:
        self.speaker.configure(settings.volume, settings.muted, settings.device)


def _adopt(parent: QWidget, widget: QWidget) -> None:
    hidden = widget.isHidden()
    widget.setParent(parent)
    widget.setHidden(hidden)
