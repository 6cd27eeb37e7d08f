"""Scenario files: TOML that says how a game differs from the standard one."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import cast, get_args

import tomli_w
from msgspec.structs import asdict

from blackbox.engine.files import Flaw, as_text, at_most, refusing, suggest, visible
from blackbox.engine.files.toml_file import TomlTable, parse_toml, read_toml
from blackbox.engine.names import LONGEST_NAME
from blackbox.games.blackbox import prose
from blackbox.games.blackbox.scenario import (
    LONGEST_MOMENT,
    LONGEST_PASSAGE,
    LONGEST_PITCH,
    LONGEST_PROMPT,
    LONGEST_PURPOSE,
    LONGEST_TIME_S,
    LONGEST_WARNING,
    MOST_CONTENT_WARNINGS,
    MOST_PROMPTS,
    STANDARD,
    Group,
    Prompts,
    Scenario,
    Status,
    Subsystem,
)

VERSION = 1
LARGEST_SENT = 44 * 1024
"""A file that a page hands to the relay. In base64, it still fits one message."""
_TIMES = ("countdown_s", "repair_s", "run_s")
_TERMS = ("title", "unit", "pitch", "content_warnings", *_TIMES, "landscape")


def read_scenario(path: Path) -> Scenario:
    """Raises a `Refusal` that names the file, and the key or line."""
    return read_toml(path, scenario_from)


def read_scenario_data(name: str, data: bytes) -> Scenario:
    with refusing(visible(name)):
        return scenario_from(parse_toml(as_text(at_most(data, LARGEST_SENT))))


def scenario_from(file: TomlTable) -> Scenario:
    file.check_version(VERSION)
    file.allow(("version", *_TERMS, "subsystems", "text", "prompts"))
    title = _name(file, "title", STANDARD.title)
    unit = _name(file, "unit", STANDARD.unit)
    countdown_s, repair_s, run_s = (
        file.number(key, getattr(STANDARD, key), 0.001, LONGEST_TIME_S, "s") for key in _TIMES
    )
    try:
        return Scenario(
            title,
            unit,
            countdown_s,
            repair_s,
            run_s,
            subsystems=_subsystems(file.section("subsystems")),
            text=_text(file.section("text")),
            landscape=file.flag("landscape", True),
            prompts=_prompts(file.section("prompts")),
            content_warnings=_content_warnings(file),
            pitch=file.line("pitch", "", LONGEST_PITCH),
        )
    except ValueError as error:
        raise Flaw(str(error)) from error


def _subsystems(section: TomlTable) -> tuple[Subsystem, ...]:
    subsystems = {subsystem.id: subsystem for subsystem in STANDARD.subsystems}
    for key in section:
        changes = section.section(key)
        changes.allow(("name", "group", "status", "probability", "reachable", "purpose", "removed"))
        if len(key) not in range(1, LONGEST_NAME + 1):
            raise section.flaw(key, f"needs an id of 1 to {LONGEST_NAME} characters")
        if key not in subsystems and "name" not in changes:
            hint = suggest(key, subsystems)
            raise section.flaw(key, f"is not a standard subsystem; {hint}, or give it a name")
        base = subsystems.get(key, Subsystem(key, key, "cockpit", "OFFLINE"))
        subsystems[key] = _subsystem(changes, base)
        if changes.flag("removed", False):
            del subsystems[key]
    return tuple(sorted(subsystems.values(), key=lambda each: get_args(Group).index(each.group)))


def _subsystem(changes: TomlTable, base: Subsystem) -> Subsystem:
    status = cast(Status, changes.choice("status", base.status, get_args(Status)))
    reachable = changes.flag("reachable", base.reachable)
    probability = base.probability
    if "probability" in changes:
        blank = changes.is_blank("probability")
        probability = None if blank else changes.whole("probability", 0, 0, 100, "%")
    if reachable and probability is None and status != "WORKING":
        raise changes.flaw("probability", "is needed, since the pilot can reach this subsystem")
    return Subsystem(
        id=base.id,
        name=_name(changes, "name", base.name),
        group=cast(Group, changes.choice("group", base.group, get_args(Group))),
        status=status,
        probability=probability,
        reachable=reachable,
        purpose=changes.line("purpose", base.purpose, LONGEST_PURPOSE),
    )


def _text(section: TomlTable) -> dict[str, str]:
    section.allow(prose.PASSAGES)
    short = dict.fromkeys(prose.WARNINGS, LONGEST_WARNING)
    short |= dict.fromkeys(prose.MOMENTS, LONGEST_MOMENT)
    return {key: section.text(key, "", short.get(key, LONGEST_PASSAGE)) for key in section}


def _prompts(section: TomlTable) -> Prompts:
    section.allow(Prompts.__struct_fields__)
    prompts = {}
    for seat in section:
        prompts[seat] = tuple(
            " ".join(each.split()) for each in section.lines(seat, LONGEST_PROMPT)
        )
        if len(prompts[seat]) > MOST_PROMPTS:
            raise section.flaw(seat, f"can hold at most {MOST_PROMPTS} prompts")
    return Prompts(**prompts)


def _content_warnings(file: TomlTable) -> tuple[str, ...]:
    warnings = [" ".join(each.split()) for each in file.texts("content_warnings", LONGEST_NAME)]
    if len(warnings) > MOST_CONTENT_WARNINGS:
        raise file.flaw("content_warnings", f"can number at most {MOST_CONTENT_WARNINGS}")
    return tuple(warnings)


def _name(section: TomlTable, key: str, default: str) -> str:
    name = section.line(key, default, LONGEST_NAME)
    if not name:
        raise section.flaw(key, "cannot be empty")
    return name


def name_for(scenario: Scenario) -> str:
    return "-".join(re.findall(r"\w+", scenario.title.lower()) or ["scenario"]) + ".toml"


def write(scenario: Scenario) -> str:
    """Only what differs from the standard game. It reads back as it is."""
    terms = {key: getattr(scenario, key) for key in _TERMS}
    whole = {key: int(value) for key in _TIMES if (value := terms[key]) % 1 == 0}
    ids = (each.id for each in (*STANDARD.subsystems, *scenario.subsystems))
    changes = {id: _changes(STANDARD.find(id), scenario.find(id)) for id in ids}
    prompts = _filled(asdict(scenario.prompts))
    tables = {"subsystems": _filled(changes), "text": scenario.text, "prompts": prompts}
    document = {"version": VERSION, **_unlike(asdict(STANDARD), terms | whole), **_filled(tables)}
    return tomli_w.dumps(document, multiline_strings=True)


def _filled(tables: Mapping[str, object]) -> dict[str, object]:
    return {name: table for name, table in tables.items() if table}


def _changes(standard: Subsystem | None, subsystem: Subsystem | None) -> dict[str, object]:
    if subsystem is None:
        return {"removed": True}
    base = asdict(standard) if standard else {"id": subsystem.id, "probability": None}
    changes = _unlike(base, asdict(subsystem))
    return {key: "" if value is None else value for key, value in changes.items()}


def _unlike(base: Mapping[str, object], values: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if key not in base or value != base[key]}
