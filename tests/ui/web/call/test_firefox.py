"""Chromium and Firefox on one line. Firefox's stand-in for a microphone plays a tone."""

import asyncio

import pytest

from tests.packaging.desktop import speakers as sound_output
from tests.ui.web.call.voices import EAR, QUIET_S, hear_each_other, hears_nothing, mended, need
from tests.ui.web.engines import firefox
from tests.ui.web.pair import begin

pytestmark = [pytest.mark.engines, pytest.mark.timeout(240)]

FAKE_DEVICES = {"media.navigator.streams.fake": True, "media.navigator.permission.disabled": True}


@pytest.fixture
def fox(monkeypatch):
    """With no sound output, Firefox would run no Web Audio for the test to listen with."""
    need("pulseaudio")
    with sound_output() as environment:
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        with firefox(FAKE_DEVICES) as tab:
            yield tab


@pytest.mark.parametrize("foxs_seat", ["mech", "pilot"])
async def test_voices_the_camera_and_the_cut(relay, phone_of, fox, foxs_seat):
    """The mech has the first seat, and so makes the offer."""
    wire = await relay.create(options={"scenario": mended("camera", "ejection_seat")})
    phone = await phone_of("mech")
    mech, pilot = (fox, phone) if foxs_seat == "mech" else (phone, fox)
    await mech.open(f"{relay.invite}#seat={wire.token}")
    await pilot.open(relay.invite)
    await pilot.tap("Take your seat")
    await fox.run(f"(() => {{ {EAR} }})()")
    for each in (mech, pilot):
        await each.tap("Open comms")
    await hear_each_other(mech, pilot)
    await pilot.tap("Allow the camera")
    await begin(mech, pilot)

    await mech.hold("camera: Turn on")
    await mech.until("document.querySelector('.pilot .cam video')?.videoWidth")
    await pilot.tap("Mute me")
    await asyncio.sleep(2 * QUIET_S)
    assert await hears_nothing(mech)
    await mech.sees("they are muted")
    await pilot.tap("Unmute me")
    await hear_each_other(mech, pilot)

    await mech.until("!document.querySelector('.first-sight')")  # The page scrolls as it ends.
    await mech.hold("ejection_seat: Eject")
    for each in (mech, pilot):
        await each.sees("The line is dead")
        assert await hears_nothing(each)
        assert not await each.run("ear.sending()")
    assert await fox.run("faults") == []
