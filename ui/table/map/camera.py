"""Which part of the map is in view, and how large. Lengths are in pixels.

ui/web/table/map/camera.js is its twin, and both pass tests/ui/table/cases.json.
"""

from collections.abc import Iterator, Sequence
from math import floor

from blackbox.engine.table.map import Square

LARGEST_CELL = 96.0
THUMB = 3
MARGIN = 0.5
"""Squares to spare around what is shown, so that a player sees where a reach ends."""


class Camera:
    def __init__(self) -> None:
        self.columns = self.rows = 1
        self.width = self.height = 1.0
        self.cell = 1.0
        self.left = self.top = 0.0
        """Where the map's corner is in the frame."""

    @property
    def whole(self) -> float:
        """The size of a square when all of the map is in view."""
        return min(self.width / self.columns, self.height / self.rows, LARGEST_CELL)

    def thumbs(self) -> Iterator[tuple[float, float, float, float]]:
        """A scroll bar's thumb, as left, top, width and height, for each way that overflows."""
        wide, tall = self.width / (self.columns * self.cell), self.height / (self.rows * self.cell)
        if wide < 0.999:
            yield -self.left * wide, self.height - THUMB, self.width * wide, THUMB
        if tall < 0.999:
            yield self.width - THUMB, -self.top * tall, THUMB, self.height * tall

    def square_at(self, x: float, y: float) -> Square | None:
        square = Square(floor((x - self.left) / self.cell), floor((y - self.top) / self.cell))
        in_frame = 0 <= x < self.width and 0 <= y < self.height
        return square if in_frame and square == self.nearest(square) else None

    def nearest(self, square: Square) -> Square:
        return Square(min(max(square.x, 0), self.columns - 1), min(max(square.y, 0), self.rows - 1))

    def pan(self, across: float, down: float) -> None:
        self.left = _kept(self.left + across, self.width - self.columns * self.cell)
        self.top = _kept(self.top + down, self.height - self.rows * self.cell)

    def zoom(self, cell: float, about: tuple[float, float] | None = None) -> None:
        """What is at that point, or else in the middle, stays there."""
        x, y = about or (self.width / 2, self.height / 2)
        cell = min(max(cell, self.whole), LARGEST_CELL)
        growth, self.cell = cell / self.cell - 1, cell
        self.pan((self.left - x) * growth, (self.top - y) * growth)

    def show(self, squares: Sequence[Square], least: float) -> None:
        """Brings them into view, drawing back as far as squares of the `least` size. Where they
        still do not fit, the first is the one that matters."""
        if not squares:
            return
        xs, ys = zip(*squares, strict=True)
        wide, tall = (max(each) - min(each) + 1 + 2 * MARGIN for each in (xs, ys))
        self.zoom(min(self.cell, max(min(self.width / wide, self.height / tall), least)))
        self.pan(self._slide(xs, self.left, self.width), self._slide(ys, self.top, self.height))

    def _slide(self, places: Sequence[int], edge: float, room: float) -> float:
        """Along one side: not at all if they are in view, and otherwise to centre them."""
        start, end, first = (
            edge + place * self.cell
            for place in (min(places) - MARGIN, max(places) + 1 + MARGIN, places[0] + 0.5)
        )
        if start >= 0 and end <= room:
            return 0
        clear = (0.5 + MARGIN) * self.cell
        return min(max((room - start - end) / 2, clear - first), room - clear - first)


def _kept(edge: float, spare: float) -> float:
    """A map that fits is centred, and one that does not leaves no gap."""
    return spare / 2 if spare > 0 else min(max(edge, spare), 0)
