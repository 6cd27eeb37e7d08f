"""The way between screens. Each is imported on the way, so the start screen waits for no other."""

from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from msgspec import Struct, to_builtins
from PySide6.QtWidgets import QWidget

from blackbox.engine.refusal import Refusal
from net import protocol as p
from net.invite import Invite, new_code
from ui.desktop.settings import settings
from ui.games import BLACKBOX, SCREENS, Opening
from ui.menus.start import SavedGamesPage, StartPage, name_of
from ui.seats import words
from ui.seats.saved_games import saved_games, spare_tickets
from ui.seats.tickets import Reach, Ticket
from ui.shell.job import Job
from ui.window.main import Window
from ui.window.saving import ask_to_open

if TYPE_CHECKING:
    from blackbox.engine.recording import Opened
    from ui.seats.live import LiveSeat
    from ui.shell.visit import Visit

T = TypeVar("T")

ADDRESS_LOST = "That game's address was lost. Paste its invite, and your seat is kept."
FOR_AN_AUDIENCE = "That link is for watching a game, and opens in a browser."
BACK_TO_THE_DOOR = ("seat_lost", "room_full", "seats_kept", "turned_away", "no_answer")
"""After these refusals, the door has another way in."""

Retreat = Callable[[str], None]
"""Where to go when a table cannot be had, with the reason."""


class Shell:
    def __init__(self, window: Window) -> None:
        self.window = window
        self._table: Visit | None = None
        self._job: Job[Any] | None = None
        window.settings_wanted.connect(self.preferences)

    @property
    def seat(self) -> "LiveSeat | None":
        return self._table.seat if self._table else None

    def start(self, complaint: str = "") -> None:
        self._show(StartPage(self, *saved_games(), complaint))

    def saved_games(self) -> None:
        self._show(SavedGamesPage(self, *saved_games()))

    def ask_to_join(self, pasted: str = "", complaint: str = "") -> None:
        from ui.menus.join import JoinPage

        self._show(JoinPage(self, pasted, complaint))

    def ask_to_host(self, opening: Opening = BLACKBOX, complaint: str = "") -> None:
        from ui.menus.host import HostPage

        self._show(HostPage(self, opening, complaint, partial(self.open, opening)))

    def manage(self, ticket: Ticket, complaint: str = "") -> None:
        from ui.menus.saved_table import SavedTablePage

        self._show(SavedTablePage(self, ticket, complaint))

    def ask_to_rehost(self, ticket: Ticket, complaint: str = "") -> None:
        from ui.menus.host import HostPage
        from ui.seats.manage import rehost

        def chosen(reach: Reach) -> None:
            work, again = rehost(ticket, reach, settings.relay), partial(self.ask_to_rehost, ticket)
            self.run_job("Moving the table", work, self.resume, again)

        self._show(HostPage(self, Opening(name_of(ticket), ticket.data.game), complaint, chosen))

    def ask_to_restore(self) -> None:
        from ui.seats.manage import restore

        def chosen(path: Path) -> None:
            self.run_job("Restoring", restore(path), self.ask_to_rehost, self.start)

        ask_to_open(self.window, "Restore a backup", "Backups (*.json)", chosen)

    def run_job(
        self,
        doing: str,
        work: Coroutine[Any, Any, T],
        then: Callable[[T], object],
        retreat: Callable[[str], object],
    ) -> None:
        self._job = Job(self.window, f"{doing}…", work, then, lambda why: retreat(str(why or "")))

    def recordings(self) -> None:
        from ui.menus.recordings import RecordingsPage

        self._show(RecordingsPage(self))

    def edit_a_scenario(self) -> None:
        from ui.blackbox.editor import Editor

        def play(scenario: Struct) -> None:
            self.open(BLACKBOX._replace(options={"scenario": to_builtins(scenario)}))

        self.window.open_over(Editor(self.window, play))

    def about(self) -> None:
        from ui.menus.about import AboutPage

        self._show(AboutPage(self))

    def doctor(self) -> None:
        from ui.menus.doctor import DoctorPage

        self._show(DoctorPage(self))

    def replay(self, opened: "Opened") -> None:
        self._show(SCREENS[opened.rules.name].replay(opened, self.window, self.recordings))

    def preferences(self) -> None:
        from ui.menus.preferences import Preferences

        if not isinstance(self.window.top, Preferences):
            game = self.seat.game if self.seat else BLACKBOX.game
            self.window.open_over(Preferences(self.window, game))

    def open(self, opening: Opening, reach: Reach | None = None) -> None:
        """Opens a table, first asking who it is for if that is not known."""
        if reach:
            self._create(opening, reach, lambda why: self.ask_to_host(opening, why))
        elif opening.reach:
            self._create(opening, opening.reach, self.start)
        else:
            self.ask_to_host(opening)

    def host(
        self,
        game: str,
        seat: str | None,
        options: Mapping[str, Any],
        on_invite: Callable[[Invite], None],
        far_away: bool = False,
    ) -> None:
        """For the command line, where `--tunnel` counts as agreeing to the tunnel's terms."""
        if far_away:
            settings.tunnel_agreed = True
        reach = Reach.FAR if far_away else Reach.NETWORK
        self._create(Opening(game, game, seat, options), reach, self.start, on_invite)

    def join(self, invite: Invite, may_watch: bool = False) -> None:
        """Returns to this computer's seat in that room. With none, goes by way of its door."""
        from ui.menus.door import NewAddressPage

        ticket, back = _ticket_for(invite), partial(self.ask_to_join, invite.link)
        if ticket.data.reach.runs_a_relay:
            self.resume(ticket)
        elif invite.token:
            hello = p.Join(p.PROTOCOL, invite.token, wants="own")
            self._sit(ticket, hello, back, at=invite.relay)
        elif ticket.data.relay != invite.relay:
            sit = partial(self._sit, ticket, ticket.hello(), back, at=invite.relay)
            self._show(NewAddressPage(invite, sit, back))
        else:
            self._go_to_the_door(ticket, may_watch)

    def resume(self, ticket: Ticket) -> None:
        if ticket.data.relay or ticket.data.reach.runs_a_relay:
            self._sit(ticket, ticket.hello(), self.start)
        else:
            self.ask_to_join(complaint=ADDRESS_LOST)

    async def close(self) -> None:
        if self._job:
            await self._job.end()
        if self._table:
            await self._table.end()

    def _create(
        self,
        opening: Opening,
        reach: Reach,
        retreat: Retreat,
        on_invite: Callable[[Invite], None] | None = None,
    ) -> None:
        relay = settings.relay if reach is Reach.RELAY else ""
        ticket = Ticket.issue(reach, Invite(relay, new_code()))
        options = dict(opening.options)
        token, name = ticket.data.token, settings.name
        hello = p.Create(p.PROTOCOL, token, opening.game, opening.seat, name, options)
        self._sit(ticket, hello, retreat, on_invite=on_invite)

    def _show(self, page: QWidget) -> None:
        self._table = None
        self.window.show_page(page)

    def _go_to_the_door(self, ticket: Ticket, may_watch: bool, complaint: str = "") -> None:
        """A visitor who has no choice to make there goes straight in."""
        from net.client.door import look_at_door
        from ui.menus.door import BrowserPage, DoorPage

        invite, seated = Invite(ticket.data.relay, ticket.data.code), bool(ticket.data.seat)
        back = partial(self.ask_to_join, str(invite))

        def enter(name: str, seat: str | None = None, knock: bool = False) -> None:
            wants: Literal["own", "new"] = "own" if seated else "new"
            hello = p.Join(p.PROTOCOL, ticket.data.token, seat, name, knock=knock, wants=wants)
            self._sit(ticket, hello, back)

        def arrive(door: p.Door) -> None:
            choice = door.ask_first if seated else door.kept or (may_watch and door.may_watch)
            if not (door.may_play or door.may_watch):
                self._show(BrowserPage("An audience", FOR_AN_AUDIENCE, invite, back))
            elif complaint or choice:
                self._show(DoorPage(door, enter, back, seated, complaint))
            else:
                enter(settings.name)

        self._table = None
        fail = partial(self._move_on, ticket, back)
        self._job = Job(self.window, words.REACHING, look_at_door(invite), arrive, fail)

    def _sit(self, ticket: Ticket, hello: p.Hello, retreat: Retreat, **extras: Any) -> None:
        from ui.shell.visit import Visit

        def ended(refusal: Refusal | None) -> None:
            self._move_on(ticket, self.start if visit.seat else retreat, refusal)

        visit = self._table = Visit(self.window, ticket, hello, ended, **extras)

    def _move_on(self, ticket: Ticket, retreat: Retreat, refusal: Refusal | None) -> None:
        from ui.menus.door import BrowserPage

        if refusal and refusal.code == "unreadable_view":
            self._show(BrowserPage("Another version", refusal.message, ticket.invite, self.start))
        elif refusal and refusal.code in BACK_TO_THE_DOOR and ticket.data.relay:
            self._go_to_the_door(ticket, may_watch=True, complaint=refusal.message)
        else:
            retreat(refusal.message if refusal else "")


def _ticket_for(invite: Invite) -> Ticket:
    """The one that this computer has for that room, or a new one."""
    for ticket in spare_tickets():
        data = ticket.data
        # A seat link names its seat, which may be one that is hosted here.
        fits = data.token == invite.token if invite.token else not data.reach.runs_a_relay
        if fits and data.code == invite.code:
            return ticket
    return Ticket.issue(Reach.GUEST, invite)
