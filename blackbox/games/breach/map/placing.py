"""Who stands where. Everybody on a map has a square, so nobody has to be placed before play."""

from collections import Counter
from collections.abc import Collection

from blackbox.engine.table.map import HEAVY, Square
from blackbox.games.breach.map.facts import terrain_of
from blackbox.games.breach.map.geometry import Terrain
from blackbox.games.breach.state import Campaign, Grid, Unit

SEEN_OUT, UNREVEALED_OUT = 4, 7
"""How far from the middle, on its own side, a newcomer is put."""


def put(grid: Grid, unit: Unit, square: Square) -> None:
    """Moving a unit ends any ruling by the GM on its cover."""
    grid.squares[unit.id] = square.name
    grid.rulings.pop(unit.id, None)


def show_map(game: Campaign) -> None:
    """Makes the GM's prepared map public, as an encounter starts on it."""
    game.grid, game.secret.grid = game.secret.grid, None
    for unit in game.units.values():
        unit.cover = "none"


def hide_map(game: Campaign) -> None:
    if game.grid:
        game.grid.rulings.clear()
        game.grid, game.secret.grid = None, game.grid


def on_the_map(game: Campaign) -> list[Unit]:
    """Whoever has a token. Between encounters, that is the party."""
    if game.grid:
        return [game.units[id] for id in game.order]
    return [unit for unit in game.party if unit.active]


def settle(game: Campaign) -> None:
    """Gives a square to each who lacks one, and forgets whoever has gone."""
    if not (grid := game.current_grid):
        game.secret.posts = {}
        return
    terrain, units = terrain_of(grid), on_the_map(game)
    held = {unit.id: Square.named(name) for unit in units if (name := grid.squares.get(unit.id))}
    held = {id: square for id, square in held.items() if square in terrain}
    for unit in units:
        if unit.id not in held:
            near = _muster_point(terrain, unit.foe, SEEN_OUT)
            held[unit.id] = _free(terrain, near, held.values())
    grid.squares = {unit.id: held[unit.id].name for unit in units}
    _post_the_unrevealed(game, terrain, set(held.values()))


def _post_the_unrevealed(game: Campaign, terrain: Terrain, taken: set[Square]) -> None:
    """They are placed last, so that no visible unit moves for them and gives them away."""
    posts = {}
    for kind, count in Counter(game.secret.lurking).items():
        known = map(Square.named, game.secret.posts.get(kind, [])[:count])
        posts[kind] = [square for square in known if square in terrain]
        taken.update(posts[kind])
    for kind in game.secret.lurking:
        if len(posts[kind]) < game.secret.lurking.count(kind):
            foe = game.content.enemies[kind].side == "enemy"
            posts[kind].append(_free(terrain, _muster_point(terrain, foe, UNREVEALED_OUT), taken))
            taken.add(posts[kind][-1])
    game.secret.posts = {kind: [each.name for each in held] for kind, held in posts.items()}


def emerge(game: Campaign, unit: Unit, post: str) -> None:
    """A revealed unit stands where it lurked, or beside whoever has walked onto that square."""
    if grid := game.grid:
        others = (each for each in game.units.values() if each.active and each.id in grid.squares)
        taken = {Square.named(grid.squares[each.id]) for each in others}
        square = Square.named(post)
        put(grid, unit, _free(terrain_of(grid), square, taken) if square in taken else square)


def _muster_point(terrain: Terrain, foe: bool, out: int) -> Square:
    columns, rows = len(terrain.rows[0]), len(terrain.rows)
    x = columns // 2 + (out if foe else -out)
    return Square(min(max(x, 0), columns - 1), rows // 2)


def _free(terrain: Terrain, near: Square, taken: Collection[Square]) -> Square:
    """The nearest that can be stood on, keeping to a column. On a full map, squares are shared."""
    taken = set(taken)
    for radius in (2, 4, 8, max(len(terrain.rows), len(terrain.rows[0]))):
        free = [s for s in terrain.around(near, radius) if s not in taken and terrain[s] != HEAVY]
        if free:
            return min(free, key=lambda each: (abs(each.x - near.x), abs(each.y - near.y)))
    return near
