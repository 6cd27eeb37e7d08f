"""The O'Neill Cylinder Clock and Cohesion (MB-19, MB-20), with or without the rest of the game."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from blackbox.engine.table.actions import Setting, attribute
from blackbox.engine.table.fields import Option, number, pick
from blackbox.engine.table.play import Table
from blackbox.engine.table.view import Fact, Sound, Track
from blackbox.games.mecha_borg.flavour import LAST_TRANSMISSIONS

END = 20
CALLS: dict[int, Sound] = {10: "warning", 15: "alarm"}
REROLL, ADVANTAGE, PREVENT_BROKEN = 1, 1, 2
"""What each costs, in Cohesion and in ticks."""


class Pressure(Struct, kw_only=True):
    clock: int = 0
    called: list[int] = []
    cohesion: int = 0
    full_cohesion: int = 0
    round: int = 0


def advance(table: Table[Any], ticks: int) -> list[int]:
    """Moves the clock, and gives the calls that it reaches."""
    table.state.clock = min(table.state.clock + ticks, END)
    table.say(f"Clock +{ticks}", "note", sound="tick")
    return make_calls(table)


def make_calls(table: Table[Any]) -> list[int]:
    """Each call is made once, however the clock got there."""
    game: Pressure = table.state
    calls = [call for call in CALLS if game.clock >= call and call not in game.called]
    game.called += calls
    if game.clock >= END:
        return []
    for call in calls:
        table.say(f"The clock reaches {call}: every pilot tests Stress", "bad", sound=CALLS[call])
    return calls


def correct(table: Table[Any]) -> list[int]:
    """After the clock is set by hand. Turning it back gives back the calls that it passes."""
    game: Pressure = table.state
    game.called = [call for call in game.called if call <= game.clock]
    return make_calls(table)


def lose_cohesion(table: Table[Any], points: int = 1) -> None:
    game: Pressure = table.state
    if game.cohesion:
        game.cohesion = max(game.cohesion - points, 0)
        table.say(f"Cohesion -{points}", "note")
        if not game.cohesion:
            table.say("The squad is broken: -4 on every test", "bad")


def is_fatal(game: Pressure, cost: int) -> bool:
    return game.clock + cost >= END


def price(game: Pressure, cost: int) -> str:
    warning = f": the clock reaches {END} and the sky falls" if is_fatal(game, cost) else ""
    return f"{cost} Cohesion and Clock +{cost}{warning}"


def last_words(
    table: Table[Any],
    name: str,
    seat: str = "",
    unit: str = "",
    rows: Sequence[str] = LAST_TRANSMISSIONS,
    asking: str = "your last transmission",
) -> str:
    """MB-17: rolled, chosen, or the player's own."""
    # A row's id is its text, so that no words of the player's can be taken for another row.
    lines = (Option(line, line) for line in dict.fromkeys(rows))
    among = [Option("roll", f"Roll d{len(rows)}"), *lines]
    field = pick("last_words", "Last words", among, "roll", own_words=200)
    words: str = table.ask(f"{name}: {asking}.", field, seat, unit=unit)
    if words == "roll":
        words = rows[table.roll(len(rows), f"{name}'s last transmission", seat) - 1]
    table.tell(f"{name}, last transmission: “{words}”", "note")
    return words


def settings(game: Pressure, last_round: int) -> Iterator[Setting]:
    yield attribute(game, number("clock", "Clock", game.clock, 0, END))
    yield attribute(game, number("cohesion", "Cohesion", game.cohesion, 0, 12))
    yield attribute(game, number("round", "Round", game.round, 0, last_round))


def track(game: Pressure) -> Track:
    coming = next((call for call in CALLS if call > game.clock and call not in game.called), END)
    caption = f"{coming - game.clock} to {'the fall' if coming == END else 'Stress'}"
    if game.clock >= END:
        caption = "The sky falls"
    return Track("O'Neill Cylinder Clock", game.clock, END, (*CALLS, END), caption)


def cohesion_meter(game: Pressure) -> Fact:
    pips = max(game.cohesion, game.full_cohesion)
    if game.cohesion:
        return Fact("Cohesion", value=game.cohesion, limit=pips)
    return Fact("Cohesion", "-4 on tests", tone="bad", limit=pips)
