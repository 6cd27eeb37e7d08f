"""Notes on a phone: the caret, and drafts that wait."""

import re

import pytest

from blackbox.engine.table.messages import WriteNote
from tests.net.proxy import Proxy
from tests.net.relay.test_backups import SAMPLE
from tests.ui.line import through, unplug
from tests.ui.player import until
from tests.ui.table.helpers import gather
from tests.ui.web.test_campaigns import campaign_menu

pytestmark = pytest.mark.thorough


def table_notes(player):
    return next(note.text for note in player.view.notes if note.id == "notes.table")


async def start_typing(phone, text):
    await campaign_menu(phone, "The table's notes")
    editor = phone.page.get_by_role("textbox", name="The table's notes")
    await phone.do(editor.press_sequentially(text))


async def test_typing_goes_on_in_its_place_after_anothers_edit(arrive, pick_up):
    [gm] = await gather(arrive, game="breach")
    phone = await (await pick_up("small")).sit(gm.shell.seat.hosting.address)
    await start_typing(phone, "Plan: the tunnel")
    await phone.sees("Saved ·")
    theirs = "🦊 Guards change at six.\nPlan: the tunnel\n  - rope"
    gm.shell.seat.send(WriteNote("notes.table", theirs, "Plan: the tunnel"))
    await phone.until("document.querySelector('.notes-editor').value.includes('rope')")
    await phone.do(phone.page.keyboard.type(" and the roof"))
    await until(lambda: table_notes(gm) == theirs.replace("tunnel", "tunnel and the roof"))


async def test_a_draft_shows_that_it_waits_and_is_sent_on_return_unopened(arrive, pick_up):
    [gm] = await gather(arrive, game="breach")
    async with Proxy(target=0) as proxy:
        invite = through(proxy)(gm.shell.seat.hosting.invites[0])
        phone = await (await pick_up("small")).sit(invite)
        await start_typing(phone, "")
        plug_in = unplug(proxy)
        await phone.do(phone.page.keyboard.type("Ask Juno."))
        await phone.sees("Waiting to be sent: The table's notes")
        await phone.do(phone.page.goto("about:blank"))
        plug_in()
        await phone.open(invite)
        await until(lambda: table_notes(gm) == "Ask Juno.")


async def test_a_waiting_note_is_listed_and_goes_into_a_copy(relay, pick_up):
    phone = await (await pick_up("small")).open(f"{relay.address}/")
    await phone.tap("Restore a backup")
    await phone.sees("Close")
    await phone.pick("Restore a backup", SAMPLE)
    await phone.sees("Tactical Breach · ")
    await phone.run(
        """() => {
          const ticket = Object.keys(localStorage).find((key) => key.includes(".ticket."));
          const value = { text: "Ask Juno.", was: "" };
          const key = `blackbox.notes.${ticket.slice(-8)}.notes.secret`;
          localStorage[key] = JSON.stringify({ value });
        }"""
    )
    await phone.tap("All tables")
    await phone.sees("notes waiting to be sent")
    await phone.tap(re.compile("^Manage"))
    await phone.tap(re.compile("^Copy"))
    await phone.sees("(copy)")
    await phone.tap("All tables")
    assert "notes waiting" not in await phone.text()
    await phone.tap(re.compile(r"^(?!Manage).*\(copy\)"))
    await campaign_menu(phone, "Secret notes")
    await phone.until("document.querySelector('.notes-editor').value.includes('Ask Juno.')")


async def test_a_refused_draft_waits_until_it_is_thrown_away(arrive, pick_up):
    [gm] = await gather(arrive, game="breach")
    phone = await (await pick_up("small")).sit(gm.shell.seat.hosting.address)
    await start_typing(phone, "")
    await phone.fill("The table's notes", "z" * 8003)
    await phone.sees("Too long to save, by 3")
    await phone.tap("Close")
    await phone.tap("Not saved: The table's notes")
    await phone.do(phone.button("Throw my changes away").scroll_into_view_if_needed())
    await phone.hold("Throw my changes away")
    await phone.sees("Saved ·")
    assert "Not saved" not in await phone.text()


async def test_a_file_that_is_no_campaign_is_called_what_it_is(relay, pick_up):
    phone = await (await pick_up("small")).open(f"http://127.0.0.1:{relay.port}/")
    await phone.tap("Host Tactical Breach")
    for data, told in (
        (SAMPLE.read_bytes()[:999], "this is a backup, not a campaign file"),
        (bytes(99_000), "If it is a backup, open it with Restore a backup"),
        ("{}".encode("utf-16"), "UTF-16"),
        (b"", "the file is empty"),
    ):
        file = {"name": "old.json", "mimeType": "application/json", "buffer": data}
        await phone.pick(re.compile("Load a campaign"), file)
        await phone.sees(re.compile(told))
