"""Whose a table is, and whose a seat, as a player on a phone meets it."""

import re

import pytest

from tests.net.wire import CODE, until

pytestmark = pytest.mark.thorough

COPIED = """addEventListener("copy", () => { window.copied = document.activeElement.value; });"""


async def test_a_browser_that_was_offline_takes_no_seat_off_the_one_it_moved_to(
    bare_relay, pick_up
):
    line, first, second = await bare_relay.proxy(), await pick_up(), await pick_up()
    await bare_relay.create()
    await first.sit(f"http://127.0.0.1:{line.port}/rooms/{CODE}")
    token = await first.run("seat.address.token")
    line.target = 0
    line.cut()
    await second.open(f"{bare_relay.invite}#seat={token}")
    await second.sees("pilot in lobby")
    line.target = bare_relay.port
    await first.sees("Your seat has moved")
    assert await first.run("!document.querySelector('.lit')")
    assert await second.run("seat.send({ type: 'ready' })")
    await first.tap("Take your seat")
    await second.sees("Your seat has moved")


async def test_another_seat_link_costs_a_browser_nothing_until_it_has_worked(bare_relay, pick_up):
    mech, phone = await bare_relay.create(), await pick_up()
    await phone.sit(bare_relay.invite)
    await phone.open(f"{bare_relay.invite}#seat={'x' * 32}")
    await phone.sees("has a seat here already")
    await phone.hold("Use the link")
    await phone.sees("holds no seat at this table")
    await phone.tap("Take your seat")
    await phone.sees("pilot in lobby")

    await phone.open(f"{bare_relay.invite}#seat={mech.token}")
    await phone.tap("Keep my seat")
    await phone.sees("pilot in lobby")
    await mech.do("ready")
    await phone.open(f"{bare_relay.invite}#seat={mech.token}")
    await phone.hold("Use the link")
    await phone.sees("mech in lobby")


async def test_a_start_page_lists_its_unfinished_games(bare_relay, pick_up):
    phone = await pick_up()
    for code, name in ((CODE, "Ada"), ("AAAAAAAA", "Bo"), ("BBBBBBBB", "Cy")):
        mech = await bare_relay.create(code, name=name)
        await phone.sit(f"{bare_relay.address}/rooms/{code}")
    await mech.do("end")
    await phone.sees("pilot in ended")
    await phone.open(bare_relay.address)
    await phone.sees("Bo as the mech")
    assert "Cy as the mech" not in await phone.text()
    await phone.do(phone.page.get_by_text("Ada as the mech").tap())
    await phone.sees("pilot in lobby")
    assert phone.page.url.endswith(CODE)


async def test_a_table_from_its_key_to_its_watchers_link(relay, pick_up):
    owner = await (await pick_up("small", before=COPIED)).open(relay.address)
    await owner.fill("Your name", "Ada")
    await owner.tap("Host Tactical Breach")
    await owner.tap("Field")
    await owner.tap("Copy the watcher's link")
    watchers_link, invite = await owner.run("copied"), owner.page.url
    await owner.tap("Your key link")
    await owner.tap("Copy my key link")
    key = await owner.run("copied")
    await owner.close()

    guest = await (await pick_up("small")).open(watchers_link)
    await guest.sees("paralysis")
    assert "Take your seat" not in await guest.text() and invite[-8:] not in watchers_link
    await guest.open(invite)
    await guest.sees("Just watch")
    await guest.is_sound()
    await guest.sit(invite, "Bo")
    await guest.open("about:blank")

    owner = await (await pick_up("small")).open(key)
    await owner.tap("More")
    await owner.tap("This table")
    await owner.tap(re.compile("^Players and invite"))
    await owner.sees("Make Bo the GM, to see the secret notes")
    assert not await owner.misfits()
    stranger = await (await pick_up("small")).open(invite)
    await stranger.sees("I am Bo")
    await owner.hold("Player 1: Free the seat")
    await until(lambda: len(relay.rooms.find(invite[-8:]).people.seats) == 1)

    await guest.do(guest.page.goto(invite))
    await guest.sees("Your seat was freed by Ada")
    await guest.tap("Just watch")
    await owner.sees("Watcher 1 here Bo")


async def test_a_lobby_that_has_lost_its_link_takes_a_new_invite(relay, pick_up):
    await relay.create()
    line, phone = await relay.proxy(), await pick_up()
    await phone.sit(f"http://127.0.0.1:{line.port}/rooms/{CODE}")
    line.target = 0
    line.cut()
    await phone.fill("new invite", str(relay.invite))
    await phone.tap("Go there")
    await phone.tap(f"Go to {relay.invite.place}")
    await until(lambda: phone.page.url == str(relay.invite))
    await phone.sees("You are the pilot")
