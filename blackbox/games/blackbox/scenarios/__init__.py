"""The scenarios that come with the program. The TOML files here are also there to be copied."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from msgspec.structs import replace

from blackbox.games.blackbox.prose import CONTENT_WARNINGS
from blackbox.games.blackbox.scenario import STANDARD, Prompts, Scenario
from blackbox.games.blackbox.scenario_file import read_scenario_data


class Shipped(NamedTuple):
    scenario: Scenario
    pitch: str
    """Why to play it. The pilot reads this too, so it tells no status and no odds (BB-6)."""
    warnings: str = CONTENT_WARNINGS


def _file(id: str, pitch: str, warning: str) -> tuple[str, Shipped]:
    name = f"{id}.toml"
    scenario = read_scenario_data(name, files(__package__).joinpath(name).read_bytes())
    return id, Shipped(scenario, pitch, f"{CONTENT_WARNINGS}, {warning}")


@cache
def shipped() -> dict[str, Shipped]:
    return dict(
        [
            ("standard", Shipped(STANDARD, "The author's own times and odds. Play this first.")),
            _file(
                "short-fuse",
                "Two couriers, one repair, and one thing left to say. For when time is short.",
                "injury",
            ),
            _file(
                "first-sortie",
                "A new pilot, in a mech that lost its last. For two who hardly know each other.",
                "grief",
            ),
            _file(
                "deep-water",
                "On the sea bed, with the water rising and no ejecting. For those who want dread.",
                "drowning",
            ),
            _file(
                "high-orbit",
                "Nowhere to run, and a way out for each. For an argument over who is saved first.",
                "drifting in space",
            ),
            _file(
                "long-night",
                "Two veterans, on the night that the war ends. For old friends with much to say.",
                "freezing",
            ),
        ]
    )


def shipped_as(scenario: Scenario) -> str:
    """Its id, or nothing for one that is home-made. A stored game may hold it without prompts."""
    for id, each in shipped().items():
        if scenario in (each.scenario, replace(each.scenario, prompts=Prompts())):
            return id
    return ""


def content_warnings(id: str) -> str:
    return shipped()[id].warnings if id in shipped() else CONTENT_WARNINGS
