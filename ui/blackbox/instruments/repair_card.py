"""The mech's cards: the repair's timer, roll and verdict, and what time still allows."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPaintEvent

from blackbox.engine.clock import Millis, minutes
from blackbox.games.blackbox.script import parts
from blackbox.games.blackbox.script.prompter import repair_left
from ui.blackbox.scene import INKS
from ui.look import theme
from ui.look.theme import Type, around_text, px
from ui.widgets.label import Label, TickingLabel, caption, small_print
from ui.widgets.layout import Column, Grow, Pane, Picture, Plate, Row
from ui.widgets.paint import RIGHT, painting


class _Bars(Picture):
    def __init__(self) -> None:
        super().__init__(height=14)
        self._share, self._ink = 0.0, theme.AMBER

    def fill(self, share: float, ink: QColor) -> None:
        before = self._lit, self._ink
        self._share, self._ink = share, ink
        if (self._lit, ink) != before:
            self.update()

    @property
    def _count(self) -> int:
        return (self.width() + px(3)) // px(10)

    @property
    def _lit(self) -> int:
        return int(self._share * self._count)

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch, lit, unlit = px(10), self._lit, theme.tint(self._ink, 0.14)
        with painting(self) as painter:
            for index in range(self._count):
                bar = QRect(index * pitch, 0, pitch - px(3), self.height())
                painter.fillRect(bar, self._ink if index < lit else unlit)


class RepairCard(Plate):
    def __init__(self) -> None:
        self._timer: parts.RepairTimer | None = None
        self._caption = caption()
        self._name = Label(kind=Type.LEAD)
        self.figure = TickingLabel(kind=Type.FIGURE, align=RIGHT)
        self._bars = _Bars()
        self.note = small_print()
        title = Row(Grow(self._name), self.figure)
        body = Column(self._caption, title, self._bars, Grow(self.note), gap=4, margin=(18, 12))
        super().__init__(body)

    def _rescale(self) -> None:
        self.setMinimumHeight(around_text(146, lines=4))

    def draw(self, card: parts.RepairCard, timer: parts.RepairTimer | None) -> None:
        self._timer, ink = timer, INKS[card.tone]
        self._caption.set(card.caption.upper())
        self._name.set(card.title, ink)
        self.note.set(card.note)
        self.light(ink if card.lit else None)
        self._gauge(card.figure, card.share)

    def tick(self, left: Millis) -> None:
        if self._timer:
            to_go = repair_left(self._timer, left)
            self._gauge(minutes(to_go), 1 - to_go / self._timer.whole_ms)

    def _gauge(self, figure: str, share: float) -> None:
        self.figure.set(figure, self._name.ink)
        self._bars.fill(share, self._name.ink)


class Outlook(Pane):
    """What time still allows (BB-12)."""

    def __init__(self, prospects: Sequence[parts.Prospect]) -> None:
        self._labels = [(each, TickingLabel(kind=Type.SMALL, align=RIGHT)) for each in prospects]
        rows = (
            Row(Label(each.name, Type.SMALL, theme.DIM), Grow(label))
            for each, label in self._labels
        )
        super().__init__(Column(*rows, gap=2, margin=(18, 0)))

    def tick(self, left: Millis) -> None:
        for prospect, label in self._labels:
            if left >= prospect.needs_ms:
                label.set(f"{prospect.open} {minutes(left - prospect.needs_ms)}", theme.BONE)
            else:
                label.set(prospect.shut, theme.RED)
