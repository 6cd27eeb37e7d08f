"""The field: places side by side, and the tokens that stand in them."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from blackbox.engine.table.screen.choices import Choice
from blackbox.engine.table.view import Card, Group
from ui.look import theme
from ui.look.theme import Type, px
from ui.table.choice import Pointable
from ui.table.field.arrangement import PADDING, arrange, marks_of, on_one_line, title_of
from ui.table.field.token import Outline, Token
from ui.table.hand import Hand
from ui.table.text import explained, line_height, write_wrapped
from ui.widgets.layout import SCROLL_BAR_WIDTH, Column, Scroll
from ui.widgets.paint import RIGHT, painting, text_width, write


class Place(Pointable):
    def __init__(self) -> None:
        super().__init__("")
        self.shown = Group("")
        self.odds: str | None = None
        """Set while a press would choose it."""

    def show_group(self, group: Group, target: Choice | None) -> None:
        odds = target.odds if target else None
        self.meaning = f"{group.id} {target and target.command}"
        face = (group.name, group.marks, odds)
        if face != (self.shown.name, self.shown.marks, self.odds):
            self.update()
        self.shown, self.odds = group, odds
        self.set(group.name, detail=" ".join(filter(None, (odds, self.explanation))))
        aimed = odds is not None
        policy = Qt.FocusPolicy
        self.setFocusPolicy(policy.TabFocus if aimed or group.marks else policy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if aimed else Qt.CursorShape.ArrowCursor)

    @property
    def explanation(self) -> str:
        return " ".join(map(explained, self.shown.marks))

    def sizeHint(self) -> QSize:
        return self.size()

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, title, marks = self.odds is not None, title_of(self.shown), marks_of(self.shown)
        box = self.rect().adjusted(px(PADDING), px(4), -px(PADDING), 0)
        with painting(self) as painter:
            edge = theme.BONE if self.hasFocus() else theme.AMBER if lit else theme.METAL
            painter.setPen(QPen(edge, 2) if lit else QPen(edge, 1, Qt.PenStyle.DashLine))
            glow = theme.tint(theme.AMBER, 0.14 if self.underMouse() else 0.08)
            painter.setBrush(glow if lit else theme.CLEAR)
            painter.drawRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5))
            top = write_wrapped(painter, box, title, Type.STATUS, theme.AMBER)
            if on_one_line(self.shown, self.width()):
                line = QRect(box.left(), box.top(), box.width(), line_height(Type.STATUS))
                write(painter, line, marks, Type.TAG, theme.DIM, RIGHT)
            else:
                write_wrapped(painter, box.translated(0, top), marks, Type.TAG, theme.DIM)
            if self.odds:
                wide = text_width(self.odds, Type.STATUS) + px(14)
                badge = QRect(self.width() - wide, 0, wide, px(24))
                if self.height() > px(90) and not self.shown.cards:
                    badge.moveCenter(self.rect().center())
                painter.fillRect(badge, theme.AMBER)
                write(painter, badge.adjusted(px(7), 0, 0, 0), self.odds, Type.STATUS, theme.BLACK)


class Places(Scroll):
    """It scrolls only when the smallest tokens will not fit.

    Its widgets last as long as their units, so the keyboard keeps its place.
    """

    pressed = Signal(str)
    """The id of a unit, or of a place that is being aimed at."""
    pointed = Signal(str)
    explaining = Signal(str)

    def __init__(self) -> None:
        super().__init__(Column())
        self.setWidgetResizable(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._ground = QWidget()
        self.setWidget(self._ground)
        self._ground.setAutoFillBackground(False)
        self._in_view = ""
        self.verticalScrollBar().rangeChanged.connect(self._reveal)
        self.tokens: dict[str, Token] = {}
        self.places: list[Place] = []
        self._groups: Sequence[Group] = ()
        self._room, self._grand = 0, False
        self._arranged: object = None
        theme.scale.changed.connect(self._arrange)

    def allow(self, height: int, grand: bool) -> None:
        """The height that it should try to keep within."""
        self._room, self._grand = height, grand
        self._arrange()

    def set(self, hand: Hand, pictures: Mapping[str, QPixmap | None]) -> None:
        groups, selected, targets = hand.view.board.groups, hand.unit, hand.targets
        order = [card.id for group in self._groups for card in group.cards]
        self._groups, cards = groups, hand.view.board.cards
        while len(self.places) < len(groups):
            self.places.append(self._new_place())
        gone: list[QWidget] = [self.tokens.pop(id) for id in self.tokens.keys() - cards.keys()]
        gone += [self.places.pop() for _ in self.places[len(groups) :]]
        for widget in gone:
            widget.hide()
            widget.deleteLater()
        for place, group in zip(self.places, groups, strict=True):
            place.show_group(group, targets.get(group.id))
            for card in group.cards:
                token, target = self._token_of(card), targets.get(card.id)
                portrait, odds = pictures.get(card.face.picture), target.odds if target else None
                token.show_card(card, portrait, card.id == selected, odds, bool(targets))
                taken = targets.get(group.id) or target
                token.meaning = f"{card.id} {taken and taken.command}"
        if order != list(cards):
            for before, after in pairwise(self.tokens[id] for id in cards):
                self.setTabOrder(before, after)
        self._arrange()
        if (in_view := next(iter(targets), selected)) != self._in_view:
            self._in_view = in_view
            self._reveal()

    def sizeHint(self) -> QSize:
        return QSize(0, self._ground.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _reveal(self) -> None:
        """The first target, or the unit in hand."""
        if token := self.tokens.get(self._in_view):
            self.ensureWidgetVisible(token, 0, 0)

    def _token_of(self, card: Card) -> Token:
        if card.id not in self.tokens:
            self.tokens[card.id] = token = Token(card)
            token.triggered.connect(partial(self._on_token, card.id))
            token.pointed.connect(partial(self.pointed.emit, card.id))
            token.setParent(self._ground)
            token.show()
        return self.tokens[card.id]

    def _new_place(self) -> Place:
        place = Place()
        place.triggered.connect(partial(self._on_place, place))
        place.pointed.connect(lambda: self.pointed.emit(place.shown.id))
        place.pointed.connect(lambda: self.explaining.emit(place.explanation))
        place.setParent(self._ground)
        place.lower()
        place.show()
        return place

    def _on_place(self, place: Place) -> None:
        if place.odds is not None:
            self.pressed.emit(place.shown.id)

    def _on_token(self, id: str) -> None:
        """A press on a unit that stands in a lit place is meant for the place."""
        [place] = (each for each in self.places if id in (card.id for card in each.shown.cards))
        self.pressed.emit(id if place.odds is None else place.shown.id)

    def _arrange(self) -> None:
        shape = [(group.name, group.marks, *map(_outline, group.cards)) for group in self._groups]
        occasion = (shape, self.width(), self._room, self._grand, theme.scale.factor)
        if occasion == self._arranged:
            return
        self._arranged = occasion
        # Never from the viewport's width, which the scroll bar would change back and forth.
        width = max(self.width() - SCROLL_BAR_WIDTH, px(200))
        found = arrange(self._groups, width, self._room, self._grand)
        for place, box in zip(self.places, found.places, strict=True):
            place.setGeometry(box)
        for id, (box, size) in found.tokens.items():
            self.tokens[id].setGeometry(box)
            if size != self.tokens[id].drawn_at:
                self.tokens[id].drawn_at = size
                self.tokens[id].update()
        self._ground.resize(width, found.height)
        self.updateGeometry()


def _outline(card: Card) -> object:
    return card.id, card.side, Outline.of(card)
