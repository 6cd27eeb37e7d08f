"""The part of the keepsake that plays.

Everything that is ever shown is written out here, with the span of game time in which it is true.
All that player.js does is keep the time, show what is due, and play the voices.
"""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise

from msgspec import json

from blackbox.engine.clock import Clock, Millis
from blackbox.games.blackbox.keepsake.markup import group, text
from blackbox.games.blackbox.keepsake.memory import Memory, Work
from blackbox.games.blackbox.scenario import VITALS
from blackbox.games.blackbox.script.diagnostic import diagnostic
from blackbox.games.blackbox.script.parts import Row
from blackbox.games.blackbox.script.seat import NEWS_MS, Seat
from blackbox.games.blackbox.signals import Glimpse, pulse_of
from blackbox.games.blackbox.state import MECH, PILOT, State
from blackbox.games.blackbox.tape import Clip
from blackbox.games.blackbox.view import view_for

SILENT_SPEED = 10
"""How many times faster a game is played back when it has no voices."""
_EFFORT_OF_A_REPAIR = 60
_BEAT = "M0 22h26q5-6 10 0h8l3 4 4-24 4 30 3-10h12q8-10 16 0h34"
_CONTROLS = """<div class="controls">
<input type="range" id="seek" aria-label="Timeline" max="{end}" value="0">
<button id="earlier" aria-keyshortcuts="P">Earlier</button>
<button id="toggle" aria-keyshortcuts="Space">Pause</button>
<button id="later" aria-keyshortcuts="N">Later</button>
<a href="#record">The record</a>
<small>Space pauses. ← → move by five seconds. P and N go to the moment before and after.</small>
</div>"""


def player(memory: Memory) -> str:
    """It is hidden wherever scripts do not run, such as in a phone's preview."""
    lamps = (text("b", memory.name(seat), "", f' id="{seat}"') for seat in (PILOT, MECH))
    instruments = (
        text("h2", "Reactor failure in"),
        '<p id="countdown" role="timer"></p>',
        group("div", "lamps", lamps),
        group("div", "work-now", (card for work in memory.work for card in _repair(memory, work))),
        *_pulse(memory),
    )
    board = (group("div", "instruments", instruments), group("div", "rows", _rows(memory)))
    deck = (
        group("div", "board", board),
        group("div", "captions prose", _captions(memory), ' aria-live="polite"'),
        '<p id="trouble" role="alert"></p>',
        _CONTROLS.format(end=memory.end),
    )
    facts = f' data-countdown="{memory.state.scenario.countdown}" data-speed="{SILENT_SPEED}"'
    parts = ('<button id="play">Play recording</button>', group("div", "deck", deck))
    return group("section", "", parts, f' id="player" aria-label="The recording" hidden{facts}')


def scripts(clips: Sequence[Clip]) -> str:
    """A page has its own clips, which the relay must not see, and puts them in for itself."""
    program = files(__package__).joinpath("player.js").read_text(encoding="utf-8")
    return (
        f'<script type="application/json" id="clips">{json.encode(clips).decode()}</script>\n'
        f"<script>\n{program}</script>"
    )


def _during(begins: Millis, ends: Millis) -> str:
    return f' data-from="{begins}" data-to="{ends}"'


def _spans(memory: Memory) -> Iterator[tuple[Millis, Millis, State]]:
    for moment, following in pairwise(memory.moments):
        yield moment.at, following.at, moment.state


def _rows(memory: Memory) -> Iterator[str]:
    """The mech's diagnostic. A row is written again only when it changes."""
    versions: dict[int, list[tuple[Millis, Row]]] = {}
    for begins, _, state in _spans(memory):
        view = view_for(state, MECH, Clock(held=begins), frozenset())
        for place, row in enumerate(diagnostic(Seat(MECH, view))):
            earlier = versions.setdefault(place, [])
            if not earlier or _row(earlier[-1][1]) != _row(row):
                earlier.append((begins, row))
    for changes in versions.values():
        ends = [*(begins for begins, _ in changes[1:]), memory.end]
        for (begins, row), until in zip(changes, ends, strict=True):
            yield _row(row, _during(begins, until)) if row.kind != "heading" else ""


def _row(row: Row, during: str = "") -> str:
    odds = "" if row.odds is None else f" {row.odds}%"
    cells = (text("span", row.text), row.status and text("span", row.status + odds))
    looks = {row.tone: True, "repairing": row.repairing, "far": row.status and not row.reachable}
    return group("p", " ".join(name for name, due in looks.items() if due), cells, during)


def _repair(memory: Memory, work: Work) -> Iterator[str]:
    name, lasts = work.subsystem.name, memory.state.scenario.repair
    bar = f'<i class="bar" style="--begun:{work.begun};--lasts:{lasts}"></i>'
    working = (text("h3", f"Repairing: {name}"), bar)
    yield group("div", "card", working, _during(work.begun, work.ended))
    yield roll_card(work, _during(work.ended, work.ended + NEWS_MS))


def roll_card(work: Work, during: str = "") -> str:
    if work.rolled is None:
        return ""
    number = text("b", f"{work.rolled.value:02}")
    parts = (text("h3", work.subsystem.name), number, text("p", work.result))
    return group("div", f"card roll {work.verdict}", parts, during)


def _pulse(memory: Memory) -> Iterator[str]:
    """How the pilot said they were is never stored, so it follows only their work."""
    trace = f'<svg viewBox="0 0 120 36" aria-hidden="true"><path pathLength="1" d="{_BEAT}"/></svg>'
    for begins, ends, state in _spans(memory):
        if VITALS in state.on and not state.departures:
            beats = pulse_of(Glimpse(effort=_EFFORT_OF_A_REPAIR if state.repair else 0)).beats
            more = f'{_during(begins, ends)} style="--beats:{beats}"'
            yield group("div", "pulse", (trace, text("span", f"Pulse {beats}")), more)


def _captions(memory: Memory) -> Iterator[str]:
    for moment in memory.moments:
        if moment.said:
            yield text("p", moment.caption, "", _during(moment.at, moment.at + NEWS_MS))
