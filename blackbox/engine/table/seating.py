"""Who sits where, and the safety tools that they share. Undo touches none of it."""

import re
from collections.abc import Collection, Mapping
from functools import partial
from itertools import chain
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.names import read_name
from blackbox.engine.notices import Freed, Moved, Notice, Seated, TableGiven
from blackbox.engine.presence import Presence, SeatPlan
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.table.fields import bad_value, read_line
from blackbox.engine.table.messages import (
    AddLimit,
    Aside,
    Event,
    LimitsSet,
    NameTable,
    Pause,
    Paused,
    PlayersSet,
    RemoveLimit,
    Resume,
    Resumed,
    Said,
    SetName,
    TableNamed,
    TapDice,
    TypeDice,
)
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.state import TableState
from blackbox.engine.table.view import Limit, Player, Tool

WATCHERS = {f"watcher-{number}": f"Watcher {number}" for number in range(1, 9)}
MOST_LIMITS = 40
LONGEST_LIMIT = 80
SECRETS = "the secret notes, rolls and enemies"
NO_OWNER = (
    "This table has no owner, so nobody can take the {gm}'s seat. Open it on the computer that "
    "hosts it, or ask the relay's operator for its key."
)
Safety: TypeAlias = Pause | Resume | AddLimit | RemoveLimit

PAUSES: Mapping[Tool, str] = {
    "x_card": "X-Card",
    "check_in": "Check-in",
    "line": "A Line is invoked",
    "veil": "A Veil is invoked",
    "break": "A break",
}


class Seating(Struct, frozen=True):
    players: Mapping[str, str]
    """The players' seats, each with its title."""
    gm: str = "gm"
    """The seat that sees the secrets, runs what nobody else does, edits and undoes.
    With none, the players are equals: each has those powers, but makes only their own choices."""
    gm_title: str = "GM"

    @property
    def titles(self) -> dict[str, str]:
        return {**dict.fromkeys(self.referees, self.gm_title), **self.players, **WATCHERS}

    @property
    def referees(self) -> tuple[str, ...]:
        """The seats that have the GM's powers."""
        return (self.gm,) if self.gm else tuple(self.players)

    def asked(self, seats: Collection[str], present: Collection[str]) -> list[str]:
        """Whom a question waits for. A referee is asked in place of whoever is not there."""
        stand_ins = [seat for seat in self.referees if seat in present] or self.referees
        each = ([seat] if seat in present else stand_ins for seat in seats or [""])
        return list(dict.fromkeys(chain.from_iterable(each)))

    def may_answer(self, seat: str, seats: Collection[str], present: Collection[str]) -> bool:
        return seat in (self.gm, *seats, *self.asked(seats, present))

    def may_whisper(self, state: TableState, seat: str, to: str) -> bool:
        other = to if seat == self.gm else seat if to == self.gm else ""
        return other in self.players and to in state.names

    def free_seat(self, wish: str | None, taken: Collection[str]) -> str | None:
        """The first free seat of a numbered kind, such as `watcher`. Nothing for other wishes."""
        kind = [seat for seat in self.titles if seat.startswith(f"{wish}-")]
        free = [seat for seat in kind if seat not in taken]
        if kind and not free:
            raise Refusal(Common.SEAT_TAKEN, seat=f"last {wish}")
        return free[0] if free else None

    def name(self, state: TableState, seat: str) -> str:
        """What to call a seat's player. A name that two of them share has the seat after it."""
        name = state.names.get(seat, "")
        if not name:
            return f"the {self.gm_title}" if seat == self.gm else self.titles[seat]
        namesakes = sum(each.casefold() == name.casefold() for each in state.names.values())
        return f"{name} ({self.titles[seat]})" if namesakes > 1 else name

    def listed(self, state: TableState, present: Collection[str]) -> tuple[Player, ...]:
        plan = Presence.of(present).plan
        return tuple(
            Player(
                seat,
                title,
                state.names.get(seat, ""),
                taken=seat in state.names,
                present=seat in present,
                person=plan.people.get(seat, 0),
                called=self.name(state, seat) if seat in state.names else "",
                owner=seat == plan.owner,
            )
            for seat, title in self.titles.items()
        )

    def may_move(self, state: TableState, seat: str, to: str, by: str, plan: SeatPlan) -> bool:
        """Whether `by` may move the player of `seat` there, swapping with whoever sits there."""
        moves = {seat: to, to: seat}
        if seat == to or any(moves[each] not in WATCHERS for each in plan.watch_only & {*moves}):
            return False
        if by == plan.owner:
            return True
        if self.gm in moves and moves[self.gm] in state.names:  # Somebody would get the secrets.
            return moves[self.gm] == plan.owner and by == self.gm
        return by == seat and to != self.gm and (to not in state.names or by in self.referees)

    def may_take(self, state: TableState, seat: str, plan: SeatPlan) -> tuple[str, ...]:
        return tuple(to for to in self.titles if self.may_move(state, seat, to, seat, plan))

    def may_make_gm(self, state: TableState, plan: SeatPlan) -> tuple[str, ...]:
        """The seats whose players the owner may move to the GM's."""
        others = (seat for seat in state.names if self.gm and seat != plan.owner)
        may_move = partial(self.may_move, state, to=self.gm, by=plan.owner, plan=plan)
        return tuple(filter(may_move, others))

    def may_free(self, state: TableState, by: str, seat: str, present: Collection[str]) -> bool:
        """The owner or a referee frees anybody who is away, except the owner."""
        owner = Presence.of(present).plan.owner
        away = seat in state.names and seat not in present
        return away and seat != owner and by in (owner, *self.referees)

    def may_give_table(self, by: str, seat: str, present: Collection[str]) -> bool:
        """Only to somebody who is here, who can then save their key."""
        plan = Presence.of(present).plan
        able = seat in present and seat != by and seat not in plan.watch_only
        return able and by == plan.owner and not plan.hosted

    def note(self, present: Collection[str]) -> str:
        plan = Presence.of(present).plan
        return NO_OWNER.format(gm=self.gm_title) if plan.people and not plan.owner else ""

    def require_gm(self, seat: str) -> None:
        if seat not in self.referees:
            raise self._gm_only()

    def _gm_only(self) -> Refusal:
        return Refusal(TableReason.GM_ONLY, gm=self.gm_title if self.gm else "players")

    def notice(self, state: TableState, notice: Notice, present: Collection[str]) -> list[Event]:
        match notice:
            case Seated(seat, name):
                return [_named(state, seat, name), *state.whispers.reseated({seat: ""})]
            case Moved(seat, to, by):
                return self._move(state, seat, to, by or seat, Presence.of(present).plan)
            case Freed(seat, by):
                if by != seat and not self.may_free(state, by, seat, present):
                    raise self._gm_only()
                told = f"{self.name(state, by)} freed the seat of {self.name(state, seat)}"
                return [*_reseated(state, {seat: ""}), *([_told(told)] if by != seat else [])]
            case TableGiven(seat, by):
                if not self.may_give_table(by, seat, present):
                    raise Refusal(TableReason.CANNOT_GIVE)
                return [_told(f"{self.name(state, by)} gave the table to {self.name(state, seat)}")]
        return []

    def _move(self, state: TableState, seat: str, to: str, by: str, plan: SeatPlan) -> list[Event]:
        swap = {seat: to, to: seat}
        if not self.may_move(state, seat, to, by, plan):
            if plan.watch_only & {*swap}:
                raise Refusal(TableReason.WATCH_ONLY)
            if self.gm in swap:
                raise Refusal(TableReason.OWNER_GIVES_IT, gm=self.gm_title)
            raise self._gm_only()
        told = [
            _told(f"{self.name(state, by)} moved {self.name(state, each)} to {self._seat(there)}")
            for each, there in swap.items()
            if each != by and each in state.names
        ]
        return [*_reseated(state, swap), *told]

    def _seat(self, seat: str) -> str:
        gms = f"the {self.gm_title}'s seat, with its secrets"
        return gms if seat == self.gm else f"the seat of {self.titles[seat]}"

    def decide(self, state: TableState, seat: str, command: Aside, owner: str) -> list[Event]:
        match command:
            case Pause():
                if command.tool == "check_in":
                    self.require_gm(seat)
                said = Said(PAUSES[command.tool], heading=True, tone="note", lasting=True)
                return [] if state.pause == command.tool else [Paused(command.tool), said]
            case Resume():
                return [Resumed()] if state.pause else []
            case AddLimit():
                if not (words := read_line(command.text, "A Line or Veil", LONGEST_LIMIT)):
                    raise bad_value("A Line or Veil", "name a subject")
                limits = {*state.limits, Limit(command.kind, words)}
                if len(limits) > MOST_LIMITS:
                    raise Refusal(TableReason.TOO_MANY_LIMITS, limit=MOST_LIMITS)
                # Sorted, so that not even their order hints at who added which.
                return [LimitsSet(tuple(sorted(limits, key=lambda each: (each.kind, each.text))))]
            case RemoveLimit():
                self.require_gm(seat)
                kinds = [each.kind for each in state.limits if each.text == command.text]
                gone = Limit(command.kind or ("veil" if "veil" in kinds else "line"), command.text)
                return [LimitsSet(tuple(each for each in state.limits if each != gone))]
            case SetName():
                return [_named(state, seat, read_name(command.name))]
            case NameTable():
                if seat != owner:
                    self.require_gm(seat)
                return [TableNamed(read_name(command.name))]
            case TypeDice() | TapDice():
                typing = [each for each in state.typing if each != seat]
                tapping = [each for each in state.tapping if each != seat]
                if command.on:
                    (typing if isinstance(command, TypeDice) else tapping).append(seat)
                return [PlayersSet(state.names, tuple(typing), tuple(tapping))]


def _named(state: TableState, seat: str, name: str) -> PlayersSet:
    return replace(state.players, names=state.names | {seat: name})


def _reseated(state: TableState, moves: Mapping[str, str]) -> list[Event]:
    """What is a person's goes with them to the seat that `moves` gives, or with "" is gone."""

    def moved(seats: Collection[str]) -> tuple[str, ...]:
        return tuple(to for seat in seats if (to := moves.get(seat, seat)))

    names = {to: name for seat, name in state.names.items() if (to := moves.get(seat, seat))}
    players = PlayersSet(names, moved(state.typing), moved(state.tapping))
    return [players, *state.whispers.reseated(moves)]


def _told(text: str) -> Said:
    return Said(re.sub("^the ", "The ", text), heading=True, tone="note", lasting=True)
