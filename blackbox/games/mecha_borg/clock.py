"""The O'Neill Cylinder Clock and Cohesion (MB-19, MB-20), with or without the rest of the game."""

from typing import Any

from msgspec import Struct

from blackbox.engine.table.fields import Option, pick
from blackbox.engine.table.play import Table
from blackbox.engine.table.view import Meter, Sound, Track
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


def advance(t: Table[Any], ticks: int) -> list[int]:
    """Moves the clock, and gives the calls that it reaches."""
    t.state.clock = min(t.state.clock + ticks, END)
    t.say(f"Clock +{ticks}", "note", sound="tick")
    return make_calls(t)


def make_calls(t: Table[Any]) -> list[int]:
    """Each call is made once, however the clock got there."""
    s: Pressure = t.state
    calls = [call for call in CALLS if s.clock >= call and call not in s.called]
    s.called += calls
    if s.clock >= END:
        return []
    for call in calls:
        t.say(f"The clock reaches {call}: every pilot tests Stress", "bad", sound=CALLS[call])
    return calls


def lose_cohesion(t: Table[Any], points: int = 1) -> None:
    s: Pressure = t.state
    if s.cohesion:
        s.cohesion = max(s.cohesion - points, 0)
        t.say(f"Cohesion -{points}", "note")
        if not s.cohesion:
            t.say("The squad is broken: -4 on every test", "bad")


def is_fatal(s: Pressure, cost: int) -> bool:
    return s.clock + cost >= END


def price(s: Pressure, cost: int) -> str:
    warning = f": the clock reaches {END} and the sky falls" if is_fatal(s, cost) else ""
    return f"{cost} Cohesion and Clock +{cost}{warning}"


def last_words(t: Table[Any], name: str, seat: str = "", unit: str = "") -> str:
    """MB-17: rolled, chosen, or the player's own."""
    lines = {str(face): line for face, line in enumerate(LAST_TRANSMISSIONS, 1)}
    among = [Option("roll", "Roll d6"), *(Option(face, line) for face, line in lines.items())]
    field = pick("last_words", "Last words", among, "roll", own_words=200)
    words: str = t.ask(f"{name}: your last transmission.", field, seat, unit=unit)
    if words == "roll":
        words = str(t.roll(6, f"{name}'s last transmission", seat))
    words = lines.get(words, words)
    t.tell(f"{name}, last transmission: “{words}”", "note")
    return words


def track(s: Pressure) -> Track:
    coming = next((call for call in CALLS if call > s.clock and call not in s.called), END)
    caption = f"{coming - s.clock} to {'the fall' if coming == END else 'Stress'}"
    if s.clock >= END:
        caption = "The sky falls"
    return Track("O'Neill Cylinder Clock", s.clock, END, (*CALLS, END), caption)


def cohesion_meter(s: Pressure) -> Meter:
    pips = max(s.cohesion, s.full_cohesion)
    if s.cohesion:
        return Meter("Cohesion", value=s.cohesion, limit=pips)
    return Meter("Cohesion", "-4 on tests", 0, pips, "bad")
