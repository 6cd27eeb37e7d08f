"""What the author of a table game fills in, and how the engine reads it for one seat."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic

from blackbox.engine.table.actions import Action, Viewer
from blackbox.engine.table.campaign.notes import Notebook, Subject
from blackbox.engine.table.changes import Document
from blackbox.engine.table.format import Migration, StateFormat
from blackbox.engine.table.play import Game, Table
from blackbox.engine.table.seating import WATCHERS, Seating
from blackbox.engine.table.state import TableState
from blackbox.engine.table.view import Board, Scene


class Definition(ABC, Generic[Game]):
    seating: ClassVar[Seating]
    credit: ClassVar[str]
    premise: ClassVar[str] = ""
    content_warnings: ClassVar[str] = ""
    """A newcomer reads these three before taking a seat."""
    state_type: type[Game]
    """A mutable msgspec struct. The players' offers and board never get its `Secret` fields."""
    migrations: ClassVar[Sequence[Migration]] = ()
    """The first leads from version 1 of the state to version 2, and so on. Only ever add one."""
    counters: ClassVar[tuple[str, ...]] = ()
    """The state's fields that number its units. Undo leaves them, so no id is used twice."""

    @abstractmethod
    def start(self, options: Mapping[str, Any]) -> Game:
        """The state of a new room."""

    @abstractmethod
    def actions(self, game: Game, viewer: Viewer) -> Iterable[Action]:
        """All that this seat may do now. Listing them changes nothing."""

    @abstractmethod
    def board(self, game: Game, viewer: Viewer) -> Board: ...

    def settle(self, table: Table[Game]) -> None:
        """Runs after every action and edit, for consequences that waited. It may roll and ask."""

    def when(self, game: Game) -> str:
        """Dates a paragraph of the log, such as `Round 3`."""
        return ""

    def scene(self, game: Game) -> Scene | None:
        """What the rules show large on every screen, such as a briefing."""
        return None

    def alias(self, game: Game, seat: str) -> str:
        """What to call a player who has given no name."""
        return ""

    def subjects(self, game: Game) -> Iterable[Subject]:
        """The units that notes can be kept on."""
        return ()

    @cached_property
    def state_format(self) -> StateFormat[Game]:
        return StateFormat(self.state_type, self.migrations)


def viewer_of(rules: Definition[Game], state: TableState, seat: str) -> Viewer:
    names = {each: rules.seating.name(state, each) for each in rules.seating.players}
    gm, vacant = seat in rules.seating.referees, names.keys() - state.names.keys()
    notes = {id: each for id, each in state.notes.items() if gm or not each.secret}
    return Viewer(seat, gm, seat not in WATCHERS, names, state.care, vacant, notes)


def known_to(rules: Definition[Game], game: Document, viewer: Viewer) -> Game:
    """The game as this seat may know it. Code that draws for a player never gets a secret."""
    return rules.state_format.read(game) if viewer.gm else rules.state_format.read_public(game)


def name_of(rules: Definition[Game], state: TableState, game: Game, seat: str) -> str:
    alias = "" if state.names.get(seat) else rules.alias(game, seat)
    return alias or rules.seating.name(state, seat)


def listener_of(rules: Definition[Game], state: TableState, seat: str) -> int:
    """Whose whispers that seat reads. A watcher's is a shared display, and reads nobody's."""
    return 0 if seat in WATCHERS else state.whispers.listener(seat)


def notebook_of(rules: Definition[Game], state: TableState, game: Game, viewer: Viewer) -> Notebook:
    return Notebook(state.notes, rules.subjects(game), viewer, viewer.seat == rules.seating.gm)
