"""The first screen, and the list of games that can be gone back to."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.desktop import keys
from ui.desktop.settings import settings
from ui.games import BLACKBOX, OTHER_OPENINGS, title_of
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint, Form
from ui.menus.navigation import Navigation
from ui.seats import words
from ui.seats.drafts import Drafts
from ui.seats.saved_games import LostGame
from ui.seats.tickets import Reach, Ticket, in_use
from ui.widgets.button import Button, Look
from ui.widgets.digits import Digits
from ui.widgets.header import FullPage, Header
from ui.widgets.label import Label, Prose, caption, heading, small_print
from ui.widgets.layout import Column, Grow, Picture, Row, Scroll, centred


class StartPage(FullPage):
    def __init__(
        self, shell: Navigation, tickets: Sequence[Ticket], lost: Sequence[LostGame], complaint: str
    ) -> None:
        held = [ticket for ticket in tickets if ticket.data.seat]
        alone = BLACKBOX._replace(reach=Reach.HERE)
        # Whoever hosted far away last time is not asked again.
        far = settings.tunnel_agreed and settings.reach == Reach.FAR
        hosting = "invite a friend who is far away" if far else "open a table and invite a friend"
        choices = [_return_tile(shell, ticket, lit=True) for ticket in held[:1]] + [
            Button(label, do, look=Look.TILE, detail=detail)
            for label, detail, do in (
                ("Host", hosting, partial(shell.open, BLACKBOX, Reach.FAR if far else None)),
                ("Join", "paste the invite that you were sent", shell.ask_to_join),
                (
                    "Play at this computer",
                    "your friend needs only a voice",
                    partial(shell.open, alone),
                ),
                ("Recordings", "what each of you knew, and when", shell.recordings),
            )
        ]
        poster = Column(
            Grow(),
            caption("Reactor failure in", theme.RED),
            Picture(Row(Digits("10:00")), height=165),
            Label("BLACKBOX", Type.DISPLAY, theme.BONE),
            Prose("A wrecked mech. Its pilot.\nTen minutes to talk.", Type.LEAD, theme.DIM),
            Grow(),
        )
        other_ways = [Button("Scenario editor", shell.edit_a_scenario, look=Look.BARE)]
        if far:
            other_ways.append(Button("Other ways to host", shell.ask_to_host, look=Look.BARE))
        menu = Column(
            Grow(),
            *choices,
            Row(Grow(), *other_ways, fold=700),
            Complaint(complaint),
            Grow(),
            gap=10,
        )
        saved = f"Saved games ({len(lost)} damaged)" if lost else "Saved games"
        links = [Button(saved, shell.saved_games, look=Look.BARE)] if tickets or lost else []
        links += [
            Button("About", shell.about, look=Look.BARE),
            Button("Settings", shell.preferences, keys.SETTINGS, look=Look.BARE),
        ]
        body = Column(Grow(Row(Grow(poster), Grow(menu), gap=60, fold=900, last_first=True)))
        others = [Button(each.title, partial(shell.open, each)) for each in OTHER_OPENINGS]
        also = heading("Also at this table")
        also.add(Button("Restore a backup", shell.ask_to_restore, look=Look.BARE))
        body.add(also, Row(*map(Grow, others), gap=10, fold=700))
        if tables := [_table_row(shell, ticket) for ticket in held if _is_a_table(ticket)]:
            body.add(heading("Your tables"), *tables)
        header = Header("A game by Finbah Neill // unofficial console", *links, fold=900)
        super().__init__(header, Grow(Scroll(centred(body, 940))))
        self.setFocusProxy(choices[0])


class SavedGamesPage(Form):
    def __init__(
        self, shell: Navigation, tickets: Sequence[Ticket], lost: Sequence[LostGame]
    ) -> None:
        def forget(folder: Path) -> None:
            if not in_use(folder):
                shutil.rmtree(folder, ignore_errors=True)
            shell.saved_games()

        def row(shown: QWidget, folder: Path) -> Row:
            return Row(
                Grow(shown), Button("Forget", partial(forget, folder), ink=theme.RED, hold=True)
            )

        rows = [
            _table_row(shell, each)
            if _is_a_table(each)
            else row(_return_tile(shell, each), each.folder)
            for each in tickets
        ]
        for folder, trouble in lost:
            why = f"The game in the folder {folder.name} cannot be opened: {trouble}."
            rows.append(row(small_print(why, theme.RED), folder))
        note = "Forgetting a game gives up your seat. If this computer hosts it, it is deleted."
        body = Column(
            small_print(note if rows else "No game is waiting for you."),
            Grow(Scroll(Column(*rows, Grow()))),
        )
        super().__init__("Saved games", shell.start, body)


def name_of(ticket: Ticket) -> str:
    return ticket.data.name or title_of(ticket.data.game)


def summary_of(ticket: Ticket) -> str:
    data = ticket.data
    used, game = data.used.astimezone(), title_of(data.game) if data.name else ""
    waiting = words.NOTES_WAITING if Drafts(ticket.folder).notes else ""
    parts = (game, ", ".join(data.players), f"{used.day} {used:%B %Y}", waiting)
    return " · ".join(filter(None, parts))


def _table_row(shell: Navigation, ticket: Ticket) -> Row:
    back = partial(shell.resume, ticket)
    tile = Button(name_of(ticket), back, look=Look.TILE, detail=summary_of(ticket))
    managing = Button("Manage", partial(shell.manage, ticket))
    managing.setAccessibleName(f"Manage {name_of(ticket)}")
    return Row(Grow(tile), managing)


def _is_a_table(ticket: Ticket) -> bool:
    return ticket.data.game not in ("", BLACKBOX.game)


def _return_tile(shell: Navigation, ticket: Ticket, lit: bool = False) -> Button:
    """A ticket with no seat was cut off, or could not be written, as its player sat down."""
    data = ticket.data
    used, role = data.used.astimezone(), data.seat.partition("-")[0].replace("gm", "GM")
    when = f"{used.day} {used:%B at %H:%M}"
    return Button(
        f"Return to {name_of(ticket) or 'a table that you were joining'}",
        partial(shell.resume, ticket),
        look=Look.TILE,
        detail=f"as the {role}, {when}" if role else when,
        lit=lit,
    )
