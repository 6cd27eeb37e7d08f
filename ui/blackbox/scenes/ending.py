"""Zero, the long quiet, and what became of each (BB-21). There is no score and no "play again"."""

from PySide6.QtCore import QEasingCurve, QPointF, QTimer, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QRadialGradient

from blackbox.engine.recording import open_recording
from blackbox.games import GAMES
from blackbox.games.blackbox.prose import CREDIT
from ui.blackbox.scene import Scene
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.seats.live import LiveSeat
from ui.widgets.cue import Act, CueLine
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Row, Scroll, centred
from ui.window.main import Window

QUIET_MS = 40_000
_EMBER_MS = 2500


class Ending(Scene):
    dark = True
    seat: LiveSeat

    def __init__(self, seat: LiveSeat, desk: Window) -> None:
        super().__init__(seat, desk)
        exploded = self.view.outcome is not None
        self._quiet, self._told = exploded, not exploded
        self.epilogue = Prose(kind=Type.LEAD)
        self._credit = Prose(kind=Type.SMALL, ink=theme.DIM)
        body = Column(Grow(), self.epilogue, self._credit, Grow(), gap=44)
        self.setLayout(Row(Scroll(centred(body, 700))))
        QTimer.singleShot(QUIET_MS, self, self._break_the_quiet)

        # The blast's visible twin: one slow ember, never a flash.
        self._ember = QVariantAnimation(self, startValue=0.5, endValue=0.0, duration=_EMBER_MS)
        self._ember.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._ember.valueChanged.connect(self._repaint)
        if exploded and not settings.calm:
            self._ember.start()
        seat.keep_recording(then=self._kept)

    def refresh(self) -> None:
        if self._told:
            stopped = "The game was ended here. Take a moment, and check on each other."
            self.epilogue.set(self.view.passage or stopped)
            self._credit.set(CREDIT)

    def cue(self) -> CueLine:
        if not self._told:
            tell = [] if self._quiet else [Act("What became of you both", keys.ACT, self._tell)]
            words = "Tell them that it is over. Hang up" if self.view.by_voice else "Hang up"
            return CueLine(f"Zero. {words}, and sit in the quiet.", tell, theme.DIM)
        acts = [Act("Leave", keys.PAUSE, self.seat.leaving.emit)]
        if not self.seat.recording:
            return CueLine("", acts, theme.DIM)
        acts.insert(0, Act("Open the recorder", keys.ACT, self._replay))
        return CueLine("The recorder kept what each of you knew.", acts, theme.DIM)

    def _kept(self) -> None:
        self.seat.finished = True
        self.stirred.emit()

    def _break_the_quiet(self) -> None:
        self._quiet = False
        self.stirred.emit()
        if not self._told:
            announce(self, f"{keys.ACT.key}: what became of you both.")

    def _tell(self) -> None:
        self._told = True
        announce(self, self.view.passage)
        self.stirred.emit()

    def _replay(self) -> None:
        from ui.blackbox.replay import Replay

        assert self.seat.recording
        opened = open_recording(self.seat.recording, GAMES)
        self.desk.open_over(Replay(opened, self.desk, back=self.desk.close_over))

    def _repaint(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ember.state() == QVariantAnimation.State.Running:
            glow = QRadialGradient(QPointF(self.rect().center()), self.height() / 2)
            glow.setColorAt(0, theme.tint(theme.RED, self._ember.currentValue(), theme.BLACK))
            glow.setColorAt(1, theme.BLACK)
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), glow)
