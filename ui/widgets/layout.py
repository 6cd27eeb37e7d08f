"""Rows, columns and plates, measured in the theme's units."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from ui.look import theme
from ui.look.theme import px, space
from ui.widgets.paint import painting, plate

SCROLL_BAR_WIDTH = 6
SCROLL_BAR = (
    f"QScrollBar {{ width: {SCROLL_BAR_WIDTH}px; background: {theme.PLATE.name()}; }}"
    f"QScrollBar::handle {{ background: {theme.METAL.name()}; min-height: 24px; }}"
    "QScrollBar::add-line, QScrollBar::sub-line { height: 0; }"
    "QScrollBar::add-page, QScrollBar::sub-page { background: none; }"
)
_ANY_WIDTH = 1 << 20


class Grow(NamedTuple):
    """An item that takes this share of the spare room. With no item, it is empty space."""

    item: QWidget | QLayout | None = None
    share: int = 1


Item: TypeAlias = QWidget | QLayout | Grow
Margins: TypeAlias = int | tuple[int, int]
"""All round, or at the sides and at top and bottom."""


class _Box(QBoxLayout):
    runs: QBoxLayout.Direction
    _filled_for: object = None

    def __init__(
        self,
        *items: Item,
        gap: int = theme.GAP,
        margin: Margins = 0,
        fold: int = 0,
        last_first: bool = False,
    ) -> None:
        """In a window less than `fold` units wide, its items are stacked from top to bottom."""
        super().__init__(self.runs)
        self._gap, self._fold = gap, fold
        self._folded = self.Direction.BottomToTop if last_first else self.Direction.TopToBottom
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

    def refill_for(self, data: object, items: Iterable[Item]) -> None:
        """Only if the data has changed, so that a held button stays held. Give a generator."""
        if data != self._filled_for:
            self._filled_for = data
            self.refill(items)

    def _rescale(self) -> None:
        across, down = map(space, self._margin)
        folded = theme.scale.width < self._fold
        self.setSpacing(space(min(self._gap, theme.GAP) if folded else self._gap))
        self.setContentsMargins(across, down, across, down)
        if self._fold:
            self.setDirection(self._folded if folded else self.runs)
            for item in filter(None, map(self.itemAt, range(self.count()))):
                if isinstance(pane := item.widget(), Pane):
                    pane.loosen(folded)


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

    _loose = False

    def __init__(self, layout: QLayout | None = None, *, width: int = 0, height: int = 0) -> None:
        super().__init__()
        self._width, self._height = width, height
        if layout is not None:
            self.setLayout(layout)
        self._rescale()
        theme.scale.changed.connect(self._rescale)

    def loosen(self, loose: bool) -> None:
        """In a row that has folded, it has the whole width."""
        self._loose = loose
        self._rescale()

    def _rescale(self) -> None:
        if self._width:
            self.setMinimumWidth(0 if self._loose else px(self._width))
            self.setMaximumWidth(_ANY_WIDTH if self._loose else px(self._width))
        if self._height:
            self.setFixedHeight(px(self._height))


class Picture(Pane):
    """A pane that does not grow with the text size. It may grow past `height`."""

    def _rescale(self) -> None:
        if self._width:
            self.setFixedSize(space(self._width), space(self._height))
        else:
            self.setMinimumHeight(space(self._height))


class _Measure(Pane):
    def _rescale(self) -> None:
        self.setMaximumWidth(px(self._width))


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
    """With enlarged text, one that is inside another shows all it has, and the outer scrolls."""

    _unrolled = False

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

    def sizeHint(self) -> QSize:
        return QSize(px(100), space(80))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self._unroll()
        return super().event(event)

    def _unroll(self) -> None:
        height = 0
        if theme.scale.enlarged and any(scrolls_around(self)) and (content := self.widget()):
            needs = content.heightForWidth(self.width()), content.minimumSizeHint().height()
            height = max(*needs, 0)  # Both are -1 for content with no layout.
        if height or self._unrolled:
            self._unrolled = bool(height)
            self.setMinimumHeight(height)
            bar = Qt.ScrollBarPolicy
            self.setVerticalScrollBarPolicy(
                bar.ScrollBarAlwaysOff if height else bar.ScrollBarAsNeeded
            )

    def _set_focus_policy(self, top: int, bottom: int) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if bottom > top else Qt.FocusPolicy.NoFocus)


def scrolls_around(widget: QWidget) -> Iterator[Scroll]:
    """From the innermost out."""
    if parent := widget.parentWidget():
        if isinstance(parent, Scroll):
            yield parent
        yield from scrolls_around(parent)


def centred(layout: QLayout, width: int) -> Row:
    """A column of reading width, or less if that is all there is, in the middle."""
    return Row(Grow(share=0), Grow(_Measure(layout, width=width)), Grow(share=0), gap=0)
