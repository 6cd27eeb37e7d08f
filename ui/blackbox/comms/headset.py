"""The window's side of its headset, which is ui/web/blackbox/headset/index.js."""

from contextlib import suppress
from itertools import count
from typing import Literal

from msgspec import DecodeError, Raw, Struct, json
from PySide6.QtCore import QDeadlineTimer, QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from blackbox.engine.line import LineEnd
from blackbox.games.blackbox.script.parts import Control, Line, LineErrand
from net import protocol as p
from ui.desktop.narrator import Narrator
from ui.desktop.settings import settings
from ui.seats.live import LiveSeat
from ui.window.main import Window

ARRIVAL_MS = 30_000
"""A headset that comes within this long of Open comms is the one that the press asked for."""
OPENED = "A headset page is opening in your browser. Allow the microphone there, and come back."
NO_BROWSER = "No browser would open. Press Use my phone, and copy the headset's link from there."


class Levels(Struct, frozen=True):
    mine: int = 0
    theirs: int = 0
    speech: bool = False


class _FromHeadset(Struct, frozen=True):
    levels: Levels | None = None
    hushed: int | None = None
    """The number of the last `hush` that it has obeyed."""


class Headset(QObject):
    measured = Signal(Levels)

    def __init__(self, seat: LiveSeat, window: Window, narrator: Narrator) -> None:
        super().__init__()
        self._seat, self._window = seat, window
        self._worn = self._open = False
        self._expected = QDeadlineTimer()
        self._narrator, self._hushes = narrator, count(1)
        self._hush = 0
        """The number of the spell for which the microphone must be silent, or 0."""
        self._hushed: int | None = None
        narrator.busy_changed.connect(self._begin_or_end_a_hush)
        seat.aside_heard.connect(self._hear)
        seat.last_call.connect(self._hang_up)

    def follow(self, line: Line | None) -> None:
        """Call it before the script's sounds are played, so that a cut is never ducked."""
        self._worn, self._open = (line.mine.headset, line.mine.open) if line else (False, False)
        if self._worn and not self._expected.hasExpired():
            self._expected = QDeadlineTimer()
            self.press("open")
        if not self._open:
            self._measure(Levels())
        if not self._worn:
            self._hushed = None
        self._keep_the_voice_off_the_line()

    def use(self, control: Control) -> None:
        if control.send:
            self._seat.send(control.send)
        if control.errand:
            self.press(control.errand)

    def press(self, errand: LineErrand) -> None:
        if self._worn:
            self._tell(errand)
        elif errand == "decline":
            self._seat.post(p.Line(LineEnd(declined=True)))
        elif QDesktopServices.openUrl(QUrl(self._seat.headset_link(self._seat.hosting.address))):
            self._expected = QDeadlineTimer(ARRIVAL_MS)
            self._window.say(OPENED)
        else:
            self._window.say(NO_BROWSER)

    def _tell(self, errand: LineErrand | Literal["hang_up"]) -> None:
        self._seat.post(p.Aside(Raw(json.encode({"errand": errand}))))

    def _hear(self, aside: Raw) -> None:
        with suppress(DecodeError):
            heard = json.decode(aside, type=_FromHeadset)
            if heard.levels:
                self._measure(heard.levels if self._open else Levels())
            if heard.hushed is not None:
                self._hushed = heard.hushed
                self._narrator.hold(self._overheard)

    def _begin_or_end_a_hush(self) -> None:
        self._hush = next(self._hushes) if self._narrator.busy and not settings.headphones else 0
        self._keep_the_voice_off_the_line()

    def _keep_the_voice_off_the_line(self) -> None:
        """An aside can be lost with a link, so it is sent until it is answered."""
        if self._worn and self._hushed != self._hush and (settings.speech or self._hushed):
            self._seat.post(p.Aside(Raw(json.encode({"hush": self._hush}))))
        self._narrator.hold(self._overheard)

    @property
    def _overheard(self) -> bool:
        return self._open and self._hush not in (0, self._hushed)

    def _measure(self, levels: Levels) -> None:
        self._window.speaker.duck(levels.speech)
        self.measured.emit(levels)

    def _hang_up(self) -> None:
        self._tell("hang_up")
        self._window.speaker.duck(False)
