"""Notes that the relay has not taken outlast the window."""

import json
import shutil
from pathlib import Path

import pytest

from blackbox.engine.table.messages import Undo, WriteNote
from tests.net.proxy import Proxy
from tests.ui.blackbox.pair import join
from tests.ui.line import through, unplug
from tests.ui.menus.test_saved_tables import choose_file
from tests.ui.player import until
from tests.ui.table.helpers import gather, more, panel, send
from ui.seats.drafts import FILE_NAME, Drafts, Unsent
from ui.table.side.caret import caret_in

SAMPLE = Path(__file__).parents[2] / "samples" / "drafts-1.json"
VECTORS = json.loads((Path(__file__).parents[2] / "vectors.json").read_bytes())


@pytest.mark.parametrize(("was", "now"), VECTORS["caret"])
def test_a_caret_stays_with_its_text(was, now):
    assert caret_in(now.replace("|", ""), *was.split("|")) == now.index("|")


async def test_typing_goes_on_in_its_place_after_anothers_edit(arrive):
    gm, guest = await gather(arrive, 1, game="breach")
    await more(guest, "Campaign", "The table's notes")
    guest.type("Plan: the tunnel")
    guest.window.page.notes.save()
    await guest.sees("Saved ·")
    theirs = "🦊 Guards change at six.\nPlan: the tunnel\n  - rope"
    gm.shell.seat.send(WriteNote("notes.table", theirs, "Plan: the tunnel"))
    await until(lambda: panel(guest).editor.toPlainText() == theirs)
    guest.type(" and the roof")
    assert panel(guest).editor.toPlainText() == theirs.replace("tunnel", "tunnel and the roof")


async def test_a_draft_that_the_table_refuses_can_be_read_until_it_is_thrown_away(arrive):
    [gm] = await gather(arrive)
    await send(gm, "recruit", archetype="conscript")
    gm.window.page.notes.wanted.emit("notes.unit.p1")
    gm.type("Afraid of heights.")
    gm.shell.seat.send(Undo())
    await gm.press("Esc")
    await gm.click("Not saved: Notes on")
    assert panel(gm).editor.toPlainText() == "Afraid of heights."
    (await gm.button("Throw my changes away")).press()
    await until(lambda: not gm.shell.seat.drafts.notes and not gm.window.page.notes.isVisible())


async def test_a_backup_too_large_for_a_campaign_is_pointed_to_restore(arrive, tmp_path):
    [gm] = await gather(arrive, game="breach")
    (backup := tmp_path / "hellas.json").write_bytes(bytes(99_000))
    await gm.click("Load a campaign")
    await choose_file(gm, backup)
    await gm.sees("open it with Restore a backup")


async def test_notes_typed_with_no_link_are_sent_by_the_next_window(arrive):
    [gm] = await gather(arrive, game="breach")
    async with Proxy(target=0) as proxy:
        guest = arrive()
        await join(guest, through(proxy)(gm.shell.seat.hosting.invites[0]))
        await guest.click("Take your seat")
        await guest.button("X-Card")
        await more(guest, "Campaign", "The table's notes")
        plug_in = unplug(proxy)
        await until(lambda: guest.shell.seat.trouble)
        guest.type("Ask Juno.")
        await guest.button("Waiting to be sent: The table's notes")
        await guest.shell.close()
        plug_in()
        guest = arrive()
        await guest.sees("Return to")
        await guest.press("Return")
        await until(lambda: "Ask Juno." in [note.text for note in gm.view.notes])
        await until(lambda: guest.shell.seat.drafts.get("notes.table") is None)


def test_the_first_format_opens_whole_and_what_is_taken_is_forgotten(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    drafts, text = Drafts(tmp_path), "The dock is mined.\n\nAsk Juno."
    assert drafts.get("notes.table") == Unsent(text, was="The dock is mined.")
    drafts.keep("notes.table", text, was=text)
    assert Drafts(tmp_path).get("notes.table") is None


def test_a_damaged_file_stops_no_play(tmp_path, caplog):
    (tmp_path / FILE_NAME).write_bytes(SAMPLE.read_bytes()[:60])
    assert Drafts(tmp_path).get("notes.table") is None
    assert "damaged" in caplog.text
