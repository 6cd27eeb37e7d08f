"""The picture card for a chat, as shapes that the window and the page both paint.

The game's minutes run across it as a pulse, which quickens, and stops if the pilot's did.
"""

from collections.abc import Iterator
from datetime import datetime
from textwrap import wrap
from typing import TypeAlias
from unicodedata import east_asian_width

from msgspec import Struct

from blackbox.engine.clock import Millis, minutes
from blackbox.games.blackbox.chronicle import MECH_FATES, PILOT_FATES, in_brief
from blackbox.games.blackbox.keepsake.memory import Memory, Work
from blackbox.games.blackbox.prose import CREDIT, spoken
from blackbox.games.blackbox.scenario import STANDARD
from blackbox.games.blackbox.script.hatches import short_name
from blackbox.games.blackbox.state import MECH, PILOT

WIDTH = 1080
_LEFT, _RIGHT = 80, 1000
_ZERO = 930
"""Where the countdown ends. The pulse runs on beyond it."""
_LETTER = 0.6
"""The width of one, as a share of its size."""
_BEAT = (
    (-13, 0),
    (-10, -0.12),
    (-7, 0),
    (-3, 0.14),
    (0, -1),
    (3, 0.42),
    (6, 0),
    (11, -0.2),
    (15, 0),
)

Point: TypeAlias = tuple[float, float]


class Stroke(Struct, frozen=True):
    points: list[Point]
    ink: str
    width: float = 0
    """With none, the shape is filled."""
    light: float = 1


class Lettering(Struct, frozen=True):
    text: str
    x: float
    y: float
    """Of the baseline."""
    size: int
    ink: str = "bone"
    align: float = 0
    """The share of it that lies left of `x`."""
    room: float = _RIGHT - _LEFT
    """It is narrowed to fit this, since another script's letters may be wider than ours."""
    bold: bool = False


class Card(Struct, frozen=True):
    width: int
    height: int
    description: str
    strokes: list[Stroke]
    letterings: list[Lettering]


_Shapes: TypeAlias = Iterator[Stroke | Lettering]


def card(memory: Memory, played: datetime | None) -> Card:
    words = list(_last_words(memory, top=1010))
    foot = max((each.y + 50 for each in words), default=980)
    shapes = [
        _plate(24, 24, WIDTH - 24, foot + 76, "metal", width=2),
        *_head(memory, played),
        *_timeline(memory, 566),
        *_fate(memory, PILOT, _LEFT, 790),
        *_fate(memory, MECH, 552, 790),
        *words,
        Lettering(CREDIT, WIDTH / 2, foot + 38, 19, "dim", 0.5),
    ]
    names = f"{memory.name(PILOT)} and {memory.name(MECH)}"
    return Card(
        WIDTH,
        round(foot) + 100,
        f"{names}. {in_brief(memory.state.outcome)}",
        [each for each in shapes if isinstance(each, Stroke)],
        [each for each in shapes if isinstance(each, Lettering)],
    )


def _head(memory: Memory, played: datetime | None) -> _Shapes:
    scenario = memory.state.scenario
    day = f"{played.day} {played:%B %Y}" if played else ""
    yield Lettering(f"BLACKBOX // {scenario.unit}".upper(), _LEFT, 96, 24, "dim", room=620)
    yield Lettering(day.upper(), _RIGHT, 96, 24, "dim", 1)
    yield Stroke([(_LEFT, 120), (_RIGHT, 120)], "line", 2)
    pilot, mech = memory.name(PILOT), memory.name(MECH)
    size = min(100, int((_RIGHT - _LEFT) / _LETTER / max(len(pilot), len(mech) + 2)))
    yield Lettering(pilot, _LEFT, 245, size, "amber", bold=True)
    yield Lettering("&", _LEFT, 355, size, "dim")
    indent = size * _LETTER * 1.6
    yield Lettering(mech, _LEFT + indent, 355, size, "amber", 0, _RIGHT - _LEFT - indent, True)
    title = "" if scenario.title == STANDARD.title else f"{scenario.title}: "
    yield Lettering(f"{title}{spoken(scenario.countdown)} to say goodbye", _LEFT, 420, 28)


def _timeline(memory: Memory, y: int) -> _Shapes:
    state, whole = memory.state, memory.state.scenario.countdown

    def place(at: Millis) -> float:
        return _LEFT + (_ZERO - _LEFT) * at / whole

    lived = state.outcome is None or state.outcome.pilot in ("ejected", "ran_clear")
    beats, x = [], _LEFT + 30.0
    while x < (_RIGHT if lived else _ZERO) - 15:
        beats += [(x + along, y + 62 * height) for along, height in _BEAT]
        x += 74 - 38 * (x - _LEFT) / (_ZERO - _LEFT)
    pulse = [(_LEFT, y), *beats, (_RIGHT if lived else _ZERO, y)]
    yield from (Stroke(pulse, "green", *glow) for glow in ((14, 0.06), (7, 0.14), (2.5, 1)))
    if not lived:
        yield Stroke([(_ZERO, y), (_RIGHT, y)], "red", 2.5)

    top = y + 50
    yield _plate(_LEFT, top, _ZERO, top + 50, "plate", cut=0)
    for work in memory.work:
        yield from _repair(work, place(work.begun), place(work.ended), top)
    yield Stroke([(_ZERO, y - 90), (_ZERO, top + 50)], "red", 2)
    yield Lettering(minutes(whole), _LEFT, y - 72, 22, "dim")
    yield Lettering("0:00", _ZERO + 12, y - 72, 22, "red")
    yield from _marks([(place(at), word) for at, word in memory.marks], top + 50)


def _repair(work: Work, left: float, right: float, top: int) -> _Shapes:
    ink = {"unfinished": "dim", "working": "green", "failed": "red"}[work.verdict]
    yield _plate(left, top, right, top + 50, ink, light=0.13, cut=0)
    yield _plate(left, top, right, top + 50, ink, width=1.5, cut=0)
    roll = f"{work.rolled.value:02}" if work.rolled else ""
    name = short_name(work.subsystem.name)
    wordings = (f"{name}: {roll}, {work.verdict}", f"{name} {roll}", roll) if roll else (name,)
    fitting = (each for each in wordings if len(each) * 22 * _LETTER < right - left - 12)
    yield Lettering(next(fitting, ""), (left + right) / 2, top + 33, 22, ink, 0.5, right - left)


def _marks(marks: list[tuple[float, str]], y: int) -> _Shapes:
    """Each word ends at its tick, on the first of three lines where it crosses no earlier tick."""
    edges = [40.0] * 3
    for x, word in marks:
        left = x - len(word) * 20 * _LETTER - 16
        line = next((n for n, edge in enumerate(edges) if left > edge), None)
        yield Stroke([(x, y), (x, y + (10 if line is None else 38 + 27 * line))], "amber", 2)
        if line is not None:
            yield Lettering(word, x - 8, y + 34 + 27 * line, 20, "amber", 1)
            edges[: line + 1] = [x] * (line + 1)


def _fate(memory: Memory, seat: str, left: int, top: int) -> _Shapes:
    outcome, player = memory.state.outcome, memory.state.players.get(seat)
    fate, ink = "Ended before zero.", "dim"
    if outcome:
        how = outcome.pilot if seat == PILOT else outcome.mech
        fate = (PILOT_FATES if seat == PILOT else MECH_FATES)[how]
        ink = "red" if how in ("lost", "caught_running") else "green"
    yield _plate(left, top, left + 448, top + 170, "plate")
    yield _plate(left, top, left + 448, top + 170, ink, width=1.5, light=0.6)
    role = f"{seat.upper()} // {player}" if player else seat.upper()
    yield Lettering(role, left + 26, top + 46, 22, "dim", room=396)
    for n, line in enumerate(wrap(fate, 22)):
        yield Lettering(line, left + 26, top + 96 + 42 * n, 30, ink)


def _last_words(memory: Memory, top: int) -> Iterator[Lettering]:
    state, y = memory.state, top
    if not state.would_share or not state.players.keys() <= state.would_share:
        return
    for seat in (PILOT, MECH):
        if text := state.last_words.get(seat):
            for line in wrap(f"“{text}”", 30 if _is_wide(text) else 51):
                y += 42
                yield Lettering(line, _LEFT, y, 30)
            y += 42
            yield Lettering(f"— {memory.name(seat)}", _LEFT + 18, y, 24, "amber")
            y += 24


def _plate(
    left: float,
    top: float,
    right: float,
    bottom: float,
    ink: str,
    width: float = 0,
    light: float = 1,
    cut: int = 16,
) -> Stroke:
    """The console's shape: a box with two corners cut."""
    corners = [(left + cut, top), (right, top), (right, bottom - cut), (right - cut, bottom)]
    return Stroke([*corners, (left, bottom), (left, top + cut), corners[0]], ink, width, light)


def _is_wide(text: str) -> bool:
    return sum(east_asian_width(letter) == "W" for letter in text) > len(text) / 4
