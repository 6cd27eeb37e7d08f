"""Things that a key can do. A game lists its own beside its screens.

The page has the same keys, and a relay with no Qt serves it, so no list of actions may import Qt.
"""

from typing import NamedTuple


class Action(NamedTuple):
    id: str
    """Its name in the settings file, and in the page."""
    default: str
    meaning: str
    urgent: bool = False
    """It stops the game, so its key works even in the middle of stray typing."""

    @property
    def key(self) -> str:
        """The key that it has in the window."""
        from ui.desktop.settings import settings

        return settings.read(f"keys/{self.id}", self.default) or self.default


ACT = Action("act", "Space", "Do what the cue line says")
PAUSE = Action("pause", "Esc", "Pause, or go back", urgent=True)
MUTE = Action("mute", "M", "Sound on or off")
SETTINGS = Action("settings", "F1", "Keys and settings")
FULL_SCREEN = Action("full_screen", "F11", "Full screen")

COMMON = (ACT, PAUSE, MUTE, SETTINGS, FULL_SCREEN)
