"""Content files: TOML that adds to a campaign's content, or changes it."""

from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, inspect

from blackbox.engine.files import Flaw, suggest
from blackbox.engine.files.toml_file import TomlTable, parse_toml, read_toml
from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.shelves import check_content_file
from blackbox.games.breach.content import MOST_IN_A_LIST, REFERENCES, SHELVES, Content, bare
from blackbox.games.breach.shelves.entries import DICE_WANTED, Slot, key_for, read_dice, slots
from blackbox.games.breach.tables import ATTRIBUTES

VERSION = 1
LARGEST = 24 * 1024
"""As compact JSON. With a full party, the campaign's file then still fits in one message."""
MOST_ON_A_SHELF = 60

_SHORT = {short.lower(): name for short, name in ATTRIBUTES.items()}


def read_path(path: Path) -> Content:
    return read_toml(path, lambda file: _content(file, bare()))


def read_text(text: str, over: Content) -> Content:
    """Raises `Flaw`, and leaves `over` as it was."""
    return _content(parse_toml(text), deepcopy(over))


def name_in(text: str) -> str:
    """The name that this file gives to the campaign, if it gives one."""
    return " ".join(parse_toml(text).section("campaign").text("name", "", LONGEST_NAME).split())


@cache
def starter() -> str:
    return files(__package__).joinpath("starter.toml").read_text(encoding="utf-8")


def _content(file: TomlTable, content: Content) -> Content:
    check_content_file(file, VERSION, ("campaign", *SHELVES))
    _read_into(content.campaign, file.section("campaign"))
    for name, shelf in SHELVES.items():
        section = file.section(name)
        if shelf.keys:
            section.allow(shelf.keys)
        for key in section:
            if len(key) not in range(1, LONGEST_NAME + 1):
                raise section.flaw(key[:60], f"needs a key of 1 to {LONGEST_NAME} characters")
            entry = content.shelf(name).setdefault(key_for(key), shelf.kind())
            _read_into(entry, section.section(key))
    check(content)
    return content


def _read_into(entry: Struct, section: TomlTable) -> None:
    known = slots(type(entry))
    short = {key: name for key, name in _SHORT.items() if name in known}
    section.allow([*known, *short])
    for key in section:
        if short.get(key, "") in section:
            raise section.flaw(key, f"is given twice, once as {short[key]}")
        slot = known[short.get(key, key)]
        setattr(entry, slot.name, _value(section, key, slot))


def _value(section: TomlTable, key: str, slot: Slot) -> Any:
    tidy = key_for if key in REFERENCES else lambda words: " ".join(words.split())
    match slot.type:
        case inspect.ListType():
            items = list(dict.fromkeys(map(tidy, section.texts(key, LONGEST_NAME))))
            if len(items) > MOST_IN_A_LIST:
                raise section.flaw(key, f"can list at most {MOST_IN_A_LIST}")
            return items
        case inspect.StrType(max_length=int(longest)):
            return tidy(section.text(key, "", longest))
        case inspect.StrType():
            typed = section.text(key, "", LONGEST_NAME)
            if typed and not read_dice(typed):
                raise section.flaw(key, f"must be {DICE_WANTED}, not {typed}")
            return read_dice(typed)
        case inspect.LiteralType(values=values):
            return section.choice(key, "", list(map(str, values)))
        case inspect.IntType(ge=int(low), le=int(high)):
            return section.whole(key, 0, low, high)
    return section.flag(key, False)


def references(content: Content) -> Iterator[tuple[str, str, str]]:
    """Where each reference stands, and the shelf and key that it points to."""
    entries = {
        f"{name}.{key}": each for name in SHELVES for key, each in content.shelf(name).items()
    }
    for where, entry in {"campaign": content.campaign, **entries}.items():
        for shelf in REFERENCES:
            held = getattr(entry, shelf, [])
            for key in filter(None, held if isinstance(held, list) else [held]):
                yield where, shelf, key


def check(content: Content) -> None:
    """As `check_fit`, and that there is not too much. Raises `Flaw`."""
    check_fit(content)
    if len(msgspec.json.encode(content)) > LARGEST:
        raise Flaw(f"a campaign holds at most {LARGEST >> 10} KiB of content")


def check_fit(content: Content) -> None:
    """That the entries agree with each other. Raises `Flaw`."""
    for where, shelf, key in references(content):
        if key not in (known := content.shelf(shelf)):
            hint = f"; {suggest(key, known)}" if known else ""
            raise Flaw(f"{where}.{shelf} names {key}, which is not under [{shelf}]{hint}")
    for name, kind in SHELVES.items():
        if len(content.shelf(name)) > MOST_ON_A_SHELF:
            raise Flaw(f"{name} can hold at most {MOST_ON_A_SHELF} entries")
        if kind.keys and (stray := content.shelf(name).keys() - kind.keys):
            raise Flaw(f"{name}.{min(stray)} is not a known key")
    for key in content.tracks:
        low, high = bounds(content, key)
        start = content.tracks[key].start
        if low > high or (start is not None and not low <= start <= high):
            raise Flaw(f"tracks.{key} must start between its lowest ({low}) and highest ({high})")


def bounds(content: Content, key: str) -> tuple[int, int]:
    """TB-46: only Exoneration has a printed scale."""
    if key == "exoneration":
        return 0, 100
    track = content.tracks.get(key)
    low, high = (track.lowest, track.highest) if track else (None, None)
    return -999 if low is None else low, 999 if high is None else high
