"""Manage: the page on which a saved table is renamed, moved, backed up, copied or deleted."""

from collections.abc import Callable
from functools import partial

from blackbox.engine.names import LONGEST_NAME, backup_name
from ui.look import theme
from ui.look.theme import Type
from ui.menus.form import Complaint, Form
from ui.menus.navigation import Navigation
from ui.menus.start import name_of, summary_of
from ui.seats import manage, words
from ui.seats.table_links import show_the_key
from ui.seats.tickets import Reach, Ticket
from ui.widgets.button import Button
from ui.widgets.field import Field
from ui.widgets.label import Prose, headline, small_print
from ui.widgets.layout import Column, Grow, Row
from ui.window.saving import ask_to_save

_HOMES = {
    Reach.HERE: "Kept on this computer, for nobody else.",
    Reach.NETWORK: "Kept on this computer, for the same network.",
    Reach.FAR: "Kept on this computer, for friends far away.",
}


class SavedTablePage(Form):
    def __init__(self, shell: Navigation, ticket: Ticket, complaint: str) -> None:
        self._shell, self._ticket = shell, ticket
        data = ticket.data
        body = Column(
            headline(name_of(ticket)),
            Prose(summary_of(ticket), Type.SMALL),
            small_print(_HOMES.get(data.reach, f"Kept at {data.relay}.")),
            Complaint(complaint),
            gap=10,
        )
        # An old ticket may not say who owns the table. All is then offered, and the relay decides.
        here = data.reach.runs_a_relay
        owner = here or (data.keeper is not False if data.owner is None else data.owner)
        if owner or data.keeper is not False:
            body.add(*self._keepers_rows(owner))
        if owner and not here:
            body.add(_explained(Button(words.KEY, self._show_the_key), words.SAVE_THE_KEY))
        if owner:
            body.add(_explained(_grave("Delete", self._delete), words.DELETE))
        if not here:
            gone = words.FORGET_AS_OWNER if owner else words.FORGET
            body.add(_explained(_grave("Forget", self._forget), gone))
        body.add(Grow())
        super().__init__("Saved table", shell.start, body, width=820)

    def _keepers_rows(self, owner: bool) -> list[Row]:
        self.name = Field(words.TABLES_NAME, words.TABLES_NAME)
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setText(self._ticket.data.name)
        self.name.returnPressed.connect(self._rename)
        rows = [Row(Grow(self.name), Button("Rename", self._rename))]
        if owner:
            move = Button("Open another way", partial(self._shell.ask_to_rehost, self._ticket))
            rows.append(_explained(move, "On this network, far away or on a relay."))
        return [
            *rows,
            _explained(Button("Back up", self._back_up), words.BACK_UP),
            _explained(Button("Copy", self._copy), words.COPY),
        ]

    def _show_the_key(self) -> None:
        show_the_key(self._shell.window, self._ticket.invite.link)

    def _rename(self) -> None:
        work = manage.rename(self._ticket, self.name.text())
        self._shell.run_job("Renaming", work, lambda _: self._again(""), self._again)

    def _back_up(self) -> None:
        shell, ticket, warnings = self._shell, self._ticket, list[str]()

        def save(data: bytes) -> None:
            shell.manage(ticket)
            ask_to_save(shell.window, backup_name(name_of(ticket)), data, *warnings)

        backup = manage.back_up(ticket, on_warning=warnings.append)
        shell.run_job("Backing up", backup, save, self._again)

    def _copy(self) -> None:
        shell = self._shell
        shell.run_job("Copying", manage.copy(self._ticket), shell.manage, self._again)

    def _delete(self) -> None:
        shell, work = self._shell, manage.delete(self._ticket)
        shell.run_job("Deleting", work, lambda _: shell.start(), self._again)

    def _forget(self) -> None:
        if self._ticket.take():
            self._ticket.tear_up()
        self._shell.start()

    def _again(self, complaint: str) -> None:
        self._shell.manage(self._ticket, complaint)


def _grave(label: str, do: Callable[[], object]) -> Button:
    return Button(label, do, ink=theme.RED, hold=True)


def _explained(button: Button, meaning: str) -> Row:
    return Row(Grow(small_print(meaning)), button, fold=500)
