"""Two phones at a game of Blackbox, brought as far as a test needs by tapping."""

import re

from tests.net.bench import wind_on

HATCHES = {
    "camera": "Internal Camera",
    "hud": "HUD",
    "seat": "Ejection Seat",
    "door": "Cockpit Door",
    "uplink": "Satellite Uplink",
    "vitals": "Pilot Vital Signs Monitor",
}


async def seat_two(relay, pick_up, size="tall", **options):
    """The mech hosts from the start page, and the pilot opens the invite."""
    mech, pilot = await pick_up(size, **options), await pick_up(size, **options)
    await mech.open(f"http://127.0.0.1:{relay.port}/")
    await mech.tap("Host Blackbox")
    await mech.sees("You are the mech")
    await pilot.sit(mech.page.url)
    await pilot.sees("You are the pilot")
    return mech, pilot


async def wake(phone):
    await phone.tap("Open your eyes")
    await phone.tap(re.compile("Skip|Look around"))
    await phone.until("document.querySelector('.console, .cockpit')")


async def begin(mech, pilot):
    await mech.tap("I am ready")
    await pilot.tap("I am ready")
    await mech.tap("Begin")
    await wake(mech)
    await wake(pilot)


def skip(relay, phone, seconds):
    wind_on(relay.rooms.find(phone.page.url[-8:]), round(seconds * 1000))


async def start_repair(pilot, hatch):
    await pilot.tap(HATCHES[hatch])
    await pilot.tap("Start the repair")
    await pilot.sees("Abort")


async def roll(phone, digits, whole=None):
    for digit in digits:
        await phone.tap(digit)
    await phone.tap(re.compile(f"(I|They) rolled {whole or digits}"))
