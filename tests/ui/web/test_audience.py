import re

import pytest

from tests.ui.web.pair import begin, roll, seat_two, skip, start_repair
from tests.ui.web.test_blackbox import short_quiet  # noqa: F401
from tests.ui.web.test_ending import go_on

pytestmark = pytest.mark.thorough

NOTE_COPIES = "addEventListener('copy', () => { window.copied = document.activeElement.value });"


async def link(mech, button):
    await mech.tap(button)
    return await mech.run("window.copied")


async def test_an_audience_and_a_stream_follow_a_game_and_the_pair_send_a_card(relay, pick_up):
    await relay.start()
    mech, pilot = await seat_two(relay, pick_up, before=NOTE_COPIES)
    await mech.fill("Your name for them", "Imogen")
    await pilot.fill("Your name for them", "Old Bear")
    await mech.tap("An audience")
    await mech.tap("Let an audience watch")
    await pilot.tap("They ask for an audience")
    await pilot.tap("Let an audience watch")
    await pilot.sees("The mech has the link")
    hall, stream = await pick_up("desk"), await pick_up("desk")
    await hall.open(await link(mech, "Copy the audience's link"))
    await stream.open(await link(mech, "Copy the link for streaming"))
    await hall.sees("Before the dark")
    await stream.sees("10:00")
    for screen in (hall, stream):
        await screen.do(screen.page.set_viewport_size({"width": 1920, "height": 1080}))
        await screen.until("parseFloat(getComputedStyle(document.documentElement).fontSize) > 22")
        await screen.resize("desk")
    for player in (mech, pilot):
        await player.sees("2 watching")
        await player.tap("Back")

    await begin(mech, pilot)
    await start_repair(pilot, "vitals")
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await roll(pilot, "12")
    await mech.hold("Pilot Vital Signs Monitor: Turn on")
    await start_repair(pilot, "seat")
    await hall.sees("Imogen")
    await hall.until("document.querySelector('.hall-hands canvas')")
    await pilot.tap("Hide panel")
    await hall.until("document.querySelector('.hall-hands .helmet')")
    await stream.sees("WORKING")
    assert await stream.run("getComputedStyle(document.documentElement).backgroundColor") == (
        "rgba(0, 0, 0, 0)"
    )
    assert await stream.run("document.querySelectorAll('button').length") == 0
    assert await hall.audit() == []
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await roll(pilot, "77")
    skip(relay, mech, 240)
    for player, words in ((mech, "I kept the heater on for you."), (pilot, "Good bear.")):
        await player.tap("Last words, if you like")
        await player.fill("Last words", words)
        await go_on(player)

    await pilot.tap("Talk it over")
    await pilot.fill("What you will keep", "That it <b>counted</b> my breaths")
    await pilot.tap("Back")
    await mech.tap("Talk it over")
    await mech.sees("They will keep: That it <b>counted</b> my breaths")
    await mech.tap("Back")
    for player in (mech, pilot):
        await player.tap("A card for your chat")
        await player.tap("Allow last words on it")
    await mech.sees("Last words are on it")
    await mech.until("document.querySelector('.picture-card canvas')?.height > 1080")
    download = mech.do(mech.page.wait_for_event("download"))
    await mech.tap("Send the card")
    saved = await mech.do((await download).path())
    assert saved.read_bytes().startswith(b"\x89PNG")

    for player in (mech, pilot):
        await player.tap("Back")
        await player.tap("Again")
    await stream.sees("Before the dark")
    await relay.start()
    await mech.sees("2 watching")
    await pilot.tap("The audience")
    await pilot.hold("Shut the audience out")
    await hall.sees("closed this game to its audience")
    await stream.until("!document.querySelector('.strip')")
    assert not re.search("heater|Good bear|counted", "".join(hall.received + stream.received))
