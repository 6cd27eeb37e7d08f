"""What the program remembers of its user, in `settings.ini`."""

from typing import Generic, TypeVar, cast

from PySide6.QtCore import QObject, QSettings, Signal

from blackbox import folders

VERSION = 1
T = TypeVar("T", bool, int, str)


class _Setting(Generic[T]):
    def __init__(self, key: str, default: T) -> None:
        self._key = key
        self._default: T = default

    def __get__(self, settings: "Settings", owner: type) -> T:
        return settings.read(self._key, self._default)

    def __set__(self, settings: "Settings", value: T) -> None:
        settings.write(self._key, value)


class Settings(QObject):
    changed = Signal()

    name = _Setting("player/name", "")
    volume = _Setting("sound/volume", 60)
    muted = _Setting("sound/muted", False)
    device = _Setting("sound/device", "")
    calm = _Setting("display/reduced_motion", False)
    text_size = _Setting("display/text_size", 100)
    speech = _Setting("play/read_aloud", False)
    headphones = _Setting("play/headphones", False)
    """No microphone can hear the speech, so none need be silenced for it."""
    prompts = _Setting("play/prompts", True)
    prompts_seen = _Setting("play/prompts_seen", "")
    """One to a line."""
    reach = _Setting("hosting/reach", "far")
    tunnel_agreed = _Setting("hosting/tunnel_and_stun_agreed", False)
    """Its key changes when the terms do, so that every host has read the present ones."""
    relay = _Setting("hosting/relay", "")

    def read(self, key: str, default: T) -> T:
        return cast(T, self._file().value(key, default, type(default)))

    def write(self, key: str, value: T) -> None:
        file = self._file()
        file.setValue("version", max(VERSION, self.read("version", 0)))
        file.setValue(key, value)
        file.sync()
        self.changed.emit()

    def _file(self) -> QSettings:
        return QSettings(str(folders.data() / "settings.ini"), QSettings.Format.IniFormat)


settings = Settings()
