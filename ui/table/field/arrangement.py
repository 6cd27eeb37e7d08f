"""Where each place and token goes: at the largest size at which the whole field fits."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRect

from blackbox.engine.table.view import Card, Group
from ui.look.theme import Type, px
from ui.table.field.token import FULL, GRAND, SLIM, SMALL, TINY, Size, height_for
from ui.table.text import height_of, line_height
from ui.widgets.paint import text_width

PADDING, GAP, EMPTY = 7, 6, 104

Sizes = tuple[Size, Size]
"""For one's own side, and for foes."""
_AT_A_DESK = (
    (FULL, FULL),
    (FULL, SMALL),
    (SMALL, SMALL),
    (SMALL, SLIM),
    (SMALL, TINY),
    (SLIM, SLIM),
    (TINY, TINY),
)
_ON_A_WALL = ((GRAND, GRAND), (GRAND, FULL), *_AT_A_DESK)


class Arrangement(NamedTuple):
    places: list[QRect]
    tokens: dict[str, tuple[QRect, Size]]

    @property
    def height(self) -> int:
        return max((place.bottom() + 1 for place in self.places), default=0)


def arrange(groups: Sequence[Group], width: int, height: int, grand: bool) -> Arrangement:
    """The largest tokens that fit. If none do, the smallest, in whichever layout is shorter."""
    for sizes in _ON_A_WALL if grand else _AT_A_DESK:
        if _least_area(groups, sizes) <= width * height or sizes == _AT_A_DESK[-1]:
            tried = []
            for way in (_abreast, _stacked):
                if found := way(groups, sizes, width):
                    if found.height <= height:
                        return found
                    tried.append(found)
    return min(tried, key=lambda each: each.height)


def _least_area(groups: Sequence[Group], sizes: Sizes) -> int:
    """A lower bound, which rules out most sizes without laying anything out."""
    runs = (run for group in groups for run in _runs(group, sizes))
    return sum(
        px(size.width) * height_for(card, size, px(2 * size.width))
        for size, cards in runs
        for card in cards
    )


def title_of(group: Group) -> str:
    return group.name.upper()


def marks_of(group: Group) -> str:
    return " · ".join(mark.label for mark in group.marks)


def on_one_line(group: Group, width: int) -> bool:
    words = text_width(title_of(group), Type.STATUS) + text_width(marks_of(group), Type.TAG)
    return words + px(2 * PADDING + 16) <= width


def _heading_height(group: Group, width: int) -> int:
    room, title, marks = width - 2 * px(PADDING), title_of(group), marks_of(group)
    if on_one_line(group, width):
        return line_height(Type.STATUS)
    return height_of(title, Type.STATUS, room) + height_of(marks, Type.TAG, room)


def _abreast(groups: Sequence[Group], sizes: Sizes, width: int) -> Arrangement | None:
    """Places side by side, wider where they hold more units. None if there are too many."""
    runs = [_runs(group, sizes) for group in groups]
    least = [
        px(max((size.width + 2 * PADDING for size, _ in each), default=EMPTY)) for each in runs
    ]
    spare = width - sum(least) - px(GAP) * (len(groups) - 1)
    if spare < 0:
        return None
    crowds = [sum(size.width**2 * len(cards) for size, cards in each) for each in runs]
    crowds = [max(crowd - sizes[0].width ** 2, 0) + px(4000) for crowd in crowds]
    found, left = Arrangement([], {}), 0
    for group, wide, crowd in zip(groups, least, crowds, strict=True):
        box = QRect(left, 0, wide + spare * crowd // sum(crowds), 0)
        _fill(found, group, sizes, box)
        left = box.right() + 1 + px(GAP)
    height = found.height
    for place in found.places:
        place.setHeight(height)
    return found


def _stacked(groups: Sequence[Group], sizes: Sizes, width: int) -> Arrangement:
    found = Arrangement([], {})
    for group in groups:
        _fill(found, group, sizes, QRect(0, found.height and found.height + px(GAP - 2), width, 0))
    return found


def _runs(group: Group, sizes: Sizes) -> list[tuple[Size, list[Card]]]:
    """Where the sides take turns, as in an order of play, all are of the smaller size."""
    by_size = groupby(group.cards, lambda card: sizes[card.side == "foe"])
    runs = [(size, list(cards)) for size, cards in by_size]
    return runs if len(runs) <= 2 else [(sizes[1], list(group.cards))]


def _fill(found: Arrangement, group: Group, sizes: Sizes, box: QRect) -> None:
    pad = px(PADDING)
    top = box.top() + px(4) + _heading_height(group, box.width()) + px(4)
    for size, cards in _runs(group, sizes):
        for id, place in _grid(cards, size, QRect(box.left() + pad, top, box.width() - 2 * pad, 0)):
            found.tokens[id] = place, size
            top = place.bottom() + 1 + px(GAP - 2)
    box.setBottom(top + px(2) if group.cards else top)
    found.places.append(box)


def _grid(cards: list[Card], size: Size, room: QRect) -> Iterator[tuple[str, QRect]]:
    gap = px(GAP - 2)
    columns = max((room.width() + gap) // (px(size.width) + gap), 1)
    columns = min(columns, max(len(cards), room.width() // px(size.width * 1.5)))
    wide, top = (room.width() + gap) // columns - gap, room.top()
    for start in range(0, len(cards), columns):
        row = cards[start : start + columns]
        tall = max(height_for(card, size, wide) for card in row)
        for column, card in enumerate(row):
            yield card.id, QRect(room.left() + column * (wide + gap), top, wide, tall)
        top += tall + gap
