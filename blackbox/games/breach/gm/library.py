"""TB-2: the GM enters content, a shelf at a time, or loads it from a file."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from blackbox.engine.files import refusing
from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Option, file, pick
from blackbox.engine.table.screen.faces import notes
from blackbox.engine.table.view import Board, Card, Face, Fact, Group, Page, Place
from blackbox.games.breach.content import MOST_IN_A_LIST, REFERENCES, SHELVES, Content
from blackbox.games.breach.gm import campaign_file
from blackbox.games.breach.shelves import content_file
from blackbox.games.breach.shelves.entries import entry_of, form, key_for, name_of, slots, stored
from blackbox.games.breach.state import Campaign, CampaignTable
from blackbox.games.breach.units.costs import refuse


def load_content(table: CampaignTable, file: str) -> None:
    game = table.state
    with refusing("The content was not loaded"):
        game.secret.content = content_file.read_text(file, game.content)
    _found(game)
    table.tell(f"Content is loaded: {game.content.campaign.name or 'untitled'}", "note")


def load_starter(table: CampaignTable) -> None:
    load_content(table, content_file.starter())


def start_blank(table: CampaignTable) -> None:
    _found(table.state)
    table.tell("The campaign starts blank. The GM is asked for each value when it is first needed")


def _found(game: Campaign) -> None:
    game.phase = "hideout" if game.phase == "new" else game.phase


def browse(table: CampaignTable, shelf: str = "") -> None:
    table.state.secret.shelf = shelf


def _write(game: Campaign, entry: Struct, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(entry, name, stored(slots(type(entry))[name], value))
    try:
        msgspec.convert(msgspec.to_builtins(entry), type(entry))
    except msgspec.ValidationError:
        refuse(f"A list holds at most {MOST_IN_A_LIST} names, of {LONGEST_NAME} characters each")
    with refusing("That was not saved"):
        content_file.check(game.content)


def save(shelf: str, key: str, table: CampaignTable, /, **values: Any) -> None:
    """With no key, it is a new entry, filed under its name."""
    content = table.state.content
    entries = content.shelf(shelf)
    if not key:
        if not (key := key_for(values["name"])[:LONGEST_NAME]):
            refuse("Give it a name")
        if key in entries or key in (key_for(each.name) for each in entries.values()):
            refuse(f"There is already an entry called {values['name']}")
    _write(table.state, entries.setdefault(key, SHELVES[shelf].kind()), values)
    table.tell(
        "", "note", secret=f"{SHELVES[shelf].title}: {name_of(content, shelf, key)} is saved"
    )


def save_terms(table: CampaignTable, /, **values: Any) -> None:
    _write(table.state, table.state.content.campaign, values)
    table.tell("", "note", secret="The campaign's terms are saved")


def remove(table: CampaignTable, shelf: str, key: str) -> None:
    game, content = table.state, table.state.content
    name = name_of(content, shelf, key)
    users = [where for where, *held in content_file.references(content) if held == [shelf, key]]
    for unit in game.units.values():
        weapons = [*unit.weapons, *(unit.suit.weapons if unit.suit else ())]
        if key in {"weapons": weapons, "sub_skills": unit.sub_skills}.get(shelf, []):
            users.append(unit.name)
    if users:
        refuse(f"{name} is in use: {', '.join(users)}")
    del content.shelf(shelf)[key]
    if shelf == "enemies":
        game.secret.lurking = [kind for kind in game.secret.lurking if kind != key]
    table.tell("", "note", secret=f"{SHELVES[shelf].title}: {name} is removed")


def _shelves(game: Campaign, label: str, place: Place) -> Action:
    among = [
        Option(key, each.title, str(len(game.content.shelf(key)))) for key, each in SHELVES.items()
    ]
    return action("browse", label, browse, pick("shelf", "Which", among), place=place)


def _keys(content: Content, shelf: str) -> list[str]:
    return list(SHELVES[shelf].keys or content.shelf(shelf))


def loading(game: Campaign) -> Iterator[Action]:
    """In a new campaign these are the whole choice. Later they are in the menu."""
    new = game.phase == "new"
    place: Place = "bar" if new else "menu"
    if not game.content.enemies:
        label, note = "Use the starter content", "this console's, not the game's"
        yield action("starter", label, load_starter, place="first" if new else place, note=note)
    yield action(
        "load_content", "Load a content file", load_content, file("file", "Content"), place=place
    )
    if game.phase != "encounter":
        field = file("file", "Campaign")
        yield action("load_campaign", "Load a campaign", campaign_file.load, field, place=place)
    if new:
        yield action("blank", "Start blank", start_blank)
    else:
        yield _shelves(game, "Edit content", "menu")
        terms = form(game.content, game.content.campaign)
        yield action("terms", "Campaign terms and DCs", save_terms, *terms, place="menu")


def shelf_actions(game: Campaign) -> Iterator[Action]:
    content, name = game.content, game.secret.shelf
    shelf = SHELVES[name]
    if not shelf.keys:
        yield action("add", "Add", partial(save, name, ""), *form(content, shelf.kind()))
    yield _shelves(game, "Other content", "bar")
    yield action("close", "Back to the game", browse, place="first")
    for key in _keys(content, name):
        fields, card = form(content, entry_of(content, name, key)), f"entry.{key}"
        yield action("edit", "Edit", partial(save, name, key), *fields, unit=card, place="first")
        if not shelf.keys:
            yield action("remove", "Remove", partial(remove, shelf=name, key=key), unit=card)


def facts(content: Content, entry: Struct) -> Iterator[str]:
    for name, slot in slots(type(entry)).items():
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


def shelf_board(game: Campaign, around: Board) -> Board:
    """The GM's board while a shelf is open. The players' stays as it was."""
    content, name = game.content, game.secret.shelf
    cards = []
    for key in _keys(content, name):
        lines = tuple(facts(content, entry_of(content, name, key)))
        title = name_of(content, name, key)
        title = f"{key} {title}" if name == "diagnostics" and key not in title else title
        face = Face("".join(lines[:1]), sections=(notes(Fact("", line) for line in lines[1:]),))
        cards.append(Card(f"entry.{key}", title, "neutral", face=face))
    note = (
        "The rulebook names this content but does not supply it.",
        "A number may stay blank: you are asked for it when a rule first needs it.",
        "Suits and enemies that are already in play keep their own numbers.",
    )
    return Board(
        around.phase,
        (*around.heading[:1], "Content"),
        "Choose an entry to edit it. Only you see this.",
        groups=(Group(SHELVES[name].title, tuple(cards)),),
        notice=Page("Content", note),
    )
