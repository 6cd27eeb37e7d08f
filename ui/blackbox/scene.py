"""A scene draws a view and says what its cue line is. A stage shows one scene at a time."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.commands import Command
from blackbox.games.blackbox.view import View
from ui.desktop.keys import Action
from ui.seats.seat import Seat
from ui.widgets.cue import Act, CueLine
from ui.window.main import Window


class Scene(QWidget):
    stirred = Signal()
    """Something has changed that the relay knows nothing of."""

    dark: ClassVar[bool] = False
    heading: ClassVar[str] = ""
    """For the header. `{unit}` is the mech's designation."""

    def __init__(self, seat: Seat, desk: Window) -> None:
        super().__init__()
        self.seat, self.desk = seat, desk

    @property
    def view(self) -> View:
        view: View = self.seat.view
        return view

    @property
    def left(self) -> Millis | None:
        """The countdown, if this seat may know it."""
        return self.seat.left(self.view.deadline, self.view.left_ms)

    def refresh(self) -> None:
        """Called when the view changes, or the scene is stirred."""

    def tick(self) -> None:
        """Called every second, for a seat that may know the time. Only the time has changed."""
        self.refresh()

    def cue(self) -> CueLine:
        raise NotImplementedError

    def keyboard(self) -> QWidget:
        """Where the focus belongs. It is moved there whenever the answer changes."""
        return self

    def offer(
        self, command: Command, label: str, action: Action | None, hold: bool = False
    ) -> list[Act]:
        """An act for the cue line, if the view offers that command."""
        if command not in self.view.offers:
            return []
        return [Act(label, action, partial(self.seat.send, command), hold)]


class Stage(QWidget):
    shown = Signal()
    ticked = Signal()

    def __init__(self, seat: Seat, desk: Window, choose: Callable[[], type[Scene]]) -> None:
        super().__init__()
        self._seat, self._desk, self._choose = seat, desk, choose
        self._scenes: dict[type[Scene], Scene] = {}
        self._stack = QStackedLayout(self)
        self._keyboard: QWidget | None = None
        self._second = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._second.timeout.connect(self._tick)
        seat.changed.connect(self.refresh)

    @property
    def scene(self) -> Scene:
        scene = self._stack.currentWidget()
        assert isinstance(scene, Scene)
        return scene

    def refresh(self) -> None:
        kind = self._choose()
        if kind not in self._scenes:
            self._scenes[kind] = kind(self._seat, self._desk)
            self._scenes[kind].stirred.connect(self.refresh)
            self._stack.addWidget(self._scenes[kind])
        scene = self._scenes[kind]
        self._await_second(scene)
        scene.refresh()
        self._stack.setCurrentWidget(scene)
        if (keyboard := scene.keyboard()) is not self._keyboard:
            self._keyboard = keyboard
            self.setFocusProxy(keyboard)
            if self.isVisible() and self.isEnabled():
                keyboard.setFocus()
        self.shown.emit()

    def _tick(self) -> None:
        scene = self.scene
        self._await_second(scene)
        scene.tick()
        self.ticked.emit()

    def _await_second(self, scene: Scene) -> None:
        """Wakes just as the digits are due to change. A seat with no deadline has no timer at all.

        It comes before drawing, or a second that turned in between would never be shown.
        """
        if scene.view.deadline is not None and (left := scene.left):
            self._second.start((left - 1) % 1000 + 1)
        else:
            self._second.stop()
