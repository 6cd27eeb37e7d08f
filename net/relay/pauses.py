"""When a running game must pause for somebody who is cut off, and how much time it gives back.

Each method works out a step, and changes nothing. It gives none if the rules need no pause.
"""

from collections.abc import Collection
from typing import Any, TypeAlias

from msgspec.structs import replace

from blackbox.engine import notices
from blackbox.engine.clock import Clock, Millis
from blackbox.engine.dice import Dice
from blackbox.engine.match import Match, Step
from blackbox.engine.presence import MOST_LOST
from blackbox.engine.rules import Moment
from net.relay.attendance import UNHEARD, Attendance
from net.relay.storage.journal import Journal

AnyStep: TypeAlias = Step[Any, Any]


class Pauses:
    def __init__(self, journal: Journal, attendance: Attendance, dice: Dice) -> None:
        self._journal, self._attendance, self._dice = journal, attendance, dice

    def noticed(self, notice: notices.Notice, since: Millis, now: Millis) -> AnyStep:
        """What the rules make of something that happened at `since`."""
        match = self._match
        moment = Moment(match.time(since), self._attendance.presence(now), self._dice)
        return match.step(match.rules.notice(match.state, notice, moment), moment.at, now)

    def for_the_away(self, now: Millis) -> AnyStep | None:
        return self._for(self._away(now), now)

    def for_the_unheard(self, now: Millis) -> AnyStep | None:
        """Once anybody has been silent for too long, it goes back to the first who was missed."""
        heard = self._attendance.heard
        unheard = [seat for seat in self._away(now) if now - heard(seat) >= UNHEARD]
        return self._for(unheard, now) and self.for_the_away(now)

    def for_the_line(self, patience: Millis, now: Millis) -> AnyStep | None:
        """It is dated to when the two last heard each other."""
        since = self._attendance.switchboard.dead_since
        if since is None or now - since < patience:
            return None
        step = self.noticed(notices.LineDead(self._match.overrun(since)), since, now)
        return step if step.entries else None

    def ahead_of(self, due: AnyStep, now: Millis) -> AnyStep | None:
        """Nothing may fall due for a player who would miss it."""
        pause = self._for({*self._away(now), *self._attendance.doubtful(now)}, now)
        # Only the end cannot wait for a dead line's usual pause. An early one for anything
        # else would tell a player that it had fallen due.
        if not pause and due.clock.origin is None:
            return self.for_the_line(MOST_LOST, now)
        return pause

    def wound_back(self, step: AnyStep, now: Millis) -> AnyStep:
        """Whatever stops the clock while a player is cut off gives back the time they missed."""
        if self._match.clock.origin is None or step.clock.origin is not None:
            return step
        steps = step, self.for_the_away(now), self.for_the_line(0, now)
        return replace(step, clock=Clock(held=min(each.clock.held for each in steps if each)))

    @property
    def _match(self) -> Match[Any, Any, Any]:
        return self._journal.match

    def _away(self, now: Millis) -> list[str]:
        present = self._attendance.presence(now)
        return [seat for seat in self._match.rules.seats(self._match.state) if seat not in present]

    def _for(self, seats: Collection[str], now: Millis) -> AnyStep | None:
        """It is dated to when they were last heard."""
        for seat in sorted(seats, key=self._attendance.heard):
            since = self._attendance.heard(seat)
            step = self.noticed(notices.Unheard(seat, self._match.overrun(since)), since, now)
            if step.entries:
                return step
        return None
