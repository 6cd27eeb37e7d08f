"""The frame of whatever takes the sheet's place for a while."""

from collections.abc import Iterator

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
    lasts = False
    """It is kept when it is put away, with what was typed in it, to be shown again."""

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


def _paragraphs(page: Page) -> Iterator[Item]:
    yield from (Prose(paragraph, Type.SMALL) for paragraph in page.paragraphs)
    yield Grow()


class Reading(Panel):
    def __init__(self, page: Page) -> None:
        super().__init__(page.title, Grow(Scroll(Column(*_paragraphs(page), margin=(2, 0)))))


class Notice(Plate):
    """To be read now, such as a briefing."""

    def __init__(self) -> None:
        self._title, self._body = Prose(kind=Type.LEAD, ink=theme.AMBER), Column(margin=(2, 0))
        super().__init__(Column(self._title, Grow(Scroll(self._body)), margin=MARGIN))

    def set(self, page: Page) -> None:
        self._title.set(page.title.upper())
        self._body.refill_for(page, _paragraphs(page))
