"""The call: how soon it connects, how late a voice is, how sharply it is cut, and what it costs."""

import asyncio
import shutil
import subprocess
import time
from collections.abc import AsyncIterator
from itertools import pairwise
from pathlib import Path
from statistics import median

from benchmarks.call.pairs import Pair, Studio
from benchmarks.call.slow_path import slow_path
from benchmarks.figures import SLOWEST_FRAME_MS, Figure
from benchmarks.page import MobileLine
from benchmarks.touch import COUNT_FRAMES, SPELL_S, drag_a_cable
from tests.net.bench import wind_on
from tests.ui.web.call.voices import hear_each_other, mended, open_comms, speaking, speech_of
from tests.ui.web.pair import begin
from tests.ui.web.panel_rig import Rig
from tests.ui.web.served import ServingBench

TRIES = 3
PIPS_S, BETWEEN_PIPS_MS = 12, 400

NOTE_THE_PRESS = "addEventListener('click', () => (window.pressed = Date.now()), true)"
OWN_VOICE = "ear.own = [], ear.listen(new MediaStream(ear.captured), (at) => ear.own.push(at))"
# The panel in a real cockpit gives itself away when it is next laid out.
FIND_THE_PANEL = """() => {
  const { prototype } = loader.valuesOf("blackbox/panels/panel.js").RepairPanel;
  const { layOut } = prototype;
  prototype.layOut = function () { return layOut.call((window.panel = this)); };
}"""


async def both_hear(pair: Pair) -> float:
    """The instant, in seconds, by which each has heard the other."""
    await hear_each_other(*pair)
    return max([await each.run("ear.speech[0]") for each in pair]) / 1000


async def connecting(studio: Studio, folder: Path) -> Figure:
    ours, bare = [], []
    async with slow_path(folder) as ice, MobileLine(studio.relay.port) as line:
        await studio.relay.start(ice=ice)
        for _ in range(TRIES):
            async with studio.ours(slow_port=line.port) as (mech, pilot):
                await mech.tap("Open comms")
                await pilot.sees("They have opened comms")
                await pilot.until("performance.getEntries().some((e) => /hum.wav/.test(e.name))")
                await pilot.run(NOTE_THE_PRESS)
                await pilot.tap("Open comms")
                ours.append(await both_hear((mech, pilot)) - await pilot.run("pressed") / 1000)
            async with studio.bare(ice) as (pair, pressed):
                bare.append(await both_hear(pair) - pressed)
    await studio.relay.start()
    name = "From Open comms to hearing each other, on a slow line"
    return Figure(name, "s", median(ours), median(bare), at_most=2)


async def delay_ms(pair: Pair) -> float:
    """From the start of each word at the mech's microphone to its start in the pilot's ear."""

    def starts(blocks: list[int]) -> list[int]:
        return [at for before, at in pairwise(blocks) if at - before > BETWEEN_PIPS_MS]

    mech, pilot = pair
    await mech.run(OWN_VOICE)
    await asyncio.sleep(PIPS_S)
    said, heard = starts(await mech.run("ear.own")), starts(await pilot.run("ear.speech"))
    return median(at - max(each for each in said if each <= at) for at in heard if at > said[0])


async def mouth_to_ear(studio: Studio) -> Figure:
    ours, bare = [], []
    for _ in range(TRIES):
        async with studio.ours() as pair:
            await open_comms(*pair)
            ours.append(await delay_ms(pair))
        async with studio.bare() as (pair, _):
            await hear_each_other(*pair)
            bare.append(await delay_ms(pair))
    return Figure(
        "Mouth to ear", "ms", median(ours), median(bare), at_most=round(median(bare)) + 20
    )


async def cutting(studio: Studio, by_zero: bool) -> Figure:
    """To when the later of the two has stopped playing, though the earlier ends both voices."""
    lags = []
    for _ in range(TRIES):
        async with studio.ours(scenario=mended("ejection_seat")) as (mech, pilot):
            await open_comms(mech, pilot)
            await begin(mech, pilot)
            room = studio.relay.rooms.find(mech.page.url[-8:])
            if by_zero:
                wind_on(room, room.match.next_instant() - studio.relay.now - 4000)
                await mech.tap("Mute me")  # Any change gives the mech's screen the new deadline.
                await mech.tap("Unmute me")
                studio.relay.rooms.set_alarm(room)
                cut = room.match.next_instant()
            else:
                await mech.hold("ejection_seat: Eject")
            for each in (mech, pilot):
                await each.until("ear.stopped")
            if not by_zero:
                cut = room.match.clock.instant_of(room.match.latest)
            cut += time.time() * 1000 - studio.relay.now
            lags.append(max([await each.run("ear.stopped") for each in (mech, pilot)]) - cut)
    name = f"From {'zero' if by_zero else 'the parting'} to silence, both ways"
    return Figure(name, "ms", median(lags), 0, at_most=100)


async def frame_ms(studio: Studio, on_comms: bool) -> float:
    scenario = mended("camera", "ejection_seat")
    scenario["subsystems"][1] |= {"status": "FAILED", "probability": 10}
    async with studio.ours(scenario=scenario) as (mech, pilot):
        if on_comms:
            await open_comms(mech, pilot)
            await pilot.tap("Allow the camera")
            await pilot.run("ear.contexts.forEach((each) => each.close())")  # Listening has a cost.
        await begin(mech, pilot)
        await mech.hold("camera: Turn on")
        await mech.until("document.querySelector('.pilot .cam')" if on_comms else "true")
        await pilot.run(FIND_THE_PANEL)
        await pilot.tap("ejection_seat")
        await pilot.tap("Start the repair")
        await pilot.until("window.panel?.width && !document.querySelector('.moment')")
        finger = asyncio.create_task(drag_a_cable(await Rig(pilot).attach()))
        length: float = await pilot.run(COUNT_FRAMES, 1000 * SPELL_S)
        assert finger.cancel(), finger.exception()
        return length


async def dragging(studio: Studio) -> Figure:
    ours, without = await frame_ms(studio, on_comms=True), await frame_ms(studio, on_comms=False)
    name = "A frame, dragging a cable with voice and camera on"
    return Figure(name, "ms", ours, without, at_most=max(SLOWEST_FRAME_MS, round(without, 1)))


def humble_chromium(folder: Path) -> Path:
    """It takes only the processor time that is left over, as if it were another device."""
    script = folder / "humble-chromium"
    script.write_text(f'#!/bin/sh\nexec nice -n 19 {shutil.which("chromium")} "$@"\n')
    script.chmod(0o755)
    return script


async def figures(folder: Path) -> AsyncIterator[Figure]:
    word, pips = folder / "word.wav", folder / "pips.wav"
    subprocess.run(["espeak-ng", "-w", word, "ten"], check=True)
    subprocess.run(["sox", "-V1", word, "-r", "48000", pips, "pad", "0", "0.7"], check=True)
    speech = speech_of("mech", folder)
    with speaking(speech_of("pilot", folder)) as pilots:
        async with ServingBench(folder / "relay") as relay:
            with speaking(speech) as mechs:
                studio = Studio(relay, mechs, pilots)
                yield await connecting(studio, folder)
                yield await cutting(studio, by_zero=True)
                yield await cutting(studio, by_zero=False)
            with speaking(pips) as mechs:
                yield await mouth_to_ear(Studio(relay, mechs, pilots))
            with speaking(speech, executable_path=humble_chromium(folder)) as mechs:
                yield await dragging(Studio(relay, mechs, pilots))
