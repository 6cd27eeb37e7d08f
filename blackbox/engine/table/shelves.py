"""A GM's own content, kept on shelves: one of weapons, one of enemies, and so on.

The GM opens a shelf in place of the board, and edits its entries in forms or loads a content
file. A game's state has `content`, with a dict for each shelf, and `secret.shelf`, the open one.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from blackbox.engine.files import Flaw, refusing
from blackbox.engine.files.toml_file import TomlTable
from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Field, Option, file, pick
from blackbox.engine.table.play import Table
from blackbox.engine.table.screen.faces import notes
from blackbox.engine.table.view import Board, Card, Face, Fact, Group, Page, Place


class Item(NamedTuple):
    """An entry, as the GM sees it on its shelf."""

    key: str
    name: str
    lines: Sequence[str]
    form: Iterable[Field]
    removal: str = "Remove"
    """The label of the offer that removes it. With none, it cannot be removed."""
    users: Iterable[str] = ()
    standing: str = ""


class Shelves(ABC):
    titles: Mapping[str, str]
    about: tuple[str, ...]

    @abstractmethod
    def items(self, game: Any, shelf: str) -> Iterable[Item]: ...

    @abstractmethod
    def new_form(self, game: Any, shelf: str) -> Iterable[Field]:
        """No fields, if the rules fix what the shelf holds."""

    @abstractmethod
    def key_for(self, name: str) -> str: ...

    @abstractmethod
    def put(self, game: Any, shelf: str, key: str, values: dict[str, Any]) -> None:
        """Raises `Flaw`."""

    @abstractmethod
    def remove(self, game: Any, shelf: str, key: str) -> None: ...

    @abstractmethod
    def load(self, table: Table[Any], text: str) -> None:
        """Adds a content file. Raises `Flaw`."""

    def opening(self, label: str = "Edit content", place: Place = "menu") -> Action:
        among = (Option(key, title) for key, title in self.titles.items())
        return action("browse", label, _open, pick("shelf", "Which", among), place=place)

    def loading(self, place: Place = "menu") -> Action:
        def load(table: Table[Any], file: str) -> None:
            with refusing("The content was not loaded"):
                self.load(table, file)

        field = file("file", "Content")
        return action("load_content", "Load a content file", load, field, place=place)

    def actions(self, game: Any) -> Iterator[Action]:
        """While a shelf is open."""
        if form := tuple(self.new_form(game, game.secret.shelf)):
            yield action("add", "Add", partial(self._save, ""), *form)
        yield self.opening("Other content", "bar")
        yield action("close", "Back to the game", _open, place="first")
        yield self.loading()
        for item in self.items(game, game.secret.shelf):
            offer, users = partial(action, unit=f"entry.{item.key}"), ", ".join(item.users)
            yield offer("edit", "Edit", partial(self._save, item.key), *item.form, place="first")
            if item.removal:
                barred = users and f"It is in use: {users}"
                yield offer("remove", item.removal, partial(self._remove, item), barred=barred)

    def board(self, game: Any, around: Board) -> Board:
        """The GM's, while a shelf is open. The players' board stays as it was."""
        cards = map(_card, self.items(game, game.secret.shelf))
        return Board(
            "running" if around.phase == "lobby" else around.phase,  # A lobby shows the invite.
            (*around.heading[:1], "Content"),
            "Choose an entry to change it. Only you see this.",
            groups=(Group(self.titles[game.secret.shelf], tuple(cards)),),
            notice=Page("Content", self.about),
        )

    def _save(self, key: str, table: Table[Any], /, **values: Any) -> None:
        """With no key, it is a new entry, filed under its name."""
        game, shelf = table.state, table.state.secret.shelf
        with refusing("That was not saved"):
            if not key:
                if not (key := self.key_for(values["name"])):
                    raise Flaw("it needs a name, with a letter or a digit in it")
                if any(key in (old.key, self.key_for(old.name)) for old in self.items(game, shelf)):
                    raise Flaw(f"there is already one called {values['name']}")
            self.put(game, shelf, key, values)
        name = next(item.name for item in self.items(game, shelf) if item.key == key)
        table.tell("", "note", secret=f"{self.titles[shelf]}: {name} is saved")

    def _remove(self, item: Item, table: Table[Any]) -> None:
        shelf = table.state.secret.shelf
        self.remove(table.state, shelf, item.key)
        stays = any(each.key == item.key for each in self.items(table.state, shelf))
        fate = "as printed again" if stays else "removed"
        table.tell("", "note", secret=f"{self.titles[shelf]}: {item.name} is {fate}")


def _open(table: Table[Any], shelf: str = "") -> None:
    table.state.secret.shelf = shelf


def _card(item: Item) -> Card:
    more = notes(Fact("", line) for line in item.lines[1:])
    face = Face("".join(item.lines[:1]), standing=item.standing, sections=(more,))
    return Card(f"entry.{item.key}", item.name, "neutral", face=face)


def check_content_file(file: TomlTable, newest: int, shelves: Collection[str]) -> None:
    file.check_version(newest)
    file.allow(("version", *shelves))
    if not set(file) - {"version"}:
        raise Flaw("the file holds no content")
