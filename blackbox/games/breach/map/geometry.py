"""TB-1's rulings on steps, sight and cover. Nothing here knows a unit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from blackbox.engine.table.map import HEAVY, LIGHT, OPEN, Square

_STEPS = [step for step in product((0, -1, 1), repeat=2) if any(step)]


@dataclass(frozen=True)
class Terrain:
    rows: tuple[str, ...]

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.y < len(self.rows) and 0 <= square.x < len(self.rows[0])

    def __getitem__(self, square: Square) -> str:
        return self.rows[square.y][square.x]

    def around(self, centre: Square, radius: int) -> Iterator[Square]:
        columns = range(max(centre.x - radius, 0), min(centre.x + radius + 1, len(self.rows[0])))
        for y in range(max(centre.y - radius, 0), min(centre.y + radius + 1, len(self.rows))):
            yield from (Square(x, y) for x in columns)

    def cover(self, eye: Square, target: Square) -> str:
        """What the line between their centres meets. Heavy cover also means no sight."""
        return cover(self, eye, target)

    def sees(self, eye: Square, target: Square) -> bool:
        return self.cover(eye, target) != HEAVY

    def blast(self, centre: Square, radius: int) -> list[Square]:
        """The squares that an area reaches. Heavy cover stops it."""
        near = self.around(centre, radius)
        return [each for each in near if self[each] != HEAVY and self.sees(centre, each)]


@lru_cache(maxsize=1024)  # Each weapon's offer in each view needs the same line.
def cover(terrain: Terrain, eye: Square, target: Square) -> str:
    rows, found = terrain.rows, OPEN
    for (x1, y1), (x2, y2) in crossings(eye, target):
        one, other = rows[y1][x1], rows[y2][x2]
        if OPEN in (one, other):
            continue
        if one == other == HEAVY:
            return HEAVY
        if target.distance(Square(x1, y1)) == target.distance(Square(x2, y2)) == 1:
            found = LIGHT
    return found


def crossings(start: Square, end: Square) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """What lies on both sides of the line, all along its way. Within a square that is the same
    one twice; where it runs exactly through a corner, it is the two that it slips between."""
    (x, y), wide, tall = start, abs(end.x - start.x), abs(end.y - start.y)
    across, down = (1 if end.x > x else -1), (1 if end.y > y else -1)
    to_side, to_foot = tall, wide  # How far along the line the next edges lie, in whole numbers.
    while (x, y) != end:
        sideways, downwards = to_side <= to_foot, to_foot <= to_side
        if sideways and downwards:
            yield (x + across, y), (x, y + down)
        if sideways:
            x, to_side = x + across, to_side + 2 * tall
        if downwards:
            y, to_foot = y + down, to_foot + 2 * wide
        if (x, y) != end:
            yield (x, y), (x, y)


@lru_cache(maxsize=32)  # Each seat's view needs the same reach.
def reach(
    terrain: Terrain, start: Square, most: int, blocked: frozenset[Square]
) -> Mapping[Square, int]:
    """The steps that it takes to get to each square, nearest first."""
    rows, steps, queue = terrain.rows, {start: 0}, [start]
    floor = {each for each in terrain.around(start, most) if terrain[each] != HEAVY}
    unvisited = floor - blocked - {start}
    for here in queue:
        if steps[here] == most:
            break
        for across, down in _STEPS:
            x, y = here.x + across, here.y + down
            if (x, y) not in unvisited:
                continue
            if across and down and HEAVY in (rows[here.y][x], rows[y][here.x]):
                continue  # It would cut a corner.
            unvisited.remove(there := Square(x, y))
            queue.append(there)
            steps[there] = steps[here] + 1
    return steps
