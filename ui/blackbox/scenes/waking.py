"""The mech reboots, and the pilot comes to (BB-3)."""

from PySide6.QtCore import QTimer

from blackbox.engine.clock import Millis
from blackbox.games.blackbox.script.parts import Scene, Script
from sounds.cues import Cue
from ui.blackbox.instruments.countdown import Countdown
from ui.blackbox.instruments.diagnostic import Diagnostic
from ui.blackbox.scene import Props, SceneWidget
from ui.desktop.announcer import announce
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Row, Scroll, centred


class _Printed(SceneWidget):
    """It appears step by step, or all at once where motion is reduced."""

    step_ms: int
    _printer: QTimer | None = None

    def begin_printing(self, steps: int, spoken: str) -> None:
        self._shown, self._steps = steps if settings.calm else 0, steps
        self._printer = QTimer(self, interval=self.step_ms)
        self._printer.timeout.connect(self._step)
        self._printer.start()
        self.print_up_to(self._shown)
        announce(self.props.window, spoken)

    def print_up_to(self, step: int) -> None:
        raise NotImplementedError

    def _step(self) -> None:
        self._shown += 1
        self.print_up_to(self._shown)
        if self._printer and self._shown >= self._steps:
            self._printer.stop()


class Reboot(_Printed):
    step_ms = 190

    def __init__(self, props: Props, script: Script) -> None:
        super().__init__(props, script)
        self._diagnostic = Diagnostic(script.diagnostic, props.press)
        self._countdown, self._passage = Countdown(height=166), Prose(kind=Type.LEAD)
        right = Column(self._countdown, Grow(Scroll(Column(Grow(), self._passage, Grow(share=2)))))
        self.setLayout(
            Row(Grow(self._diagnostic, 13), Grow(right, 10), gap=28, fold=900, last_first=True)
        )
        props.window.speaker.play(Cue.REBOOT)

    def draw(self, script: Script, scene: Scene) -> None:
        self._diagnostic.draw(script.diagnostic)
        if self._printer is None:
            self._words = "\n\n".join(scene.words)
            warnings = (row.text for row in script.diagnostic if row.kind == "warning")
            self.begin_printing(len(script.diagnostic) + 3, ". ".join([*warnings, *scene.words]))

    def tick(self, left: Millis | None) -> None:
        self._countdown.read(left)

    def print_up_to(self, step: int) -> None:
        self._diagnostic.print_up_to(step)
        self._passage.set(self._words if step >= self._steps else "")


class ComingTo(_Printed):
    step_ms = 3200

    def draw(self, script: Script, scene: Scene) -> None:
        if self._printer is None:
            self._paragraphs = [Prose(text, Type.LEAD, theme.BLACK) for text in scene.words]
            body = Column(Grow(), *self._paragraphs, Grow(), gap=26)
            self.setLayout(Row(Scroll(centred(body, 680))))
            self.begin_printing(len(self._paragraphs), " ".join(scene.words))

    def print_up_to(self, step: int) -> None:
        for paragraph in self._paragraphs[: step + 1]:
            paragraph.set(paragraph.text(), theme.BONE)
