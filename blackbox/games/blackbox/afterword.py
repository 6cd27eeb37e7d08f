"""Last words, and another game (BB-21). These alone are accepted after zero."""

from collections.abc import Sequence

from blackbox.engine.names import read_lines
from blackbox.engine.rules import Entry
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox.state import OTHER, State

Log = Sequence[Entry[e.Event]]


def decide(state: State, seat: str, command: c.Afterword, present: frozenset[str]) -> list[e.Event]:
    match command:
        case c.LastWords(text):
            return [e.LastWordsSealed(seat, read_lines(text, "Last words", c.LONGEST_LAST_WORDS))]
        case c.Unseal():
            return [] if seat in state.unsealed else [e.Unsealed(seat)]
        case c.NotAgain():
            return [e.AgainWithdrawn(seat)] if seat in state.again else []
    wishes = state.again | {seat: command.swap}
    if not state.must_agree(present) <= wishes.keys():
        return [e.AgainAsked(seat, command.swap)]
    swap = all(wishes.values())
    return [
        e.BeganAgain(swap),
        e.ScenarioChosen(state.scenario),
        *(e.SeatTaken(OTHER[each] if swap else each, name) for each, name in state.players.items()),
    ]


def games(log: Log) -> list[Log]:
    """The log of each game that has been begun at this table, in order."""
    starts = [n + 1 for n, entry in enumerate(log) if isinstance(entry.event, e.BeganAgain)]
    return [
        log[start : end - 1]
        for start, end in zip([0, *starts], [*starts, len(log) + 1], strict=True)
    ]


def record(state: State, log: Log, seat: str) -> Log:
    """The present game, without the last words that this seat may not read yet."""

    def sealed(event: e.Event) -> bool:
        return isinstance(event, e.LastWordsSealed) and event.seat != seat

    game = without_drafts(games(log)[-1])
    return game if seat in state.unsealed else [each for each in game if not sealed(each.event)]


def without_drafts(game: Log) -> Log:
    """Words that were written over are nobody else's to read."""
    writers = {
        n: each.event.seat
        for n, each in enumerate(game)
        if isinstance(each.event, e.LastWordsSealed)
    }
    final = {seat: n for n, seat in writers.items()}.values()
    return [entry for n, entry in enumerate(game) if n in final or n not in writers]
