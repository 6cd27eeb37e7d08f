"""From closed eyes to the first word (BB-3, BB-4). Each player takes this at their own pace."""

from PySide6.QtCore import QTimer

from blackbox.games.blackbox.commands import Wake
from sounds.cues import Cue
from ui.blackbox.countdown import Countdown
from ui.blackbox.diagnostic import Diagnostic
from ui.blackbox.scene import Scene
from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.seats.seat import Seat
from ui.widgets.cue import Act, CueLine
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Row, Scroll, centred
from ui.window.main import Window


class Silence(Scene):
    dark = True
    done = False

    def cue(self) -> CueLine:
        text = "It has begun. Close your eyes, and be silent for as long as you need."
        return CueLine(text, [Act("Open your eyes", keys.ACT, self._finish)], theme.DIM)

    def _finish(self) -> None:
        self.done = True
        self.stirred.emit()


class _Waking(Scene):
    """Something is printed step by step, and then the player is cued to speak."""

    step_ms: int
    steps: int

    def __init__(self, seat: Seat, desk: Window) -> None:
        super().__init__(seat, desk)
        self.shown = 0
        self._printer = QTimer(self, interval=self.step_ms)
        self._printer.timeout.connect(lambda: self._print(self.shown + 1))
        self._printer.start()

    def cue(self) -> CueLine:
        if self.shown < self.steps:
            return CueLine("", [Act("Skip", keys.ACT, lambda: self._print(self.steps))], theme.DIM)
        name = f": “{self.view.calls_other}”" if self.view.calls_other else ""
        text = f"When you dare to learn whether they are still there, say their name{name}."
        return CueLine(text, [Act("I have said it", keys.ACT, self._speak)])

    def _print(self, count: int) -> None:
        self.shown = self.steps if settings.calm else count
        if self.shown >= self.steps:
            self._printer.stop()
            announce(self, " ".join([*self.view.warnings, self.view.passage]))
        self.stirred.emit()

    def _speak(self) -> None:
        self.seat.send(Wake())


class Reboot(_Waking):
    heading = "{unit} // Rebooting"
    step_ms = 190

    def __init__(self, seat: Seat, desk: Window) -> None:
        super().__init__(seat, desk)
        self._diagnostic = Diagnostic(self.view, seat.send)
        self._countdown = Countdown(height=190)
        self._passage = Prose(kind=Type.LEAD)
        self.steps = len(self._diagnostic.lines) + 3
        right = Column(self._countdown, Grow(Scroll(Column(Grow(), self._passage, Grow(share=2)))))
        self.setLayout(Row(Grow(self._diagnostic, 13), Grow(right, 10), gap=28))
        desk.speaker.play(Cue.REBOOT)

    def refresh(self) -> None:
        self._diagnostic.refresh(self.view)
        self._diagnostic.print_up_to(self.shown)
        self._countdown.read(self.left if self.shown >= self.steps // 2 else None)
        self._passage.set(self.view.passage if self.shown >= self.steps else "")


class ComingTo(_Waking):
    dark = True
    step_ms = 3200

    def __init__(self, seat: Seat, desk: Window) -> None:
        super().__init__(seat, desk)
        self._paragraphs = [
            Prose(text, Type.LEAD, theme.BLACK) for text in self.view.passage.split("\n\n")
        ]
        self.steps = len(self._paragraphs)
        body = Column(Grow(), *self._paragraphs, Grow(), gap=26)
        self.setLayout(Row(Scroll(centred(body, 680))))

    def refresh(self) -> None:
        for index, paragraph in enumerate(self._paragraphs):
            paragraph.set(paragraph.text(), theme.BONE if index <= self.shown else theme.BLACK)
