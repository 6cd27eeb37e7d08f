"""Moving (TB-13). With no map, a move is a count of squares and the cover that it ends in."""

from blackbox.engine.table.words import counted
from blackbox.games.breach.state import Campaign, CampaignTable, ConditionKind, Unit
from blackbox.games.breach.tables import COVERS, LIMITER_RELEASE
from blackbox.games.breach.units.conditions import lift
from blackbox.games.breach.units.costs import refuse, use
from blackbox.games.breach.units.derived import squares_left
from blackbox.games.breach.units.harm import bleeds_from, hemorrhage, leave_suit
from blackbox.games.breach.units.strain import overclock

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
    game.turn.squares += squares
    unit.cover = cover
    table.tell(f"{unit.name} moves {_distance(unit, squares)}: {COVERS[cover].lower()}")
    if overclocked:
        overclock(table, unit)
    _travel(table, unit, squares)


def move_freely(table: CampaignTable, unit: Unit, squares: int) -> None:
    table.say(f"{unit.name} moves up to {_distance(unit, squares)}")
    _travel(table, unit, squares)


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
    """Into the suit, or out of it."""
    use(table.state, unit, "action")
    table.tell(f"{unit.name} climbs {'out of' if unit.in_suit else 'into'} the suit")
    if unit.in_suit:
        leave_suit(table, unit)
    else:
        unit.in_suit = True
        lift(unit, ConditionKind.PRONE)
