"""Moving (TB-13). With no map, a move is a count of squares and the cover that it ends in."""

from blackbox.engine.table.map import HEAVY, Square
from blackbox.engine.table.words import counted
from blackbox.games.breach.map import placing
from blackbox.games.breach.map.editing import square_field
from blackbox.games.breach.map.facts import Battlefield, read_square
from blackbox.games.breach.state import Campaign, CampaignTable, ConditionKind, Grid, Unit
from blackbox.games.breach.tables import COVERS, LIMITER_RELEASE
from blackbox.games.breach.units.conditions import lift
from blackbox.games.breach.units.costs import refuse, use
from blackbox.games.breach.units.derived import squares_left
from blackbox.games.breach.units.harm import bleeds_from, hemorrhage, leave_suit
from blackbox.games.breach.units.strain import cannot_overclock, overclock

OVERCLOCK_SQUARES = 2
FEET_ON_FOOT, FEET_IN_A_SUIT = 5, 50


def move(
    table: CampaignTable, unit: Unit, squares: int, cover: str, overclocked: bool = False
) -> None:
    game = table.state
    if overclocked:
        game.turn.boost += OVERCLOCK_SQUARES
    if squares > (left := squares_left(game, unit)):
        refuse(f"{unit.name} can move {counted(left, 'more square')}")
    unit.cover = cover
    table.tell(f"{unit.name} moves {_distance(unit, squares)}: {COVERS[cover].lower()}")
    _spend(table, unit, squares, overclocked)


def walk(
    table: CampaignTable, unit: Unit, field: Battlefield, square: str, overclocked: bool = False
) -> None:
    """A move on a map, by the shortest way."""
    game, to = table.state, read_square(field.grid, square)
    if overclocked:
        game.turn.boost += OVERCLOCK_SQUARES
    squares = _step(field, unit, to, squares_left(game, unit))
    table.tell(f"{unit.name} moves {_distance(unit, squares)} to {to.name}")
    _spend(table, unit, squares, overclocked)


def _step(field: Battlefield, unit: Unit, to: Square, most: int) -> int:
    """Puts the unit there, and gives the squares that it took. Raises `Refusal`."""
    for each in field.game.fighters:
        if field.at(each) == to:
            refuse(f"{each.name} stands on {to.name}")
    if field.terrain[to] == HEAVY:
        refuse(f"{to.name} is Heavy cover")
    if not (squares := field.reach(unit, most).get(to)):
        refuse(f"{unit.name} cannot reach {to.name} in {counted(most, 'square')}")
    placing.put(field.grid, unit, to)
    return squares


def _spend(table: CampaignTable, unit: Unit, squares: int, overclocked: bool) -> None:
    table.state.turn.squares += squares
    if overclocked:
        overclock(table, unit)
    _travel(table, unit, squares)


def can_boost(game: Campaign, unit: Unit) -> bool:
    return not (cannot_overclock(game, unit) or game.turn.move_spent)


def move_freely(table: CampaignTable, unit: Unit, squares: int) -> None:
    table.say(f"{unit.name} moves up to {_distance(unit, squares)}")
    if table.state.grid:
        squares = _ask_where(table, table.state.grid, unit, squares)
    _travel(table, unit, squares)


def _ask_where(table: CampaignTable, grid: Grid, unit: Unit, most: int) -> int:
    """A square out of reach is refused, which leaves the question open."""
    game = table.state
    game.turn.given = {unit.id: most}
    text = f"Where does {unit.name} go, within {counted(most, 'square')}?"
    typed = table.ask(text, square_field("Square", grid.squares[unit.id]), unit.seat, unit=unit.id)
    game.turn.given = {}
    field, to = Battlefield(game, grid), read_square(grid, typed)
    if to == field.at(unit):
        return 0
    squares = _step(field, unit, to, most)
    table.say(f"{unit.name} goes to {to.name}")
    return squares


def _distance(unit: Unit, squares: int) -> str:
    feet = squares * (FEET_IN_A_SUIT if unit.in_suit else FEET_ON_FOOT)
    return f"{counted(squares, 'square')} ({feet} feet)"


def _travel(table: CampaignTable, unit: Unit, squares: int) -> None:
    bleeds = unit.overlay == LIMITER_RELEASE and bleeds_from(unit, squares)
    unit.moved += squares
    if bleeds:
        hemorrhage(table, unit)


def lacks_whole_move(game: Campaign, unit: Unit) -> str:
    used = game.turn.move_spent or game.turn.squares
    return f"That takes the whole Move, and {unit.name} has used some" if used else ""


def stand(table: CampaignTable, unit: Unit) -> None:
    table.state.turn.move_spent = True
    lift(unit, ConditionKind.PRONE)
    table.tell(f"{unit.name} stands up")


def climb(table: CampaignTable, unit: Unit) -> None:
    """The character gets into their suit, or out of it."""
    use(table.state, unit, "action")
    table.tell(f"{unit.name} climbs {'out of' if unit.in_suit else 'into'} the suit")
    if unit.in_suit:
        leave_suit(table, unit)
    else:
        unit.in_suit = True
        lift(unit, ConditionKind.PRONE)
