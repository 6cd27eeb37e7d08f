"""Everything between the header and the bar: track, meters, cards, notice and log."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSize, QTimer
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from blackbox.engine.table.fields import Option
from blackbox.engine.table.view import Board, Card, Page, View
from ui.look.theme import Type, px
from ui.table.cards import Cards
from ui.table.gauges import Dial, MeterLine
from ui.table.log import Log
from ui.widgets.label import Prose, heading
from ui.widgets.layout import Column, Grow, Item, Pane, Row, Scroll


def cards_of(board: Board) -> dict[str, Card]:
    return {card.id: card for group in board.groups for card in group.cards}


def page_items(page: Page, kind: Type = Type.BODY) -> list[Item]:
    return [heading(page.title), *(Prose(paragraph, kind) for paragraph in page.paragraphs)]


def _sheet(card: Card) -> Page:
    """It repeats the tags where there are more than a card is sure to have room for."""
    tags = [", ".join(card.tags)] if len(card.tags) > 2 else []
    return Page(card.name, (*tags, *card.sheet))


class Snug(Scroll):
    """As tall as what it holds, until there is no room for that."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(layout)
        self._content = layout
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        wrapped = self._content.totalHeightForWidth(self.viewport().width())
        return QSize(0, max(wrapped, self._content.totalMinimumSize().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().viewportEvent(event)


class BoardPane(Pane):
    """A board with no cards is all dial, fit for a shared display."""

    def __init__(self) -> None:
        self.dial, self.cards, self.log = Dial(), Cards(), Log()
        self._meters, self._reading, self._sheet = Column(gap=0), Column(gap=7), Column(gap=4)
        self._facts = Pane(Column(self._meters, Snug(self._reading), Grow(), gap=10))
        self._field = Snug(Column(self.cards, self._sheet))
        self._left, self._right = (
            Column(Grow(self.dial), gap=6),
            Column(self._field, Grow(self.log)),
        )
        self._outer_left = Column(Grow(self._left))
        self._row = Row(Grow(self._outer_left), Grow(self._right), gap=22)
        super().__init__(self._row)
        self._shown: dict[str, object] = {}
        self._left.addWidget(self._facts, 1)
        self._in_view = ""
        self._field.verticalScrollBar().rangeChanged.connect(self._reveal)

    def add_footnote(self, widget: QWidget) -> None:
        """At the foot of the left column."""
        self._outer_left.addWidget(widget)

    def add_map(self, map: QWidget) -> None:
        self._left.insertWidget(0, map, 9)

    def set(self, view: View, selected: str = "", aims: Mapping[str, Option] = {}) -> None:
        board = view.board
        card = cards_of(board).get(selected)
        if self._changed(
            "shape", (bool(board.groups), bool(board.track), bool(board.notice), bool(board.map))
        ):
            self._arrange(board)
        if board.track:
            self.dial.set(board.track)
        if self._changed("meters", (board.meters, bool(board.groups))):
            self._meters.refill(MeterLine(meter, not board.groups) for meter in board.meters)
        if self._changed("reading", (board.notice, card)):
            sheet = _sheet(card) if card else None
            kind = Type.SMALL if board.track and board.groups else Type.BODY
            notice = page_items(board.notice, kind) if board.notice else []
            about = page_items(sheet, Type.SMALL) if sheet else []
            both = notice + about if board.track else notice
            self._reading.refill(both)
            self._sheet.refill([] if board.track else about)
        self.cards.set(board.groups, selected, aims)
        self.log.set(view.log)
        self._in_view = next(iter(aims), selected)
        if self._changed("in view", self._in_view):
            QTimer.singleShot(0, self, self._reveal)

    def _reveal(self) -> None:
        """On a crowded table, the card in hand or the first target is brought into view."""
        if card := self.cards.cards.get(self._in_view):
            self._field.ensureWidgetVisible(card, 0, px(28))

    def _changed(self, part: str, now: object) -> bool:
        before, self._shown[part] = self._shown.get(part, self), now
        return before != now

    def _arrange(self, board: Board) -> None:
        self.dial.setVisible(board.track is not None and not board.map)
        self._field.setVisible(bool(board.groups))
        self._left.removeWidget(self._facts)
        self._right.removeWidget(self._facts)
        if board.groups:
            self._left.addWidget(self._facts, 3 if board.notice else 2)
            shares = (36, 64) if board.track and not board.notice else (46, 54)
        else:
            self._right.insertWidget(0, self._facts, 3 if board.notice else 0)
            shares = (58, 42)
        shares = (64, 36) if board.map else shares
        self._left.setStretchFactor(self.dial, 3)
        for index, share in enumerate(shares):
            self._row.setStretch(index, share)
