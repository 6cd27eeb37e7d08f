"""The one rule for presses: a press acts only on what the player has had time to see.

A control is known by its meaning and its place, so one that is remade the same is not new, and one
that is relabelled, moved or uncovered is. ui/web/kit/sight.js is its twin.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Generic, NamedTuple, TypeVar

Control = TypeVar("Control")


class Delays(NamedTuple):
    seen_ms: int
    """Nobody sees a new control and reaches it in less than this."""
    run_ms: int
    """A tap this soon after another is part of the same run, and was aimed when the run began."""
    longest_run_ms: int
    """No run is taken to be longer, so that someone who keeps tapping gets through."""


DELAYS = Delays(seen_ms=300, run_ms=450, longest_run_ms=1200)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 1 and min(self.bottom, other.bottom) - max(self.top, other.top) > 1

    def has_middle_of(self, other: "Box") -> bool:
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass
class _Sighting:
    meaning: str
    box: Box
    shown_at: float
    placed_at: float
    used_at: float = -inf


class Sight(Generic[Control]):
    def __init__(self) -> None:
        self._sightings: dict[Control, _Sighting] = {}
        self._blank = True
        self._run_began = self._touched_at = -inf

    def look(self, controls: Mapping[Control, tuple[str, Box]], now: float) -> None:
        """Takes the meaning and the place of every control that can be pressed now."""
        since = -inf if self._blank else now  # The first screen replaces none, so needs no wait.
        self._blank = self._blank and not controls
        before, self._sightings = self._sightings, {}
        gone = [each for control, each in before.items() if control not in controls]
        vacated: list[Box] = []
        for control, (meaning, box) in controls.items():
            candidates = [before[control]] if control in before else gone
            alike = [each for each in candidates if each.meaning == meaning]
            if was := next((each for each in alike if _same_place(each.box, box)), None):
                gone = [each for each in gone if each is not was]
                self._sightings[control] = replace(was, box=box)
            else:
                vacated += [each.box for each in alike]
                shown_at = alike[0].shown_at if alike and control in before else since
                self._sightings[control] = _Sighting(meaning, box, shown_at, since)
        for control, each in self._sightings.items():
            # One that has grown may have spread over the place that its neighbour has left.
            changed = control not in before or each.box != before[control].box
            left = [cover.box for cover in gone] + (vacated if changed else [])
            if any(each.box.overlaps(box) for box in left):
                each.placed_at = now

    def touch(self, now: float) -> float:
        """A pointer has gone down. Gives the moment at which it was aimed."""
        in_a_run = now - self._touched_at < DELAYS.run_ms
        self._run_began = max(self._run_began, now - DELAYS.longest_run_ms) if in_a_run else now
        self._touched_at = now
        return self._run_began

    def use(self, control: Control, now: float, repeatable: bool) -> None:
        """A pointer has pressed it. Unless it is repeatable, the rest of this run will not."""
        if repeatable:
            self._touched_at = -inf
        elif control in self._sightings:
            self._sightings[control].used_at = now

    def allows_pointer(self, control: Control, aimed_at: float) -> bool:
        each = self._sightings.get(control)
        return each is not None and max(each.placed_at, each.used_at) + DELAYS.seen_ms <= aimed_at

    def allows_key(self, control: Control, now: float) -> bool:
        each = self._sightings.get(control)
        return each is not None and each.shown_at + DELAYS.seen_ms <= now


def _same_place(one: Box, other: Box) -> bool:
    return one.has_middle_of(other) and other.has_middle_of(one)
