"""The countdown to the blast."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from blackbox.engine.clock import Millis, minutes
from blackbox.games.blackbox.script.seat import LAST_MINUTE
from ui.blackbox import words
from ui.look import theme
from ui.widgets.digits import Digits
from ui.widgets.label import caption
from ui.widgets.layout import Column, Grow, Pane, Picture, Row
from ui.widgets.paint import LEFT


class Countdown(Pane):
    def __init__(
        self,
        align: Qt.AlignmentFlag = LEFT,
        *,
        width: int = 0,
        height: int = 76,
        grows: bool = False,
    ) -> None:
        self.digits = Digits(align=align)
        self.title = caption(words.COUNTDOWN, theme.RED)
        self.title.setAlignment(align)
        self.aside = caption(ink=theme.GREEN)
        titles = Row(Grow(self.title), self.aside, gap=0)
        figures = Picture(Row(self.digits), height=height)
        super().__init__(Column(titles, Grow(figures), gap=6), width=width)
        if not grows:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def read(self, left: Millis | None) -> None:
        """With None it is hidden and emptied, so that no screen reader can find the time."""
        self.setHidden(left is None)
        ink = theme.RED if left is not None and left <= LAST_MINUTE else theme.AMBER
        self.digits.set("" if left is None else minutes(left).zfill(5), ink)


def spoken_time(left: Millis) -> str:
    whole, seconds = map(int, minutes(left).split(":"))
    parts = [
        f"{n} {unit}{'' if n == 1 else 's'}"
        for n, unit in ((whole, "minute"), (seconds, "second"))
        if n
    ]
    return " ".join(parts) or "no time"
