"""What a seat may ask for. The class name, in snake case, is the `type` on the wire."""

from typing import TypeAlias

from blackbox.engine.tagged import Tagged
from blackbox.games.blackbox.scenario import Scenario


class Ready(Tagged, frozen=True): ...


class NotReady(Tagged, frozen=True): ...


class NameOther(Tagged, frozen=True):
    name: str


class SetScenario(Tagged, frozen=True):
    scenario: Scenario


class Start(Tagged, frozen=True): ...


class Wake(Tagged, frozen=True): ...


class Pause(Tagged, frozen=True): ...


class Resume(Tagged, frozen=True): ...


class End(Tagged, frozen=True): ...


class PlayByVoice(Tagged, frozen=True): ...


class StartRepair(Tagged, frozen=True):
    subsystem: str


class AbortRepair(Tagged, frozen=True): ...


class Roll(Tagged, frozen=True, omit_defaults=True):
    value: int | float | str | None = None
    """What real dice showed. With none, the relay rolls."""


class LeaveCockpit(Tagged, frozen=True): ...


class RunDiagnostics(Tagged, frozen=True): ...


class Report(Tagged, frozen=True): ...


class Activate(Tagged, frozen=True):
    subsystem: str


class Deactivate(Tagged, frozen=True):
    subsystem: str


Preparation: TypeAlias = Ready | NotReady | NameOther | SetScenario | Start
PilotAct: TypeAlias = StartRepair | AbortRepair | Roll | LeaveCockpit
MechAct: TypeAlias = RunDiagnostics | Report | Activate | Deactivate
Command: TypeAlias = Preparation | Wake | Pause | Resume | End | PlayByVoice | PilotAct | MechAct
