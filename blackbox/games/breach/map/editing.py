"""The GM's hand on the map: laying it, painting it, placing units and overruling cover."""

import re
from collections.abc import Iterator
from functools import partial

from blackbox.engine.picture import ID_LENGTH
from blackbox.engine.table.actions import Action, Setting, action, editor
from blackbox.engine.table.fields import Field, Option, number, options, pick, text
from blackbox.engine.table.map import HEAVY, LAY_PICTURE, LIGHT, OPEN, PAINT, PLACE, Brush
from blackbox.engine.table.view import Offer
from blackbox.games.breach.map import placing
from blackbox.games.breach.map.facts import read_square
from blackbox.games.breach.map.tokens import lurkers
from blackbox.games.breach.state import Campaign, CampaignTable, Grid, Unit
from blackbox.games.breach.tables import COVERS
from blackbox.games.breach.units.costs import refuse

FEWEST_SQUARES, MOST_SQUARES = 6, 60
USUAL_COLUMNS, USUAL_ROWS = 20, 14
BRUSHES = (
    Brush(LIGHT, "Light", COVERS["light"]),
    Brush(HEAVY, "Heavy", COVERS["heavy"]),
    Brush(OPEN, "Erase", "Open ground"),
)
_BY_THE_MAP = "map"


def square_field(label: str, default: str | None = None) -> Field:
    """A square's name, which a screen fills in from a press on the map."""
    return Field("square", f"{label}, such as C7", "text", default, high=12)


def lay(table: CampaignTable, columns: int, rows: int) -> None:
    """A map that is there already keeps whatever still fits."""
    game = table.state
    grid = game.grid or game.secret.grid or Grid()
    grid.rows = {
        str(row): grid.rows.get(str(row), "")[:columns].ljust(columns, OPEN)
        for row in range(1, rows + 1)
    }
    if not game.current_grid:
        game.secret.grid = grid
        if game.phase == "encounter":
            placing.show_map(game)
    placing.settle(game)
    _tell(table, f"The map is {columns} by {rows} squares")


def put_away(table: CampaignTable) -> None:
    """In an encounter, this hides the map from the players. Otherwise it deletes the map."""
    game = table.state
    _tell(table, "The map is put away")
    if game.grid:
        placing.hide_map(game)
    else:
        game.secret.grid = None


def paint(table: CampaignTable, grid: Grid, ground: str, squares: str) -> None:
    """The squares are typed as in `B2:D4 F7`."""
    if not (blocks := re.findall(r"[^\s,;]+", re.sub(r" ?[-:] ?", ":", squares))):
        refuse("Name the squares, such as B2:D4 F7")
    rows = [list(row) for row in grid.rows.values()]
    for block in blocks:
        xs, ys = zip(*(read_square(grid, corner) for corner in block.split(":")), strict=True)
        left, right = min(xs), max(xs) + 1
        for row in rows[min(ys) : max(ys) + 1]:
            row[left:right] = ground * (right - left)
    grid.rows = {key: "".join(row) for key, row in zip(grid.rows, rows, strict=True)}


def place(table: CampaignTable, grid: Grid, unit: str, square: str) -> None:
    """The GM puts a unit on any free square. It costs no Move, and ignores the terrain."""
    game, to = table.state, read_square(grid, square)
    for lurker in lurkers(game):
        if lurker.id == unit:
            game.secret.posts[lurker.kind][lurker.nth] = to.name
            return table.tell("", "note", secret=f"{lurker.name} lurks on {to.name}")
    for other in placing.on_the_map(game):
        if other.active and other.id != unit and grid.squares.get(other.id) == to.name:
            refuse(f"{other.name} stands on {to.name}")
    placing.put(grid, game.units[unit], to)
    return _tell(table, f"The GM puts {game.units[unit].name} on {to.name}")


def lay_picture(table: CampaignTable, grid: Grid, picture: str) -> None:
    grid.picture = picture
    _tell(table, "A picture is laid under the map" if picture else "The map's picture is removed")


def _tell(table: CampaignTable, words: str) -> None:
    """A map that is being prepared is the GM's secret."""
    if table.state.grid:
        table.tell(words, "note")
    else:
        table.tell("", "note", secret=words)


def laying(game: Campaign) -> Iterator[Action]:
    grid, kept = game.current_grid, game.grid or game.secret.grid
    columns, rows = (len(kept.rows["1"]), len(kept.rows)) if kept else (USUAL_COLUMNS, USUAL_ROWS)
    yield action(
        "map.lay",
        "Resize the map" if grid else "Lay a map",
        lay,
        number("columns", "Squares across", columns, FEWEST_SQUARES, MOST_SQUARES),
        number("rows", "Squares down", rows, FEWEST_SQUARES, MOST_SQUARES),
        place="bar" if game.phase == "hideout" and game.party and not grid else "menu",
    )
    if grid:
        label = "Go on without the map" if game.grid else "Throw the map away"
        yield action("map.put_away", label, put_away, place="menu", grave=not game.grid)


def touching_up(game: Campaign) -> Iterator[Action]:
    if not (grid := game.current_grid):
        return
    grounds = [Option(brush.ground, brush.meaning) for brush in BRUSHES]
    ground = pick("ground", "With", grounds, HEAVY)
    squares = text("squares", "Squares, such as B2:D4 F7", longest=5 * MOST_SQUARES**2)
    yield _edit(PAINT, "Paint squares", partial(paint, grid=grid), ground, squares)
    whom = [Option(unit.id, unit.name) for unit in placing.on_the_map(game)]
    whom += [Option(lurker.id, lurker.name) for lurker in lurkers(game)]
    if whom:
        run = partial(place, grid=grid)
        yield _edit(PLACE, "Place a unit", run, pick("unit", "Whom", whom), square_field("On"))
    run = partial(lay_picture, grid=grid)
    yield _edit(LAY_PICTURE, "Lay a picture", run, text("picture", "Its id", longest=ID_LENGTH))
    if grid.picture:
        yield _edit("map.bare", "Remove the map's picture", partial(run, picture=""))


def _edit(id: str, label: str, run: partial[None], *fields: Field) -> Action:
    """It neither rolls nor asks, so it can be done during a question."""
    return Action(Offer(id, label, fields, place="menu", edit=True), run)


def cover_ruling(grid: Grid, unit: Unit) -> Action:
    def rule(cover: str) -> None:
        grid.rulings[unit.id] = cover
        if cover == _BY_THE_MAP:
            del grid.rulings[unit.id]

    among = options({_BY_THE_MAP: "As the map says", **COVERS})
    now = grid.rulings.get(unit.id, _BY_THE_MAP)
    cover = Setting(pick("cover", "Cover until it moves", among, now), rule)
    return editor("cover", "Overrule cover and sight", unit.name, [cover], unit=unit.id)
