"""One game in progress: its log, the state that the log folds to, and its clock.

A change takes two moves. `step` works out what events would do and alters nothing; `advance`
adopts the result. The relay stores a step between the two, so a failed write changes nothing.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.clock import Clock, Millis
from blackbox.engine.rules import Command, Entry, Event, Rules, State


class Step(Struct, Generic[State, Event], frozen=True):
    entries: Sequence[Entry[Event]]
    state: State
    clock: Clock
    fell_due: bool = False


class Match(Generic[State, Event, Command]):
    def __init__(
        self,
        rules: Rules[State, Event, Command],
        log: Iterable[Entry[Event]] = (),
        held: Millis = 0,
    ) -> None:
        """A new game, or a stored one with its clock stopped at `held`."""
        self.rules = rules
        self.log = list(log)
        self.state = rules.empty
        self.latest: Millis = 0
        """The time of the last entry. No later one is logged before it."""
        self.replay(self.log)
        self.clock = Clock(held=max(held, self.latest))
        self._started = self._settled = 0

    def replay(self, entries: Iterable[Entry[Event]]) -> None:
        for entry in entries:
            self.state, self.latest = self.rules.apply(self.state, entry), entry.at

    def time(self, now: Millis) -> Millis:
        """The game time at an instant, but never before the clock started or a thing fell due.

        So a pause that is dated back passes over what a player did, and undoes nothing.
        """
        return max(self.clock.read(now), self._settled)

    def overrun(self, since: Millis) -> Millis:
        """How much game time a pause would still cost, if it were dated back to that instant."""
        return self.time(since) - max(self.clock.read(since), self._started)

    def step(self, events: Iterable[Event], at: Millis, now: Millis) -> Step[State, Event]:
        """What these events, at game time `at`, would leave behind at the instant `now`."""
        events = list(events)
        logged = max(at, self.latest)
        if self.rules.begins_again(events) is not None:
            at = logged = 0
        entries = [Entry(logged, event) for event in events]
        state = reduce(self.rules.apply, entries, self.state)
        if not self.rules.clock_runs(state):
            clock = Clock(held=at)
        elif self.clock.origin is None:
            clock = Clock(origin=now - at)
        else:
            clock = self.clock
        return Step(entries, state, clock)

    def due(self, now: Millis) -> Step[State, Event] | None:
        """The earliest timed event whose moment has come. It is logged at that moment."""
        entry = self.rules.next_due(self.state)
        if entry is None or self.clock.origin is None or entry.at > self.clock.read(now):
            return None
        return replace(self.step([entry.event], entry.at, now), fell_due=True)

    def next_instant(self) -> Millis | None:
        """The instant at which the next timed event falls due."""
        entry = self.rules.next_due(self.state)
        return None if entry is None else self.clock.instant_of(entry.at)

    def advance(self, step: Step[State, Event]) -> None:
        self.log.extend(step.entries)
        if step.entries:
            self.latest = step.entries[-1].at
        if step.clock.origin is None:
            self._started = self._settled = step.clock.held
        elif self.clock.origin is None:
            self._started = self._settled = self.clock.held
        elif step.fell_due:
            self._settled = self.latest
        self.state, self.clock = step.state, step.clock
