"""Who sits where, and the safety tools that they share. Undo touches none of it."""

from collections.abc import Collection, Mapping
from itertools import chain
from typing import TypeAlias

from msgspec import Struct

from blackbox.engine.names import read_name
from blackbox.engine.notices import Freed, Moved, Notice, Seated
from blackbox.engine.presence import Presence
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.table.fields import text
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
    TypeDice,
)
from blackbox.engine.table.reasons import TableReason
from blackbox.engine.table.state import TableState
from blackbox.engine.table.view import Limit, Player, Tool

WATCHERS = {f"watcher-{number}": f"Watcher {number}" for number in range(1, 9)}
MOST_LIMITS = 40
LONGEST_LIMIT = 80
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

    def free_seat(self, wish: str | None, taken: Collection[str]) -> str | None:
        """The first free seat of a numbered kind, such as `watcher`. Nothing for other wishes."""
        kind = [seat for seat in self.titles if seat.startswith(f"{wish}-")]
        free = [seat for seat in kind if seat not in taken]
        if kind and not free:
            raise Refusal(Common.SEAT_TAKEN, seat=f"last {wish}")
        return free[0] if free else None

    def name(self, state: TableState, seat: str) -> str:
        return state.names.get(seat) or (
            f"the {self.gm_title}" if seat == self.gm else self.titles[seat]
        )

    def listed(self, state: TableState, present: Collection[str]) -> tuple[Player, ...]:
        return tuple(
            Player(seat, title, state.names.get(seat, ""), seat in state.names, seat in present)
            for seat, title in self.titles.items()
        )

    def may_take(self, state: TableState, by: str, seat: str) -> bool:
        """Anybody may move to a free seat. Only a referee swaps."""
        return seat != by and (seat not in state.names or by in self.referees)

    def may_free(self, state: TableState, by: str, seat: str, present: Collection[str]) -> bool:
        """A referee frees anybody who is away. The GM's seat has the secrets, and takes more."""
        if seat not in state.names or seat in present:
            return False
        if seat == self.gm:
            waiting = self.yet_to_agree(seat, present)
            long_gone = seat in Presence.of(present).long_gone
            return long_gone and by in self.players and (by in waiting or not waiting)
        unattended = not any(each in present for each in self.referees)
        return by in self.referees or (seat in self.referees and unattended)

    def yet_to_agree(self, seat: str, present: Collection[str]) -> frozenset[str]:
        """Every player who is present must agree before the GM's seat is freed."""
        players = frozenset(each for each in self.players if each in present and seat == self.gm)
        return players.difference(Presence.of(present).would_free.get(seat, ()))

    def note(self, state: TableState, present: Collection[str]) -> str:
        if self.gm not in state.names or self.gm in present:
            return ""
        presence, waiting = Presence.of(present), self.yet_to_agree(self.gm, present)
        if self.gm not in presence.long_gone:
            return TableReason.GM_MAY_RETURN.value.format(gm=self.gm_title)
        gone = f"The {self.gm_title} has been away for five minutes."
        if self.gm not in presence.would_free or not waiting:
            return f"{gone} If every player here agrees, their seat and its secrets can be freed."
        names = ", ".join(self.name(state, each) for each in self.players if each in waiting)
        return f"{gone} To free their seat, these have yet to agree: {names}."

    def require_gm(self, seat: str) -> None:
        if seat not in self.referees:
            raise self._gm_only()

    def _gm_only(self) -> Refusal:
        return Refusal(TableReason.GM_ONLY, gm=self.gm_title if self.gm else "players")

    def notice(self, state: TableState, notice: Notice, present: Collection[str]) -> list[Event]:
        names, typing, said = dict(state.names), state.typing, []
        match notice:
            case Seated():
                names[notice.seat] = notice.name
            case Moved():
                if not self.may_take(state, notice.seat, notice.to):
                    raise self._gm_only()
                swap = {notice.seat: notice.to, notice.to: notice.seat}
                names = {swap.get(seat, seat): name for seat, name in names.items()}
                typing = tuple(swap.get(seat, seat) for seat in typing)
            case Freed():
                if notice.seat == self.gm:
                    said = [self._gm_unseated(notice.by, present)]
                elif not self.may_free(state, notice.by, notice.seat, present):
                    raise self._gm_only()
                names.pop(notice.seat, None)
                typing = tuple(seat for seat in typing if seat != notice.seat)
            case _:
                return []
        return [PlayersSet(names, typing), *said]

    def _gm_unseated(self, by: str, present: Collection[str]) -> Said:
        if self.gm not in Presence.of(present).long_gone or by not in self.players:
            raise Refusal(TableReason.GM_MAY_RETURN, gm=self.gm_title)
        words = f"The players agreed to free the seat of the {self.gm_title}, who had gone"
        return Said(words, heading=True, tone="note", lasting=True)

    def decide(self, state: TableState, seat: str, command: Aside) -> list[Event]:
        match command:
            case Pause():
                if command.tool == "check_in":
                    self.require_gm(seat)
                said = Said(PAUSES[command.tool], heading=True, tone="note", lasting=True)
                return [] if state.pause == command.tool else [Paused(command.tool), said]
            case Resume():
                return [Resumed()] if state.pause else []
            case AddLimit():
                words = text("text", "A Line or Veil", longest=LONGEST_LIMIT).read(command.text)
                if not words:
                    raise Refusal(
                        TableReason.BAD_VALUE, label="A Line or Veil", wanted="name a subject"
                    )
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
                return [PlayersSet(state.names | {seat: read_name(command.name)}, state.typing)]
            case NameTable():
                self.require_gm(seat)
                return [TableNamed(read_name(command.name))]
            case TypeDice():
                others = tuple(each for each in state.typing if each != seat)
                return [PlayersSet(state.names, (*others, seat) if command.on else others)]
