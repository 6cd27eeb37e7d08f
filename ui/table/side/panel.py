"""The frame of whatever takes the sheet's place for a while."""

from PySide6.QtCore import Signal

from blackbox.engine.table.screen.script import Script
from blackbox.engine.table.view import Page, View
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.header import back_button
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Item, Plate, Row, Scroll

MARGIN = (14, 10)


class Panel(Plate):
    done = Signal()
    left = False
    """It was sent or given up, and not just put aside."""
    holds_typing = False
    """A player types in it, so only its own Back, or another panel, puts it away."""

    def __init__(self, title: str, *body: Item) -> None:
        self.title = Prose(title, Type.LEAD, theme.AMBER)
        back = back_button(self.leave)
        super().__init__(Column(Row(Grow(self.title), back), *body, gap=9, margin=MARGIN))
        self.setAccessibleName(title)

    def follow(self, view: View, script: Script) -> None:
        """Called with each new view."""

    def leave(self) -> None:
        self.left = True
        self.done.emit()


def paragraphs_of(page: Page) -> list[Item]:
    return [*(Prose(paragraph, Type.SMALL) for paragraph in page.paragraphs), Grow()]


class Reading(Panel):
    def __init__(self, page: Page) -> None:
        super().__init__(page.title, Grow(Scroll(Column(*paragraphs_of(page), margin=(2, 0)))))


class Notice(Plate):
    """To be read now, such as a briefing."""

    def __init__(self) -> None:
        self._title, self._body = Prose(kind=Type.LEAD, ink=theme.AMBER), Column(margin=(2, 0))
        super().__init__(Column(self._title, Grow(Scroll(self._body)), margin=MARGIN))
        self._page: Page | None = None

    def set(self, page: Page) -> None:
        if page != self._page:
            self._page = page
            self._title.set(page.title.upper())
            self._body.refill(paragraphs_of(page))
