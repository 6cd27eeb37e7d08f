"""What has happened. These are stored: they may gain fields with defaults, and nothing else."""

from datetime import datetime
from typing import Literal, TypeAlias

from blackbox.engine.clock import Millis
from blackbox.engine.tagged import Tagged
from blackbox.games.blackbox.scenario import Scenario

PauseCause: TypeAlias = Literal["player", "link", "line", "relay", "disk"]
PilotFate: TypeAlias = Literal["lost", "ejected", "ran_clear", "caught_running"]
MechFate: TypeAlias = Literal["lost", "uploaded"]


class ScenarioChosen(Tagged, frozen=True):
    scenario: Scenario


class SeatTaken(Tagged, frozen=True, omit_defaults=True):
    seat: str
    name: str
    person: str = ""


class SeatFreed(Tagged, frozen=True):
    seat: str


class SeatsSwapped(Tagged, frozen=True): ...


class OtherNamed(Tagged, frozen=True):
    seat: str
    name: str


class ReadinessChanged(Tagged, frozen=True):
    seat: str
    ready: bool


class VoicesAgreed(Tagged, frozen=True):
    seat: str


class VoicesWithdrawn(Tagged, frozen=True):
    seat: str


class WentByVoice(Tagged, frozen=True): ...


class MechWentByVoice(Tagged, frozen=True): ...


class CountdownStarted(Tagged, frozen=True, omit_defaults=True):
    date: datetime | None = None


class Woke(Tagged, frozen=True):
    seat: str


class Paused(Tagged, frozen=True, omit_defaults=True):
    cause: PauseCause
    lost_ms: Millis = 0


class ResumeAgreed(Tagged, frozen=True):
    seat: str


class Resumed(Tagged, frozen=True): ...


class RepairStarted(Tagged, frozen=True):
    subsystem: str
    ends_at: int


class RepairAborted(Tagged, frozen=True): ...


class RepairCameDue(Tagged, frozen=True): ...


class DiagnosticsCalled(Tagged, frozen=True): ...


class Rolled(Tagged, frozen=True):
    subsystem: str
    value: int
    typed: bool
    working: bool


class Reported(Tagged, frozen=True): ...


class Switched(Tagged, frozen=True):
    subsystem: str
    on: bool


class PilotEjected(Tagged, frozen=True): ...


class PilotRan(Tagged, frozen=True):
    clear_at: int


class MechUploaded(Tagged, frozen=True): ...


class CoreExploded(Tagged, frozen=True):
    pilot: PilotFate
    mech: MechFate


class GameStopped(Tagged, frozen=True): ...


class LastWordsSealed(Tagged, frozen=True):
    seat: str
    text: str


class LastWordsOpened(Tagged, frozen=True):
    """Their writer was not there to go on, so the other made them final."""

    seat: str


class Unsealed(Tagged, frozen=True):
    seat: str


class LineKept(Tagged, frozen=True):
    seat: str
    text: str


class WordsShared(Tagged, frozen=True):
    seat: str
    agreed: bool


class AudienceAgreed(Tagged, frozen=True):
    seat: str
    admitted: bool
    """Nobody else's word was wanting."""


class AudienceShutOut(Tagged, frozen=True): ...


class AgainAsked(Tagged, frozen=True):
    seat: str
    swap: bool


class AgainWithdrawn(Tagged, frozen=True):
    seat: str


class BeganAgain(Tagged, frozen=True):
    """What follows is a new game, whose time starts from zero."""

    swapped: bool
    lone_swap: bool = False
    """One player asked to swap, and the other did not."""


Event: TypeAlias = (
    MechWentByVoice
    | LastWordsSealed
    | LastWordsOpened
    | Unsealed
    | LineKept
    | WordsShared
    | AudienceAgreed
    | AudienceShutOut
    | AgainAsked
    | AgainWithdrawn
    | BeganAgain
    | ScenarioChosen
    | SeatTaken
    | SeatFreed
    | SeatsSwapped
    | OtherNamed
    | ReadinessChanged
    | VoicesAgreed
    | VoicesWithdrawn
    | WentByVoice
    | CountdownStarted
    | Woke
    | Paused
    | ResumeAgreed
    | Resumed
    | RepairStarted
    | RepairAborted
    | RepairCameDue
    | DiagnosticsCalled
    | Rolled
    | Reported
    | Switched
    | PilotEjected
    | PilotRan
    | MechUploaded
    | CoreExploded
    | GameStopped
)
