"""Who sits where, as the list of players shows it."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from blackbox.engine.seats import FreeSeat, MakeGm, MakeOwner, SeatCommand, TakeSeat
from blackbox.engine.table.seating import SECRETS, WATCHERS
from blackbox.engine.table.view import Player, View

Whereabouts: TypeAlias = Literal["you", "here", "away", "free"]


class SeatAct(Struct, frozen=True, omit_defaults=True):
    label: str
    command: SeatCommand
    grave: bool = False


class SeatRow(Struct, frozen=True):
    title: str
    name: str
    state: Whereabouts
    acts: tuple[SeatAct, ...]


class Hearer(Struct, frozen=True):
    """Somebody to whisper to."""

    seat: str
    person: int
    label: str


def hearers(view: View) -> Iterator[Hearer]:
    if view.may_roll and len(view.referees) == 1:
        for each in view.players:
            opposite = view.gm != (each.seat in view.referees)
            if each.taken and opposite and each.seat not in WATCHERS:
                yield Hearer(each.seat, each.person, f"To {each.called}")


def seat_rows(view: View) -> Iterator[SeatRow]:
    """Every seat that is taken, and the first free one of each kind that this one may move to."""
    offered = set()
    for player in view.players:
        kind = player.seat.rstrip("0123456789")
        if player.taken:
            title = f"{player.title}, owner" if player.owner else player.title
            state: Whereabouts = "here" if player.present else "away"
            acts = tuple(_acts(view, player))
            yield SeatRow(title, player.name, "you" if player.seat == view.seat else state, acts)
        elif kind not in offered and player.seat in view.may_take:
            offered.add(kind)
            sit = SeatAct("Sit here", TakeSeat(player.seat, person=0))
            yield SeatRow(player.title, "", "free", (sit,))


def inviting(view: View) -> bool:
    """The invite belongs on the field."""
    room = any(not each.taken and each.seat not in WATCHERS for each in view.players)
    return view.phase == "lobby" and view.gm and room and not view.board.map


def gathered(view: View) -> bool:
    """Somebody has come by the invite, or a scene needs its room, so it can be small."""
    seated = sum(each.taken and each.seat not in WATCHERS for each in view.players)
    return seated > 1 or view.scene is not None


def _acts(view: View, player: Player) -> Iterator[SeatAct]:
    seat, person, who = player.seat, player.person, player.called
    gm = next((each for each in view.players if (each.seat,) == view.referees), None)
    if gm and seat in view.may_make_gm:
        label = f"Make {who} the {gm.title}, to see {SECRETS}"
        yield SeatAct(label, MakeGm(seat, person), grave=True)
    if seat in view.may_take:
        if player is gm:
            yield SeatAct(f"Be the {player.title}", TakeSeat(seat, person), grave=True)
        elif not view.gm or seat not in view.may_make_gm:  # Or it is the act above, unexplained.
            yield SeatAct("Swap seats", TakeSeat(seat, person), grave=True)
    if seat in view.may_free:
        yield SeatAct("Free the seat", FreeSeat(seat, person), grave=True)
    if seat in view.may_make_owner:
        powers = f"keep or delete, and to see {SECRETS}" if gm else "keep or delete"
        yield SeatAct(f"Give {who} the table, to {powers}", MakeOwner(seat, person), grave=True)
