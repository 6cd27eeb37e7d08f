"""The recording and the keepsake of a live table's finished games."""

from collections.abc import Callable

from blackbox.engine.recording import Opened, open_recording
from blackbox.games import GAMES
from blackbox.games.blackbox.keepsake import Keepsake, keepsake
from ui.blackbox import words
from ui.seats import tapes
from ui.seats.live import LiveSeat


def with_recording(
    seat: LiveSeat, number: int, then: Callable[[Opened], object], fresh: bool = False
) -> None:
    """From this computer's own copy where there is one, since the host may have gone.

    With `fresh`, the copy is used only if there is no link.
    """

    def open_it() -> None:
        then(open_recording(seat.recordings[number], GAMES))

    copied = number in seat.recordings and seat.recordings[number].exists()
    if copied and (seat.trouble or not fresh):
        open_it()
        return
    if seat.trouble:
        seat.refused.emit(words.ON_ITS_WAY)
    sat = next(game.seat for game in seat.view.games if game.number == number)
    seat.keep_recording(open_it, number, sat)


def keepsake_of(opened: Opened) -> Keepsake:
    """With any voices that this computer has. Raises `Refusal`."""
    log, played = opened.recording.log, opened.recording.played
    return keepsake(log, played.astimezone(), tapes.pieces_for(played))
