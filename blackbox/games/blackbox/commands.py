"""What a seat may ask for. The class name, in snake case, is the `type` on the wire."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from blackbox.engine.tagged import Tagged
from blackbox.games.blackbox.scenario import Scenario

LONGEST_LAST_WORDS = 500
LONGEST_KEPT_LINE = 140


class Ready(Tagged, frozen=True): ...


class NotReady(Tagged, frozen=True): ...


class NameOther(Tagged, frozen=True):
    name: str


class NameSelf(Tagged, frozen=True):
    """The player's own name, for the keepsake."""

    name: str


class SetScenario(Tagged, frozen=True):
    scenario: Scenario


class ChooseScenario(Tagged, frozen=True):
    """One that comes with the program. By its id, so that a pilot's page never holds the odds."""

    id: str


class LoadScenario(Tagged, frozen=True):
    """A scenario file, from a client that cannot read one."""

    name: Annotated[str, Meta(max_length=255)]
    data: bytes


class Start(Tagged, frozen=True): ...


class Wake(Tagged, frozen=True): ...


class Pause(Tagged, frozen=True): ...


class Resume(Tagged, frozen=True): ...


class End(Tagged, frozen=True): ...


class PlayByVoice(Tagged, frozen=True): ...


class MechByVoice(Tagged, frozen=True):
    """The pilot has the only screen, and enters what the mech says."""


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


class LastWords(Tagged, frozen=True):
    text: str


class Unseal(Tagged, frozen=True):
    """Go beyond the ending: read their last words, and write no more of your own."""


class KeepLine(Tagged, frozen=True):
    """What this player will keep, in answer to the debrief."""

    text: str


class ShareWords(Tagged, frozen=True):
    """Whether last words may go on the picture card."""

    agreed: bool


class Again(Tagged, frozen=True, omit_defaults=True):
    swap: bool = False


class NotAgain(Tagged, frozen=True): ...


class AdmitAudience(Tagged, frozen=True): ...


class ShutOutAudience(Tagged, frozen=True):
    """It also refuses one that has only been asked for."""


class RecordVoices(Tagged, frozen=True):
    """Agree to a recording of this game's voices. It is made only if both do."""


class WithdrawVoices(Tagged, frozen=True):
    """Take that back. Once the game has begun, both consoles erase what they have."""


Preparation: TypeAlias = (
    Ready | NotReady | NameOther | NameSelf | SetScenario | ChooseScenario | LoadScenario | Start
)
PilotAct: TypeAlias = StartRepair | AbortRepair | Roll | LeaveCockpit
MechAct: TypeAlias = RunDiagnostics | Report | Activate | Deactivate
Afterword: TypeAlias = LastWords | Unseal | KeepLine | ShareWords | Again | NotAgain
AboutAudience: TypeAlias = AdmitAudience | ShutOutAudience
Command: TypeAlias = (
    Preparation
    | Wake
    | Pause
    | Resume
    | End
    | PlayByVoice
    | MechByVoice
    | PilotAct
    | MechAct
    | Afterword
    | RecordVoices
    | WithdrawVoices
    | AboutAudience
)
