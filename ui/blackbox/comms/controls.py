"""The line's state, levels and buttons: in full above the cue line, or in brief in the header."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent

from blackbox.games.blackbox.script.parts import Control, Line
from ui.blackbox import words
from ui.blackbox.actions import BY_ID
from ui.blackbox.comms.headset import Headset, Levels
from ui.blackbox.comms.phone import TITLE, PhoneHeadsetPage
from ui.blackbox.scene import INKS
from ui.desktop.announcer import announce
from ui.look import theme
from ui.seats.live import LiveSeat
from ui.widgets.button import Button, Look
from ui.widgets.label import Prose, caption, small_print
from ui.widgets.layout import Column, Grow, Pane, Picture, Plate, Row
from ui.widgets.paint import painting
from ui.window.main import Window


class Meters(Picture):
    """This player's level, above the other's."""

    def __init__(self, headset: Headset, width: int, height: int) -> None:
        super().__init__(width=width, height=height)
        self.levels = Levels()
        headset.measured.connect(self._set)

    def _set(self, levels: Levels) -> None:
        if levels != self.levels:
            self.levels = levels
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step, row = self.width() / words.METER_STEPS, self.height() / 2
        with painting(self) as painter:
            for y, level in enumerate((self.levels.mine, self.levels.theirs)):
                for x in range(words.METER_STEPS):
                    lamp = QRectF(x * step, (y + 0.3) * row, step * 0.75, row * 0.4)
                    painter.fillRect(lamp, theme.GREEN if x < level else theme.METAL)


class _Buttons(Pane):
    def __init__(self, headset: Headset, brief: bool) -> None:
        self._headset, self._brief = headset, brief
        self._row = Row(gap=8)
        self._controls: list[Control] = []
        super().__init__(self._row)

    def set(self, line: Line) -> None:
        controls = [each for each in line.due if each.brief or not self._brief]
        if controls != self._controls:
            self._controls = controls
            self._row.refill(map(self._button, controls))

    def _button(self, control: Control) -> Button:
        button = Button(
            control.brief if self._brief else control.label,
            partial(self._headset.use, control),
            BY_ID.get(control.key),
            look=Look.BARE if self._brief and not control.alarm else Look.BOXED,
            ink=theme.RED if control.alarm else theme.AMBER,
            lit=control.lit or control.alarm,
        )
        button.setAccessibleName(control.label)
        return button


class BriefComms(Pane):
    def __init__(self, headset: Headset) -> None:
        self.meters, self._buttons = Meters(headset, 44, 20), _Buttons(headset, brief=True)
        super().__init__(Row(self.meters, self._buttons, gap=8))

    def draw(self, line: Line | None) -> None:
        self.setVisible(bool(line and not line.in_full and any(each.brief for each in line.due)))
        if line:
            self.meters.setVisible(line.mine.open)
            self._buttons.set(line)


class FullComms(Plate):
    def __init__(self, headset: Headset, seat: LiveSeat, window: Window) -> None:
        self.status, self._note = Prose(), small_print()
        self.meters, self._buttons = Meters(headset, 90, 40), _Buttons(headset, brief=False)
        names = Column(caption(words.MY_LEVEL), caption(words.THEIR_LEVEL), gap=0)
        self._levels = Pane(Row(names, self.meters, gap=8))
        self._phone = Button(TITLE, lambda: window.open_over(PhoneHeadsetPage(seat, window)))
        text = Column(self.status, self._note, gap=2)
        buttons = Row(self._levels, self._buttons, self._phone, gap=8, fold=500)
        super().__init__(Row(Grow(text), buttons, gap=14, margin=(18, 8), fold=800))
        self.setAccessibleName("Comms")

    def draw(self, line: Line | None) -> None:
        self.setVisible(bool(line and line.in_full))
        if line is None:
            return
        if line.in_full and line.status != self.status.text() and line.mine.headset:
            announce(self, line.status)
        self.status.set(line.status, INKS[line.tone])
        self._note.tell(line.note)
        self._levels.setVisible(line.mine.open)
        self._phone.setVisible(not line.mine.open)
        self._buttons.set(line)
