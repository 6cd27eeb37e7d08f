"""A table's state, written small: each undo step is kept as its difference from the next."""

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.table.changes import Change, between, changed
from blackbox.engine.table.state import TableState


class Snapshot(Struct, frozen=True):
    state: TableState
    """Each checkpoint's `game` is empty here, and is rebuilt from `steps_back`."""
    steps_back: list[list[Change]]


def take_snapshot(state: TableState) -> Snapshot:
    later, steps_back = state.game, []
    for point in reversed(state.history):
        steps_back.append(list(between(later, point.game)))
        later = point.game
    history = tuple(replace(point, game={}) for point in state.history)
    return Snapshot(replace(state, history=history), steps_back)


def resume_snapshot(snapshot: Snapshot) -> TableState:
    game, history = snapshot.state.game, []
    for point, step in zip(reversed(snapshot.state.history), snapshot.steps_back, strict=True):
        game = changed(game, step)
        history.append(replace(point, game=game))
    return replace(snapshot.state, history=tuple(reversed(history)))
