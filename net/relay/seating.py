"""Who may sit where. Each method works out a `Reseating`, or raises `Refusal`, and changes nothing.

Three things hold in every game. The owner always has a seat. Only the owner's own command passes
the table on. Nobody loses a seat while they are present. The game decides the rest, such as who
may sit among its secrets, when the room gives it the reseating's notice.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from blackbox.engine import notices
from blackbox.engine.names import read_name
from blackbox.engine.presence import Presence
from blackbox.engine.refusal import Refusal
from blackbox.engine.rules import AnyRules
from blackbox.engine.seats import FreeSeat, MakeGm, MakeOwner, SeatCommand, TakeSeat
from net import protocol as p
from net.invite import new_code
from net.relay.people import People, Person, hash_of

WATCHER = "watcher"
"""The kind of seat that a game with watchers gives them."""

MOVED = "Your seat has moved to another tab or device."
FREED = "Your seat was freed by {by} while you were away."
LET_IN = "Your seat was given by {by} to somebody who knocked for it."
NEW_KEY = "Your seat was taken back with the key to this table."
CHANGED_SEATS = "You left this seat when you were let in to another."


class Reseating(NamedTuple):
    people: People
    notice: notices.Notice | None = None


@dataclass(frozen=True)
class SeatRules:
    rules: AnyRules
    state: Any
    people: People
    present: Presence

    # Arriving

    def door(self, watch_only: bool) -> p.Door:
        seats = self.rules.seats(self.state)
        kept = [
            p.KeptSeat(f"I am {self._called(seat)}", seat)
            for seat in seats
            if not (watch_only or seat.startswith(WATCHER)) and self._is_kept(seat)
        ]
        return p.Door(
            game=self.rules.name,
            poster=self.rules.poster(self.state),
            kept=kept,
            ask_first=any(each.seat in self.unclaimed for each in kept),
            may_play=not watch_only,
            may_watch=any(seat.startswith(WATCHER) for seat in seats),
        )

    @property
    def unclaimed(self) -> list[str]:
        """The seats of a restored table whose players have not come back yet."""
        return [each.seat for each in self.people.everybody if each.seat and not each.token_hash]

    def knocks(self, hello: p.Hello, person: Person | None) -> bool:
        """Somebody who has a seat knocks only for another, which they had meant to come back to."""
        if not (isinstance(hello, p.Join) and hello.knock):
            return False
        if not (person and person.seat):
            return True
        another = hello.seat != person.seat if hello.seat else bool(self.unclaimed)
        return another and person.number != self.people.owner

    def come_back(self, hello: p.Hello, person: Person) -> Reseating:
        only_from = hello.only_from if isinstance(hello, p.Join) else None
        # A device whose welcome was lost has the seat already, under its new name.
        if only_from is not None and person.device not in ("", only_from, hello.device):
            raise Refusal(p.RelayReason.TAKEN_OVER, news=MOVED)
        return Reseating(self.people.change(person, device=_device(hello)))

    def sit_down(self, hello: p.Hello, watch_only: bool) -> Reseating:
        """For a token that holds no seat."""
        before = self.people.with_token(hash_of(hello.token))
        if isinstance(hello, p.Join):
            wants = "own" if hello.only_from is not None else hello.wants
            if before and wants != "new":
                raise Refusal(p.RelayReason.SEAT_LOST, news=before.news)
            if wants == "own":
                raise Refusal(p.RelayReason.UNKNOWN_TOKEN)
        wish = WATCHER if watch_only else hello.seat
        seat = self.rules.seat_for(self.state, wish, self.people.seats.values())
        name = read_name(hello.name or "") or (before.name if before else "")
        people = self.people.add(
            hash_of(hello.token), seat=seat, device=_device(hello), watch_only=watch_only
        )
        if isinstance(hello, p.Create):
            people = replace(people, owner=people.counted, watch_code=new_code())
        return Reseating(people, notices.Seated(seat, name, str(people.counted)))

    def use_key(self, hello: p.Hello, hosted: bool) -> Reseating:
        """Makes this token the owner's. It is the host's own, or the operator issued it."""
        people, token_hash, notice = self.people, hash_of(hello.token), None
        person = people.with_token(token_hash)
        if not (person and person.seat):
            seat = people.plan.owner or self.rules.seats(self.state)[0]
            if owner := people.in_seat(seat):
                people = people.change_token(owner, token_hash, self._name(seat), NEW_KEY)
            else:
                people = people.add(token_hash, seat=seat)
                notice = notices.Seated(seat, "", str(people.counted))
            person = people.in_seat(seat)
        assert person
        return Reseating(replace(people, owner=person.number, hosted=hosted), notice)

    # Knocking

    def on_offer(self, by: str) -> list[str]:
        """The seats that this one may give to a caller."""
        away = (seat for seat in self.rules.seats(self.state) if seat not in self.present)
        return [seat for seat in away if self.rules.may_let_in(self.state, by, seat, self.present)]

    def offer(self, knock: str, seat: str) -> p.KnockOffer:
        label = f"Let in as {self.rules.whose(self.state, seat)}"
        if secrets := self.rules.secrets(self.state, seat):
            return p.KnockOffer(f"{label}, to see {secrets}", p.LetIn(knock, seat), hold=True)
        return p.KnockOffer(label, p.LetIn(knock, seat))

    def check_let_in(self, seat: str, by: str) -> None:
        if seat in self.present:
            raise Refusal(p.RelayReason.SEAT_IN_USE)
        if seat not in self.on_offer(by):
            empty = not self.people.in_seat(seat)
            raise Refusal(p.RelayReason.SEAT_EMPTY if empty else p.RelayReason.NOT_YOURS_TO_GIVE)

    def stand_up(self, person: Person) -> Reseating:
        """A caller who had taken a new seat leaves it, to be let in to their old one."""
        if person.number == self.people.owner:
            raise Refusal(p.RelayReason.OWNERS_SEAT)
        return self._unseat(person, person.seat, CHANGED_SEATS)

    def let_in(self, hello: p.Hello, seat: str, by: str) -> Reseating:
        """The game is told only if the seat was empty. Otherwise the same player has come back."""
        token_hash = hash_of(hello.token)
        if person := self.people.in_seat(seat):
            news = LET_IN.format(by=self._called(by))
            people = self.people.change_token(person, token_hash, self._name(seat), news)
            return Reseating(people.change(person, device=_device(hello)))
        people = self.people.add(token_hash, seat=seat, device=_device(hello))
        return Reseating(people, notices.Seated(seat, hello.name or "", str(people.counted)))

    # Commands

    def carry_out(self, command: SeatCommand, by: str) -> Reseating:
        seat, sitter = command.seat, self.people.in_seat(command.seat)
        if command.person not in (None, sitter.number if sitter else 0):
            raise Refusal(p.RelayReason.SEAT_CHANGED)
        if isinstance(command, TakeSeat):
            if seat not in self.rules.seats(self.state):  # A kind of seat, or a mistake.
                seat = self.rules.seat_for(self.state, seat, self.people.seats.values())
            return self._swap(notices.Moved(by, seat))
        if sitter is None:
            raise Refusal(p.RelayReason.SEAT_EMPTY)
        if not isinstance(command, FreeSeat) and by != self.people.plan.owner:
            raise Refusal(p.RelayReason.OWNER_ONLY)
        match command:
            case FreeSeat() if seat in self.present:
                raise Refusal(p.RelayReason.SEAT_IN_USE)
            case FreeSeat() if sitter.number == self.people.owner:
                raise Refusal(p.RelayReason.OWNERS_SEAT)
            case FreeSeat():
                return self._unseat(sitter, by, FREED.format(by=self._called(by)))
            case MakeGm():
                return self._swap(notices.Moved(seat, self.rules.gm_seat or seat, by))
            case MakeOwner():
                given = replace(self.people, owner=sitter.number)
                return Reseating(given, notices.TableGiven(seat, by))

    def _swap(self, moved: notices.Moved) -> Reseating:
        if moved.seat == moved.to:
            return Reseating(self.people)
        return Reseating(self.people.move({moved.seat: moved.to, moved.to: moved.seat}), moved)

    def _unseat(self, person: Person, by: str, news: str) -> Reseating:
        people = self.people.change(person, seat="", name=self._name(person.seat), news=news)
        return Reseating(people, notices.Freed(person.seat, by))

    def _is_kept(self, seat: str) -> bool:
        return seat not in self.present and any(
            self.rules.may_let_in(self.state, by, seat, self.present)
            for by in self.people.seats.values()
            if by != seat
        )

    def _name(self, seat: str) -> str:
        return self.rules.names(self.state).get(seat, "")

    def _called(self, seat: str) -> str:
        name, whose = self._name(seat), self.rules.whose(self.state, seat)
        return whose if name in whose else f"{name} ({whose})"


def _device(hello: p.Hello) -> str:
    """A client that names no device is still not the one that had the seat before."""
    return hello.device or "unnamed"
