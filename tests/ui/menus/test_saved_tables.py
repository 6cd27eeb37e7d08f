"""A saved table in real windows: its notes, and all that the start screen does with it."""

import pytest
from PySide6.QtWidgets import QFileDialog

from blackbox.engine.table.messages import NameTable, WriteNote
from net.invite import relay_at
from tests.net.bench import Bench
from tests.net.proxy import LOOPBACK
from tests.ui.blackbox.pair import join
from tests.ui.player import until
from tests.ui.table.helpers import field, gather, more, panel, send
from ui.seats.drafts import Drafts
from ui.seats.manage import copy
from ui.seats.saved_games import spare_tickets
from ui.widgets.button import Button


@pytest.fixture
async def bench(tmp_path):
    async with Bench(tmp_path / "relay") as bench:
        yield bench


async def leave(player):
    player.shell.seat.leaving.emit()
    await player.button("Restore a backup")


async def choose_file(player, path):
    [dialog] = await until(
        lambda: [d for d in player.window.findChildren(QFileDialog) if d.isVisible()]
    )
    dialog.fileSelected.emit(str(path))
    dialog.close()


async def manage(player, name):
    def find():
        buttons = player.visible(Button)
        return next((each for each in buttons if each.accessibleName() == f"Manage {name}"), None)

    (await until(find, otherwise=player.text)).click()


def text_of(player, title):
    return next(note.text for note in player.view.notes if note.title == title)


async def test_a_waiting_note_is_listed_and_goes_into_a_backup_from_the_start_screen(arrive):
    [gm] = await gather(arrive, game="breach")
    await send(gm, "starter")
    await leave(gm)
    [ticket] = spare_tickets()
    Drafts(ticket.folder).keep("notes.secret", "Ask Juno.", was="")
    gm.shell.saved_games()
    await gm.sees("notes waiting to be sent")
    gm.shell.resume(await copy(ticket))
    await until(lambda: gm.shell.seat and gm.view)
    assert text_of(gm, "Secret notes") == "Ask Juno." and not Drafts(ticket.folder).notes


async def test_typing_outlasts_views_another_writer_and_a_refusal(arrive):
    gm, guest = await gather(arrive, 1, "breach")
    await more(gm, "Campaign", "The table's notes")
    editor = panel(gm).editor
    gm.type("x marks the dock\n\nu")
    guest.shell.seat.send(WriteNote("notes.table", "Juno was here.", ""))
    await send(gm, "starter")
    await until(lambda: text_of(gm, "The table's notes"))
    gm.type("nder it")
    assert editor.toPlainText() == "x marks the dock\n\nunder it" and not gm.view.paused
    await gm.press("Esc")
    both = "Juno was here.\nx marks the dock\n\nunder it"
    await until(lambda: text_of(guest, "The table's notes") == both)

    await more(gm, "Campaign", "Secret notes")
    panel(gm).editor.setPlainText("z" * 8003)
    await gm.sees("Too long to save, by 3")
    await gm.press("Esc")
    await gm.sees("at most 8000 characters")
    await more(gm, "Campaign", "Secret notes")
    assert panel(gm).editor.toPlainText() == "z" * 8003


async def test_a_table_is_renamed_copied_and_deleted_and_a_bad_backup_leaves_nothing(
    arrive, tmp_path
):
    [gm] = await gather(arrive, 0, "skirmish")
    gm.shell.seat.send(NameTable("Odessa"))
    await until(lambda: gm.view.listing.name)
    await leave(gm)
    [before] = spare_tickets()
    await manage(gm, "Odessa")
    field(gm, "The table's name").setText("Jaburo <b>")
    await gm.click("Rename")
    await gm.sees("Jaburo <b>")
    assert spare_tickets()[0].data.used == before.data.used
    await gm.click("Copy")
    await gm.sees("Jaburo <b> (copy)")
    assert len({each.data.code for each in spare_tickets()}) == 2
    (await gm.button("Delete")).press()
    await gm.sees("YOUR TABLES")

    (path := tmp_path / "cut.json").write_text('{"format": "blackbox-backup", "vers')
    await gm.click("Restore a backup")
    await choose_file(gm, path)
    await gm.sees("cut.json: this backup file is damaged")
    assert [each.data.name for each in spare_tickets()] == ["Jaburo <b>"]


async def test_a_table_moves_to_a_relay_and_back_and_its_player_keeps_their_seat(arrive, bench):
    gm, _, guest = await gather(arrive, 2, "breach")
    await send(gm, "starter")
    await send(guest, "pick_up", character="juno")
    for way in ("A relay of mine", "Same network"):
        await leave(guest)
        await leave(gm)
        [hosted] = [each for each in spare_tickets() if each.data.keeper]
        gm.shell.manage(hosted)
        await gm.click("Open another way")
        await gm.click(way)
        if way == "A relay of mine":
            field(gm, "Relay address").setText(relay_at(LOOPBACK, bench.port))
            await gm.click("Open the table")
        await gm.button("X-Card")
        await join(guest, gm.shell.seat.hosting.invites[0])
        await guest.click("Go to")
        await guest.button("X-Card")
        assert guest.view.seat == "player-2" and guest.view.board.cards["c1"].mine
        assert bench.store.count() == (way == "A relay of mine")
        assert not hosted.folder.exists()
