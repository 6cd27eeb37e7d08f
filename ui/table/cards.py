"""Units as cards, in their groups."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from blackbox.engine.table.fields import Option
from blackbox.engine.table.view import Card, Group, Meter
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.flow import Flow
from ui.table.gauges import spoken
from ui.widgets.button import Button
from ui.widgets.label import heading
from ui.widgets.layout import Column, Item, Pane
from ui.widgets.paint import RIGHT, chamfered, painting, plate, text_width, write

_SIDES = {"ally": theme.AMBER, "foe": theme.RED, "neutral": theme.BLUE}
_MOST_PIPS = 8
_MOST_ROWS = 3
_PADDING = 11


class UnitCard(Button):
    def __init__(self, card: Card) -> None:
        super().__init__(card.name)
        self.card, self.selected = card, False
        self.aim: Option | None = None
        """What a click chooses, while something is being aimed."""

    def show_card(self, card: Card, selected: bool, aim: Option | None) -> None:
        self.card, self.selected, self.aim = card, selected, aim
        facts = [*map(spoken, card.meters), *card.tags]
        if card.state == "ready":
            facts.append("ready")
        self.set(card.name, detail=", ".join(facts))
        self.updateGeometry()
        self.update()

    def _rows(self, width: int) -> list[str]:
        """The lines below the name. The first begins after the meters."""
        room, rows = width - 2 * px(_PADDING), [""]
        for tag in self.card.tags:
            longer = f"{rows[-1]}, {tag}" if rows[-1] else tag
            used = self._meters_width() if len(rows) == 1 else 0
            if text_width(longer, Type.SMALL) + used <= room or len(rows) == _MOST_ROWS:
                rows[-1] = longer
            elif rows[-1] or used:
                rows.append(tag)
            else:
                rows[-1] = tag
        return rows

    def _meters_width(self) -> int:
        return sum(_meter_width(meter) for meter in self.card.meters)

    def sizeHint(self) -> QSize:
        return QSize(px(190), px(52))

    def heightForWidth(self, width: int) -> int:
        return px(35 + 17 * len(self._rows(width)))

    def paintEvent(self, event: QPaintEvent) -> None:
        card = self.card
        ink = theme.DIM if card.state == "out" else _SIDES[card.side]
        lit = self.selected or self.aim
        edge = theme.tint(ink, 0.9 if lit else 0.45 if self.underMouse() else 0.0)
        with painting(self) as painter:
            fill = theme.tint(ink, 0.11) if lit else theme.PLATE
            plate(painter, self.rect(), edge if lit or self.underMouse() else theme.LINE, fill)
            if self.hasFocus():
                painter.setPen(QPen(theme.BONE, 2))
                painter.drawPolygon(chamfered(self.rect().adjusted(1, 1, -1, -1)))
            line = QRect(px(_PADDING), px(6), self.width() - 2 * px(_PADDING), px(20))
            corner = "ready" if card.state == "ready" else ""
            if self.aim and self.aim.odds is not None:
                corner = f"{self.aim.odds}%"
            write(painter, line, corner, Type.SMALL, theme.BONE if self.aim else theme.GREEN, RIGHT)
            name = line.adjusted(0, 0, -text_width(f" {corner}", Type.SMALL), 0)
            write(painter, name, card.name.upper(), Type.STATUS, ink)
            line.translate(0, px(20))
            rest = QRect(line)
            for meter in card.meters:
                _paint_meter(painter, rest, meter, ink)
                rest.setLeft(rest.left() + _meter_width(meter))
            for row in self._rows(self.width()):
                write(painter, rest, row, Type.SMALL, theme.DIM)
                line.translate(0, px(17))
                rest = line


def _words(meter: Meter) -> str:
    figure = f" {meter.value}/{meter.limit}" if meter.limit > _MOST_PIPS else ""
    return f"{meter.label}{figure} {meter.text}".strip()


def _pips(meter: Meter) -> int:
    return meter.limit if meter.limit <= _MOST_PIPS else 0


def _meter_width(meter: Meter) -> int:
    return text_width(_words(meter), Type.SMALL) + px(9) * _pips(meter) + px(12)


def _paint_meter(painter: QPainter, box: QRect, meter: Meter, ink: QColor) -> None:
    write(painter, box, _words(meter), Type.SMALL, theme.DIM)
    left = box.left() + text_width(_words(meter), Type.SMALL) + px(5)
    for pip in range(_pips(meter)):
        square = QRect(left + pip * px(9), box.center().y() - px(4), px(9) - 2, px(10))
        painter.fillRect(square, ink if pip < meter.value else theme.tint(ink, 0.25))


class Cards(Pane):
    pressed = Signal(str)

    def __init__(self) -> None:
        self._column = Column(gap=6)
        super().__init__(self._column)
        self.cards: dict[str, UnitCard] = {}
        self._flows: list[Flow] = []
        self._shape: object = None

    def set(self, groups: Sequence[Group], selected: str, aims: Mapping[str, Option]) -> None:
        """Cards stay the same widgets while none moves, so that the keyboard keeps its place."""
        shape = [(group.name, [card.id for card in group.cards]) for group in groups]
        if shape != self._shape:
            self._shape = shape
            self._rebuild(groups)
        for group in groups:
            for card in group.cards:
                self.cards[card.id].show_card(card, card.id == selected, aims.get(card.id))
        for flow in self._flows:
            flow.arrange()

    def _rebuild(self, groups: Sequence[Group]) -> None:
        self.cards = {card.id: UnitCard(card) for group in groups for card in group.cards}
        for id, card in self.cards.items():
            card.triggered.connect(partial(self.pressed.emit, id))
        self._flows = []
        items: list[Item] = []
        for group in groups:
            items.append(heading(group.name if group.cards else f"{group.name} // empty"))
            if group.cards:
                self._flows.append(
                    Flow((self.cards[card.id] for card in group.cards), gap=6, cell=180)
                )
                items.append(self._flows[-1])
        self._column.refill(items)
