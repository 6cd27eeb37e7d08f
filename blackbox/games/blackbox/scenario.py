"""The wreck as data: its times, its subsystems and their odds."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from blackbox.engine.clock import Millis
from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.refusal import Common, Refusal
from blackbox.games.blackbox import prose

Status: TypeAlias = Literal["WORKING", "OFFLINE", "CRITICAL", "DOWN", "FAILED", "JAMMED"]
Group: TypeAlias = Literal["external", "core", "cockpit"]

# What a screen can hold.
MOST_SUBSYSTEMS = 18
MOST_REACHABLE = 8
LONGEST_PURPOSE = 60
LONGEST_PASSAGE = 800
LONGEST_MOMENT = 80
LONGEST_WARNING = 52
LONGEST_PROMPT = 120
MOST_PROMPTS = 20
LONGEST_PITCH = 120
MOST_CONTENT_WARNINGS = 12
LONGEST_TIME_S = 24 * 60 * 60

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Seconds: TypeAlias = Annotated[float, Meta(gt=0, le=LONGEST_TIME_S)]

CAMERA, HUD, VITALS = "camera", "hud", "vitals"
SEAT, DOOR, UPLINK = "ejection_seat", "door", "uplink"
AI_CORE, POWER_CORE, INTERNAL_COMMS = "ai_core", "power_core", "internal_comms"


class Subsystem(Struct, frozen=True):
    id: Name
    name: Name
    group: Group
    status: Status
    probability: Annotated[int, Meta(ge=0, le=100)] | None = None
    reachable: bool = False
    purpose: Annotated[str, Meta(max_length=LONGEST_PURPOSE)] = ""
    """What the pilot knows it to be for. `{run}` stands for the time that running clear takes."""


SUBSYSTEMS = (
    Subsystem("sensors", "Sensors", "external", "OFFLINE", 20),
    Subsystem("limb_actuators", "Limb Actuators", "external", "CRITICAL", 8),
    Subsystem("jump_thrusters", "Jump Thrusters", "external", "CRITICAL", 6),
    Subsystem("weapons", "Weapons Systems", "external", "CRITICAL", 15),
    Subsystem(AI_CORE, "A.I. Core", "core", "WORKING"),
    Subsystem("navigation", "Navigation and Guidance", "core", "DOWN", 5),
    Subsystem("external_comms", "External Comms", "core", "DOWN", 3),
    Subsystem(POWER_CORE, "Power Core", "core", "CRITICAL", 0),
    Subsystem(INTERNAL_COMMS, "Internal Comms", "cockpit", "WORKING"),
    Subsystem(CAMERA, "Internal Camera", "cockpit", "OFFLINE", 40, True, "lets them see you"),
    Subsystem(HUD, "HUD", "cockpit", "OFFLINE", 34, True, "shows you what they know"),
    Subsystem(SEAT, "Ejection Seat", "cockpit", "FAILED", 10, True, "throws you clear at once"),
    Subsystem(DOOR, "Cockpit Door", "cockpit", "JAMMED", 15, True, "then {run} on foot"),
    Subsystem(UPLINK, "Satellite Uplink", "cockpit", "CRITICAL", 13, True, "sends their mind home"),
    Subsystem(
        VITALS, "Pilot Vital Signs Monitor", "cockpit", "CRITICAL", 46, True,
        "lets them feel your pulse",
    ),
)  # fmt: skip


_Prompt: TypeAlias = Annotated[str, Meta(min_length=1, max_length=LONGEST_PROMPT)]


class Prompts(Struct, frozen=True):
    """What a scenario gives each seat to talk about, before the prompts that every game has."""

    mech: Annotated[tuple[_Prompt, ...], Meta(max_length=MOST_PROMPTS)] = ()
    pilot: Annotated[tuple[_Prompt, ...], Meta(max_length=MOST_PROMPTS)] = ()


class Scenario(Struct, frozen=True):
    title: Name = "Blackbox"
    unit: Name = "BX309"
    countdown_s: Seconds = 600
    repair_s: Seconds = 240
    run_s: Seconds = 240
    subsystems: tuple[Subsystem, ...] = SUBSYSTEMS
    text: dict[str, Annotated[str, Meta(max_length=LONGEST_PASSAGE)]] = {}
    """Passages that replace those of `prose.PASSAGES`."""
    landscape: bool = True
    """The films of the door and the partings show a valley, which the sea bed has not got."""
    prompts: Prompts = Prompts()
    content_warnings: Annotated[tuple[Name, ...], Meta(max_length=MOST_CONTENT_WARNINGS)] = ()
    """Beyond those of the game itself, which are always shown."""
    pitch: Annotated[str, Meta(max_length=LONGEST_PITCH)] = ""
    """Why to play it. The pilot reads this too, so it should tell no odds (BB-6)."""

    def __post_init__(self) -> None:
        if len(self.subsystems) > MOST_SUBSYSTEMS:
            raise ValueError(f"subsystems can number at most {MOST_SUBSYSTEMS}")
        if len({subsystem.id for subsystem in self.subsystems}) < len(self.subsystems):
            raise ValueError("subsystems must each have an id of their own")
        if sum(subsystem.reachable for subsystem in self.subsystems) > MOST_REACHABLE:
            raise ValueError(f"subsystems that are reachable can number at most {MOST_REACHABLE}")

    @property
    def countdown(self) -> Millis:
        return _millis(self.countdown_s)

    @property
    def repair(self) -> Millis:
        return _millis(self.repair_s)

    @property
    def run(self) -> Millis:
        return _millis(self.run_s)

    def find(self, subsystem_id: str) -> Subsystem | None:
        for subsystem in self.subsystems:
            if subsystem.id == subsystem_id:
                return subsystem
        return None

    def __getitem__(self, subsystem_id: str) -> Subsystem:
        subsystem = self.find(subsystem_id)
        if subsystem is None:
            raise KeyError(subsystem_id)
        return subsystem

    def purpose(self, subsystem: Subsystem) -> str:
        if "{run}" not in subsystem.purpose:
            return subsystem.purpose
        return subsystem.purpose.replace("{run}", prose.spoken(self.run))

    def passage(self, key: str) -> str:
        return self.text.get(key, prose.PASSAGES[key])


STANDARD = Scenario()


class _Options(Struct):
    scenario: Scenario = STANDARD
    countdown_s: Seconds | None = None
    repair_s: Seconds | None = None
    run_s: Seconds | None = None


def from_options(options: Mapping[str, Any]) -> Scenario:
    """The scenario that a `create` message asks for. A time given by itself wins."""
    try:
        asked = msgspec.convert(options, _Options)
    except msgspec.ValidationError as error:
        raise Refusal(Common.MALFORMED, cause=error) from error
    return msgspec.structs.replace(
        asked.scenario,
        countdown_s=asked.countdown_s or asked.scenario.countdown_s,
        repair_s=asked.repair_s or asked.scenario.repair_s,
        run_s=asked.run_s or asked.scenario.run_s,
    )


def _millis(seconds: float) -> Millis:
    return max(round(seconds * 1000), 1)
