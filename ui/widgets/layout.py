"""Rows, columns and plates, measured in the theme's units."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from ui.look import theme
from ui.look.theme import px
from ui.widgets.paint import painting, plate

SCROLL_BAR_WIDTH = 6
SCROLL_BAR = (
    f"QScrollBar {{ width: {SCROLL_BAR_WIDTH}px; background: {theme.PLATE.name()}; }}"
    f"QScrollBar::handle {{ background: {theme.METAL.name()}; min-height: 24px; }}"
    "QScrollBar::add-line, QScrollBar::sub-line { height: 0; }"
    "QScrollBar::add-page, QScrollBar::sub-page { background: none; }"
)


class Grow(NamedTuple):
    """An item that takes this share of the spare room. With no item, it is empty space."""

    item: QWidget | QLayout | None = None
    share: int = 1


Item: TypeAlias = QWidget | QLayout | Grow
Margins: TypeAlias = int | tuple[int, int]
"""All round, or at the sides and at top and bottom."""


class _Box(QBoxLayout):
    runs: QBoxLayout.Direction

    def __init__(self, *items: Item, gap: int = theme.GAP, margin: Margins = 0) -> None:
        super().__init__(self.runs)
        self._gap = gap
        self._margin = margin if isinstance(margin, tuple) else (margin, margin)
        self.add(*items)
        self._rescale()
        theme.scale.changed.connect(self._rescale)

    def add(self, *items: Item) -> None:
        for each in items:
            item, share = each if isinstance(each, Grow) else (each, 0)
            if item is None:
                self.addStretch(share)
            elif isinstance(item, QWidget):
                self.addWidget(item, share)
            else:
                self.addLayout(item, share)

    def refill(self, items: Iterable[Item]) -> None:
        """Deletes what it holds, and holds these instead."""
        _empty(self)
        self.add(*items)
        # Qt would show them a moment later, too late for a key or the focus that comes at once.
        for widget in _widgets(self) if self.parentWidget() else ():
            if not widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
                widget.show()

    def _rescale(self) -> None:
        across, down = map(px, self._margin)
        self.setSpacing(px(self._gap))
        self.setContentsMargins(across, down, across, down)


def _widgets(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if (widget := item.widget()) is not None:
            yield widget
        elif (inner := item.layout()) is not None:
            yield from _widgets(inner)


def _empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            _empty(inner)
            inner.deleteLater()


class Row(_Box):
    runs = QBoxLayout.Direction.LeftToRight


class Column(_Box):
    runs = QBoxLayout.Direction.TopToBottom


class Pane(QWidget):
    """A layout as a widget, so that it can be hidden; or of a fixed `width` or `height`."""

    def __init__(self, layout: QLayout | None = None, *, width: int = 0, height: int = 0) -> None:
        super().__init__()
        self._width, self._height = width, height
        if layout is not None:
            self.setLayout(layout)
        self._rescale()
        theme.scale.changed.connect(self._rescale)

    def _rescale(self) -> None:
        if self._width:
            self.setFixedWidth(px(self._width))
        if self._height:
            self.setFixedHeight(px(self._height))


class Plate(Pane):
    """A pane on a plate with cut corners."""

    _edge, _fill = theme.LINE, theme.PLATE

    def light(self, ink: QColor | None) -> None:
        edge = theme.tint(ink, 0.55) if ink else theme.LINE
        if edge != self._edge:
            self._edge, self._fill = edge, theme.tint(ink, 0.07) if ink else theme.PLATE
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            plate(painter, self.rect(), self._edge, self._fill)


class Rule(QWidget):
    """A hairline."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme.LINE)


class Scroll(QScrollArea):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        content = Pane(layout)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        # It is a stop for the Tab key only while there is something to scroll to.
        self.verticalScrollBar().rangeChanged.connect(self._set_focus_policy)
        self.verticalScrollBar().setStyleSheet(SCROLL_BAR)

    def _set_focus_policy(self, top: int, bottom: int) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if bottom > top else Qt.FocusPolicy.NoFocus)


def centred(layout: QLayout, width: int) -> Row:
    """A column of reading width, in the middle."""
    return Row(Grow(), Pane(layout, width=width), Grow(), gap=0)
