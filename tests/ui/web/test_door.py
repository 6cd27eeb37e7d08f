"""From a link to a seat, and every sentence on the way."""

import re
from dataclasses import replace

import pytest

from net.relay.site import File
from tests.net.wire import CODE
from ui.web import desktop_site

pytestmark = pytest.mark.thorough


async def test_opening_the_link_takes_no_seat_and_the_button_does(bare_relay, pick_up):
    mech = await bare_relay.host()
    phone = await (await pick_up()).open(bare_relay.invite)
    await phone.sees("Finbah Neill")
    assert not phone.received
    await phone.fill("Your name", "<b>Wren</b>")
    await phone.tap("Take your seat")
    await phone.sees("pilot in lobby")
    await mech.ping()
    assert mech.view.players["pilot"].name == "<b>Wren</b>"


async def test_two_phones_need_no_desktop(bare_relay, pick_up):
    host, guest = [await (await pick_up()).open(f"{bare_relay.address}/a/b/") for _ in range(2)]
    await host.tap("Host Blackbox")
    await host.sees("mech in lobby")
    code = re.fullmatch(rf"{bare_relay.address}/a/b/rooms/(\w{{8}})", host.page.url)[1]
    await guest.fill("Code", f" {code[:4]}-{code[4:]} ".lower())
    await guest.tap("Join")
    await guest.tap("Take your seat")
    await guest.sees("pilot in lobby")
    await host.reload()
    await host.sees("mech in lobby")


async def test_each_way_of_being_turned_away_says_what_to_do(bare_relay, pick_up):
    relay, phone = bare_relay, await pick_up()

    async def refused(sentence):
        await phone.tap("Take your seat")
        await phone.sees(sentence)
        await phone.hears(sentence)

    await phone.open(f"{relay.address}/rooms/7K3M")
    await phone.sees("lost part of its code")
    await phone.fill("Code", "<img src=x>")
    await phone.tap("Join")
    await phone.sees("eight letters and digits")
    await relay.table()
    await phone.open(f"{relay.address}/rooms/7K3M9QXA")
    await phone.sees("no such room")
    assert await phone.run("document.querySelector('.field').value") == "7K3M9QXA"
    await phone.fill("Code", f'code: "{CODE}"')
    await phone.tap("Join")
    await refused("Every seat at that table is taken")
    await phone.open(f"{relay.invite}#seat=cut")
    await phone.sees("lost its end")
    await relay.stop()
    await refused("cannot be reached")
    await relay.start()
    await phone.tap("Try again")
    await phone.sees("Which of them are you?")


async def test_a_desktops_relay_offers_nobody_else_a_room(relay, pick_up):
    await relay.start(site=desktop_site, host_token="the owner's token")
    phone = await (await pick_up()).open(relay.address)
    await phone.sees("only they can host")
    assert "Host Blackbox" not in await phone.text()


async def test_a_browser_that_cannot_run_the_page_is_told_so(bare_relay, pick_up):
    phone = await (await pick_up(java_script_enabled=False)).open(bare_relay.invite)
    assert "needs JavaScript" in await phone.text()
    assert "too old" not in await phone.text()

    # One that has never heard of a function, in CSS or in `CSS.supports`.
    site = bare_relay.site()
    door = site.door.body.replace(b"color-mix(", b"unheard-of(")
    old = replace(site, door=File(site.door.media_type, door), content_policy="base-uri 'none'")
    await bare_relay.start(site=lambda: old)
    phone = await (await pick_up(before="CSS.supports = () => false;")).open(bare_relay.invite)
    await phone.sees("This browser is too old")
    assert "Take your seat" not in await phone.text()


async def test_a_player_at_a_new_address_asks_for_their_seat_and_is_let_in(bare_relay, pick_up):
    host = await (await pick_up()).open(bare_relay.address)
    await host.tap("Host Blackbox")
    await host.sees("mech in lobby")
    invite, code = host.page.url, host.page.url[-8:]
    await bare_relay.drop(await bare_relay.join(code), code)

    caller = await (await pick_up()).open(invite)
    await caller.fill("Your name", "<i>Sam")
    await caller.tap("I am the pilot")
    await host.tap("Turn away")
    await caller.sees("You were not let in")
    await caller.tap("I am the pilot")
    await caller.sees("Your number is")
    number = re.search(r"\d{3}", await caller.text())[0]
    await caller.lock()  # To say it on the call.
    await caller.wake()
    await host.sees(re.compile(f"<i>Sam.*{number}"))
    assert await host.audit() == []
    await host.tap("Let in as the pilot")
    await caller.sees("pilot in lobby")
    await host.until("document.querySelector('.knock').hidden")
