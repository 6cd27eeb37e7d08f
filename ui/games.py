"""The games that the window can show. Nothing of a game is imported until it is played."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from PySide6.QtWidgets import QWidget

from blackbox.engine.export import FORMATS
from blackbox.engine.registry import Registry
from ui.desktop.keys import KeyAction
from ui.seats.tickets import Reach

if TYPE_CHECKING:
    from collections.abc import Callable

    from blackbox.engine.recording import Opened
    from ui.seats.live import LiveSeat
    from ui.window.main import Window


class Screens(ABC):
    keys: ClassVar[Sequence[KeyAction]] = ()
    """The game's own, for the key list."""
    page_label: ClassVar[str] = "Save as a web page"

    @abstractmethod
    def table(self, seat: "LiveSeat", window: "Window") -> QWidget:
        """The page for a seat, which already has its first view."""

    @abstractmethod
    def replay(self, opened: "Opened", window: "Window", back: "Callable[[], None]") -> QWidget:
        """The page that plays a recording."""

    def export(self, opened: "Opened", suffix: str) -> bytes:
        """A recording as a `.md` or `.html` file or, in a game with voices, those as a `.zip`."""
        return FORMATS[suffix.removeprefix(".")](opened.chronicle).encode()


SCREENS: Registry[Screens] = Registry(
    {
        "blackbox": "ui.blackbox.screens:BlackboxScreens",
        "mecha-borg": "ui.table.screens:TableScreens",
        "mecha-borg-clock": "ui.table.screens:TableScreens",
        "skirmish": "ui.table.screens:TableScreens",
        "breach": "ui.table.screens:TableScreens",
    }
)


class Opening(NamedTuple):
    """A way to open a table."""

    title: str
    game: str
    seat: str | None = None
    options: Mapping[str, Any] = {}
    reach: Reach | None = None
    """With none, the host is asked."""


BLACKBOX = Opening("Blackbox", "blackbox", "mech")
OTHER_OPENINGS: tuple[Opening, ...] = (
    Opening("Cylinder Clock", "mecha-borg-clock", reach=Reach.NETWORK),
    Opening("Clock online", "mecha-borg-clock"),
    Opening("Mecha Borg", "mecha-borg"),
    Opening("Skirmish", "skirmish"),
    Opening("Tactical Breach", "breach"),
)
"""The start screen offers these in one quiet row, below Blackbox."""


def title_of(game: str) -> str:
    titles = {opening.game: opening.title for opening in (*OTHER_OPENINGS[::-1], BLACKBOX)}
    return titles.get(game, game)
