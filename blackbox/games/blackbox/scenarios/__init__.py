"""The scenarios that come with the program. The TOML files here are also there to be copied."""

from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from blackbox.games.blackbox.prose import CONTENT_WARNINGS
from blackbox.games.blackbox.scenario import STANDARD, Prompts, Scenario
from blackbox.games.blackbox.scenario_file import read_scenario_data

_FILES = ("short-fuse", "first-sortie", "deep-water", "high-orbit", "long-night")


@cache
def shipped() -> dict[str, Scenario]:
    return {"standard": STANDARD} | {id: _read(f"{id}.toml") for id in _FILES}


def shipped_as(scenario: Scenario) -> str:
    """Its id, or nothing for one that is home-made."""
    for id, each in shipped().items():
        # A game that an earlier release stored holds it without these.
        if scenario in (each, replace(each, prompts=Prompts(), content_warnings=(), pitch="")):
            return id
    return ""


def content_warnings(scenario: Scenario) -> str:
    """The game's own, and then the scenario's."""
    usual, own = CONTENT_WARNINGS.split(", "), shipped().get(shipped_as(scenario), scenario)
    return ", ".join(
        [*usual, *(each for each in own.content_warnings if each.lower() not in usual)]
    )


def _read(name: str) -> Scenario:
    return read_scenario_data(name, files(__package__).joinpath(name).read_bytes())
