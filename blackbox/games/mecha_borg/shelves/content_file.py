"""Content files: TOML that adds to a table's content, or changes it."""

from copy import deepcopy
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from blackbox.engine.files import Flaw, as_id
from blackbox.engine.files.toml_file import TomlTable, parse_toml, read_toml
from blackbox.engine.refusal import Common, Refusal
from blackbox.engine.table.fields import Field
from blackbox.engine.table.shelves import check_content_file
from blackbox.engine.table.words import capitalised
from blackbox.games.mecha_borg.content import Content
from blackbox.games.mecha_borg.shelves.entries import (
    LONGEST_TEXT,
    MOST_ROWS,
    SHELVES,
    entries,
    key_for,
    own,
    put,
)

VERSION = 1
LARGEST = 40 * 1024
"""The size of the saved file, so that it always fits the message that loads it."""


def read_path(path: Path) -> Content:
    return read_toml(path, lambda file: _content(file, Content()))


def read_text(text: str, over: Content) -> Content:
    """Raises `Flaw`, and leaves `over` as it was."""
    return _content(parse_toml(text), deepcopy(over))


def from_option(scenario: object) -> Content:
    """What `blackbox scenario` printed. It is held to the limits of a file by being read as one."""
    try:
        content = msgspec.convert(scenario, Content)
        return content if content == Content() else read_text(write(content), Content())
    except ValueError as error:
        raise Refusal(Common.MALFORMED, cause=error) from error


def check_size(content: Content) -> None:
    if len(write(content).encode()) > LARGEST:
        raise Flaw(f"a table holds at most {LARGEST >> 10} KiB of content")


def _content(file: TomlTable, content: Content) -> Content:
    check_content_file(file, VERSION, SHELVES)
    for name, shelf in SHELVES.items():
        section = file.section(name)
        if shelf.new is None:
            section.allow(shelf.printed)
        for heading in section:
            if not (key := key_for(heading)):
                raise section.flaw(heading, "needs a letter or a digit in its key")
            entry = entries(content, name).get(key, shelf.new)
            values = _values(section.section(heading), list(shelf.form(content, entry)))
            values["name"] = values["name"] or capitalised(key.replace("_", " "))
            put(content, name, key, values)
    check_size(content)
    return content


def _values(entry: TomlTable, form: list[Field]) -> dict[str, Any]:
    """What is left out stays as it was. A list of rows or of enemies is replaced whole."""
    entry.allow(dict.fromkeys(field.name.partition(".")[0] for field in form))
    enemies = entry.section("enemies")
    enemies.allow([each.name.removeprefix("enemies.") for each in form if "." in each.name])
    rows = [" ".join(row.split()) for row in entry.lines("rows", LONGEST_TEXT)]
    if len(rows) > MOST_ROWS:
        raise entry.flaw("rows", f"can list at most {MOST_ROWS}")
    values = {}
    for field in form:
        key, _, item = field.name.partition(".")
        if key not in entry:
            values[field.name] = field.default
        elif key == "rows":
            values[field.name] = rows.pop(0) if rows else ""
        elif key == "enemies":
            values[field.name] = enemies.whole(item, 0, field.low, field.high)
        else:
            values[field.name] = _value(entry, field)
    return values


def _value(entry: TomlTable, field: Field) -> Any:
    ids = [option.id for option in field.options]
    match field.kind:
        case "pick" if die := _as_a_die(entry.text(field.name, "", LONGEST_TEXT), ids):
            return die
        case "pick":
            return entry.choice(field.name, "", ids)
        case "picks":
            written = [as_id(each) for each in entry.texts(field.name, LONGEST_TEXT)]
            return sorted(entry.choices(field.name, (), ids), key=written.index)
        case "number":
            return entry.whole(field.name, 0, field.low, field.high)
        case "flag":
            return entry.flag(field.name, False)
    return entry.line(field.name, "", field.high)


def _as_a_die(typed: str, dice: list[str]) -> str:
    """`8`, `D8` and `1d8` are all `d8`."""
    die = "d" + typed.lower().removeprefix("1d").removeprefix("d")
    return die if die in dice else ""


def write(content: Content) -> str:
    document: dict[str, Any] = {"version": VERSION}
    for name, shelf in SHELVES.items():
        for key, entry in own(content, name).items():
            form = shelf.form(content, entry)
            values = {each.name: each.default for each in form if "." not in each.name}
            if listed := {"tables": "rows", "missions": "enemies"}.get(name):
                values[listed] = getattr(entry, listed)
            document.setdefault(name, {})[key] = values
    return f"# Home-made content for Mecha Borg.\n{tomli_w.dumps(document)}"
