"""A scenario as it stands in the editor: what was typed, whether or not it makes sense yet.

It is read by the reader of scenario files, so the editor allows exactly what a file may hold.
"""

import re
from functools import reduce
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from blackbox.engine.files import Flaw
from blackbox.engine.files.json_file import read_versioned
from blackbox.engine.files.toml_file import TomlTable
from blackbox.games.blackbox import prose
from blackbox.games.blackbox.scenario import LONGEST_TIME_S, STANDARD, Group, Scenario, Status
from blackbox.games.blackbox.scenario_file import scenario_from
from blackbox.games.blackbox.scenarios import shipped

VERSION = 1

NAMES = {"title": "Title", "unit": "The mech's model"}
TIMES = {"countdown_s": "Countdown", "repair_s": "A repair", "run_s": "Running clear"}
ABOUT = {"pitch": "Its line in the list", "content_warnings": "Content warnings"}
PROMPTS = {"mech": "The mech's prompts", "pilot": "The pilot's prompts"}
_PILOT = {
    "lost": "is lost",
    "ejected": "ejects",
    "ran_clear": "runs clear",
    "caught_running": "is caught running",
}
PASSAGES = {
    "pilot_introduction": "The pilot's introduction",
    "mech_introduction": "The mech's introduction",
    "pilot_waking": "The pilot's waking",
    "mech_waking": "The mech's waking",
    "pilot_door": "For the pilot, as the door opens",
    "pilot_ran": "For the pilot, once out of the door",
    "pilot_ejected": "For the pilot, once ejected",
    "mech_ejected": "For the mech, once the pilot is ejected",
    "warning_damage": "The warning of damage",
    "warning_reactor": "The warning of the reactor",
    "warning_life": "The warning of no life",
    **{
        f"ending_{pilot}_{mech}": f"The ending if the pilot {told} and the mech is {mech}"
        for pilot, told in _PILOT.items()
        for mech in ("lost", "uploaded")
    },
}


class DraftSubsystem(Struct):
    """One subsystem."""

    name: str
    group: Group = "cockpit"
    status: Status = "OFFLINE"
    probability: str = ""
    reachable: bool = False
    purpose: str = ""
    removed: bool = False


class Draft(Struct, kw_only=True):
    format: str = "blackbox-draft"
    version: int = VERSION
    terms: dict[str, str]
    """By the keys of `NAMES`, `TIMES` and `ABOUT`."""
    subsystems: dict[str, DraftSubsystem]
    text: dict[str, str]
    landscape: bool = True
    prompts: dict[str, str] = {}
    """By seat, with one to a line."""
    shelved_as: str = ""
    """Its place among the player's own scenarios, once it has one."""

    @classmethod
    def of(cls, scenario: Scenario) -> "Draft":
        """A standard subsystem that it lacks stays in the form, to be brought back."""
        lines = {
            each.id: DraftSubsystem(
                each.name,
                each.group,
                each.status,
                "" if each.probability is None else str(each.probability),
                each.reachable,
                each.purpose,
                removed=scenario.find(each.id) is None,
            )
            for each in (*STANDARD.subsystems, *scenario.subsystems)
        }
        names = {key: getattr(scenario, key) for key in NAMES}
        times = {key: clock_time(getattr(scenario, key)) for key in TIMES}
        warnings = ", ".join(scenario.content_warnings)
        text = {key: scenario.passage(key) for key in PASSAGES}
        return cls(
            terms=names | times | {"pitch": scenario.pitch, "content_warnings": warnings},
            subsystems=lines,
            text=text,
            landscape=scenario.landscape,
            prompts={seat: "\n".join(own) for seat, own in asdict(scenario.prompts).items()},
        )

    def completed(self) -> "Draft":
        """What the form has gained since this was kept comes from the scenario that it began as."""
        marks = self.terms.get("title"), self.terms.get("unit")
        began = (each for each in shipped().values() if {each.title, each.unit} & set(marks))
        base = Draft.of(next(began, STANDARD))
        parts = {
            part: {
                key: getattr(self, part).get(key, usual)
                for key, usual in getattr(base, part).items()
            }
            for part in ("terms", "text", "prompts")
        }
        return replace(self, **parts)

    def __getitem__(self, path: tuple[str, ...]) -> Any:
        return reduce(_within, path, self)

    def __setitem__(self, path: tuple[str, ...], value: object) -> None:
        holder, key = self[path[:-1]], path[-1]
        if isinstance(holder, dict):
            holder[key] = value
        else:
            setattr(holder, key, value)

    def add_subsystem(self) -> DraftSubsystem:
        id = next(each for n in count(1) if (each := f"extra_{n}") not in self.subsystems)
        self.subsystems[id] = DraftSubsystem("New subsystem", probability="50", reachable=True)
        return self.subsystems[id]

    def scenario(self) -> Scenario:
        """Raises a `Flaw` that names the field as the form does."""
        times = {key: _seconds(TIMES[key], self.terms[key]) for key in TIMES}
        subsystems = {id: _changes(line) for id, line in self.subsystems.items()}
        text = {key: words for key, words in self.text.items() if words != prose.PASSAGES[key]}
        rest = {"landscape": self.landscape, "subsystems": subsystems, "text": text}
        try:
            return scenario_from(TomlTable(self.terms | times | rest | {"prompts": self.prompts}))
        except Flaw as flaw:
            key, _, problem = str(flaw).partition(" ")
            raise Flaw(f"{self._label(key)} {problem}") from flaw

    def _label(self, key: str) -> str:
        match key.split("."):
            case ["subsystems", id, field] if id in self.subsystems:
                return f"{self.subsystems[id].name.strip()[:40] or 'A subsystem'}: its {field}"
            case ["text", passage] if passage in PASSAGES:
                return PASSAGES[passage]
            case ["prompts", seat] if seat in PROMPTS:
                return PROMPTS[seat]
        return (NAMES | ABOUT).get(key, key.capitalize())


def read_draft(data: bytes) -> Draft:
    """Raises `Flaw`."""
    return read_versioned(data, "draft", VERSION, Draft).completed()


def _within(holder: Any, key: str) -> Any:
    return holder[key] if isinstance(holder, dict) else getattr(holder, key)


def _changes(line: DraftSubsystem) -> dict[str, Any]:
    if line.removed:
        return {"name": "Removed", "removed": True}
    return {key: getattr(line, key) for key in DraftSubsystem.__struct_fields__}


def clock_time(seconds: float) -> str:
    return f"{seconds // 60:.0f}:{seconds % 60:02.0f}" if seconds % 1 == 0 else f"{seconds} s"


def _seconds(label: str, typed: str) -> float:
    """A bare number is refused, since 5 could be minutes or seconds."""
    typed, seconds = typed.strip().lower(), 0.0
    if clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)", typed):
        seconds = int(clock[1]) * 60 + int(clock[2])
    elif span := re.fullmatch(r"(\d{1,5}(?:\.\d+)?)\s*(m|mins?|minutes?|s|secs?|seconds?)", typed):
        seconds = float(span[1]) * (60 if span[2].startswith("m") else 1)
    if not 0.001 <= seconds <= LONGEST_TIME_S:
        raise Flaw(f"{label} must be a time such as 4:30, 4 min or 90 s, of up to a day")
    return seconds
