"""The name of every sound. Importing this costs nothing."""

from enum import Enum, auto
from pathlib import Path


class Cue(Enum):
    CHECK = auto()
    REBOOT = auto()
    HUM = auto()

    # The pilot's hands.
    CLICK = auto()
    PLUG = auto()
    UNPLUG = auto()
    DIAL = auto()
    BREAKER = auto()
    TRIP = auto()
    SETTLE = auto()

    # The mech.
    REPAIR_DUE = auto()
    ROLL = auto()
    HUD = auto()
    SWITCH = auto()
    FIRST_BEATS = auto()
    LENS = auto()
    DOOR = auto()
    SEAT = auto()
    RUN = auto()
    UPLINK = auto()
    HEARTBEAT = auto()
    LAST_MINUTE = auto()
    PAUSE = auto()
    ZERO = auto()

    # Mecha Borg's doom clock.
    TICK = auto()
    CALL_10 = auto()
    CALL_15 = auto()
    SKY_FALLS = auto()

    @property
    def path(self) -> Path:
        return Path(__file__).parent / "wav" / f"{self.name.lower()}.wav"
