"""What the map says of the units on it (TB-1).

Unrevealed enemies are not units and are not on the grid, so nothing here can give one away.
"""

from contextlib import suppress

from blackbox.engine.table.map import HEAVY, LIGHT, OPEN, Square
from blackbox.engine.table.words import counted
from blackbox.games.breach.map import geometry
from blackbox.games.breach.map.geometry import Terrain
from blackbox.games.breach.state import Campaign, Grid, Unit
from blackbox.games.breach.tables import COVERS, LIMITER_RELEASE
from blackbox.games.breach.units.costs import refuse
from blackbox.games.breach.units.derived import operators, speed

_COVER_OF = {OPEN: "none", LIGHT: "light", HEAVY: "heavy"}


def terrain_of(grid: Grid) -> Terrain:
    return Terrain(tuple(grid.rows.values()))


def read_square(grid: Grid, typed: str) -> Square:
    terrain = terrain_of(grid)
    with suppress(ValueError):
        if (square := Square.named(typed)) in terrain:
            return square
    last = Square(len(terrain.rows[0]) - 1, len(terrain.rows) - 1)
    return refuse(f"Name a square from A1 to {last.name}")


class Battlefield:
    """The grid of the encounter in play."""

    def __init__(self, game: Campaign, grid: Grid) -> None:
        self.game, self.grid, self.terrain = game, grid, terrain_of(grid)

    def at(self, unit: Unit) -> Square:
        return Square.named(self.grid.squares[unit.id])

    def distance(self, unit: Unit, target: Unit) -> int:
        return self.at(unit).distance(self.at(target))

    def cover(self, unit: Unit, target: Unit) -> str:
        """The target's cover against this unit. A ruling by the GM overrides the map."""
        ruled = self.grid.rulings.get(target.id)
        return ruled or _COVER_OF[self.terrain.cover(self.at(unit), self.at(target))]

    def eyes(self, unit: Unit) -> list[Unit]:
        """TB-42: linked suits pool their sight."""
        links = {id for operator in operators(self.game, unit) for id in operator.links}
        return [unit, *(each for each in self.game.allies(unit) if each.id in links)]

    def spotted(self, unit: Unit, target: Unit) -> bool:
        return any(self.cover(eye, target) != "heavy" for eye in self.eyes(unit))

    def in_sight(self, unit: Unit, square: Square) -> bool:
        return any(self.terrain.sees(self.at(eye), square) for eye in self.eyes(unit))

    def bearing(self, unit: Unit, target: Unit) -> str:
        """Such as `7 squares, Light cover`."""
        cover, distance = self.cover(unit, target), counted(self.distance(unit, target), "square")
        return distance if cover == "none" else f"{distance}, {COVERS[cover]}"

    def reach(self, unit: Unit, most: int) -> dict[Square, int]:
        """Where it can stop, and in how many steps. Enemies block, except to Ghost Movement."""
        blockers = [] if unit.overlay == LIMITER_RELEASE else self.game.opponents(unit)
        steps = geometry.reach(self.terrain, self.at(unit), most, frozenset(map(self.at, blockers)))
        taken = set(map(self.at, self.game.fighters))
        return {square: count for square, count in steps.items() if square not in taken}

    def refuge(self, diver: Unit, attacker: Unit) -> Square | None:
        """TB-20: the nearest square within a Move that has Heavy cover from the attacker."""
        near = self.at(diver), *self.reach(diver, speed(self.game, diver))
        return next((each for each in near if not self.terrain.sees(self.at(attacker), each)), None)


def battlefield(game: Campaign) -> Battlefield | None:
    return Battlefield(game, game.grid) if game.grid else None
