"""Keeps each finished game's recording on this computer, and opens what is made from it."""

from blackbox.engine.recording import Opened
from blackbox.games.blackbox.script.parts import Act
from blackbox.games.blackbox.view import View
from ui.blackbox.keepsakes import keepsake_of, with_recording
from ui.blackbox.replay import Replay
from ui.seats.live import LiveSeat
from ui.window.main import Window
from ui.window.saving import ask_to_save


class Recorder:
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window = seat, window
        self._kept: object = None

    def follow(self) -> None:
        """The latest game is fetched again whenever last words may have been added to it."""
        view: View = self._seat.view
        if view.phase != "ended":
            self._seat.finished = False
        if (
            view.phase == "ended"
            and view.games
            and (edition := (view.games[-1], view.afterword)) != self._kept
        ):
            self._kept, latest = edition, view.games[-1]
            self._seat.keep_recording(self._mark_finished, latest.number, latest.seat)

    def open(self, act: Act) -> None:
        use = self._save_keepsake if act.errand == "keepsake" else self._replay
        with_recording(self._seat, act.game, use)

    def _save_keepsake(self, opened: Opened) -> None:
        keepsake = keepsake_of(opened)
        ask_to_save(self._window, keepsake.file_name, keepsake.html.encode())

    def _replay(self, opened: Opened) -> None:
        self._window.open_over(Replay(opened, self._window, back=self._window.close_over))

    def _mark_finished(self) -> None:
        """While there may be last words to read, the seat is worth coming back to."""
        afterword = self._seat.view.afterword
        self._seat.finished = bool(afterword and afterword.unsealed and not afterword.awaited)
