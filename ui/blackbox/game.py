"""A live game of Blackbox: which scene is on, and all that stays around it."""

from contextlib import ExitStack

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.state import MECH, OTHER
from blackbox.games.blackbox.view import View
from ui.blackbox import actions
from ui.blackbox.countdown import spoken_time
from ui.blackbox.scene import Scene, Stage
from ui.blackbox.scenes.cockpit import Cockpit
from ui.blackbox.scenes.console import Console
from ui.blackbox.scenes.ending import Ending
from ui.blackbox.scenes.lobby import Lobby
from ui.blackbox.scenes.parting import Parting
from ui.blackbox.scenes.pause import Pause
from ui.blackbox.scenes.waking import ComingTo, Reboot, Silence
from ui.blackbox.soundtrack import Soundtrack
from ui.desktop import keys
from ui.desktop.awake import display_awake
from ui.seats.live import LiveSeat
from ui.widgets.button import Button, Hotkey, Look
from ui.widgets.cue import CueBar
from ui.widgets.header import Header, LinkMark, MuteButton, page
from ui.widgets.layout import Grow, Pane
from ui.window.main import Window

ADRIFT_MS = 7000
"""From the link mark to the moment that the relay, hearing nothing, will have paused (BB-23)."""


class Game(Pane):
    def __init__(self, seat: LiveSeat, desk: Window) -> None:
        self._seat, self._desk = seat, desk
        self._halted = False
        """Paused on this screen, before the relay has said so or been able to."""
        self._adrift = False
        self._phase = ""
        self._awake = ExitStack()
        self._soundtrack = Soundtrack(seat, desk.speaker)

        self.link = LinkMark()
        self.pause = Button("Pause", self._pause, keys.PAUSE, look=Look.BARE)
        self.leave = Button("Leave", self._leave, look=Look.BARE)
        self._mute = MuteButton()
        self._keys = Button("Keys", desk.settings_wanted.emit, keys.SETTINGS, look=Look.BARE)
        self.header = Header("", self.link, self._mute, self._keys, self.pause, self.leave)
        self.stage, self.cue = Stage(seat, desk, self._choose), CueBar()
        super().__init__(page(self.header, Grow(self.stage), self.cue))
        self.setFocusProxy(self.stage)
        Hotkey(self, actions.TIME, self._read_the_time)

        self._drifting = QTimer(self, singleShot=True, interval=ADRIFT_MS)
        self._drifting.timeout.connect(self._drift)
        self.stage.shown.connect(self._dress)
        self.stage.ticked.connect(self._keep_time)
        self.stage.refresh()

    @property
    def _view(self) -> View:
        view: View = self._seat.view
        return view

    def _choose(self) -> type[Scene]:
        view, mech = self._view, self._seat.name == MECH
        self._adrift &= self._seat.trouble is not None
        if view.phase != "running":
            return Lobby if view.phase == "lobby" else Ending
        if view.paused or self._halted or self._adrift:
            return Pause
        if view.parting:
            return Parting
        if view.awake:
            return Console if mech else Cockpit
        if not any(silence.done for silence in self.findChildren(Silence)):
            return Silence
        return Reboot if mech else ComingTo

    def _dress(self) -> None:
        scene, view, seat = self.stage.scene, self._view, self._seat
        self.cue.set(scene.cue())
        self._desk.darken(scene.dark)
        self.header.title.set(scene.heading.upper().format(UNIT=view.unit))
        self.header.rule.setVisible(not scene.dark)
        self.header.setVisible(view.phase != "ended")
        self._keys.setVisible(not scene.dark)
        self._mute.setVisible(not scene.dark)  # Beside "mute your call", it would mislead.
        self.pause.setVisible(view.phase == "running" and not isinstance(scene, Pause))
        self.leave.setVisible(view.phase == "lobby")

        other = view.players.get(OTHER[seat.name])
        away = other and not other.present and not view.by_voice and not view.parting
        self.link.mark(lost=seat.trouble is not None, away=OTHER[seat.name] if away else "")
        if seat.trouble is None:
            self._drifting.stop()
        elif not self._drifting.isActive():
            self._drifting.start()

        self._soundtrack.follow(hum=isinstance(scene, Console | Cockpit | Reboot | ComingTo))
        if view.phase != self._phase:
            self._begin_phase(view.phase)

    def _keep_time(self) -> None:
        self.cue.set(self.stage.scene.cue())
        self._soundtrack.keep_time()

    def _begin_phase(self, phase: str) -> None:
        if self._phase:
            self._desk.close_over()  # Nobody misses the start, or zero, behind a menu.
        self._phase = phase
        self._awake.close()
        if phase == "running":
            self._awake.enter_context(display_awake())

    def _pause(self) -> None:
        self._seat.insist(c.Pause(), then=lambda: self._halt(False))
        self._halt(True)

    def _halt(self, halted: bool) -> None:
        self._halted = halted
        self.stage.refresh()

    def _drift(self) -> None:
        self._adrift = True
        self.stage.refresh()

    def _leave(self) -> None:
        # A lobby that nobody came to is not worth coming back to.
        self._seat.finished = len(self._view.players) == 1
        self._seat.leaving.emit()

    def _read_the_time(self) -> None:
        if self._view.phase == "running":
            left = self.stage.scene.left
            blind = "You cannot see the clock."
            self._desk.say(blind if left is None else f"{spoken_time(left).capitalize()} left.")

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # Replaced, not merely minimised.
            self._awake.close()
