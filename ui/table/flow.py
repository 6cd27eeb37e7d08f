"""Widgets that wrap like words."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.look import theme
from ui.look.theme import px


class Flow(QWidget):
    def __init__(self, widgets: Iterable[QWidget] = (), *, gap: int = 8, cell: int = 0) -> None:
        """With `cell`, they stand in as many equal columns of at least that width as will fit."""
        super().__init__()
        self.widgets: list[QWidget] = []
        self._gap, self._cell = gap, cell
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        theme.scale.changed.connect(self.arrange)
        self.fill(widgets)

    def fill(self, widgets: Iterable[QWidget]) -> None:
        """Deletes what it holds, and holds these instead."""
        for widget in self.widgets:
            widget.hide()
            widget.deleteLater()
        self.widgets = list(widgets)
        for widget in self.widgets:
            widget.setParent(self)
            widget.show()
        self.arrange()

    def arrange(self) -> None:
        for widget, place in self._places(self.width()):
            widget.setGeometry(place)
        self.updateGeometry()

    def _places(self, width: int) -> Iterator[tuple[QWidget, QRect]]:
        gap, left, top, tallest = px(self._gap), 0, 0, 0
        columns = max((width + gap) // (px(self._cell) + gap), 1) if self._cell else 0
        for widget in self.widgets:
            wide = (width + gap) // columns - gap if columns else widget.sizeHint().width()
            wide = min(max(wide, widget.minimumWidth()), width)
            tall = max(
                widget.heightForWidth(wide), widget.sizeHint().height(), widget.minimumHeight()
            )
            if left and left + wide > width:
                left, top, tallest = 0, top + tallest + gap, 0
            yield widget, QRect(left, top, wide, tall)
            left, tallest = left + wide + gap, max(tallest, tall)

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(px(200), self.heightForWidth(self.width()))

    def event(self, event: QEvent) -> bool:
        """A layout is requested when a child's size hint has changed."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.arrange()
        return super().event(event)
