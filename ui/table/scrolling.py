"""With enlarged text a table no longer fits its window, so all but the header scrolls."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from ui.look import theme
from ui.widgets.layout import Column, Scroll


class WhenEnlarged(Scroll):
    """Takes these widgets out of the page's column for as long as text is enlarged."""

    def __init__(self, page: QWidget, *widgets: QWidget) -> None:
        self._inside = Column(gap=8)
        super().__init__(self._inside)
        column = page.layout()
        assert isinstance(column, QBoxLayout)
        self._column, self._widgets = column, widgets
        places = sorted((column.indexOf(each), each) for each in widgets)
        column.insertWidget(places[0][0], self, 1)
        self._stretches = [(each, column.stretch(column.indexOf(each))) for _, each in places]
        self._holding = False
        theme.scale.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setHidden(not theme.scale.enlarged)
        if theme.scale.enlarged == self._holding:
            return
        self._holding = theme.scale.enlarged
        if self._holding:
            self._inside.add(*self._widgets)
        else:
            below = self._column.indexOf(self) + 1
            for place, (each, stretch) in enumerate(self._stretches, below):
                self._column.insertWidget(place, each, stretch)
