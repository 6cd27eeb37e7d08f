"""From a link to a seat, and every sentence on the way."""

import re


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
