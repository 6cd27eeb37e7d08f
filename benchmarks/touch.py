"""How closely the page's panels follow a finger, in Chromium with its CPU slowed four times."""

import asyncio
import cmath
import time
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks.figures import SLOWEST_FRAME_MS, Figure
from tests.ui.web.browser import Chromium
from tests.ui.web.panel_rig import Rig
from tests.ui.web.served import ServingBench
from ui.blackbox.panels import breakers, cables, dials

SLOWDOWN, DENSITY, SPELL_S, TOUCH_HZ = 4, 2, 5, 120

COUNT_FRAMES = """async (ms) => {
  const began = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, began];
  for (; now - began < ms; frames++) now = await new Promise(requestAnimationFrame);
  return (now - began) / frames;
}"""


async def circle(rig: Rig, start: complex, centre: complex, radius: float) -> None:
    """Once round a second. Like a real finger, it does not wait for the page."""
    await rig.touch("touchStart", start)
    while True:
        moving = rig.touch("touchMove", centre + cmath.rect(radius, cmath.tau * time.monotonic()))
        moving.add_done_callback(lambda done: done.exception())  # The last finds the page closed.
        await asyncio.sleep(1 / TOUCH_HZ)


async def drag_a_cable(rig: Rig) -> None:
    await circle(rig, await rig.at(cables.source(2)), await rig.at(0.5 + 0.5j), 80)


async def turn_a_dial(rig: Rig) -> None:
    dial = await rig.at(dials.place(1))
    await circle(rig, dial, dial, 45)


async def throw_breakers(rig: Rig) -> None:
    while True:
        await rig.drag(await rig.at(breakers.place(3)))
        await asyncio.sleep(1 / 3)


WORK = (
    ("dragging a cable", "cables", drag_a_cable),
    ("turning a dial", "dials", turn_a_dial),
    ("throwing breakers", "breakers", throw_breakers),
)


async def figures(folder: Path) -> AsyncIterator[Figure]:
    async with ServingBench(folder) as relay:
        with Chromium() as chromium:
            for name, kind, work in WORK:
                phone = await chromium.phone("tall", device_scale_factor=DENSITY)
                rig = Rig(await phone.open(f"{relay.address}/"))
                await rig.mount(kind)
                await rig.tell_chromium("Emulation.setCPUThrottlingRate", rate=SLOWDOWN)
                at_rest = await phone.run(COUNT_FRAMES, 1000)
                finger = asyncio.create_task(work(rig))
                length = await phone.run(COUNT_FRAMES, 1000 * SPELL_S)
                assert finger.cancel(), finger.exception()
                assert await phone.run("heard.length"), "the finger missed"
                await phone.close()
                yield Figure(f"A frame, {name}", "ms", length, at_rest, at_most=SLOWEST_FRAME_MS)
