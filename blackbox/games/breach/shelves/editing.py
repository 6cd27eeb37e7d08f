"""TB-2: the GM enters content, a shelf at a time, or loads it from a file."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from blackbox.engine.files import Flaw, refusing
from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Field
from blackbox.engine.table.shelves import Item, Shelves
from blackbox.games.breach.content import MOST_IN_A_LIST, REFERENCES, SHELVES, Content
from blackbox.games.breach.shelves import content_file
from blackbox.games.breach.shelves.entries import entry_of, form, key_for, name_of, slots, stored
from blackbox.games.breach.state import Campaign, CampaignTable

_NEEDS = {"radius": "area", "amount": "modifies", "dc": "save"}
"""A value that means nothing without another."""


class _Shelves(Shelves):
    titles = {key: shelf.title for key, shelf in SHELVES.items()}
    about = (
        "The rulebook names this content but does not supply it.",
        "A number may stay blank: you are asked for it when a rule first needs it.",
        "Suits and enemies that are already in play keep their own numbers.",
    )

    def key_for(self, name: str) -> str:
        return key_for(name)[:LONGEST_NAME]

    def items(self, game: Campaign, shelf: str) -> Iterator[Item]:
        content, fixed = game.content, SHELVES[shelf].keys
        for key in fixed or content.shelf(shelf):
            entry, name = entry_of(content, shelf, key), name_of(content, shelf, key)
            name = f"{key} {name}" if shelf == "diagnostics" and key not in name else name
            lines, removal = tuple(facts(content, entry)), "" if fixed else "Remove"
            yield Item(key, name, lines, form(content, entry), removal, _users(game, shelf, key))

    def new_form(self, game: Campaign, shelf: str) -> Iterable[Field]:
        return () if SHELVES[shelf].keys else form(game.content, SHELVES[shelf].kind())

    def put(self, game: Campaign, shelf: str, key: str, values: dict[str, Any]) -> None:
        _write(game, game.content.shelf(shelf).setdefault(key, SHELVES[shelf].kind()), values)

    def remove(self, game: Campaign, shelf: str, key: str) -> None:
        del game.content.shelf(shelf)[key]
        if shelf == "enemies":
            game.secret.lurking = [kind for kind in game.secret.lurking if kind != key]

    def load(self, table: CampaignTable, text: str) -> str:
        game = table.state
        game.secret.content = content_file.read_text(text, game.content)
        game.phase = "hideout" if game.phase == "new" else game.phase
        name = content_file.name_in(text)
        return f"Content is loaded: {name}" if name else "Content is loaded"


shelves = _Shelves()


def _users(game: Campaign, shelf: str, key: str) -> Iterator[str]:
    if shelf in REFERENCES:
        references = content_file.references(game.content)
        yield from (where for where, *held in references if held == [shelf, key])
    for unit in game.units.values():
        weapons = [*unit.weapons, *(unit.suit.weapons if unit.suit else ())]
        if key in {"weapons": weapons, "sub_skills": unit.sub_skills}.get(shelf, []):
            yield unit.name


def _write(game: Campaign, entry: Struct, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(entry, name, stored(slots(type(entry))[name], value))
    try:
        msgspec.convert(msgspec.to_builtins(entry), type(entry))
    except msgspec.ValidationError as error:
        limits = f"{MOST_IN_A_LIST} names, of {LONGEST_NAME} characters each"
        raise Flaw(f"a list holds at most {limits}") from error
    content_file.check(game.content)


def save_terms(table: CampaignTable, /, **values: Any) -> None:
    with refusing("That was not saved"):
        _write(table.state, table.state.content.campaign, values)
    table.tell("", "note", secret="The campaign's terms are saved")


def start_blank(table: CampaignTable) -> None:
    table.state.phase = "hideout"
    table.tell("The campaign starts blank. The GM is asked for each value when it is first needed")


def content_actions(game: Campaign) -> Iterator[Action]:
    """In a new campaign these are the whole choice. Later they are in the menu."""
    new = game.phase == "new"
    if not game.content.enemies:
        label, note = "Use the starter content", "this console's, not the game's"
        run = partial(shelves.loading().run, file=content_file.starter())
        yield action("starter", label, run, place="first" if new else "menu", note=note)
    yield shelves.loading("bar" if new else "menu")
    if new:
        yield action("blank", "Start blank", start_blank)
    else:
        yield shelves.opening()
        terms = form(game.content, game.content.campaign)
        yield action("terms", "Campaign terms and DCs", save_terms, *terms, place="menu")


def facts(content: Content, entry: Struct) -> Iterator[str]:
    for name, slot in slots(type(entry)).items():
        if name in _NEEDS and getattr(entry, _NEEDS[name]) in (False, "none", "nothing"):
            continue
        value = getattr(entry, name)
        items = value if isinstance(value, list) else [value]
        if name in REFERENCES:
            items = [name_of(content, name, key) for key in items if key]
        if value is True:
            yield slot.label
        elif value is None:
            yield f"{slot.label}: blank"
        elif name != "name" and value not in ("", [], "none", "nothing") and value is not False:
            yield f"{slot.label}: {', '.join(map(str, items)).replace('_', ' ')}"
