"""Moving (TB-13). With no map, a move is a count of squares and the cover that it ends in."""

from blackbox.engine.table.words import counted
from blackbox.games.breach.conditions import lift
from blackbox.games.breach.costs import refuse, use
from blackbox.games.breach.derived import squares_left
from blackbox.games.breach.harm import bleeds_from, hemorrhage, leave_suit
from blackbox.games.breach.state import Campaign, ConditionKind, T, Unit
from blackbox.games.breach.strain import overclock
from blackbox.games.breach.tables import COVERS, LIMITER_RELEASE

OVERCLOCK_SQUARES = 2
FEET_ON_FOOT, FEET_IN_A_SUIT = 5, 50


def move(t: T, unit: Unit, squares: int, cover: str, overclocked: bool = False) -> None:
    s = t.state
    if overclocked:
        s.turn.boost += OVERCLOCK_SQUARES
    if squares > (left := squares_left(s, unit)):
        refuse(f"{unit.name} can move {counted(left, 'more square')}")
    s.turn.squares += squares
    unit.cover = cover
    t.tell(f"{unit.name} moves {_distance(unit, squares)}: {COVERS[cover].lower()}")
    if overclocked:
        overclock(t, unit)
    _travel(t, unit, squares)


def move_freely(t: T, unit: Unit, squares: int) -> None:
    t.say(f"{unit.name} moves up to {_distance(unit, squares)}")
    _travel(t, unit, squares)


def _distance(unit: Unit, squares: int) -> str:
    feet = squares * (FEET_IN_A_SUIT if unit.in_suit else FEET_ON_FOOT)
    return f"{counted(squares, 'square')} ({feet} feet)"


def _travel(t: T, unit: Unit, squares: int) -> None:
    bleeds = unit.overlay == LIMITER_RELEASE and bleeds_from(unit, squares)
    unit.moved += squares
    if bleeds:
        hemorrhage(t, unit)


def lacks_whole_move(s: Campaign, unit: Unit) -> str:
    used = s.turn.move_spent or s.turn.squares
    return f"That takes the whole Move, and {unit.name} has used some" if used else ""


def stand(t: T, unit: Unit) -> None:
    t.state.turn.move_spent = True
    lift(unit, ConditionKind.PRONE)
    t.tell(f"{unit.name} stands up")


def climb(t: T, unit: Unit) -> None:
    """Into the suit, or out of it."""
    use(t.state, unit, "action")
    t.tell(f"{unit.name} climbs {'out of' if unit.in_suit else 'into'} the suit")
    if unit.in_suit:
        leave_suit(t, unit)
    else:
        unit.in_suit = True
        lift(unit, ConditionKind.PRONE)
