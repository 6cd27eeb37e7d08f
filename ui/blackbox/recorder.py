"""Keeps each finished game's recording on this computer, and opens what is made from it."""

from blackbox.games.blackbox.keepsake import Keepsake
from blackbox.games.blackbox.script.parts import Script
from ui.blackbox.keepsakes import opened_recording, with_keepsake
from ui.blackbox.replay import Replay
from ui.seats.live import LiveSeat
from ui.window.main import Window
from ui.window.saving import ask_to_save


class Recorder:
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window = seat, window
        self._kept: object = None

    def follow(self, script: Script) -> None:
        """It is fetched again whenever last words have been added to it."""
        if script.phase != "ended":
            self._seat.finished = False
        elif (edition := (script.finished_games, self._seat.view.afterword)) != self._kept:
            self._kept = edition
            self._seat.keep_recording(self._mark_finished, number=script.finished_games)

    def save_keepsake(self) -> None:
        def save(keepsake: Keepsake) -> None:
            ask_to_save(self._window, keepsake.file_name, keepsake.html.encode())

        with_keepsake(self._seat, save)

    def replay(self) -> None:
        if opened := opened_recording(self._seat):
            self._window.open_over(Replay(opened, self._window, back=self._window.close_over))
        else:
            self._window.say("The recording has not reached this computer yet.")

    def _mark_finished(self) -> None:
        """While there may be last words to read, the seat is worth coming back to."""
        view = self._seat.view
        unread = view.afterword and not view.afterword.unsealed
        self._seat.finished = view.phase == "ended" and not unread
