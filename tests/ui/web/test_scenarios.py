import re

import pytest

from tests.ui.web.pair import seat_two

pytestmark = pytest.mark.thorough


async def load(phone, data):
    await phone.tap("Load a file")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": data}
    await phone.do(phone.page.locator("input[type=file]").set_input_files(file))


async def test_a_scenario_is_picked_or_loaded_on_a_phone_and_the_pilot_is_sent_no_odds(
    relay, pick_up
):
    await relay.start()
    mech, pilot = await seat_two(relay, pick_up, "small")
    await pilot.tap("Scenario: standard")
    assert not await pilot.misfits()
    await pilot.tap(re.compile("Short fuse · five minutes"))
    await mech.sees("The blast comes in five minutes")
    await pilot.sees("Scenario: Short fuse")
    assert not re.search("probability|JAMMED", "".join(pilot.received))

    await mech.tap("Scenario: Short fuse")
    await load(mech, b"probability = 50%")
    await mech.sees("mine.toml: line 1 reads «probability = 50%». Leave out the percent sign")
    await load(mech, b"#" * 1_000_000)
    await mech.sees("mine.toml: the file is larger than 44 KiB.")
    await load(mech, 'title = "Zoë"\r\n'.encode("utf-8-sig"))
    await pilot.sees("Scenario: Zoë")
    await mech.until("!document.querySelector('dialog')")
