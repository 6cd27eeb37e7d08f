"""Keeps each finished game's recording on this computer, and opens what is made from it."""

import asyncio
from collections.abc import Callable
from functools import partial

from blackbox.engine.recording import Opened
from blackbox.games.blackbox.script.parts import Act
from blackbox.games.blackbox.view import View
from ui.blackbox import words
from ui.blackbox.card import send_card
from ui.blackbox.keepsakes import keepsake_of, with_recording
from ui.blackbox.podcast import podcast_of
from ui.blackbox.replay import Replay
from ui.seats import tapes
from ui.seats.live import LiveSeat
from ui.window.main import Window
from ui.window.saving import ask_to_save


class Recorder:
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat, self._window = seat, window
        self._asked: object = None
        self._kept: object = None

    def follow(self) -> None:
        """The latest game is fetched again whenever a player may have added to it."""
        view: View = self._seat.view
        after = view.afterword
        added = after and (after.written, after.theirs, after.kept, after.sharing)
        if view.games and (edition := (view.games[-1], added)) != self._asked:
            self._asked, latest = edition, view.games[-1]
            self._seat.keep_recording(partial(self._note, edition), latest.number, latest.seat)
        # While there may be last words to read, the seat is worth coming back to.
        all_read = view.afterword and view.afterword.unsealed and not view.afterword.awaited
        self._seat.finished = bool(all_read) and self._kept == self._asked

    def open(self, act: Act) -> None:
        uses: dict[str | None, Callable[[Opened], object]] = {
            "card": self._send_card,
            "keepsake": self._save_keepsake,
            "podcast": lambda opened: self._seat.spawn(self._save_podcast(opened)),
            "recording": self._replay,
        }
        with_recording(self._seat, act.game, uses[act.errand], fresh=self._kept != self._asked)

    def _send_card(self, opened: Opened) -> None:
        send_card(self._window, keepsake_of(opened))

    def _save_keepsake(self, opened: Opened) -> None:
        keepsake = keepsake_of(opened)
        missing = keepsake.tape and not tapes.path_of(keepsake.tape).exists()
        note = words.NO_VOICES_HERE if missing else ""
        ask_to_save(self._window, keepsake.file_name, keepsake.html.encode(), note)

    async def _save_podcast(self, opened: Opened) -> None:
        self._window.say("Writing out the voices…")
        name = keepsake_of(opened).file_name.replace(".html", ".zip")
        files = await asyncio.to_thread(podcast_of, opened)
        ask_to_save(self._window, name, files, words.FOR_A_PODCAST)

    def _replay(self, opened: Opened) -> None:
        self._window.open_over(Replay(opened, self._window, back=self._window.close_over))

    def _note(self, edition: object) -> None:
        if edition == self._asked:
            self._kept = edition
            self.follow()
