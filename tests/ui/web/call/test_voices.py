"""The recording of a call, judged by what is in the files that the players take away."""

import asyncio
import base64
import io
import json
import re
import subprocess
import time
from pathlib import Path

import pytest
from msgspec import convert

from blackbox.games.blackbox import events
from blackbox.games.blackbox.tape import Piece, clips, read_tape
from sounds.voices import Sound, Soundtrack, as_wavs
from tests.sounds.speech import spoken_in
from tests.ui.blackbox import pair as windows
from tests.ui.player import until
from tests.ui.web import pair as phones
from tests.ui.web.call.test_firefox import fox  # noqa: F401
from tests.ui.web.call.test_headset import on_the_line, opened  # noqa: F401
from tests.ui.web.call.voices import hear_each_other, open_comms
from tests.ui.web.pair import begin, roll, skip, start_repair
from tests.ui.web.test_blackbox import saved
from ui.seats import tapes

pytestmark = [pytest.mark.thorough, pytest.mark.timeout(240)]

MOUTH = Path(__file__).with_name("mouth.js").read_text(encoding="utf-8")
PIECES = """() => new Promise((done) => {
  indexedDB.open("blackbox-voices").onsuccess = ({ target }) => {
    const pieces = target.result.transaction("pieces").objectStore("pieces");
    pieces.getAll().onsuccess = ({ target }) => done(target.result);
  };
})"""
LIGHT = "document.querySelector('.recording:not([hidden])')"
LEEWAY_S = 0.6
"""For the call's own delay, on a busy machine."""


async def agree(*phones):
    for phone in phones:
        await phone.tap("Record our voices")
    await phones[0].sees("This game will be recorded")


async def holds_both_voices(phone):
    async with asyncio.timeout(20):
        while len({each["seat"] for each in await phone.run(PIECES)}) < 2:
            await asyncio.sleep(0.2)


async def test_a_spoken_game_across_a_pause_a_mute_and_a_reload(relay, phone_of, monkeypatch):
    monkeypatch.setattr("blackbox.games.blackbox.script.ending.QUIET_MS", 0)
    wire = await relay.create()
    mech, pilot = await phone_of("mech", before=MOUTH), await phone_of("pilot", before=MOUTH)
    await mech.open(f"{relay.invite}#seat={wire.token}")
    await pilot.sit(relay.invite)
    room = relay.rooms.find(pilot.page.url[-8:])

    async def say(phone, words):
        """Gives the game time at which it began, in seconds."""
        wav = subprocess.check_output(["espeak-ng", "--stdout", words])
        began = await phone.run("wav => mouth.say(wav)", base64.b64encode(wav).decode())
        at = room.match.time(relay.now) / 1000 - (time.time() - began / 1000)
        await asyncio.sleep(2)  # All that a crash may lose.
        return at

    async def connect(*opening):
        for phone in opening:
            await phone.tap("Open comms")
        for phone in (mech, pilot):
            await phone.sees("You can hear each other")

    async def go_on():
        for phone in (mech, pilot):
            await phone.tap("Go on")
        await pilot.until(LIGHT)

    assert "Record our voices" not in await mech.text()
    await connect(mech, pilot)
    await mech.tap("Record our voices")
    await pilot.sees("They would like to record this game")
    await agree(pilot)
    assert await pilot.misfits() == []
    await say(mech, "This is the lobby")
    await begin(mech, pilot)
    for phone in (mech, pilot):
        await phone.until(LIGHT)
    said = {"mech": [await say(mech, "Are you there")], "pilot": []}

    await pilot.tap("Pause")
    await mech.until(f"!{LIGHT}")
    await say(pilot, "I need a moment")
    await go_on()
    await pilot.tap("Mute me")
    await say(pilot, "This is private")
    await pilot.tap("Unmute me")
    said["pilot"].append(await say(pilot, "I am here"))
    await pilot.reload()
    await mech.sees("The line went dead")
    await connect(pilot)
    await go_on()

    await start_repair(pilot, "vitals")
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await roll(pilot, "01")
    said["pilot"].append(await say(pilot, "I rolled a one and I think that it is working"))
    await mech.hold("Pilot Vital Signs Monitor: Turn on")
    said["mech"].append(await say(mech, "I can feel your heart"))
    assert await mech.misfits() == []
    assert not any("deadline" in frame for frame in pilot.received)
    skip(relay, mech, 600)

    rolled = next(each.at for each in room.match.log if isinstance(each.event, events.Rolled))
    assert 0 < said["pilot"][-1] - rolled / 1000 < 5
    for phone in (mech, pilot):
        await phone.tap("What became of you both")
        await phone.tap("Go on")
        await phone.sees("save the keepsake.")
        keepsake = (await saved(phone, "Save the keepsake")).read_text("utf-8")
        assert 'id="clips">[{' in keepsake
        await phone.tap("Save for a podcast")
        for seat, times in said.items():
            spans, length = spoken_in(await saved(phone, f"Save the {seat}'s voice"))
            assert [begins for begins, _ in spans] == pytest.approx(times, abs=LEEWAY_S)
            assert length == 600
        labels = (await saved(phone, "Save the labels")).read_text("utf-8")
        assert f"{rolled / 1000:.6f}\t{rolled / 1000:.6f}\tThe pilot rolls 1" in labels
        await phone.tap("Close")

    await pilot.open(f"http://127.0.0.1:{relay.port}/")
    await pilot.tap("Voices on this device")
    await pilot.sees("Save any that you want")
    await pilot.is_sound()
    _, pieces = read_tape((await saved(pilot, "Save the voices alone")).read_bytes())
    assert len(pieces) == len(await pilot.run(PIECES))
    assert (await saved(pilot, "Save with its keepsake")).read_text("utf-8") == keepsake
    await pilot.hold("Delete")
    await pilot.sees("are deleted from this device")
    assert await pilot.run(PIECES) == []


async def test_unbroken_talk_loses_nothing_between_stretches_and_fits_in_6_mb(seat_two):
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    await agree(mech, pilot)
    await begin(mech, pilot)
    await asyncio.sleep(65)
    await pilot.tap("Pause")
    await pilot.hold("End the game")
    await pilot.sees("check on each other")
    await pilot.tap("Go on")
    page = (await saved(pilot, "Save the keepsake")).read_text("utf-8")
    written = re.search('id="clips">(.*)</script>', page)[1]
    found = json.loads(written)
    for seat in ("mech", "pilot"):
        theirs = [each for each in found if each["seat"] == seat]
        assert len(theirs) > 1
        assert theirs[-1]["begins"] == theirs[-2]["ends"]
    standard_game = len(page) - len(written) + len(written) * 600_000 / found[-1]["ends"]
    assert standard_game < 6_000_000


@pytest.mark.engines
async def test_the_window_can_read_what_firefox_records_and_an_mp4(relay, phone_of, fox):  # noqa: F811
    only_mp4 = "MediaRecorder.isTypeSupported = (type) => type === 'audio/mp4';"  # As Safari was.
    wire, pilot = await relay.create(), await phone_of("pilot", before=only_mp4)
    await fox.open(f"{relay.invite}#seat={wire.token}")
    await pilot.sit(relay.invite)
    for each in (fox, pilot):
        await each.tap("Open comms")
    await agree(fox, pilot)
    await begin(fox, pilot)
    await asyncio.sleep(5)
    for pieces in (await fox.run(f"({PIECES})()"), await pilot.run(PIECES)):
        [*_, clip] = (
            e for e in clips(convert(pieces, list[Piece]), (0, 600_000)) if e.seat == "pilot"
        )
        soundtrack = Soundtrack([[Sound(clip.at, clip.begins, clip.ends, clip.sound)]], clip.ends)
        [wav] = await asyncio.to_thread(as_wavs, soundtrack)
        spans, length = spoken_in(io.BytesIO(wav))
        assert spans[-1][1] > length - 2 > 2


async def test_one_who_agrees_alone_is_not_recorded(seat_two):
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    await mech.tap("Record our voices")
    await begin(mech, pilot)
    await hear_each_other(mech, pilot)
    for phone in (mech, pilot):
        assert not await phone.run(LIGHT)
        assert await phone.run(PIECES) == []


async def test_a_withdrawal_erases_both_even_one_that_was_away(relay, seat_two):
    mech, pilot = await seat_two()
    await open_comms(mech, pilot)
    await agree(mech, pilot)
    await begin(mech, pilot)
    for phone in (mech, pilot):
        await holds_both_voices(phone)
    await pilot.tap("Pause")
    await pilot.open(f"http://127.0.0.1:{relay.port}/")
    await mech.sees("If they have lost their seat")
    await mech.sees("Waiting for them to open comms")
    await mech.hold("Erase our voices")
    await pilot.tap("Back to your last game")
    for phone in (mech, pilot):
        await phone.tap("Go on")
    await mech.until("document.querySelector('.console')")
    for phone in (mech, pilot):
        await phone.until("!Object.entries(localStorage).some((e) => /voices.*true/.test(e))")
        assert not await phone.run(LIGHT)
        assert await phone.run(PIECES) == []


@pytest.mark.parametrize(
    ("before", "told"),
    [
        (
            "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
            "blocked",
        ),
        ("navigator.storage.estimate = async () => ({ quota: 1e9, usage: 999e6 })", "no room"),
    ],
)
async def test_a_full_or_blocked_store_is_told_to_both_in_the_lobby(seat_two, before, told):
    mech, pilot = await seat_two(before=before)
    await open_comms(mech, pilot)
    await mech.tap("Record our voices")
    for phone in (mech, pilot):
        await phone.sees(told)


async def test_a_window_gets_the_voices_from_its_headset_and_not_through_the_relay(
    on_the_line,  # noqa: F811
    data,
    monkeypatch,
):
    asides = []
    monkeypatch.setattr("ui.blackbox.comms.headset.Headset._hear", lambda _, it: asides.append(it))
    mech, headset, pilot = await on_the_line("mech")
    await mech.click("Record our voices")
    await agree(pilot)
    await mech.sees("This game will be recorded")
    await mech.press("Space", "I am ready")
    await pilot.tap("I am ready")
    await mech.press("Space", "Begin")
    await windows.wake(mech)
    await phones.wake(pilot)
    await mech.sees("● RECORDING")
    played = mech.view.voices.played
    await until(lambda: len([e for e in tapes.pieces_for(played) if e.number == 2]) == 2)
    await mech.press("Esc", "Pause")
    (await mech.button("End the game")).press()
    await mech.sees("check on each other")
    await mech.click("Go on")
    await mech.click("The recording")
    await mech.button("As the pilot")
    assert mech.window.top.voices or "cannot be played here" in mech.text()
    await mech.click("Back")
    await headset.until("!Object.entries(localStorage).some((e) => /voices.*true/.test(e))")
    assert await headset.run(PIECES) == []
    assert asides and all(len(each) < 100 for each in asides)

    await pilot.tap("Go on")
    await pilot.hold("Erase our voices")
    await mech.sees("Your voices have been erased")
    assert not list(data.rglob("*.voices"))


async def test_a_phone_as_the_headset_keeps_the_voices_for_the_window_to_open(
    arrive,
    phone_of,
    opened,  # noqa: F811
):
    mech, invites = arrive(), []
    mech.shell.host("blackbox", "mech", {}, invites.append)
    await until(lambda: invites)
    pilot = await (await phone_of("pilot")).sit(invites[0])
    await mech.click("Open comms")
    headset = await (await phone_of("mech")).open(opened[0])
    await pilot.tap("Open comms")
    await mech.click("Record our voices")
    await agree(pilot)
    await headset.sees("it keeps the voices itself")
    await mech.press("Space", "I am ready")
    await pilot.tap("I am ready")
    await mech.press("Space", "Begin")
    await headset.until(LIGHT)
    await holds_both_voices(headset)
    await pilot.tap("Pause")
    await headset.tap("Voices on this device")
    assert tapes.pieces_for(mech.view.voices.played) == []
    tapes.take_in(await saved(headset, "Save the voices alone"))
    assert {each.seat for each in tapes.pieces_for(mech.view.voices.played)} == {"mech", "pilot"}
