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
from blackbox.engine.table.view import Board, Card, Group, Page, Place
from blackbox.games.breach import campaign_file, content_file
from blackbox.games.breach.content import MOST_IN_A_LIST, REFERENCES, SHELVES, Content
from blackbox.games.breach.costs import refuse
from blackbox.games.breach.entries import entry_of, form, key_for, name_of, slots, stored
from blackbox.games.breach.state import Campaign, T


def load_content(t: T, file: str) -> None:
    s = t.state
    with refusing("The content was not loaded"):
        s.secret.content = content_file.read_text(file, s.content)
    _found(s)
    t.tell(f"Content is loaded: {s.content.campaign.name or 'untitled'}", "note")


def load_starter(t: T) -> None:
    load_content(t, content_file.starter())


def load_campaign(t: T, file: str) -> None:
    """It takes the place of this one. Undo brings this one back."""
    with refusing("The campaign was not loaded"):
        campaign_file.restore(t.state, file)
    t.tell(f"A campaign is loaded: {', '.join(x.name for x in t.state.party) or 'nobody yet'}")


def start_blank(t: T) -> None:
    _found(t.state)
    t.tell("The campaign starts blank. The GM is asked for each value when it is first needed")


def _found(s: Campaign) -> None:
    s.phase = "hideout" if s.phase == "new" else s.phase


def browse(t: T, shelf: str = "") -> None:
    t.state.secret.shelf = shelf


def _write(s: Campaign, entry: Struct, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(entry, name, stored(slots(type(entry))[name], value))
    try:
        msgspec.convert(msgspec.to_builtins(entry), type(entry))
    except msgspec.ValidationError:
        refuse(f"A list holds at most {MOST_IN_A_LIST} names, of {LONGEST_NAME} characters each")
    with refusing("That was not saved"):
        content_file.check(s.content)


def save(shelf: str, key: str, t: T, /, **values: Any) -> None:
    """With no key, it is a new entry, filed under its name."""
    content = t.state.content
    entries = content.shelf(shelf)
    if not key:
        if not (key := key_for(values["name"])[:LONGEST_NAME]):
            refuse("Give it a name")
        if key in entries or key in (key_for(each.name) for each in entries.values()):
            refuse(f"There is already an entry called {values['name']}")
    _write(t.state, entries.setdefault(key, SHELVES[shelf].kind()), values)
    t.tell("", "note", secret=f"{SHELVES[shelf].title}: {name_of(content, shelf, key)} is saved")


def save_terms(t: T, /, **values: Any) -> None:
    _write(t.state, t.state.content.campaign, values)
    t.tell("", "note", secret="The campaign's terms are saved")


def remove(t: T, shelf: str, key: str) -> None:
    s, content = t.state, t.state.content
    name = name_of(content, shelf, key)
    users = [where for where, *held in content_file.references(content) if held == [shelf, key]]
    for unit in s.units.values():
        weapons = [*unit.weapons, *(unit.suit.weapons if unit.suit else ())]
        if key in {"weapons": weapons, "sub_skills": unit.sub_skills}.get(shelf, []):
            users.append(unit.name)
    if users:
        refuse(f"{name} is in use: {', '.join(users)}")
    del content.shelf(shelf)[key]
    if shelf == "enemies":
        s.secret.lurking = [kind for kind in s.secret.lurking if kind != key]
    t.tell("", "note", secret=f"{SHELVES[shelf].title}: {name} is removed")


def _shelves(s: Campaign, label: str, place: Place) -> Action:
    among = [Option(key, x.title, str(len(s.content.shelf(key)))) for key, x in SHELVES.items()]
    return action("browse", label, browse, pick("shelf", "Which", among), place=place)


def _keys(content: Content, shelf: str) -> list[str]:
    return list(SHELVES[shelf].keys or content.shelf(shelf))


def loading(s: Campaign) -> Iterator[Action]:
    """In a new campaign these are the whole choice. Later they are in the menu."""
    new = s.phase == "new"
    place: Place = "bar" if new else "menu"
    if not s.content.enemies:
        label, note = "Use the starter content", "this console's, not the game's"
        yield action("starter", label, load_starter, place="first" if new else place, note=note)
    yield action(
        "load_content", "Load a content file", load_content, file("file", "Content"), place=place
    )
    if s.phase != "encounter":
        field = file("file", "Campaign")
        yield action("load_campaign", "Load a campaign", load_campaign, field, place=place)
    if new:
        yield action("blank", "Start blank", start_blank)
    else:
        yield _shelves(s, "Edit content", "menu")
        terms = form(s.content, s.content.campaign)
        yield action("terms", "Campaign terms and DCs", save_terms, *terms, place="menu")


def shelf_actions(s: Campaign) -> Iterator[Action]:
    content, name = s.content, s.secret.shelf
    shelf = SHELVES[name]
    if not shelf.keys:
        yield action("add", "Add", partial(save, name, ""), *form(content, shelf.kind()))
    yield _shelves(s, "Other content", "bar")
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


def shelf_board(s: Campaign, around: Board) -> Board:
    """The GM's board while a shelf is open. The players' stays as it was."""
    content, name = s.content, s.secret.shelf
    cards = []
    for key in _keys(content, name):
        lines = tuple(facts(content, entry_of(content, name, key)))
        title = name_of(content, name, key)
        title = f"{key} {title}" if name == "diagnostics" and key not in title else title
        cards.append(Card(f"entry.{key}", title, "neutral", tags=lines[:1], sheet=lines))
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
