"""A GM's own content, kept on shelves: one of weapons, one of enemies, and so on.

The GM opens a shelf in place of the board, and edits its entries in forms or loads a content
file. A game's state has `content`, with a dict for each shelf, and `secret.shelf`, the open one.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from blackbox.engine.files import Flaw, refusing
from blackbox.engine.files.toml_file import TomlTable
from blackbox.engine.names import LONGEST_NAME
from blackbox.engine.table.actions import Action, action
from blackbox.engine.table.fields import Field, Option, file, pick, text
from blackbox.engine.table.play import Table
from blackbox.engine.table.view import Board, Card, Face, Fact, Group, Page, Place, Section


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
    def load(self, table: Table[Any], text: str) -> str:
        """Adds a content file, and gives what the players may hear of it. Raises `Flaw`."""

    def opening(self, label: str = "Edit content", place: Place = "menu") -> Action:
        among = (Option(key, title) for key, title in self.titles.items())
        return action("browse", label, _open, pick("shelf", "Which", among), place=place)

    def loading(self, place: Place = "menu") -> Action:
        def load(table: Table[Any], file: str, file_name: str = "") -> None:
            with refusing("The content was not loaded"):
                told = self.load(table, file)
            whole = told or "Content is loaded"
            # A file's name can give away what the GM has prepared.
            table.tell(told, "note", secret=f"{whole}, from {file_name}" if file_name else whole)

        fields = file("file", "Content"), text("file_name", "Its name", longest=255)
        return action("load_content", "Load a content file", load, *fields, place=place)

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
            shelf=game.secret.shelf,
        )

    def _save(self, key: str, table: Table[Any], /, **values: Any) -> None:
        """With no key, it is a new entry."""
        game, shelf = table.state, table.state.secret.shelf
        before = self._names(game)
        with refusing("That was not saved"):
            key = key or self._new_key(values["name"], before)
            self.put(game, shelf, key, values)
            name = self._checked_name(game, key, before.get(key))
        table.tell("", "note", secret=f"{self.titles[shelf]}: {name} is saved")

    def _remove(self, item: Item, table: Table[Any]) -> None:
        game, shelf = table.state, table.state.secret.shelf
        self.remove(game, shelf, item.key)
        if stays := item.key in self._names(game):
            with refusing("That was not put back"):
                self._checked_name(game, item.key, item.name)
        fate = "as printed again" if stays else "removed"
        table.tell("", "note", secret=f"{self.titles[shelf]}: {item.name} is {fate}")

    def _names(self, game: Any) -> dict[str, str]:
        return {item.key: item.name for item in self.items(game, game.secret.shelf)}

    def _new_key(self, name: str, taken: Collection[str]) -> str:
        """An entry keeps its key when it is renamed, so a free name may need a numbered key."""
        if not (key := self.key_for(name)):
            raise Flaw("it needs a name, with a letter or a digit in it")
        numbered = (f"{key[: LONGEST_NAME - 3]}_{number}" for number in count(2))
        return next(each for each in numbered if each not in taken) if key in taken else key

    def _checked_name(self, game: Any, key: str, was: str | None) -> str:
        """The entry's name. Raises `Flaw` if it has just changed to another's."""
        others = self._names(game)
        name = others.pop(key)
        for other in others.values() if name != was else ():
            if (self.key_for(other) or other) == (self.key_for(name) or name):
                raise Flaw(f"there is already one called {other}")
        return name


def _open(table: Table[Any], shelf: str = "") -> None:
    table.state.secret.shelf = shelf


def _card(item: Item) -> Card:
    more = Section("Details", tuple(Fact("", line) for line in item.lines[1:]), "notes")
    face = Face("".join(item.lines[:1]), standing=item.standing, sections=(more,))
    return Card(f"entry.{item.key}", item.name, "neutral", face=face)


def check_content_file(file: TomlTable, newest: int, shelves: Collection[str]) -> None:
    file.check_version(newest)
    file.allow(("version", *shelves))
    if not set(file) - {"version"}:
        raise Flaw("the file holds no content")
