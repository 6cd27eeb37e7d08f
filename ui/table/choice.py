"""A button for an offer or an option: what it is, and under that its cost or its odds."""

from collections import defaultdict
from collections.abc import Callable

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPainter

from blackbox.engine.table.fields import Field, Option
from blackbox.engine.table.view import Offer
from ui.desktop.keys import Action
from ui.look import theme
from ui.look.theme import Type, px
from ui.widgets.button import Button, Look
from ui.widgets.paint import text_width, write

HEIGHT = 50
_PADDING = 12


def detail_of(thing: Offer | Option) -> str:
    odds = thing.odds
    if isinstance(thing, Offer):
        if thing.barred:
            return "not now"
        among = {option.odds for field in thing.fields[:1] for option in field.options}
        odds = among.pop() if odds is None and len(among) == 1 else odds
    return " · ".join(filter(None, (thing.note, "" if odds is None else f"{odds}%")))


def small_print(field: Field) -> str:
    """The sums behind a pick's odds, each given once, and then its note."""
    sharing: defaultdict[str, list[str]] = defaultdict(list)
    for option in field.options:
        sharing[option.working].append(option.label)
    sums = [f"{', '.join(labels)}: {working}" for working, labels in sharing.items() if working]
    return "\n".join(filter(None, (*sums, field.note)))


class Choice(Button):
    def __init__(
        self,
        label: str,
        do: Callable[[], object],
        key: Action | None = None,
        *,
        detail: str = "",
        lit: bool = False,
        grave: bool = False,
        faint: bool = False,
        repeatable: bool = False,
    ) -> None:
        super().__init__(
            label,
            do,
            key,
            look=Look.TILE,
            ink=theme.RED if grave else theme.AMBER,
            lit=lit,
            detail=detail,
            hold=grave,
            repeatable=repeatable,
        )
        self._faint = faint

    @property
    def _indent(self) -> int:
        return text_width(self.hint, Type.STATUS) + px(8) if self.hint else 0

    def sizeHint(self) -> QSize:
        words = max(text_width(self.label, Type.BODY), text_width(self.detail, Type.SMALL))
        return QSize(words + self._indent + 2 * px(_PADDING), px(HEIGHT))

    def paint_tile(self, painter: QPainter, box: QRect, ink: QColor) -> None:
        box = self.rect().adjusted(px(_PADDING), 0, 1 - px(_PADDING), 0)
        write(painter, box, self.hint, Type.STATUS, ink if self.lit else theme.DIM)
        box.setLeft(box.left() + self._indent)
        if self.detail:
            write(painter, box.translated(0, px(10)), self.detail, Type.SMALL, theme.DIM)
            box.translate(0, -px(9))
        write(painter, box, self.label, Type.BODY, theme.DIM if self._faint else ink)
