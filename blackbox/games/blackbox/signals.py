"""What the camera and the monitor carry from pilot to mech (BB-15, BB-16). None of it is stored."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from blackbox.engine.rules import AUDIENCE
from blackbox.games.blackbox.scenario import CAMERA, VITALS
from blackbox.games.blackbox.state import MECH, PILOT, State

Mood: TypeAlias = Literal["steady", "afraid", "hurt", "fading"]


class Glimpse(Struct, frozen=True, omit_defaults=True):
    panel: Annotated[tuple[Annotated[int, Meta(ge=0, le=1000)], ...], Meta(max_length=64)] = ()
    """The repair panel as the pilot has it now. Only that panel knows what the numbers mean."""
    effort: Annotated[int, Meta(ge=0, le=100)] | None = None
    mood: Mood | None = None


def visible(glimpse: Glimpse, on: frozenset[str] | tuple[str, ...]) -> Glimpse | None:
    """As much of a glimpse as the subsystems that are on can pick up."""
    panel = glimpse.panel if CAMERA in on else ()
    if VITALS in on:
        return Glimpse(panel, glimpse.effort, glimpse.mood)
    return Glimpse(panel) if CAMERA in on else None


def route(state: State, seat: str, glimpse: Glimpse) -> dict[str, Glimpse]:
    together = state.phase == "running" and not state.pause and not state.departures
    if not (together and seat == PILOT):
        return {}
    seen = {MECH: visible(glimpse, state.on), AUDIENCE: visible(glimpse, state.on | {CAMERA})}
    return {
        who: each
        for who, each in seen.items()
        if each is not None and (who == MECH or state.audience)
    }


class Pulse(NamedTuple):
    beats: int
    breaths: int
    strength: float
    breathing: str


WORKING_HARD = "Breathing hard with the work"
AT_REST: dict[Mood, Pulse] = {
    "steady": Pulse(76, 14, 0.9, "Breathing evenly"),
    "afraid": Pulse(112, 24, 1.0, "Breathing fast and shallow"),
    "hurt": Pulse(96, 19, 0.75, "Breath catching on the way in"),
    "fading": Pulse(46, 7, 0.4, "Breathing slowly, with long gaps"),
}


def pulse_of(glimpse: Glimpse) -> Pulse:
    rest = AT_REST[glimpse.mood or "steady"]
    gain = 1 + 0.35 * (glimpse.effort or 0) / 100
    working_hard = gain > 1.2 and rest is AT_REST["steady"]
    return Pulse(
        round(rest.beats * gain),
        round(rest.breaths * gain),
        rest.strength,
        WORKING_HARD if working_hard else rest.breathing,
    )
