"""Last words, and another game (BB-21). These alone are accepted after zero."""

from collections.abc import Sequence
from datetime import datetime

from blackbox.engine.names import read_lines
from blackbox.engine.presence import Presence
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.rules import Entry
from blackbox.games.blackbox import commands as c
from blackbox.games.blackbox import events as e
from blackbox.games.blackbox.objections import Objection
from blackbox.games.blackbox.state import OTHER, State

Log = Sequence[Entry[e.Event]]


def decide(state: State, seat: str, command: c.Afterword, present: frozenset[str]) -> list[e.Event]:
    match command:
        case c.LastWords(text):
            return [e.LastWordsSealed(seat, read_lines(text, "Last words", c.LONGEST_LAST_WORDS))]
        case c.Unseal():
            opened = [e.LastWordsOpened(OTHER[seat])] if may_open(state, seat, present) else []
            return [*opened] if seat in state.unsealed else [e.Unsealed(seat), *opened]
        case c.KeepLine(text):
            line = read_lines(" ".join(text.split()), "Your line", c.LONGEST_KEPT_LINE)
            return [e.LineKept(seat, line)]
        case c.ShareWords(agreed):
            return [e.WordsShared(seat, agreed)]
        case c.NotAgain():
            return [e.AgainWithdrawn(seat)] if seat in state.again else []
    wishes = state.again | {seat: command.swap}
    if not state.must_agree(present) <= wishes.keys():
        return [e.AgainAsked(seat, command.swap)]
    swap = all(wishes.values())
    return [
        e.BeganAgain(swap, lone_swap=any(wishes.values()) and not swap),
        e.ScenarioChosen(state.scenario),
        *(e.SeatTaken(OTHER[each] if swap else each, name) for each, name in state.players.items()),
    ]


def still_writing(state: State, seat: str) -> bool:
    """Whether this seat has last words that it may yet change."""
    return bool(state.last_words.get(seat)) and seat not in state.final


def may_open(state: State, seat: str, present: frozenset[str]) -> bool:
    """Whether `unseal` would make the other's words final, so that leaving does not strand them.

    A writer whose screen is only off may well come back, so that takes a second `unseal`.
    """
    here = Presence.of(present).watching if seat in state.unsealed else present
    other = OTHER[seat]
    return still_writing(state, other) and other not in here and not state.newcomer(seat)


def record(state: State, log: Log, seat: str, game: int | None) -> tuple[Log, datetime | None]:
    """One finished game, by default the present one, as this seat may take it home."""
    number = game or state.earlier_games + 1
    if number == len(state.finished) + 1 and state.phase != "ended":
        raise Refusal(Objection.RECORDER_SEALED)
    if number > len(state.finished) or not state.seat_in(state.finished[number - 1], seat):
        raise Refusal(Common.NO_SUCH_GAME)
    readable = number <= state.earlier_games or state.may_read_theirs(seat)
    entries = _with_last_words(_games(log)[number - 1], set(OTHER) if readable else {seat})
    return entries, state.finished[number - 1].played


def _games(log: Log) -> list[list[Entry[e.Event]]]:
    games: list[list[Entry[e.Event]]] = [[]]
    for entry in log:
        if isinstance(entry.event, e.BeganAgain):
            games.append([])
        else:
            games[-1].append(entry)
    return games


def _with_last_words(game: Log, writers: set[str]) -> Log:
    """With only these seats' last words and kept lines, and none that were written over."""
    written = {
        n: (type(each.event), each.event.seat)
        for n, each in enumerate(game)
        if isinstance(each.event, e.LastWordsSealed | e.LineKept)
    }
    last = {(kind, seat): n for n, (kind, seat) in written.items() if seat in writers}.values()
    return [entry for n, entry in enumerate(game) if n in last or n not in written]
