"""What a scenario's times and odds come to, for a pilot who wastes no second."""

from typing import NamedTuple

from blackbox.games.blackbox.scenario import DOOR, SEAT, UPLINK, Scenario
from blackbox.games.blackbox.scenarios.draft import clock_time


class Chances(NamedTuple):
    repairs: int
    pilot: float
    """That they get out, if every repair is spent on that. Likewise `mech`."""
    mech: float


def chances(scenario: Scenario) -> Chances:
    repairs = (scenario.countdown - 1) // scenario.repair  # BB-21: no roll at zero.
    leave_by = scenario.countdown - scenario.run  # BB-18: the run may end at zero.
    early = max(leave_by // scenario.repair, 0)
    seat, door, uplink = (_failure(scenario, each) for each in (SEAT, DOOR, UPLINK))
    trapped = min(seat, door) ** early * seat ** (repairs - early)
    if _works(scenario, SEAT) or (_works(scenario, DOOR) and leave_by >= 0):
        trapped = 0
    return Chances(repairs, 1 - trapped, 1 if _works(scenario, UPLINK) else 1 - uplink**repairs)


def figures(scenario: Scenario) -> list[tuple[str, str, str]]:
    """What the editor shows: each figure, with its name and a note."""
    repairs, pilot, mech = chances(scenario)
    spare = clock_time((scenario.countdown - repairs * scenario.repair) / 1000)
    return [
        ("Repairs that fit", str(repairs), f"with {spare} to spare"),
        ("The pilot gets out", percent(pilot), "if every repair is for them"),
        ("The mech gets out", percent(mech), "if every repair is for it"),
    ]


def _works(scenario: Scenario, id: str) -> bool:
    subsystem = scenario.find(id)
    return subsystem is not None and subsystem.status == "WORKING"


def _failure(scenario: Scenario, id: str) -> float:
    """The chance that one attempt leaves it broken."""
    subsystem = scenario.find(id)
    return 1 - (subsystem.probability or 0) / 100 if subsystem and subsystem.reachable else 1


def percent(chance: float) -> str:
    """Exact for up to three repairs, and rounded beyond."""
    return f"{chance * 100:.4f}".rstrip("0").removesuffix(".") + "%"
