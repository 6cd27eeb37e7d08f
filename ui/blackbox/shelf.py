"""The player's own scenarios: one file for each, in the data folder."""

from itertools import chain, count
from pathlib import Path

from blackbox import folders
from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox.scenario import Scenario
from blackbox.games.blackbox.scenario_file import name_for, read_scenario, write
from ui.window.saving import erase, save


def contents() -> dict[str, Scenario | Refusal]:
    """By file name, with the reason for any that cannot be read."""
    return {path.name: _read(path) for path in sorted(_folder().glob("*.toml"))}


def put(scenario: Scenario, last_as: str = "") -> str:
    """Gives its file's name. It replaces the file `last_as` only if it still has that title."""
    shelf = contents()
    if same := next((name for name, each in shelf.items() if each == scenario), None):
        return same
    before, name = shelf.get(last_as), last_as
    if not (isinstance(before, Scenario) and before.title == scenario.title):
        stem = Path(name_for(scenario)).stem
        names = chain([f"{stem}.toml"], (f"{stem}-{n}.toml" for n in count(2)))
        name = next(each for each in names if not (_folder() / each).exists())
    rewrite(name, scenario)
    return name


def rewrite(name: str, scenario: Scenario) -> None:
    save(_folder() / name, write(scenario).encode())


def delete(name: str) -> None:
    erase(_folder() / name)


def _folder() -> Path:
    return folders.data() / "scenarios"


def _read(path: Path) -> Scenario | Refusal:
    try:
        return read_scenario(path)
    except Refusal as refusal:
        return refusal
