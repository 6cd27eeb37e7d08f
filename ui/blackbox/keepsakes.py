"""The keepsake of a live table's last game."""

from collections.abc import Callable
from datetime import datetime

from blackbox.engine.recording import Opened, open_recording
from blackbox.games import GAMES
from blackbox.games.blackbox.keepsake import Keepsake, keepsake
from blackbox.games.blackbox.questions import MakeKeepsake
from ui.seats.live import LiveSeat


def opened_recording(seat: LiveSeat) -> Opened | None:
    kept = seat.recording and seat.recording.exists()
    return open_recording(seat.recording, GAMES) if seat.recording and kept else None


def keepsake_of(opened: Opened) -> Keepsake:
    return keepsake(opened.recording.log, opened.recording.played.astimezone())


def with_keepsake(seat: LiveSeat, then: Callable[[Keepsake], object]) -> None:
    """From this computer's own recording where it can, since the host may have gone."""
    if opened := opened_recording(seat):
        then(keepsake_of(opened))
    else:
        seat.ask(MakeKeepsake(datetime.now().astimezone()), Keepsake, then)
