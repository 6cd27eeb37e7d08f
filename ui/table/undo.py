"""The Undo button, which names what it would take back."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter

from blackbox.engine.table.screen.choices import Choice
from ui.look import theme
from ui.look.theme import Type, px
from ui.seats.live import LiveSeat
from ui.table.keys import UNDO
from ui.widgets.button import Button, Look
from ui.widgets.paint import text_width, write

_NAME_WIDTH, _REST_OF_THE_HEADER = 170, 400


class UndoButton(Button):
    def __init__(self, seat: LiveSeat) -> None:
        super().__init__("Undo", self._undo, UNDO, look=Look.BARE)
        self._seat = seat
        self._choice: Choice | None = None

    def offer(self, choice: Choice | None, gm: bool) -> None:
        self._choice, self.meaning = choice, str(choice and choice.command)
        self.set(detail=choice.detail if choice else "")
        self.setEnabled(choice is not None)
        self.setVisible(gm)

    def _undo(self) -> None:
        if self._choice and self._choice.command:
            self._seat.send(self._choice.command)

    def sizeHint(self) -> QSize:
        """It is as wide whatever it names, so that its neighbours never move."""
        name = min(_NAME_WIDTH, theme.scale.width - _REST_OF_THE_HEADER)
        return super().sizeHint() + QSize(px(name), 0)

    def _paint_line(self, painter: QPainter, ink: QColor) -> None:
        words = f"{self.hint} {self.label} "
        box = self.rect().adjusted(px(6), -px(3), 0, px(3))  # Room for two lines.
        write(painter, box, words, Type.SMALL, ink)
        box.setLeft(box.left() + text_width(words, Type.SMALL))
        write(painter, box, self.detail, Type.TAG, theme.DIM)
