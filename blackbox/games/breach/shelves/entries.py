"""Content as forms and as words, and asking the GM for a value that was left blank."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from blackbox.engine.files import as_id
from blackbox.engine.table.fields import Field, Option, bad_value, flag, pick, picks, text
from blackbox.engine.table.words import capitalised
from blackbox.games.breach.content import LONGEST_TEXT, REFERENCES, SHELVES, Content, Damage
from blackbox.games.breach.state import CampaignTable, Numbers
from blackbox.games.breach.tables import ATTRIBUTES

DICE_WANTED = "dice such as 2d10+4, with at most 20 dice"
NONE = "-"
"""The option that stands for no chassis or no armour. No key can be this."""

_SPELLINGS = {"hp": "HP", "ep": "EP", "dc": "DC", "dcs": "DCs", "mha": "MHA"}
_USUAL_DICE = [Option(dice, dice) for dice in ("1d6", "1d8", "1d10", "2d6", "2d10", "3d10")]


class Slot(NamedTuple):
    """One field of a kind of entry."""

    name: str
    type: inspect.Type
    blankable: bool

    @property
    def label(self) -> str:
        return worded(self.name)


@cache
def slots(kind: type[Struct]) -> dict[str, Slot]:
    found = {}
    for each in inspect.type_info(kind).fields:  # type: ignore[attr-defined]
        blank = isinstance(each.type, inspect.UnionType)
        found[each.name] = Slot(each.name, each.type.types[0] if blank else each.type, blank)
    return found


@cache
def worded(key: str) -> str:
    """`max_hp` as `Max HP`."""
    return capitalised(" ".join(_SPELLINGS.get(word, word) for word in key.split("_")).rstrip())


def key_for(name: str) -> str:
    """Stored campaigns keep an entry named Secret under `secret_`, so it stays there."""
    key = as_id(name)
    return f"{key}_" if key == "secret" else key


def read_dice(typed: str) -> str | None:
    """`D10 + 4` as `1d10+4`. Nothing, if it is not dice."""
    dice = re.sub(r"\s*([-+d])\s*", r"\1", typed.strip().lower().replace("\N{MINUS SIGN}", "-"))
    try:
        return msgspec.convert(f"1{dice}" if dice.startswith("d") else dice, Damage)
    except msgspec.ValidationError:
        return None


def name_of(content: Content, shelf: str, key: str) -> str:
    name = getattr(content.shelf(shelf).get(key), "name", "")
    return name or SHELVES[shelf].keys.get(key) or worded(key)


def listed(content: Content, shelf: str) -> list[Option]:
    return [Option(key, name_of(content, shelf, key)) for key in content.shelf(shelf)]


def entry_of(content: Content, shelf: str, key: str) -> Any:
    """A row that was never filled in is all blanks."""
    return content.shelf(shelf).get(key) or SHELVES[shelf].kind()


def effect_of(content: Content, shelf: str, key: str) -> str:
    """A malfunction or a Sub-Skill, such as `Seized knee (-1 Move): It drags one foot.`"""
    entry, words = entry_of(content, shelf, key), name_of(content, shelf, key)
    if entry.amount and entry.modifies != "nothing":
        words += f" ({entry.amount:+} {worded(entry.modifies)})"
    return f"{words}: {entry.effect}" if entry.effect else words


def form(content: Content, entry: Struct) -> Iterator[Field]:
    for slot in slots(type(entry)).values():
        yield _field(content, slot, getattr(entry, slot.name))


def _field(content: Content, slot: Slot, value: Any) -> Field:
    name, label = slot.name, slot.label
    match slot.type:
        case inspect.ListType() if name in REFERENCES:
            return picks(name, label, listed(content, name), value)
        case inspect.ListType():
            return text(name, f"{label}, with commas", ", ".join(value), 2 * LONGEST_TEXT)
        case inspect.StrType() if name in REFERENCES:
            return pick(name, label, [Option(NONE, "None"), *listed(content, name)], value or NONE)
        case inspect.StrType(max_length=longest):
            return text(name, label, value or "", longest or 20)
        case inspect.LiteralType(values=values):
            return pick(name, label, [Option(id, worded(id)) for id in map(str, values)], value)
        case inspect.IntType(ge=int(low), le=int(high)):
            default = "" if value is None else value
            return Field(name, label, "number", default, low=low, high=high, blank=slot.blankable)
    return flag(name, label, value)


def stored(slot: Slot, value: Any) -> Any:
    """What a form's value becomes in an entry."""
    match slot.type, value:
        case inspect.ListType(), str():
            return list(dict.fromkeys(filter(None, map(str.strip, value.split(",")))))
        case inspect.StrType(pattern=str()) | inspect.IntType(), "":
            return None
        case inspect.StrType(pattern=str()), _:
            if dice := read_dice(value):
                return dice
            raise bad_value(slot.label, f"give {DICE_WANTED}")
    return "" if slot.name in REFERENCES and value == NONE else value


def need(table: CampaignTable, shelf: str, key: str, name: str) -> Any:
    """A value of the content. A blank is asked of the GM, once, and kept."""
    content = table.state.content
    entry = content.shelf(shelf).setdefault(key, SHELVES[shelf].kind())
    return _filled(table, entry, name, name_of(content, shelf, key))


def need_numbers(table: CampaignTable, shelf: str, key: str) -> Numbers:
    return Numbers({short: need(table, shelf, key, name) for short, name in ATTRIBUTES.items()})


def need_term(table: CampaignTable, name: str) -> int:
    value: int = _filled(table, table.state.content.campaign, name, "The campaign")
    return value


def _filled(table: CampaignTable, entry: Struct, name: str, subject: str) -> Any:
    if getattr(entry, name) is None:
        slot = slots(type(entry))[name]
        if isinstance(slot.type, inspect.IntType):
            field = replace(_field(table.state.content, slot, None), default=None, blank=False)
        else:
            field = pick(name, slot.label, _USUAL_DICE, own_words=20)
        answer = table.ask(f"{subject}: {slot.label} is blank. What is it?", field, secret=True)
        setattr(entry, name, stored(slot, answer))
    return getattr(entry, name)
