"""Things that a key can do. A game lists its own beside its screens.

The page has the same keys, and a relay with no Qt serves it, so no list of actions may import Qt.
"""

from typing import NamedTuple


class KeyAction(NamedTuple):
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


ACT = KeyAction("act", "Space", "Do what the cue line says")
PAUSE = KeyAction("pause", "Esc", "Pause, or go back", urgent=True)
MUTE = KeyAction("mute", "M", "Sound on or off")
SETTINGS = KeyAction("settings", "F1", "Keys and settings")
FULL_SCREEN = KeyAction("full_screen", "F11", "Full screen")

COMMON = (ACT, PAUSE, MUTE, SETTINGS, FULL_SCREEN)
