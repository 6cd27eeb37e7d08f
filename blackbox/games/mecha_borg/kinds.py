"""The kinds of condition and countdown. Stored games hold their values, so never rename one."""

from enum import StrEnum, auto


class ConditionKind(StrEnum):
    """`conditions.TRAITS` says what each does."""

    STEADY = auto()
    COVERED = auto()
    LAST_POINT = auto()
    HINDERED = auto()
    COMPROMISED = auto()
    LAME = auto()
    MAIMED = auto()
    FALLEN = auto()
    GLITCH = auto()
    LEAK = auto()
    STABILISER = auto()
    COMMS = auto()
    SPIKE = auto()
    SHUTDOWN = auto()
    PULSE = auto()
    PRONE = auto()
    LEARNING = auto()
    STUNNED = auto()
    RELOADING = auto()
    JAMMED = auto()
    LOST = auto()
    SHIELDLESS = auto()
    THRUSTERS = auto()

    # Only Black Steel Bastards brings these on.
    EDGE = auto()
    HIGH_GROUND = auto()
    OUT = auto()
    UNCONSCIOUS = auto()
    KNOCKED_DOWN = auto()
    SURGE = auto()


class CountdownKind(StrEnum):
    """`rounds.COUNTDOWNS` says how each ends."""

    REACTOR = auto()
    AIR = auto()
    COOK_OFF = auto()
    CHARGES = auto()

    # Only Black Steel Bastards starts these.
    FATAL_WOUND = auto()
    BLEEDING = auto()
