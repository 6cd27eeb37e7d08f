"""One table: who holds which seat, and the way from a command to each seat's next view.

Every change goes through `_commit`: work it out, store it, adopt it, and only then tell anyone.
"""

import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Literal

from msgspec import Raw, ValidationError, json
from msgspec.structs import replace

from blackbox.engine import notices
from blackbox.engine.clock import Clock, Millis
from blackbox.engine.dice import Dice
from blackbox.engine.match import Match, Step
from blackbox.engine.names import read_name
from blackbox.engine.presence import MOST_LOST, Presence
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.rules import AnyRules, Entry, Moment
from net import protocol as p
from net.relay.attendance import AWAY, UNHEARD, Attendance
from net.relay.door import Door
from net.relay.journal import Journal, receipt_for
from net.relay.peer import Peer, holder_of
from net.relay.recorder import Recorder
from net.relay.store import Store, StoredRoom, StoreError

log = logging.getLogger(__name__)

NEARLY_FULL = 0.75
SPARE_BYTES = 1024 * 1024
"""Past its limit, a room keeps this much for what must always work."""


class Room:
    def __init__(
        self, code: str, rules: AnyRules, store: Store, dice: Dice, most_bytes: int, now: Millis
    ) -> None:
        self.code = code
        self.journal = Journal(code, rules, store, most_bytes)
        self.calm_until: Millis = 0
        """Before this instant, a beat would find nothing to do."""
        self._rules, self._dice = rules, dice
        self._overfull = 1 + SPARE_BYTES / most_bytes
        self._attendance, self._door = Attendance(now), Door()
        self._shown = Presence()
        self._show_again = False

    @property
    def match(self) -> Match[Any, Any, Any]:
        return self.journal.match

    @property
    def holders(self) -> Mapping[str, str]:
        return self.journal.holders

    @property
    def peers(self) -> Mapping[str, Peer]:
        return self._attendance.peers

    @property
    def running(self) -> bool:
        return self.match.clock.origin is not None

    @property
    def at_rest(self) -> bool:
        """Whether the store holds all that there is to know."""
        waiting = self.peers or self._attendance.quiet or self._door.callers
        return self.journal.saved and not (waiting or self.running)

    # Coming and going

    def open(self, hello: p.Create, now: Millis) -> None:
        """Lays the table and seats its creator, as one change."""
        events = self._rules.open(hello.options, self._moment(now))
        self.journal.adopt(self.match.step(events, 0, now))
        self.seat(hello, now)

    def restore(self, stored: StoredRoom, now: Millis) -> None:
        self.journal.restore(stored)
        self._attendance.reseat(self.holders, now)
        self.interrupt("relay", now, now)

    def seat(self, hello: p.Hello, now: Millis, by_right: bool = False) -> None:
        """`by_right`, it is theirs even if somebody else sits there."""
        self.catch_up(now)
        others = self._without(hello.seat) if by_right else self.holders
        seat = self._rules.seat_for(self.match.state, hello.seat, others.values())
        step = self._noticed(notices.Seated(seat, read_name(hello.name or "")), now, now)
        self._commit(step, now, holders={**others, holder_of(hello.token): seat})

    def knock(self, hello: p.Join, peer: Peer, now: Millis) -> None:
        self.catch_up(now)
        self._door.knock(holder_of(hello.token), read_name(hello.name or ""), peer, now)
        self._publish(now)

    def connect(self, holder: str, peer: Peer, now: Millis) -> None:
        self.catch_up(now)
        self._door.forget(holder, peer)
        self._attendance.connect(holder, peer)
        self.greet(holder, now)

    def greet(self, holder: str, now: Millis) -> None:
        self.peers[holder].welcome(self._rules.name, self.holders[holder])
        self._publish(now, newcomer=holder)

    def set_quiet(self, holder: str, quiet: bool, now: Millis) -> None:
        self.catch_up(now)
        (self._attendance.quiet.add if quiet else self._attendance.quiet.discard)(holder)
        self._publish(now)

    def disconnect(self, holder: str, peer: Peer, now: Millis) -> None:
        if self._attendance.disconnect(holder, peer) or self._door.leave(holder, peer):
            self._publish(now)

    def show_out(self, why: p.RelayReason, close: p.Close) -> None:
        for peer in (*self.peers.values(), *(each.peer for each in self._door.callers.values())):
            peer.dismiss(Refusal(why), close)

    # What a seat sends

    def command(self, token: str, message: p.Command, now: Millis) -> None:
        """Returns once the command is stored. After a `Refusal`, it has changed nothing."""
        self.catch_up(now)
        if self.journal.has_done(token, message.id):
            return
        if message.expires is not None and now > message.expires:
            raise Refusal(p.RelayReason.STALE)
        holder, receipt = holder_of(token), receipt_for(token, message.id)
        if self.journal.fullness >= self._overfull:
            raise self._too_large(now)
        match _command_decoder(self._rules).decode(message.command):
            case p.TakeSeat(to):
                self._move(self.holders[holder], to, receipt, now)
            case p.FreeSeat(seat):
                self._free(seat, holder, receipt, now)
            case p.LetIn(knock, seat):
                self._let_in(self._door_for(holder).find(knock), seat, holder, receipt, now)
            case p.TurnAway(knock):
                self._door.turn_away(self._door_for(holder).find(knock))
            case command:
                self._play(self.holders[holder], command, receipt, now)
        self._publish(now)

    def signal(self, holder: str, data: Raw) -> None:
        signal = json.decode(data, type=self._rules.signal_type)
        seen = self._rules.route(self.match.state, self.holders[holder], signal)
        for other, peer in self.peers.items():
            if self.holders[other] in seen:
                peer.glimpse(json.encode(seen[self.holders[other]]))

    def question(self, holder: str, data: Raw, now: Millis) -> Callable[[], bytes]:
        """What works out the answer. It may read the whole log, and needs nothing of the room."""
        self.catch_up(now)
        try:
            question = json.decode(data, type=self._rules.question_type)
        except ValidationError as error:
            if self._rules.question_type is None or str(error).endswith("`$.type`"):
                raise Refusal(Common.NO_SUCH_QUESTION) from error
            raise
        state, history, seat = self.match.state, self.journal.history(), self.holders[holder]
        return lambda: json.encode(self._rules.answer(state, history, seat, question))

    def recorder(self, holder: str, after: int, now: Millis) -> Recorder:
        self.catch_up(now)
        state, history, seat = self.match.state, self.journal.history(), self.holders[holder]
        rules, understands = self._rules, self.peers[holder].understands

        def entries() -> Iterable[Entry[Any]]:
            return rules.record_for_client(rules.record(state, history, seat), understands)

        return Recorder(rules.name, self.journal.played, entries, after)

    # The passing of time

    def catch_up(self, now: Millis) -> None:
        """Fires what is due. It comes before anything else, so that nothing acts after zero."""
        while step := self.match.due(now):
            missing = {*self._away(now), *self._attendance.doubtful(now)}
            self._force(self._pause_for(missing, now) or step, now)

    def beat(self, now: Millis) -> None:
        """Notices who has gone silent, and whether a full disk has room again."""
        attendance = self._attendance
        if not self.journal.saved:
            self._save(now)
        if self.running:
            unheard = [seat for seat in self._away(now) if now - attendance.heard(seat) >= UNHEARD]
            if unheard and self._pause_for(unheard, now):
                self._force(self._pause_for(self._away(now), now), now)
            self.catch_up(now)
            self._insure(now)
        else:
            attendance.forget_the_long_quiet(now)
        due = self.match.next_instant()
        if due is not None and due - now <= MOST_LOST:
            attendance.probe(now)
        if self._door.lose_patience(now) or self._show_again or self._presence_changed(now):
            self._publish(now)
        else:
            self.calm_until = self._calm_until()

    def interrupt(self, cause: Literal["relay", "disk"], since: Millis, now: Millis) -> None:
        step = self._noticed(notices.Interrupted(cause), since, now)
        self._force(self._wound_back(step, since), now)

    def _calm_until(self) -> Millis:
        """With everybody here, nothing can happen before a ping is missed or a thing is due."""
        settled = self.journal.saved and not (self._show_again or self.journal.held_back)
        if not (settled and self.peers and self._shown.watching.issuperset(self._seats)):
            return 0
        first_away = min(peer.heard for peer in self.peers.values()) + AWAY
        due = self.match.next_instant()
        return first_away if due is None else min(first_away, due - MOST_LOST)

    def _away(self, now: Millis) -> list[str]:
        present = self._attendance.presence(now)
        return [seat for seat in self._seats if seat not in present]

    def _pause_for(self, seats: Collection[str], now: Millis) -> Step[Any, Any] | None:
        """Dated to when they were last heard, so the fault costs no time. The rules may excuse."""
        for seat in sorted(seats, key=self._attendance.heard):
            since = self._attendance.heard(seat)
            step = self._noticed(notices.Unheard(seat, self.match.overrun(since)), since, now)
            if step.entries:
                return step
        return None

    def _wound_back(self, step: Step[Any, Any], now: Millis) -> Step[Any, Any]:
        """Whatever stops the clock while a player is away gives back the time that they missed."""
        stops = self.running and step.clock.origin is None
        if stops and (pause := self._pause_for(self._away(now), now)):
            return replace(step, clock=Clock(held=min(pause.clock.held, step.clock.held)))
        return step

    def _insure(self, now: Millis) -> None:
        """Stores the wound-back clock now, since a crash can work nothing out when it comes."""
        pause = self._pause_for(self._away(now), now)
        with suppress(StoreError):  # The heartbeat meets the same disk, and pauses play.
            self.journal.fall_back_to((pause or self.match).clock, now)

    # Commands

    def _play(self, seat: str, command: Any, receipt: str, now: Millis) -> None:
        moment = self._moment(now)
        events = self._rules.decide(self.match.state, seat, command, moment)
        step = self.match.step(events, moment.at, now)
        if self.journal.fullness >= 1 and not self._rules.is_vital(command, step.state):
            raise self._too_large(now)
        moves = self._rules.begins_again(events) or {}
        try:
            self._reseat(moves, self._wound_back(step, now), receipt, now)
        except Refusal:
            if not self._rules.stops_play(command):
                raise
            self._force(step, now)

    def _too_large(self, now: Millis) -> Refusal:
        self.interrupt("disk", now, now)  # Or the time would run while nothing could be done.
        return Refusal(p.RelayReason.ROOM_TOO_LARGE)

    def _move(self, seat: str, to: str, receipt: str, now: Millis) -> None:
        if to not in self._seats:  # A kind of seat, or a mistake.
            to = self._rules.seat_for(self.match.state, to, self.holders.values())
        if to == seat:  # Still receipted: a repeat must not undo a later swap.
            self._commit(self._no_change(), now, receipt)
        else:
            step = self._noticed(notices.Moved(seat, to), now, now)
            self._reseat({seat: to, to: seat}, step, receipt, now)

    def _reseat(
        self, moves: Mapping[str, str], step: Step[Any, Any], receipt: str, now: Millis
    ) -> None:
        """Commits a step together with the changes of seat that it brings, if any."""
        holders = {holder: moves.get(held, held) for holder, held in self.holders.items()}
        self._commit(step, now, receipt, holders if moves else None)
        for holder, peer in self.peers.items():
            if holders[holder] in moves.values():
                peer.welcome(self._rules.name, holders[holder])

    def _free(self, seat: str, by: str, receipt: str, now: Millis) -> None:
        present = self._attendance.presence(now)
        self._require_empty(seat, present)
        step = self._noticed(notices.Freed(seat, self.holders[by]), now, now)
        if self._rules.yet_to_agree(self.match.state, seat, present) - {self.holders[by]}:
            self._commit(self._no_change(), now, receipt)
            self._attendance.agree_to_free(seat, by)
        else:
            self._commit(step, now, receipt, self._without(seat))

    def _let_in(self, caller: str, seat: str, by: str, receipt: str, now: Millis) -> None:
        """The game is not told: to it, the same player has come back."""
        self._require_empty(seat, self._attendance.presence(now).watching | {self.holders[by]})
        self._commit(self._no_change(), now, receipt, {**self._without(seat), caller: seat})
        self.connect(caller, self._door.callers[caller].peer, now)

    def _require_empty(self, seat: str, in_use: Collection[str]) -> None:
        if seat not in self.holders.values():
            raise Refusal(p.RelayReason.SEAT_EMPTY)
        if seat in in_use:
            raise Refusal(p.RelayReason.SEAT_IN_USE)

    def _door_for(self, holder: str) -> Door:
        if not self._answers_the_door(holder):
            raise Refusal(p.RelayReason.NOT_YOURS_TO_GIVE)
        return self._door

    def _answers_the_door(self, holder: str) -> bool:
        allowed = self._rules.may_let_in(self.match.state, self.holders[holder])
        return allowed or self.peers[holder].is_host

    def _without(self, seat: str | None) -> dict[str, str]:
        return {holder: held for holder, held in self.holders.items() if held != seat}

    # Storing, and telling

    @property
    def _seats(self) -> Sequence[str]:
        return self._rules.seats(self.match.state)

    def _moment(self, now: Millis) -> Moment:
        return Moment(self.match.time(now), self._attendance.presence(now), self._dice)

    def _noticed(self, notice: notices.Notice, since: Millis, now: Millis) -> Step[Any, Any]:
        moment = Moment(self.match.time(since), self._attendance.presence(now), self._dice)
        return self.match.step(self._rules.notice(self.match.state, notice, moment), moment.at, now)

    def _no_change(self) -> Step[Any, Any]:
        return Step((), self.match.state, self.match.clock)

    def _commit(
        self,
        step: Step[Any, Any],
        now: Millis,
        receipt: str | None = None,
        holders: Mapping[str, str] | None = None,
    ) -> None:
        try:
            self.journal.commit(step, now, receipt, holders)
        except StoreError as error:
            if receipt or self.running:  # Not on every beat's retry.
                log.error("Cannot save: %s", error)
            # The clock stops until there is room on the disk to say that it was stopped.
            self.journal.adopt(self._noticed(notices.Interrupted("disk"), now, now))
            self._publish(now)
            raise Refusal(p.RelayReason.CANNOT_SAVE) from error
        if holders is not None:
            self._attendance.reseat(holders, now)

    def _force(self, step: Step[Any, Any] | None, now: Millis) -> None:
        """For what nobody asked for, and so cannot be refused: unsaved, it waits in memory."""
        if step and step.entries:
            self.journal.adopt(step)
            self._save(now)
            self._publish(now)

    def _save(self, now: Millis) -> None:
        with suppress(Refusal):
            self._commit(self._no_change(), now)

    def _presence_changed(self, now: Millis) -> bool:
        return not self._shown.same_as(self._attendance.presence(now))

    def _publish(self, now: Millis, newcomer: str | None = None) -> None:
        """A view that cannot be made keeps no other seat from theirs, and is tried once more."""
        self._shown = self._attendance.presence(now)
        view_of = self._rules.viewing(self.match.state, self.match.clock, self._shown)
        failed = False
        for holder in self.peers:
            try:
                self._show(holder, view_of(self.holders[holder]))
            except Exception:
                if holder == newcomer:  # With no view at all, they must be told why.
                    raise
                log.exception("A view could not be made")
                failed = True
        self._show_again = failed and not self._show_again
        self._tell_of_the_door()
        self.calm_until = self._calm_until()

    def _show(self, holder: str, view: Any) -> None:
        peer, seat = self.peers[holder], self.holders[holder]
        script = self._rules.script(view, seat) if p.SCRIPT in peer.understands else None
        peer.show(json.encode(self._rules.view_for_client(view, peer.understands)), script)
        if self.journal.fullness >= NEARLY_FULL:
            peer.warn(Refusal(p.RelayReason.ROOM_NEARLY_FULL))

    def _tell_of_the_door(self) -> None:
        taken = self.holders.values() if self._door.callers else ()
        away = [seat for seat in taken if seat not in self._shown.watching]
        asked = False
        for holder, peer in self.peers.items():
            if p.KNOCK in peer.understands:
                able = self.holders[holder] not in away and self._answers_the_door(holder)
                seats = {seat: self._rules.whose(self.match.state, seat) for seat in away if able}
                peer.keep_told(self._door.knocks(seats))
                asked |= bool(seats)
        self._door.tell_callers(bool(away), asked)


@cache
def _command_decoder(rules: AnyRules) -> json.Decoder[Any]:
    return json.Decoder(rules.command_type | p.TakeSeat | p.FreeSeat | p.LetIn | p.TurnAway)
