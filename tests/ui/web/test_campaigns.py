"""A campaign over several evenings, between a window and a small phone."""

import re
from pathlib import Path

import pytest
from msgspec import json
from msgspec.structs import replace

from blackbox.engine.picture import id_of
from net.relay.backups.backup import read_backup
from tests.net.relay.test_backups import SAMPLE
from tests.net.relay.test_pictures import made
from tests.ui.menus.test_saved_tables import choose_file, leave, manage
from tests.ui.player import until
from tests.ui.table.helpers import more, panel, send
from tests.ui.table.test_breach import fill
from tests.ui.table.test_map import stands
from tests.ui.web.test_map import Fingers
from ui.seats.saved_games import spare_tickets

pytestmark = pytest.mark.thorough

NOTES = "Owes the dockers a favour.\n\nSleeps in the cockpit."


async def campaign_menu(phone, choice):
    await phone.tap("More")
    await phone.tap("Campaign")
    await phone.tap(re.compile(f"^{choice}"))


async def encounter(gm, phone, dice, square):
    """Juno goes first, and moves by finger. Then the GM calls it off."""
    await gm.press("Space", "Start an encounter")
    fill(gm, Picket_suit="1")
    dice += (15, 2)
    await gm.click("Done")
    await phone.until("document.querySelector('.map-foot')?.textContent.includes('Drag Juno')")
    await phone.until("document.querySelector('.map image').getAttribute('href')")
    await Fingers(phone).tap(square)
    await phone.tap(f"Move to {square}")
    await stands(gm, "Juno", square)
    await more(gm, "The game", "End the encounter")
    await phone.sees("The GM sets the scene")


async def test_two_evenings_with_a_backup_between(arrive, pick_up, tmp_path, monkeypatch, dice):
    gm, phone = arrive(size=(800, 600)), await pick_up("small")
    await gm.click("Tactical Breach")
    await gm.click("Same network")
    await gm.press("Space", "Use the starter content")
    await phone.sit(gm.shell.seat.hosting.invites[0], "Zoë")
    await phone.tap(re.compile("Take a ready character"))
    await phone.tap(re.compile("Juno"))
    await until(lambda: "c1" in gm.view.board.cards)
    await more(gm, "Campaign", "Name the table")
    gm.type("Hellas Basin\n")
    await until(lambda: not panel(gm))
    await more(gm, "Campaign", "Secret notes")
    gm.type("Kade is the mole.\n\nNobody knows.")
    await gm.press("Esc")
    await phone.tap("Field")
    await phone.tap(re.compile("^Juno"))
    await phone.tap(re.compile("Press to write"))
    await phone.do(phone.page.get_by_role("textbox", name="Notes on Juno").fill(NOTES))
    await send(gm, "map.lay", columns=10, rows=8)
    assert not await phone.misfits() and not await phone.audit()
    await phone.tap("Close")
    (picture := tmp_path / "docks.png").write_bytes(made("png"))
    await gm.click("Picture")
    await choose_file(gm, picture)
    await until(lambda: gm.view.board.map.picture)
    await encounter(gm, phone, dice, "C3")
    await leave(gm)
    await gm.sees("Tactical Breach · the GM, Zoë · ")
    await manage(gm, "Hellas Basin")
    await gm.click("Back up")
    await choose_file(gm, backup := tmp_path / "hellas.json")

    monkeypatch.setenv("BLACKBOX_DATA", str(tmp_path / "another computer"))
    gm = arrive(size=(800, 600))
    assert not spare_tickets()
    await gm.click("Restore a backup")
    await choose_file(gm, backup)
    await gm.button("Same network")
    await gm.click("Same network")
    await gm.button("X-Card")
    await phone.open(gm.shell.seat.hosting.invites[0])
    await phone.sees("Hellas Basin")
    assert "Take your seat" not in await phone.text()
    await phone.tap("I am Zoë")
    await gm.click("Let in as Zoë")
    await phone.tap("Field")
    await phone.tap(re.compile("^Juno"))
    await phone.sees("Sleeps in the cockpit.")
    await encounter(gm, phone, dice, "D4")
    await campaign_menu(phone, "History")
    await phone.sees(re.compile(r"2\. Juno against Picket suit 1\s+Broken off in round 1"))
    await phone.sees(re.compile(r"1\. Juno against Picket suit 1\s+Broken off in round 1"))
    await more(gm, "Campaign", "History")
    await more(gm, "Campaign", "Secret notes")
    assert panel(gm).editor.toPlainText() == "Kade is the mole.\n\nNobody knows."
    assert "Kade is the mole" not in "".join(phone.received)


async def test_a_page_restores_renames_backs_up_copies_and_deletes(relay, pick_up, tmp_path):
    phone = await (await pick_up("small")).open(f"{relay.address}/")
    await phone.tap("Restore a backup")
    await phone.sees("Close")
    sample, large = read_backup(SAMPLE.read_bytes()), made("png") + bytes(120_000)
    whole = json.encode(replace(sample, pictures={**sample.pictures, id_of(large): large}))
    for data, told in (
        (b"\x89PNG", "old.json: this is not a backup file."),
        (whole.replace(b'"version":1', b'"version":3'), re.compile("old.json: .*newer")),
        (whole, "Tactical Breach · the GM, Zoë"),
    ):
        file = {"name": "old.json", "mimeType": "application/json", "buffer": data}
        await phone.pick("Restore a backup", file)
        await phone.sees(told)
    assert relay.store.count() == 1
    await phone.fill("The table's name", "Mars <i>")
    await phone.tap("Rename")
    await phone.sees("Mars <i>")
    assert not await phone.misfits() and not await phone.audit()
    await phone.tap(re.compile("^Copy"))
    await phone.sees("Mars <i> (copy)")
    await phone.tap("All tables")
    await phone.tap("Manage Mars <i>")
    await phone.hold(re.compile("^Delete"))
    await phone.sees("A backup becomes a new table here")
    assert relay.store.count() == 1
    await phone.tap("Close")
    await phone.tap("Your tables (1)")
    await phone.tap(re.compile("^Mars"))

    await campaign_menu(phone, "Secret notes")
    editor = phone.page.get_by_role("textbox", name="Secret notes")
    assert await phone.do(editor.input_value()) == "The mole\n\nis Kade."
    await phone.do(editor.fill("Typed, and then reloaded."))
    await phone.reload()
    await campaign_menu(phone, "Secret notes")
    await phone.sees("Saved · only the GM")
    assert await phone.do(editor.input_value()) == "Typed, and then reloaded."

    async def download():
        async with phone.page.expect_download() as coming:
            await phone.button(re.compile("^Back up")).tap()
        return await coming.value

    await phone.tap("More")
    await phone.tap("Campaign")
    await phone.run("() => document.body.classList.remove('just-tapped')")
    saved = await phone.do(download())
    assert saved.suggested_filename == "mars-i-copy.backup.json"
    backup = read_backup(Path(await phone.do(saved.path())).read_bytes())
    assert backup.pictures == read_backup(whole).pictures
