"""What phones and people do to a page. None of it loses a seat."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.net.wire import CODE, until

pytestmark = pytest.mark.thorough

STORED = json.loads((Path(__file__).parents[2] / "samples/page-storage-1.json").read_bytes())
BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
});"""
CONNECTIONS = "heard.updates.filter(Boolean).length"


async def playing(relay, phone, port=None):
    mech = await relay.create()
    await phone.sit(f"http://127.0.0.1:{port or relay.port}/rooms/{CODE}")
    assert await phone.run("seat.send({ type: 'ready' })")
    await mech.do("ready")
    await mech.do("start")
    await phone.sees("pilot in running")
    return mech


async def pilot_is(mech, **facts):
    while not facts.items() <= ({"quiet": False} | mech.view["players"]["pilot"]).items():
        await mech.next("view")


async def test_a_locked_phone_pauses_nothing_and_wakes_on_a_new_socket(bare_relay, pick_up):
    line, phone = await bare_relay.proxy(), await pick_up()
    mech = await playing(bare_relay, phone, line.port)
    await phone.lock()
    await pilot_is(mech, quiet=True)
    line.swallow()  # As on an iPhone, the socket hangs without closing.
    for _ in range(15):
        await bare_relay.passes(2000, mech)
    assert not mech.view["paused"]

    line.lose_requests = line.lose_replies = False
    await phone.wake()
    await phone.until(f"{CONNECTIONS} === 2")
    await pilot_is(mech, quiet=False, present=True)
    assert not mech.view["paused"]

    await phone.run("dispatchEvent(new Event('online'))")
    await phone.until(f"{CONNECTIONS} === 3")


async def test_a_reload_back_and_a_second_tab_each_keep_the_seat(bare_relay, pick_up):
    first = await pick_up()
    mech = await playing(bare_relay, first)
    await first.run("history.back()")
    await first.sees("Go Back again to leave")
    await first.do(first.page.go_back())
    await pilot_is(mech, present=False, quiet=False)
    await first.do(first.page.go_forward())
    await first.sees("pilot in running")
    await first.reload()
    await first.sees("pilot in running")

    second = await (await first.new_tab()).open(bare_relay.invite)
    await second.sees("pilot in running")
    await first.sees("Your seat has moved")
    assert await first.run("heard.destroyed")
    frames = len(first.received)
    await first.lock()
    await first.wake()
    assert await second.run("seat.send({ type: 'wake' })")
    assert len(first.received) == frames

    await first.reload()
    await first.sees("Your seat has moved")
    assert await second.run("seat.send({ type: 'wake' })")

    await second.hold("Leave")
    await second.reload()
    await second.tap("Take your seat")
    await second.sees("pilot in running")


async def test_it_rides_out_a_restart_and_reloads_for_a_newer_relay(bare_relay, pick_up):
    phone = await pick_up()
    await playing(bare_relay, phone)
    await bare_relay.stop()
    await phone.sees("Still trying")
    await bare_relay.start()
    await phone.until(f"{CONNECTIONS} === 2 && seat.view.pause_cause === 'relay'")

    site, version = bare_relay.site(), "0" * 12
    page = site.door.body.replace(site.version.encode(), version.encode())
    door = type(site.door)(site.door.media_type, page)
    newer = replace(site, version=version, door=door, content_policy="base-uri 'none'")
    loads = []
    phone.page.on("load", lambda page: loads.append(page))
    await bare_relay.start(site=lambda: newer)
    await until(lambda: loads)
    await phone.sees("pilot in running")


async def test_a_new_invite_carries_the_seat_to_its_address(bare_relay, pick_up):
    old, phone = await bare_relay.proxy(), await pick_up()
    await playing(bare_relay, phone, old.port)
    old.target = 0
    old.cut()
    await phone.fill("new invite", f"{bare_relay.address}/rooms/AAAAAAAA")
    await phone.tap("Go there")
    await phone.sees("a different table")
    wrapped = f"https://wrapper.example/url?q=http%3A//127.0.0.1:{bare_relay.port}/rooms/{CODE}"
    await phone.fill("new invite", f"Try <{wrapped}>.")
    await phone.tap("Go there")
    await phone.sees(f"That invite leads to 127.0.0.1:{bare_relay.port}")
    assert str(old.port) in phone.page.url
    await phone.tap(f"Go to 127.0.0.1:{bare_relay.port}")
    await until(lambda: phone.page.url == str(bare_relay.invite))
    await phone.sees("pilot in running")


async def test_with_storage_blocked_it_says_so_and_outlasts_a_reload(bare_relay, pick_up):
    phone = await pick_up(before=BLOCKED)
    await playing(bare_relay, phone)
    await phone.hears("keep this tab open")
    await phone.reload()
    await phone.sees("pilot in running")


async def test_what_version_1_stored_opens_whole(bare_relay, pick_up):
    await bare_relay.create(token=STORED[f"blackbox.ticket.{CODE}"]["value"]["token"])
    items = [{"name": name, "value": json.dumps(value)} for name, value in STORED.items()]
    stored = {"origins": [{"origin": bare_relay.address, "localStorage": items}]}
    phone = await (await pick_up("desk", storage_state=stored)).open(bare_relay.address)
    await phone.until("document.querySelector('input')?.value === 'Wren'")
    await phone.tap("Back to your last game")
    await phone.sees("mech in lobby")
    await phone.press("g")
    settings = "[speaker.volume, speaker.muted, document.documentElement.style.fontSize]"
    assert await phone.run(f"[...{settings}, heard.presses]") == [35, True, "150%", 1]
