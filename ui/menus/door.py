"""A room's door, for a visitor who has a choice to make before they sit down."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from net.invite import Invite
from net.protocol import Door
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint, Form
from ui.seats import words
from ui.seats.own_name import OwnName
from ui.widgets.button import Button, Look
from ui.widgets.label import Prose, headline, small_print
from ui.widgets.layout import Column, Grow, Row


class Enter(Protocol):
    def __call__(self, name: str, seat: str | None = None, knock: bool = False) -> None: ...


class DoorPage(Form):
    def __init__(
        self, door: Door, enter: Enter, back: Callable[[], object], seated: bool, complaint: str
    ) -> None:
        """`seated` says that this computer has a seat in the room already."""
        poster, self._enter = door.poster, enter
        self.name = OwnName()
        body = Column(
            Grow(),
            headline(poster.title),
            *([Prose(poster.name, Type.LEAD)] if poster.name else []),
            Prose(poster.premise),
            small_print(words.WARNINGS.format(warnings=poster.warnings)),
            small_print(poster.credit),
            Complaint(complaint),
            self.name,
            gap=10,
        )
        if door.kept:
            body.add(Prose(words.WHICH_ARE_YOU, ink=theme.AMBER))
            body.add(*(self._way_in(each.label, each.seat, knock=True) for each in door.kept))
        ways = []
        if door.may_play:
            new = door.ask_first and not seated
            ways.append(self._way_in(words.NEW_HERE if new else "Take your seat"))
            ways[0].set(lit=seated or not door.kept)
        if door.may_watch and not (seated and door.may_play):
            ways.append(self._way_in("Just watch", "watcher"))
            ways[-1].set(lit=not door.may_play)
        if door.may_play and not door.kept:
            ways.append(self._way_in(words.ASK_FOR_IT, knock=True, look=Look.BARE))
        body.add(Row(*ways, Grow(), fold=600), Grow())
        super().__init__("The door", back, body)

    def _way_in(
        self, label: str, seat: str | None = None, knock: bool = False, look: Look = Look.BOXED
    ) -> Button:
        return Button(label, lambda: self._enter(self.name.text(), seat, knock), look=look)


class NewAddressPage(Form):
    """Asked before a token goes to an address that it has not been to."""

    def __init__(
        self, invite: Invite, go: Callable[[], object], back: Callable[[], object]
    ) -> None:
        asked = Prose(words.NEW_ADDRESS.format(place=invite.place), Type.LEAD)
        going = Row(Button(f"Go to {invite.place}", go, lit=True), Grow())
        super().__init__("A new address", back, Column(Grow(), asked, going, Grow(), gap=18))


class BrowserPage(Form):
    """For what this window cannot show. A relay serves a page that always can."""

    def __init__(self, title: str, why: str, invite: Invite, back: Callable[[], object]) -> None:
        browse = partial(QDesktopServices.openUrl, QUrl(invite.link))
        going = Row(Button("Open it in a browser", browse, lit=True), Grow())
        body = Column(Grow(), Complaint(why), going, Grow(), gap=18)
        super().__init__(title, back, body)
