"""What a page asks the relay to work out, since it has no rules of its own."""

from datetime import UTC, datetime
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.tagged import Tagged
from blackbox.games.blackbox import afterword
from blackbox.games.blackbox.editor import desk
from blackbox.games.blackbox.keepsake import keepsake
from blackbox.games.blackbox.objections import Objection
from blackbox.games.blackbox.rehearsal import Move, rehearse
from blackbox.games.blackbox.state import MECH, State


class Rehearse(Tagged, frozen=True):
    moves: Annotated[tuple[Move, ...], Meta(max_length=200)] = ()
    seed: int = 0


class MakeKeepsake(Tagged, frozen=True, omit_defaults=True):
    played: datetime | None = None
    """Its offset is the asker's time zone. It dates only a game that was stored with no date."""
    game: Annotated[int, Meta(ge=1)] | None = None
    """Counted from 1. With none, the last that was finished."""


Question: TypeAlias = Rehearse | MakeKeepsake | desk.Question


def answer(state: State, log: afterword.Log, seat: str, question: Question) -> Struct:
    match question:
        case Rehearse(moves, seed):
            return rehearse(seat, moves, seed)[1]
        case MakeKeepsake(asked, game):
            if not state.finished:
                raise Refusal(Common.NO_SUCH_GAME)
            entries, played = afterword.record(state, log, seat, game or len(state.finished))
            zone = (asked and asked.tzinfo) or UTC
            return keepsake(entries, played.astimezone(zone) if played else asked)
        case desk.OpenDraft() if seat != MECH:  # It would tell the odds (BB-6).
            raise Refusal(Objection.MECH_ONLY)
        case _:
            return desk.answer(question)
