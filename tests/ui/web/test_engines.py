"""A whole game in each of the other two browser engines, with both seats in it.

pytest -m engines
"""

import pytest

from tests.net.bench import wind_on
from tests.ui.web.engines import firefox, webkit
from tests.ui.web.pair import begin, roll, start_repair

pytestmark = [pytest.mark.engines, pytest.mark.timeout(300)]

FITS = """document.documentElement.scrollWidth <= innerWidth &&
  [...document.querySelectorAll(".button span")].every((each) => each.offsetHeight < 80)"""
SOUND_CHECK = 'loader.valuesOf("kit/speaker.js").speaker.check()'


@pytest.fixture(params=[webkit, firefox])
def tabs(request):
    with request.param() as mech, request.param() as pilot:
        yield mech, pilot


async def test_a_whole_game(human_relay, tabs):
    relay = human_relay
    mech, pilot = tabs
    await mech.open(relay.address)
    await mech.tap("Host Blackbox")
    await mech.sees("You are the mech")
    invite = await mech.run("location.href")
    room = relay.rooms.find(invite[-8:])

    def skip(seconds):
        wind_on(room, seconds * 1000)

    await pilot.open(invite)
    await pilot.tap("Take your seat")
    await pilot.sees("You are the pilot")
    await pilot.open(invite)
    await pilot.sees("You are the pilot")
    assert "volume" in await pilot.run(SOUND_CHECK)  # It decodes, though there may be no output.
    await begin(mech, pilot)

    await start_repair(pilot, "camera")
    skip(240)
    await mech.tap("Run diagnostics")
    await roll(pilot, "01")
    await mech.hold("Internal Camera: Turn on")
    await start_repair(pilot, "seat")
    for tab in tabs:  # The pilot's panel, and the mech's picture of it.
        await tab.until("document.querySelector('canvas')?.width")
        assert await tab.run(FITS)
    await pilot.tap("Pause")
    for tab in tabs:
        await tab.tap("Go on")
    await pilot.sees("Abort")
    skip(240)
    await mech.tap("Run diagnostics")
    await roll(pilot, "01")
    await mech.hold("Ejection Seat: Eject")

    await pilot.sees("mute")
    skip(120)
    for tab in tabs:
        await tab.sees("Hang up")
        assert await tab.run("faults") == []
    assert room.match.state.outcome.pilot == "ejected"
