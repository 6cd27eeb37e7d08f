"""One table: the way from a command, or the passing of time, to each seat's next view.

Every change goes through `_commit`: work it out, store it, adopt it, and only then tell anyone.
"""

import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Literal

from msgspec import Raw, json
from msgspec.structs import replace

from blackbox.engine import notices
from blackbox.engine.clock import Millis
from blackbox.engine.dice import Dice
from blackbox.engine.line import DEAD
from blackbox.engine.match import Match, Step
from blackbox.engine.presence import MOST_LOST
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import AUDIENCE, AnyRules, Moment
from blackbox.engine.seats import SeatCommand
from net import protocol as p
from net.invite import new_code
from net.relay.attendance import AWAY, Attendance
from net.relay.ice import Ice
from net.relay.knocks import Caller, Knocks
from net.relay.limits import Limits
from net.relay.pauses import Pauses
from net.relay.peer import Peer
from net.relay.people import People, hash_of
from net.relay.publisher import Publisher
from net.relay.seating import Reseating, SeatRules
from net.relay.storage.journal import Journal, receipt_for
from net.relay.storage.space import Space
from net.relay.storage.store import Store, StoredRoom, StoreError

log = logging.getLogger(__name__)


class Room:
    def __init__(
        self, code: str, rules: AnyRules, store: Store, dice: Dice, limits: Limits, now: Millis
    ) -> None:
        self.code = code
        self.journal = Journal(code, rules, store, limits.room_bytes)
        self.space = Space(self.journal, store, limits)
        self.calm_until: Millis = 0
        """Before this instant, a beat would find nothing to do."""
        self._rules, self._dice, self._store = rules, dice, store
        self._attendance, self._knocks = Attendance(now), Knocks()
        self._switchboard, self._audience = self._attendance.switchboard, self._attendance.audience
        self._pauses = Pauses(self.journal, self._attendance, dice)
        self._publisher = Publisher(self.journal, self._attendance, self._knocks, self.space)

    @property
    def match(self) -> Match[Any, Any, Any]:
        return self.journal.match

    @property
    def people(self) -> People:
        return self.journal.people

    @property
    def peers(self) -> Mapping[int, Peer]:
        return self._attendance.peers

    @property
    def running(self) -> bool:
        return self.match.clock.origin is not None

    @property
    def at_rest(self) -> bool:
        """Whether the store holds all that there is to know."""
        waiting = self.peers or self._attendance.quiet or self._knocks.callers
        seatless = self._switchboard.headsets or self._audience.peers
        return self.journal.saved and not (waiting or seatless or self.running)

    def seating(self, now: Millis) -> SeatRules:
        return SeatRules(self._rules, self.match.state, self.people, self._attendance.presence(now))

    # Coming and going

    def open(self, hello: p.Create, hosted: bool, now: Millis) -> None:
        """Lays the table and seats its owner, as one change."""
        events = self._rules.open(hello.options, self._moment(now))
        self.journal.adopt(self.match.step(events, 0, now))
        people, notice = self.seating(now).sit_down(hello, watch_only=False)
        self._reseat(Reseating(replace(people, hosted=hosted), notice), now)

    def restore(self, stored: StoredRoom, now: Millis) -> None:
        self.journal.restore(stored)
        self._attendance.reseat(self.people, now)
        self.interrupt("relay", now, now)

    def use_key(self, hello: p.Hello, hosted: bool, now: Millis) -> None:
        self.catch_up(now)
        reseating = self.seating(now).use_key(hello, hosted)
        if reseating.people != self.people:
            self._reseat(reseating, now)

    def admit(self, hello: p.Hello, peer: Peer, watch_only: bool, now: Millis) -> None:
        """Seats them, or has them wait if they knock. After this, `disconnect` is owed."""
        self.catch_up(now)
        seating, person = self.seating(now), self.people.with_token(hash_of(hello.token))
        if seating.knocks(hello, person):
            if watch_only:
                raise Refusal(p.RelayReason.WATCH_ONLY)
            self._knocks.add(hello, peer, now)
            self._publish(now)
            return
        if not (person and person.seat):
            self._reseat(seating.sit_down(hello, watch_only), now)
        elif (back := seating.come_back(hello, person)).people != self.people:
            with suppress(Refusal):  # A full disk keeps nobody from their own seat.
                self._reseat(back, now)
        self._connect(hash_of(hello.token), peer, now)

    def admit_headset(self, key: str, peer: Peer, now: Millis) -> None:
        """After this, `disconnect` is owed."""
        if not self._rules.has_line:
            raise Refusal(p.RelayReason.UNKNOWN_HEADSET)
        self.catch_up(now)
        person = self._switchboard.plug_in(peer, key, self.people)
        peer.welcome(self._rules.name, self.people.seats[person])
        self._publish(now)

    def admit_audience(self, code: str, peer: Peer) -> None:
        """After this, `disconnect` is owed."""
        if code != self.people.watch_code or not self._rules.admits_audience(self.match.state):
            raise Refusal(p.RelayReason.NO_AUDIENCE)
        self._audience.enter(peer)
        peer.welcome(self._rules.name, AUDIENCE)
        self._publisher.show_the_audience()
        self.calm_until = 0

    def show_again(self, now: Millis) -> None:
        """For when the journal has been changed from outside."""
        self._publish(now)

    def set_quiet(self, person: int, quiet: bool, now: Millis) -> None:
        self.catch_up(now)
        (self._attendance.quiet.add if quiet else self._attendance.quiet.discard)(person)
        self._publish(now)

    def disconnect(self, peer: Peer, now: Millis) -> None:
        if peer in self._audience.peers:
            self._audience.peers.remove(peer)
            self.calm_until = 0
        elif self._attendance.disconnect(peer) or self._knocks.leave(peer):
            self._publish(now)

    def show_out(self, why: p.RelayReason, close: p.Close) -> None:
        callers = (each.peer for each in self._knocks.callers)
        seatless = (*callers, *self._switchboard.headsets.values(), *self._audience.peers)
        for peer in (*self.peers.values(), *seatless):
            peer.dismiss(Refusal(why), close)

    def _connect(self, token_hash: str, peer: Peer, now: Millis) -> None:
        person = self.people.with_token(token_hash)
        assert person
        self._knocks.forget(token_hash)
        self._attendance.connect(person.number, peer)
        peer.welcome(self._rules.name, person.seat)
        self._publish(now, newcomer=peer)

    # What a seat sends

    def command(self, token: str, seat: str, message: p.Command, now: Millis) -> None:
        """Returns once the command is stored. After a `Refusal`, it has changed nothing."""
        self.catch_up(now)
        if self.journal.has_done(token, message.id):
            return
        if message.expires is not None and now > message.expires:
            raise Refusal(p.RelayReason.STALE)
        receipt = receipt_for(token, message.id)
        command = _command_decoder(self._rules).decode(message.command)
        if self._rules.trims_the_log(command):
            self.space.trim(seat)
            self._commit(self._no_change(), now, receipt)
        elif self.space.overfull:
            raise self._for_want_of_space(p.RelayReason.ROOM_TOO_LARGE, now)
        elif isinstance(command, SeatCommand):
            self._reseat(self.seating(now).carry_out(command, seat), now, receipt)
        elif isinstance(command, p.LetIn):
            self._let_in(self._knocks.find(command.knock), command.seat, seat, receipt, now)
        elif isinstance(command, p.TurnAway):
            if not self.seating(now).on_offer(seat):
                raise Refusal(p.RelayReason.NOT_YOURS_TO_GIVE)
            self._knocks.turn_away(self._knocks.find(command.knock))
        else:
            self._play(seat, command, receipt, now)
        self._publish(now)

    def signal(self, seat: str, data: Raw) -> None:
        signal = json.decode(data, type=self._rules.signal_type)
        seen = self._rules.route(self.match.state, seat, signal)
        for person, peer in self.peers.items():
            if (other := self.people.seats[person]) in seen:
                peer.glimpse(json.encode(seen[other]))
        if AUDIENCE in seen:
            self._audience.glimpse(seen[AUDIENCE])

    def on_the_line(self, peer: Peer, message: p.OnTheLine, ice: Ice, now: Millis) -> None:
        if not self._rules.has_line:
            raise Refusal(p.RelayReason.NO_LINE)
        match message:
            case p.Line():
                self.catch_up(now)
                self._switchboard.report(peer, message, ice.servers(self._store.today()), now)
                self._publish(now)
            case p.Introduce():
                self._switchboard.introduce(peer, message)
            case p.Aside():
                self._switchboard.pass_aside(peer, message, self.peers)

    # The passing of time

    def catch_up(self, now: Millis) -> None:
        """Fires what is due. It comes before anything else, so that nothing acts after zero."""
        while step := self.match.due(now):
            self._force(self._pauses.ahead_of(step, now) or step, now)

    def beat(self, now: Millis) -> None:
        """Notices who has gone silent, and whether a full disk has room again."""
        attendance = self._attendance
        if not self.journal.saved:
            self._save(now)
        if self.running:
            self._force(self._pauses.for_the_unheard(now), now)
            self._force(self._pauses.for_the_line(DEAD, now), now)
            self.catch_up(now)
            self._insure(now)
        else:
            attendance.forget_the_long_quiet(now)
        due = self.match.next_instant()
        if due is not None and due - now <= MOST_LOST:
            attendance.probe(now)
        if self._knocks.lose_patience(now) or self._publisher.is_behind(now):
            self._publish(now)
        else:
            self.calm_until = self._calm_until()

    def interrupt(self, cause: Literal["relay", "disk"], since: Millis, now: Millis) -> None:
        step = self._pauses.noticed(notices.Interrupted(cause), since, now)
        self._force(self._pauses.wound_back(step, since), now)

    def _calm_until(self) -> Millis:
        """With everybody here, nothing can happen before a ping is missed or a thing is due."""
        settled = self.journal.saved and not (self._publisher.must_retry or self.journal.held_back)
        seats = self._rules.seats(self.match.state)
        if not (settled and self.peers and self._publisher.shown.watching.issuperset(seats)):
            return 0
        if self._switchboard.dead_since is not None:
            return 0
        first_away = min(peer.heard for peer in self.peers.values()) + AWAY
        due = self.match.next_instant()
        return first_away if due is None else min(first_away, due - MOST_LOST)

    def _insure(self, now: Millis) -> None:
        """Stores the wound-back clock now, since a crash can work nothing out when it comes."""
        pause = self._pauses.for_the_away(now)
        with suppress(StoreError):  # The heartbeat meets the same disk, and pauses play.
            self.journal.fall_back_to((pause or self.match).clock, now)

    # Commands

    def _play(self, seat: str, command: Any, receipt: str, now: Millis) -> None:
        moment = self._moment(now)
        events = self._rules.decide(self.match.state, seat, command, moment)
        step = self.match.step(events, moment.at, now)
        if (why := self.space.lacking(seat)) and not self._rules.is_vital(command, step.state):
            raise self._for_want_of_space(why, now)
        share = None if self._rules.is_anonymous(command) else seat
        moves = self._rules.begins_again(events)
        people = self.people.move(moves) if moves else None
        try:
            self._commit(self._pauses.wound_back(step, now), now, receipt, people, share)
        except Refusal:
            if not self._rules.stops_play(command):
                raise
            self._force(step, now)

    def _for_want_of_space(self, why: p.RelayReason, now: Millis) -> Refusal:
        self.interrupt("disk", now, now)  # Or the time would run while nothing could be done.
        return Refusal(why)

    def _reseat(self, reseating: Reseating, now: Millis, receipt: str | None = None) -> None:
        people, notice = reseating
        step = self._pauses.noticed(notice, now, now) if notice else self._no_change()
        self._commit(step, now, receipt, people)

    def _let_in(self, caller: Caller, seat: str, by: str, receipt: str, now: Millis) -> None:
        self.seating(now).check_let_in(seat, by)
        before = self.people.with_token(caller.token_hash)
        if before and before.seat not in ("", seat):
            self._reseat(self.seating(now).stand_up(before), now)
        self._reseat(self.seating(now).let_in(caller.hello, seat, by), now, receipt)
        self._knocks.leave(caller.peer)
        self._connect(caller.token_hash, caller.peer, now)

    # Storing, and telling

    def _moment(self, now: Millis) -> Moment:
        present = self._attendance.presence(now)
        return Moment(self.match.time(now), present, self._dice, self._store.date())

    def _no_change(self) -> Step[Any, Any]:
        return Step((), self.match.state, self.match.clock)

    def _commit(
        self,
        step: Step[Any, Any],
        now: Millis,
        receipt: str | None = None,
        people: People | None = None,
        seat: str | None = None,
    ) -> None:
        before, admits = self.people.seats, self._rules.admits_audience
        admitted = admits(self.match.state)
        shut_out = admitted and not admits(step.state)
        # After a swap, the audience's link would be in the hands of the seat that it is kept from.
        if shut_out or (admitted and people and people.seats != before):
            people = replace(people or self.people, watch_code=new_code())
        try:
            self.journal.commit(step, now, receipt, people, seat)
        except StoreError as error:
            if receipt or self.running:  # Not on every beat's retry.
                log.error("Cannot save: %s", error)
            # The clock stops until there is room on the disk to say that it was stopped.
            self.journal.adopt(self._pauses.noticed(notices.Interrupted("disk"), now, now))
            self._publish(now)
            raise Refusal(p.RelayReason.CANNOT_SAVE) from error
        if shut_out:
            self._audience.show_out()
        if people is not None:
            self._attendance.reseat(people, now)
            for person, peer in self.peers.items():
                if people.seats[person] != before[person]:
                    peer.welcome(self._rules.name, people.seats[person])

    def _force(self, step: Step[Any, Any] | None, now: Millis) -> None:
        """For what nobody asked for, and so cannot be refused: unsaved, it waits in memory."""
        if step and step.entries:
            self.journal.adopt(step)
            self._save(now)
            self._publish(now)

    def _save(self, now: Millis) -> None:
        with suppress(Refusal):
            self._commit(self._no_change(), now)

    def _publish(self, now: Millis, newcomer: Peer | None = None) -> None:
        if not self.running:
            self._switchboard.forget_the_break()
        if self._rules.has_line and not self._rules.begun(self.match.state):
            self._switchboard.forget_the_last_game()
        self._publisher.publish(now, newcomer)
        self.calm_until = self._calm_until()


@cache
def _command_decoder(rules: AnyRules) -> json.Decoder[Any]:
    return json.Decoder(rules.command_type | SeatCommand | p.LetIn | p.TurnAway)
