import json
import re
from pathlib import Path

import pytest

from blackbox.games.blackbox.scenario_file import read_scenario
from tests.ui.web.pair import begin, seat_two, skip
from tests.ui.web.test_blackbox import saved, short_quiet  # noqa: F401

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
    await mech.tap("Scenario: Zoë")
    await mech.sees("Zoë · ten minutes")


@pytest.mark.timeout(240)
async def test_a_host_with_only_a_phone_writes_a_scenario_and_plays_it_twice(relay, pick_up):
    await relay.start()
    mech, pilot = await pick_up("small"), await pick_up("small")
    await mech.open(f"http://127.0.0.1:{relay.port}/")
    await mech.tap("Scenario editor")
    await mech.tap("Start afresh")
    await mech.hold("Short fuse")
    await mech.sees("25%")
    await mech.fill("Title", "Snow")
    await mech.fill("Countdown", "5")
    await mech.sees("Countdown must be a time")
    await mech.is_sound()
    await mech.fill("Countdown", "6:00")
    await mech.tap("Prompts")
    await mech.fill("The mech's prompts", "Tell them about the snow.")
    await mech.tap("Subsystems")
    await mech.tap("Add a subsystem")
    await mech.fill("New subsystem: name", "Heater")
    await mech.tap("Words")
    await mech.fill("The ending if the pilot is lost and the mech is lost", "It snows on both.")

    await mech.reload()
    await mech.tap("Scenario: standard")
    await mech.tap("Make your own")
    await mech.tap("Preview the pilot")
    await mech.sees("self-sacrifice, injury")
    for label in ("Next", "Next", "Heater", "Next", "Back to the editor", "Play it"):
        await mech.tap(label)
    await mech.sees("Scenario: Snow")
    await pilot.open(mech.page.url)
    await pilot.sees("self-sacrifice, injury")
    await pilot.tap("Take your seat")

    for _ in range(2):
        await begin(mech, pilot)
        await pilot.sees("Heater")
        skip(relay, mech, 360)
        for player in (mech, pilot):
            await player.tap("What became of you both")
            await player.sees("It snows on both.")
            await player.tap("Go on")
        for player in (mech, pilot):
            await player.tap("Again")

    await mech.tap("Scenario: Snow")
    await mech.tap("Rename")
    await mech.fill("A new title", "Thaw")
    await mech.press("Enter")
    await mech.sees("Thaw · six minutes")
    scenario = read_scenario(await saved(mech, "Save a file"))
    assert (scenario.title, scenario.prompts.mech) == ("Thaw", ("Tell them about the snow.",))
    await mech.hold("Delete")
    assert "Thaw ·" not in await mech.text()


async def test_the_scenarios_and_the_draft_that_version_1_stored_open_whole(relay, pick_up):
    sample = Path(__file__).parents[2] / "samples/page-storage-1-scenarios.json"
    stored = json.loads(sample.read_bytes())
    ticket = stored[f"blackbox.ticket.{relay.invite.code}"]["value"]
    await relay.create(token=ticket["token"], device=ticket["device"])
    items = [{"name": name, "value": json.dumps(value)} for name, value in stored.items()]
    storage = {"origins": [{"origin": relay.address, "localStorage": items}]}
    phone = await (await pick_up(storage_state=storage)).open(relay.invite)
    await phone.tap("Scenario: standard")
    await phone.tap(re.compile("^One chance"))
    await phone.tap("Scenario: One chance")
    await phone.tap("Make your own")
    await phone.until("[...document.querySelectorAll('input')].some((box) => box.value === '3:')")
