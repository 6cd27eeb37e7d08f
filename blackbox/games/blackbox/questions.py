"""What a page asks the relay to work out, since it has no rules of its own."""

from datetime import datetime
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from blackbox.engine.refusal import Refusal
from blackbox.engine.tagged import Tagged
from blackbox.games.blackbox import afterword
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox.keepsake import keepsake
from blackbox.games.blackbox.objections import Objection
from blackbox.games.blackbox.rehearsal import Move, rehearse
from blackbox.games.blackbox.state import State


class Rehearse(Tagged, frozen=True):
    moves: Annotated[tuple[Move, ...], Meta(max_length=200)] = ()
    seed: int = 0


class MakeKeepsake(Tagged, frozen=True):
    """Of the last game that was finished at this table."""

    played: datetime
    """By the asker's calendar."""


Question: TypeAlias = Rehearse | MakeKeepsake


def answer(state: State, log: afterword.Log, seat: str, question: Question) -> Struct:
    match question:
        case Rehearse(moves, seed):
            return rehearse(seat, moves, seed)[1]
        case MakeKeepsake(played):
            return keepsake(_last_finished(state, log, seat), played)


def _last_finished(state: State, log: afterword.Log, seat: str) -> afterword.Log:
    if state.phase == "ended":
        return afterword.record(state, log, seat)
    *earlier, present = afterword.games(log)
    # A seat that was freed may now be a stranger's.
    if not earlier or any(isinstance(entry.event, e.SeatFreed) for entry in present):
        raise Refusal(Objection.NO_SUCH_GAME)
    return afterword.without_drafts(earlier[-1])
