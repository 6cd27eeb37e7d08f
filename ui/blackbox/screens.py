"""Blackbox's line in the registry of screens."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from ui.blackbox import actions
from ui.games import Screens
from ui.window.main import Window

if TYPE_CHECKING:
    from blackbox.engine.recording import Opened
    from ui.seats.live import LiveSeat


class BlackboxScreens(Screens):
    keys = actions.ALL
    page_label = "Save the keepsake"

    def table(self, seat: "LiveSeat", window: Window) -> QWidget:
        from ui.blackbox.game import Game

        return Game(seat, window)

    def replay(self, opened: "Opened", window: Window, back: Callable[[], None]) -> QWidget:
        from ui.blackbox.replay import Replay

        return Replay(opened, window, back)

    def export(self, opened: "Opened", suffix: str) -> bytes:
        from ui.blackbox.keepsakes import keepsake_of
        from ui.blackbox.podcast import podcast_of

        if suffix == ".html":
            return keepsake_of(opened).html.encode()
        return podcast_of(opened) if suffix == ".zip" else super().export(opened, suffix)
