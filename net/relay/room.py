"""One table: who holds which seat, and the way from a command to each seat's next view.

Every change goes through `_commit`: work it out, store it, adopt it, and only then tell anyone.
"""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any, Literal

from msgspec import Raw, ValidationError, json

from blackbox.engine import notices
from blackbox.engine.clock import Millis
from blackbox.engine.dice import Dice
from blackbox.engine.match import Match, Step
from blackbox.engine.names import read_name
from blackbox.engine.presence import Presence
from blackbox.engine.recording import Recording
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.rules import AnyRules, Entry, Moment
from net import protocol as p
from net.relay.door import Door
from net.relay.peer import Peer, holder_of
from net.relay.store import Batch, Store, StoredRoom, StoreError

log = logging.getLogger(__name__)

AWAY: Millis = 4200
"""Silence after which the others see a player as away. Longer than the gap between pings."""
UNHEARD: Millis = 10_000
"""Silence after which the rules are told (BB-23)."""
QUIET_FOR: Millis = 300_000
"""Silence after which a quiet seat is away like any other, unless the clock is running."""
_ROW_BYTES = 128


class Room:
    def __init__(
        self, code: str, rules: AnyRules, store: Store, dice: Dice, most_bytes: int, now: Millis
    ) -> None:
        self.code = code
        self.match = Match(rules)
        self.holders: Mapping[str, str] = {}
        """The seat of each holder."""
        self.peers: dict[str, Peer] = {}
        """The newest connection of each holder that has one."""

        self._rules, self._store, self._dice = rules, store, dice
        self._bytes_left = most_bytes
        self._door = Door()
        self._batches = 0
        self._receipts: set[str] = set()
        self._unsaved: Sequence[Entry[Any]] = ()
        self._present = Presence()
        self._quiet: set[str] = set()
        """Holders whose screens are off. It is not stored, since a restart pauses play anyway."""
        self._opened = now
        self._last_heard: dict[str, Millis] = {}
        self._freed: dict[str, Millis] = {}
        self.calm_until: Millis = 0
        """Before this instant, a beat would find nothing to do."""

    def open(self, hello: p.Create, now: Millis) -> None:
        """Lays the table and seats its creator, as one change."""
        moment = self._moment(now)
        self.match.advance(self.match.step(self._rules.open(hello.options, moment), 0, now))
        self._unsaved = list(self.match.log)
        self.seat(hello, now)

    def restore(self, stored: StoredRoom, now: Millis) -> None:
        decode = _log_decoder(self._rules).decode
        entries = (entry for batch in stored.batches for entry in decode(batch))
        self.match = Match(self._rules, entries, held=stored.game_time)
        self.holders, self._receipts = stored.holders, stored.receipts
        self._batches = len(stored.batches)
        self._bytes_left -= sum(len(batch) + _ROW_BYTES for batch in stored.batches)
        self.interrupt("relay", now, now)

    def seat(self, hello: p.Hello, now: Millis) -> None:
        self.catch_up(now)
        seat = self._rules.seat_for(self.match.state, hello.seat, self.holders.values())
        step = self._noticed(notices.Seated(seat, read_name(hello.name or "")), now, now)
        self._commit(step, now, holders={**self.holders, holder_of(hello.token): seat})
        self._last_heard[holder_of(hello.token)] = now

    def knock(self, hello: p.Join, peer: Peer, now: Millis) -> None:
        self.catch_up(now)
        self._door.knock(holder_of(hello.token), read_name(hello.name or ""), peer, now)
        self._publish(now)

    def connect(self, holder: str, peer: Peer, now: Millis) -> None:
        if caller := self._door.callers.pop(holder, None):  # It took a free seat meanwhile.
            caller.peer.dismiss(Refusal(p.RelayReason.TAKEN_OVER), p.Close.TAKEN_OVER)
        if older := self.peers.get(holder):
            older.dismiss(Refusal(p.RelayReason.TAKEN_OVER), p.Close.TAKEN_OVER)
        self.catch_up(now)
        self.peers[holder] = peer
        self._quiet.discard(holder)
        self.greet(holder, now)

    def greet(self, holder: str, now: Millis) -> None:
        self.peers[holder].welcome(self._rules.name, self.holders[holder])
        self._publish(now)

    def set_quiet(self, holder: str, quiet: bool, now: Millis) -> None:
        self.catch_up(now)
        (self._quiet.add if quiet else self._quiet.discard)(holder)
        self._publish(now)

    def disconnect(self, holder: str, peer: Peer, now: Millis) -> None:
        if self.peers.get(holder) is peer:  # An old socket closing changes nothing.
            self._last_heard[holder] = self.peers.pop(holder).heard
            self._publish(now)
        elif self._door.leave(holder, peer):
            self._publish(now)

    def command(self, holder: str, message: p.Command, now: Millis) -> None:
        """Returns once the command is stored. If it raises, the command has changed nothing."""
        self.catch_up(now)
        receipt = f"{holder} {message.id}"
        if receipt in self._receipts:
            return
        if message.expires is not None and now > message.expires:
            raise Refusal(p.RelayReason.STALE)
        if self._bytes_left <= 0:
            self.interrupt("disk", now, now)  # Nobody could pause it now.
            raise Refusal(p.RelayReason.ROOM_TOO_LARGE)
        seat = self.holders[holder]
        match _command_decoder(self._rules).decode(message.command):
            case p.TakeSeat(to):
                self._move(seat, to, receipt, now)
            case p.FreeSeat(other):
                self._free(other, seat, receipt, now)
            case p.LetIn(knock, other):
                self._let_in(self._door.find(knock), other, holder, receipt, now)
            case p.TurnAway(knock):
                if not self._answers_the_door(holder):
                    raise Refusal(p.RelayReason.NOT_YOURS_TO_GIVE)
                self._door.turn_away(self._door.find(knock))
            case command:
                moment = self._moment(now)
                events = self._rules.decide(self.match.state, seat, command, moment)
                step = self.match.step(events, moment.at, now)
                self._reseat(self._rules.begins_again(events) or {}, step, receipt, now)
        self._publish(now)

    def signal(self, holder: str, data: Raw) -> None:
        signal = json.decode(data, type=self._rules.signal_type)
        seen = self._rules.route(self.match.state, self.holders[holder], signal)
        for other, peer in self.peers.items():
            if self.holders[other] in seen:
                peer.glimpse(json.encode(seen[self.holders[other]]))

    def answer(self, holder: str, data: Raw, now: Millis) -> bytes:
        self.catch_up(now)
        try:
            question = json.decode(data, type=self._rules.question_type)
        except ValidationError as error:
            if self._rules.question_type is None or str(error).endswith("`$.type`"):
                raise Refusal(Common.NO_SUCH_QUESTION) from error
            raise
        seat = self.holders[holder]
        return json.encode(self._rules.answer(self.match.state, self.match.log, seat, question))

    def recording(self, holder: str, now: Millis) -> bytes:
        self.catch_up(now)
        entries = self._rules.record(self.match.state, self.match.log, self.holders[holder])
        entries = self._rules.record_for_client(entries, self.peers[holder].understands)
        played = datetime.fromtimestamp(self._store.last_written(self.code), UTC)
        return json.encode(Recording(game=self._rules.name, played=played, log=entries))

    def catch_up(self, now: Millis) -> None:
        """Fires what is due. It comes before anything else, so that nothing acts after zero."""
        while step := self.match.due(now):
            self._force(step, now)

    def beat(self, now: Millis) -> None:
        """Notices who has gone quiet, and whether a full disk has room again."""
        if self._unsaved:
            self._save_unsaved(now)
        if self.running:
            heard = self._freed | {seat: self._heard(h) for h, seat in self.holders.items()}
            quiet = self._who_is_present(now).quiet
            for seat in self._seats:
                last = heard.get(seat, self._opened)
                if self.running and seat not in quiet and now - last >= UNHEARD:
                    # The pause is dated to when they were last heard, so the fault costs no time.
                    self._force(self._noticed(notices.Unheard(seat), last, now), now)
            self.catch_up(now)
        else:
            self._quiet = {each for each in self._quiet if now - self._heard(each) < QUIET_FOR}
        if self._door.callers:
            self._door.lose_patience(now)
            self._tell_of_the_door()
        if self._present != self._who_is_present(now):
            self._publish(now)
        if self.saved and self.peers and self._present.issuperset(self._seats):
            first_away = min(peer.heard for peer in self.peers.values()) + AWAY
            self.calm_until = min(first_away, self.match.next_instant() or first_away)

    def interrupt(self, cause: Literal["relay", "disk"], since: Millis, now: Millis) -> None:
        self._force(self._noticed(notices.Interrupted(cause), since, now), now)

    @property
    def running(self) -> bool:
        return self.match.clock.origin is not None

    @property
    def saved(self) -> bool:
        return not self._unsaved

    @property
    def at_rest(self) -> bool:
        """Whether the store holds all that there is to know."""
        return self.saved and not (self.peers or self.running or self._quiet or self._door.callers)

    @property
    def _seats(self) -> Sequence[str]:
        return self._rules.seats(self.match.state)

    def _move(self, seat: str, to: str, receipt: str, now: Millis) -> None:
        if to not in self._seats:  # A kind of seat, or a mistake.
            to = self._rules.seat_for(self.match.state, to, self.holders.values())
        if to == seat:  # Still receipted: a repeat must not undo a later swap.
            self._commit(self._no_change(), now, receipt)
            return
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
        holders = {holder: held for holder, held in self.holders.items() if held != seat}
        if len(holders) == len(self.holders):
            raise Refusal(p.RelayReason.SEAT_EMPTY)
        if seat in self._who_is_present(now):
            raise Refusal(p.RelayReason.SEAT_IN_USE)
        [heard] = (self._heard(each) for each in self.holders.keys() - holders.keys())
        self._commit(self._noticed(notices.Freed(seat, by), now, now), now, receipt, holders)
        self._freed[seat] = heard
        self._show_out()

    def _let_in(self, newcomer: str, seat: str, by: str, receipt: str, now: Millis) -> None:
        """The game is not told: to it, the same player has come back."""
        if not self._answers_the_door(by):
            raise Refusal(p.RelayReason.NOT_YOURS_TO_GIVE)
        if seat not in self.holders.values():
            raise Refusal(p.RelayReason.SEAT_EMPTY)
        if seat in self._who_is_present(now).watching or seat == self.holders[by]:
            raise Refusal(p.RelayReason.SEAT_IN_USE)
        others = {holder: held for holder, held in self.holders.items() if held != seat}
        self._commit(self._no_change(), now, receipt, {**others, newcomer: seat})
        self._show_out()
        self.connect(newcomer, self._door.callers.pop(newcomer).peer, now)

    def _answers_the_door(self, holder: str) -> bool:
        allowed = self._rules.may_let_in(self.match.state, self.holders[holder])
        return allowed or self.peers[holder].is_host

    def _tell_of_the_door(self) -> None:
        taken = self.holders.values() if self._door.callers else ()
        away = [seat for seat in taken if seat not in self._present.watching]
        asked = False
        for holder, peer in self.peers.items():
            if p.KNOCK in peer.understands:
                able = self.holders[holder] not in away and self._answers_the_door(holder)
                seats = {seat: self._rules.whose(self.match.state, seat) for seat in away if able}
                peer.keep_told(self._door.knocks(seats))
                asked |= bool(seats)
        self._door.tell_callers(bool(away), asked)

    def _show_out(self) -> None:
        """Whoever no longer holds a seat."""
        self._quiet &= self.holders.keys()
        for holder in self.peers.keys() - self.holders.keys():
            peer = self.peers.pop(holder)
            peer.dismiss(Refusal(p.RelayReason.TAKEN_OVER), p.Close.TAKEN_OVER)

    def _moment(self, now: Millis) -> Moment:
        return Moment(self.match.time(now), self._who_is_present(now), self._dice)

    def _noticed(self, notice: notices.Notice, since: Millis, now: Millis) -> Step[Any, Any]:
        moment = Moment(self.match.time(since), self._who_is_present(now), self._dice)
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
        entries = json.encode([*self._unsaved, *step.entries])
        begun, clock = self._rules.begun(step.state), step.clock
        batch = Batch(self._batches, entries, receipt, begun, clock.read(now), clock.origin)
        try:
            self._store.append(self.code, self._rules.name, batch, holders)
        except StoreError as error:
            if receipt or self.running:  # Not on every beat's retry.
                log.error("Cannot save: %s", error)
            self._hold(now)
            raise Refusal(p.RelayReason.CANNOT_SAVE) from error
        self.match.advance(step)
        self._batches += 1
        self._bytes_left -= len(entries) + _ROW_BYTES
        self._unsaved = ()
        if receipt:
            self._receipts.add(receipt)
        if holders is not None:
            self.holders = holders

    def _force(self, step: Step[Any, Any], now: Millis) -> None:
        """For what nobody asked for, and so cannot be refused: unsaved, it waits in memory."""
        if step.entries:
            self._adopt_unsaved(step)
            self._save_unsaved(now)
            self._publish(now)

    def _save_unsaved(self, now: Millis) -> None:
        with suppress(Refusal):
            self._commit(self._no_change(), now)

    def _hold(self, now: Millis) -> None:
        """Stops the clock until there is room on the disk to say that it was stopped."""
        self._adopt_unsaved(self._noticed(notices.Interrupted("disk"), now, now))
        self._publish(now)

    def _adopt_unsaved(self, step: Step[Any, Any]) -> None:
        self.match.advance(step)
        self._unsaved = [*self._unsaved, *step.entries]

    def _who_is_present(self, now: Millis) -> Presence:
        return Presence(
            (self.holders[each] for each, peer in self.peers.items() if now - peer.heard < AWAY),
            quiet=(self.holders[each] for each in self._quiet),
        )

    def _heard(self, holder: str) -> Millis:
        peer = self.peers.get(holder)
        return peer.heard if peer else self._last_heard.get(holder, self._opened)

    def _publish(self, now: Millis) -> None:
        self._present, self.calm_until = self._who_is_present(now), 0
        state, clock = self.match.state, self.match.clock
        for holder, peer in self.peers.items():
            seat = self.holders[holder]
            view = self._rules.view(state, seat, clock, self._present)
            script = self._rules.script(view, seat) if p.SCRIPT in peer.understands else None
            view = self._rules.view_for_client(view, peer.understands)
            peer.show(json.encode(view), script)
        self._tell_of_the_door()


@cache
def _log_decoder(rules: AnyRules) -> json.Decoder[list[Entry[Any]]]:
    return json.Decoder(list[Entry[rules.event_type]])  # type: ignore[name-defined]


@cache
def _command_decoder(rules: AnyRules) -> json.Decoder[Any]:
    return json.Decoder(rules.command_type | p.TakeSeat | p.FreeSeat | p.LetIn | p.TurnAway)
