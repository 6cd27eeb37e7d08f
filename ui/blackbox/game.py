"""A live game of Blackbox: the stage, and all that stays around it."""

from contextlib import ExitStack

from PySide6.QtCore import Qt, QTimer

from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox.script import script_for
from blackbox.games.blackbox.script.parts import Act
from net.invite import Invite
from ui.blackbox import actions, words
from ui.blackbox.comms.controls import BriefComms, FullComms
from ui.blackbox.comms.headset import Headset, Levels
from ui.blackbox.comms.intake import Intake
from ui.blackbox.instruments.countdown import spoken_time
from ui.blackbox.lobby import Lobby
from ui.blackbox.projector import Projector
from ui.blackbox.recorder import Recorder
from ui.blackbox.scenes.card import CardScene
from ui.blackbox.scenes.pause import Pause
from ui.blackbox.stage import WIDGETS, Stage, Widgets
from ui.desktop import keys
from ui.desktop.awake import display_awake
from ui.desktop.narrator import Narrator
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.seats.live import LiveSeat
from ui.seats.words import AUDIENCE_LINK_COPIED
from ui.widgets.button import Button, Hotkey, Look
from ui.widgets.cue import CueBar
from ui.widgets.digits import Digits
from ui.widgets.header import FullPage, Header, LinkMark, MuteButton
from ui.widgets.label import Label
from ui.widgets.layout import Grow, Pane, Row
from ui.window.main import Window

ADRIFT_MS = 7000
"""This long after "No link" is shown, the relay will have paused the game (BB-23)."""
ONLY_FROM_HERE = "Copied. Like this table, it can be reached only from this computer."
_WIDGETS: Widgets = {**WIDGETS, "lobby": Lobby, "pause": Pause, "card": CardScene}


class Game(FullPage):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window = seat, window
        self._halted = False
        """Paused on this screen, before the relay has said so or been able to."""
        self._adrift = False
        self._phase = ""
        self._awake = ExitStack()
        self._recorder = Recorder(seat, window)

        self.narrator = Narrator(window)
        self.narrator.failed.connect(window.say)
        self._headset = Headset(seat, window, self.narrator)
        self._intake = Intake(seat, window)
        self.light = Label(f"● {words.RECORDING.upper()}", Type.SMALL, theme.RED)
        self.brief_comms = BriefComms(self._headset)
        self.full_comms = FullComms(self._headset, seat, window)
        self.clock = Digits()
        self._clock_pane = Pane(Row(self.clock), width=76)
        self.link = LinkMark()
        self._watching = Label(kind=Type.SMALL, ink=theme.AMBER)
        self.pause = Button("Pause", self._pause, keys.PAUSE, look=Look.BARE)
        self.leave = Button("Leave", self._leave, look=Look.BARE)
        self._mute = MuteButton()
        self._keys = Button("Keys", window.settings_wanted.emit, keys.SETTINGS, look=Look.BARE)
        marks = self._clock_pane, self._watching, self.link, self.light, self.brief_comms
        self.header = Header("", *marks, self._mute, self._keys, self.pause, self.leave)
        seat.changed.connect(self._watch_the_link)  # Before the stage hears of it.
        self.stage = Stage(
            seat, window, lambda: script_for(seat.view, seat.name), _WIDGETS, prompting=True
        )
        self.cue = CueBar()
        super().__init__(self.header, Grow(self.stage), self.full_comms, self.cue)
        self._headset.setParent(self)
        self.narrator.setParent(self)
        self.setFocusProxy(self.stage)
        Hotkey(self, actions.TIME, self._read_the_time)

        self.projector = Projector(self, self.stage)
        self._drifting = QTimer(self, singleShot=True, interval=ADRIFT_MS)
        self._drifting.timeout.connect(self._drift)
        self.stage.prompted.connect(self._dress)
        self.stage.scrolled.connect(
            self._keep_the_clock_in_view, Qt.ConnectionType.QueuedConnection
        )
        theme.scale.changed.connect(self._keep_the_clock_in_view)
        self.stage.errand.connect(self._run_errand)
        self._headset.measured.connect(self._listen)
        settings.changed.connect(self.stage.follow, Qt.ConnectionType.QueuedConnection)
        self.dismissed.connect(self._tidy_up)
        self.stage.refresh()

    def _dress(self) -> None:
        script, scene = self.stage.script, self.stage.prompt.scene
        self._headset.follow(script.line)
        self._intake.follow(script)
        self.light.setVisible(bool(script.voices and script.voices.light))
        self.brief_comms.draw(script.line)
        self.full_comms.draw(script.line)
        self.stage.perform(self.cue)
        self._window.darken(scene.dark)
        self._window.beckon(script.needed)
        self._keep_the_clock_in_view()
        self.header.rule.setVisible(not scene.dark)
        self.header.setVisible(script.phase != "ended" or bool(script.watching))
        self._watching.set(script.watching.upper())
        self._watching.setVisible(bool(script.watching))
        self._keys.setVisible(not scene.dark)
        self._mute.setVisible(not scene.dark)  # Beside "mute your call", it would mislead.
        self.pause.setVisible(script.phase == "running" and scene.kind != "pause")
        self.leave.setVisible(script.phase == "lobby")
        self.link.mark(lost=self._seat.trouble is not None, absence=script.absence)
        self.projector.follow()
        self._recorder.follow()
        if script.phase != self._phase:
            self._begin_phase(script.phase)

    def _listen(self, levels: Levels) -> None:
        if levels.speech:
            self.stage.hear_speech()

    def _keep_the_clock_in_view(self) -> None:
        away = self.stage.clock_out_of_view
        self._clock_pane.setVisible(away is not None)
        self.clock.set(away.text() if away else "", away.ink if away else None)
        crowded = theme.scale.width < theme.CANVAS.width()
        self.header.title.set("" if crowded else self.stage.prompt.scene.heading.upper())

    def _begin_phase(self, phase: str) -> None:
        if self._phase:
            self._window.close_over()  # Nobody misses the start, or zero, behind a menu.
        self._phase = phase
        self._awake.close()
        if phase == "running":
            self._awake.enter_context(display_awake())

    def _watch_the_link(self) -> None:
        lost = self._seat.trouble is not None
        if not lost:
            self._adrift = False
            self._drifting.stop()
        elif not self._drifting.isActive():
            self._drifting.start()
        self.stage.unlinked = self._halted or self._adrift or (lost and self._seat.view.paused)

    def _pause(self) -> None:
        self._seat.insist(c.Pause(), then=lambda _: self._halt(False))
        self._halt(True)

    def _halt(self, halted: bool) -> None:
        self._halted = halted
        self._watch_the_link()
        self.stage.follow()

    def _drift(self) -> None:
        self._adrift = True
        self._halt(self._halted)

    def _run_errand(self, act: Act) -> None:
        if act.errand == "leave":
            self._seat.leaving.emit()
        elif act.errand in ("audience_link", "stream_link"):
            self._copy_the_link(act.errand.removesuffix("_link"))
        else:
            self._recorder.open(act)

    def _copy_the_link(self, form: str) -> None:
        hosting = self._seat.hosting
        relay = (hosting.invites or [hosting.address])[0].relay
        invite = Invite(relay, self._seat.view.audience.code)
        notice = ONLY_FROM_HERE if invite.on_loopback else AUDIENCE_LINK_COPIED
        self._window.copy(f"{invite.link}#{form}", notice)

    def _leave(self) -> None:
        # A lobby that nobody came to is not worth coming back to.
        self._seat.finished = len(self._seat.view.players) == 1
        self._seat.leaving.emit()

    def _read_the_time(self) -> None:
        if self._phase == "running":
            left = self.stage.left
            self._window.say(
                words.NO_CLOCK if left is None else words.TIME_LEFT.format(time=spoken_time(left))
            )

    def _tidy_up(self) -> None:
        self._awake.close()
        self._window.beckon("")
