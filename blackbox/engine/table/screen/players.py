"""Who sits where, as the list of players shows it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from blackbox.engine.seats import FreeSeat, TakeSeat
from blackbox.engine.table.seating import WATCHERS
from blackbox.engine.table.view import Player, View


class SeatAct(Struct, frozen=True, omit_defaults=True):
    label: str
    command: TakeSeat | FreeSeat
    grave: bool = False


class SeatRow(Struct, frozen=True):
    title: str
    name: str
    state: Literal["you", "here", "away", "free"]
    acts: tuple[SeatAct, ...]


def seat_rows(view: View) -> Iterator[SeatRow]:
    """Every seat that is taken, and the first free one of each kind."""
    offered = set()
    for player in view.players:
        kind = player.seat.rstrip("0123456789")
        if player.taken:
            yield _taken(view, player)
        elif kind not in offered:
            offered.add(kind)
            yield SeatRow(player.title, "", "free", (SeatAct("Sit here", TakeSeat(player.seat)),))


def inviting(view: View) -> bool:
    """The invite belongs on the field."""
    room = any(not each.taken and each.seat not in WATCHERS for each in view.players)
    return view.phase == "lobby" and view.gm and room and not view.board.map


def _taken(view: View, player: Player) -> SeatRow:
    if player.seat == view.seat:
        return SeatRow(player.title, player.name, "you", ())
    acts = []
    if _allowed(player, view.may_take):
        acts.append(SeatAct("Swap seats", TakeSeat(player.seat), grave=True))
    if not player.present and _allowed(player, view.may_free):
        acts.append(SeatAct("Free the seat", FreeSeat(player.seat), grave=True))
    return SeatRow(player.title, player.name, "here" if player.present else "away", tuple(acts))


def _allowed(player: Player, seats: tuple[str, ...] | None) -> bool:
    """A relay that gives no list is simply asked, and says why if it refuses."""
    return seats is None or player.seat in seats
