"""What the owner of a full, damaged or expiring table sees, in a page and in a window."""

import re

import pytest

from blackbox.engine.table.log.upkeep import TRIMMED
from tests.net.relay.test_damage import flip_a_bit
from tests.net.relay.test_expiry import days_pass
from tests.net.relay.test_full_rooms import chatter
from tests.ui.blackbox.pair import join
from tests.ui.menus.test_saved_tables import choose_file, leave, manage
from tests.ui.player import until
from tests.ui.table.helpers import log, more
from tests.ui.web.test_campaigns import campaign_menu

pytestmark = pytest.mark.thorough


async def full_table(relay):
    """Gives its owner's seat link."""
    await relay.limit(room_bytes=30_000)
    gm = await relay.create(game="breach", seat="gm")
    await gm.do("name_table", name="Hellas")
    assert await chatter(gm) == "room_too_large"
    await relay.drop(gm)
    return f"{relay.invite}#seat={gm.token}"


def damage(relay):
    flip_a_bit(relay.store, "chapters", "entries", "rowid = 1")


async def test_a_page_trims_a_full_table_and_hears_of_damage(relay, pick_up):
    phone = await (await pick_up("small")).open(await full_table(relay))
    await phone.sees("Trim the log.")
    for told in ("Press Back up the table first", None):
        await phone.tap("More")
        await phone.tap("Campaign")
        await phone.hold(re.compile("^Trim the log"))
        if told:
            await phone.sees(told)
            damage(relay)
            await campaign_menu(phone, "Back up the table")
            await phone.sees(re.compile("backup.json.* was damaged on the disk"))
    await phone.tap("Log")
    await phone.sees(TRIMMED)
    assert not await phone.misfits()


async def test_a_window_trims_a_full_table_and_hears_of_damage(relay, arrive, tmp_path):
    gm = arrive(size=(800, 600))
    await join(gm, await full_table(relay))
    await gm.sees("Trim the log.")
    await more(gm, "Campaign", "Back up the table")
    await choose_file(gm, tmp_path / "whole.json")
    await gm.press("0", "More")
    await gm.click("Campaign")
    (await gm.button("Trim the log")).press()
    await until(lambda: TRIMMED in log(gm))

    await leave(gm)
    with relay.store.db as db:
        db.execute("UPDATE chapters SET entries = x'00' WHERE rowid = 1")
    await manage(gm, "Hellas")
    await gm.click("Back up")
    await choose_file(gm, tmp_path / "mended.json")
    await gm.sees("Saved mended.json. Part of this table's log")


async def test_a_warning_that_comes_before_the_tables_screens_is_shown_with_them(relay, pick_up):
    phone, held = await pick_up("small"), []
    await phone.do(phone.page.route("**/table/bundle.js", lambda route: held.append(route)))
    await phone.open(await full_table(relay))
    await until(lambda: held and any('"warned"' in frame for frame in phone.received))
    await phone.do(held[0].continue_())
    await phone.sees("X-Card")
    await phone.sees("Trim the log.")


async def test_both_screens_show_the_date_and_tell_a_latecomer(relay, pick_up, arrive):
    await relay.limit(idle_table_days=180)
    gm = await relay.create(game="breach", seat="gm")
    await gm.do("write", text="Next week, then.")
    link, phone, window = f"{relay.invite}#seat={gm.token}", await pick_up("small"), arrive()
    await phone.open(link)
    await phone.sees("on 14 July 2027 or later")
    await join(window, link)
    await window.sees("on 14 July 2027 or later")
    await leave(window)
    await days_pass(relay, 181)

    await phone.open(str(relay.invite))
    await phone.sees("That room expired")
    await join(window, relay.invite)
    await window.sees("That room expired")
