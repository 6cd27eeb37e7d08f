"""What a game gives the engine. Play is pure: time and dice are handed in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from msgspec import Struct

from blackbox.engine.chronicle import Chronicle
from blackbox.engine.clock import Clock, Millis
from blackbox.engine.dice import Dice
from blackbox.engine.notices import Notice
from blackbox.engine.presence import Presence
from blackbox.engine.refusal import Common, Refusal

State = TypeVar("State")
Event = TypeVar("Event")
Command = TypeVar("Command")

AUDIENCE = "audience"
"""Stands in the place of a seat, for those who watch a game without having one."""


class Entry(Struct, Generic[Event], frozen=True):
    """One line of a game's log."""

    at: Millis
    event: Event


class Moment(Struct, frozen=True):
    """All that a rule may know of the world outside the state."""

    at: Millis
    present: frozenset[str]
    """The seats that are present. `Presence.of` gives more detail, such as who is quiet."""
    dice: Dice
    date: datetime | None = None
    """The date and time at the relay."""


class Poster(Struct, frozen=True):
    """What a visitor reads at the door, before they sit down."""

    title: str
    premise: str = ""
    warnings: str = ""
    credit: str = ""
    name: str = ""
    """The table's own."""


class Rules(ABC, Generic[State, Event, Command]):
    name: ClassVar[str]
    """The game's name on the wire and the command line."""
    title: ClassVar[str]

    # The msgspec types that the relay and the client decode with.
    command_type: ClassVar[Any]
    event_type: ClassVar[Any]
    view_type: ClassVar[Any]
    signal_type: ClassVar[Any] = None
    question_type: ClassVar[Any] = None
    snapshot_type: ClassVar[Any] = None
    """What `snapshot` gives. With none, a room is opened by folding its whole log."""

    gm_seat: str = ""
    """A seat with secrets, which only the room's owner takes or gives."""

    has_line: bool = False
    """Its two seats can talk through the console."""

    empty: State
    """The state before any event. States are immutable, so a refusal has nothing to roll back."""

    @abstractmethod
    def open(self, options: Mapping[str, Any], moment: Moment) -> Sequence[Event]:
        """The first events of a new room."""

    @abstractmethod
    def decide(self, state: State, seat: str, command: Command, moment: Moment) -> Sequence[Event]:
        """What a command causes. Raises `Refusal`."""

    @abstractmethod
    def notice(self, state: State, notice: Notice, moment: Moment) -> Sequence[Event]:
        """What a happening outside the game causes. Raises `Refusal`."""

    @abstractmethod
    def apply(self, state: State, entry: Entry[Event]) -> State:
        """The next state. It checks no rule, so a later fix never changes a stored game."""

    @abstractmethod
    def view(self, state: State, seat: str, clock: Clock, present: frozenset[str]) -> Struct:
        """Built from what the seat may know, never by deleting from the state."""

    @abstractmethod
    def seats(self, state: State) -> Sequence[str]:
        """Every seat, in the order that they are filled."""

    @abstractmethod
    def begun(self, state: State) -> bool:
        """False for a lobby in which nothing has been played or prepared."""

    @abstractmethod
    def record(
        self, state: State, log: Sequence[Entry[Event]], seat: str
    ) -> Sequence[Entry[Event]]:
        """The log that this seat may take home. Raises `Refusal` while that would spoil play."""

    @abstractmethod
    def chronicle(self, log: Sequence[Entry[Event]]) -> Chronicle:
        """A recorded log in words, for export."""

    def record_of(
        self, state: State, log: Sequence[Entry[Event]], seat: str, game: int | None
    ) -> tuple[Sequence[Entry[Event]], datetime | None]:
        """The `record` of one of a room's games, counted from 1, and its date if that is known."""
        if game not in (None, 1):
            raise Refusal(Common.NO_SUCH_GAME)
        return self.record(state, log, seat), None

    def seat_for(self, state: State, wish: str | None, taken: Collection[str]) -> str:
        """The seat that a newcomer gets."""
        seats = self.seats(state)
        if wish is not None and wish not in seats:
            raise Refusal(Common.NO_SUCH_SEAT, seats=", ".join(seats))
        free = [seat for seat in seats if seat not in taken]
        if not free:
            raise Refusal(Common.ROOM_FULL)
        if wish in taken:
            raise Refusal(Common.SEAT_TAKEN, seat=wish)
        return wish or free[0]

    def is_vital(self, command: Command, after: State) -> bool:
        """Pausing, resuming, safety tools and ending work even in a room at its size limit."""
        return False

    def stops_play(self, command: Command) -> bool:
        """Whether this command pauses play. If so, it is shown even when it cannot be stored."""
        return False

    def is_anonymous(self, command: Command) -> bool:
        """Nothing that is stored may say which seat sent it."""
        return False

    def trims_the_log(self, command: Command) -> bool:
        """It asks the relay to make space in a full room, and so is never decided."""
        return False

    def snapshot(self, state: State) -> Any:
        return state

    def resume(self, snapshot: Any) -> State:
        """The very state that the snapshot was taken of."""
        state: State = snapshot
        return state

    def poster(self, state: State) -> Poster:
        return Poster(self.title)

    def may_let_in(self, state: State, by: str, seat: str, present: frozenset[str]) -> bool:
        """Whether `by` may give the seat of a player who is away to somebody who knocks."""
        return seat in Presence.of(present).plan.people

    def secrets(self, state: State, seat: str) -> str:
        """What somebody who is let in to that seat will see, if it should take a held press."""
        return ""

    def keepers(self, state: State) -> Collection[str]:
        """The seats that may back the room up, as its owner may. With none, nobody may."""
        return ()

    def names(self, state: State) -> Mapping[str, str]:
        """The name that each seat's player gave."""
        return {}

    def whose(self, state: State, seat: str) -> str:
        """What to call a seat's player in the middle of a sentence."""
        return f"the {seat}"

    def read_scenario(self, path: Path) -> Struct:
        """A file that people edit, as the `scenario` option of a new room. Raises `Refusal`."""
        raise Refusal(Common.NO_SCENARIOS, game=self.title)

    def clock_runs(self, state: State) -> bool:
        return False

    def next_due(self, state: State) -> Entry[Event] | None:
        """The next thing that will happen by itself, and when."""
        return None

    def begins_again(self, happened: Sequence[Event]) -> Mapping[str, str] | None:
        """If these events start a new game in the same room: where each player who moves goes.

        The game's time then starts from zero.
        """
        return None

    def route(self, state: State, seat: str, signal: Any) -> Mapping[str, Struct]:
        """Who may see a piece of passing state, and how much of it. It is never stored."""
        return {}

    def viewing(self, state: State, clock: Clock, present: frozenset[str]) -> Callable[[str], Any]:
        """Gives `view` for one seat after another, and may do once what they have in common."""
        return lambda seat: self.view(state, seat, clock, present)

    def script(self, view: Any, seat: str) -> Struct | None:
        """What a screen should say and offer. Made from the view, it can leak nothing."""
        return None

    def headset(self, view: Any, seat: str) -> Struct | None:
        """As much of the script as a page needs that only carries this seat's call."""
        return None

    def admits_audience(self, state: State) -> bool:
        """When this turns false, they are shown out and their link stops working."""
        return False

    def spectacle(self, state: State, clock: Clock) -> Struct | None:
        """The audience's view, built from what they may know."""
        return None

    def answer(self, state: State, log: Sequence[Entry[Event]], seat: str, question: Any) -> Struct:
        """The reply to a `question_type`, which changes nothing. Raises `Refusal`."""
        raise Refusal(Common.NO_SUCH_QUESTION)

    def pictures_in_use(self, state: State, seat: str) -> Sequence[str] | None:
        """The pictures to keep when this seat sends another. None if it may not send any."""
        return None


AnyRules: TypeAlias = Rules[Any, Any, Any]
