"""On a small phone, at either text size, what the moment is about needs no scrolling."""

import re

import pytest

from tests.ui.web.pair import HATCHES, begin, roll, seat_two, skip, start_repair

pytestmark = pytest.mark.thorough

LONG = {"name": "long.toml", "mimeType": "text/plain", "buffer": b"countdown_s = 1200"}
SCREENS = [(360, 640), (375, 553), (750, 342)]
# Those of some elements that are not wholly in sight and on top, or are less than so high.
OUT_OF_SIGHT = """([selector, least]) => {
  const all = [...document.querySelectorAll(selector)];
  if (!all.length) return [`no ${selector}`];
  return all.flatMap((each) => {
    const { top, bottom, left, width, height } = each.getBoundingClientRect();
    const seen = [top + 2, bottom - 2].every((y) =>
      each.contains(document.elementFromPoint(left + width / 2, y)));
    return seen && height >= least ? [] : `${selector}: ${top} to ${bottom}`;
  }).slice(-1);
}"""
BROKEN_WORDS = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const broken = [];
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (node.parentElement.closest(".unseen, .invite")) continue;
    for (const { 0: word, index } of node.data.matchAll(/[\\w:'%]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}"""
NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


async def faults_of(phone, moment, **least_heights):
    found = []
    for width, height in SCREENS:
        await phone.do(phone.page.set_viewport_size({"width": width, "height": height}))
        for text in ("200%", "100%"):
            await phone.run("size => document.documentElement.style.fontSize = size", text)
            await phone.run(NEXT_FRAME)
            faults = await phone.run(BROKEN_WORDS) + await phone.misfits()
            for part, least in least_heights.items():
                faults += await phone.run(OUT_OF_SIGHT, [PARTS[part], least])
            found += [(moment, width, text, fault) for fault in faults]
    await phone.resize("small")
    return found


PARTS = {
    "clock": "[role=timer]",
    "picture": ".pilot .picture",
    "panel": ".bay .socket",
    "number": ".roll-entry .field",
    "keys": ".keypad .button",
}


async def test_what_the_moment_is_about_is_in_view_and_no_word_breaks(relay, pick_up, monkeypatch):
    monkeypatch.setattr("blackbox.games.blackbox.script.ending.QUIET_MS", 1)
    mech, pilot = await seat_two(relay, pick_up, "small", reduced_motion="reduce")
    faults = await faults_of(mech, "lobby")
    await mech.tap(re.compile("Scenario"))
    await mech.tap("Load a file")
    await mech.do(mech.page.set_input_files("[type=file]", LONG))
    await pilot.sees("20 minutes")
    await begin(mech, pilot)

    for hatch in ("camera", "hud", "vitals"):
        await start_repair(pilot, hatch)
        skip(relay, mech, 240)
        await mech.tap("Run diagnostics")
        await roll(pilot, "1")
        await mech.hold(f"{HATCHES[hatch]}: Turn on")
    await mech.until("!document.querySelector('.moment')")
    faults += await faults_of(mech, "portrait", clock=16, picture=50)
    faults += await faults_of(pilot, "hatches", clock=16)
    await start_repair(pilot, "uplink")
    await mech.sees("Finishes with")
    faults += await faults_of(mech, "camera", clock=16, picture=170)
    faults += await faults_of(pilot, "dials", clock=16, panel=150)
    skip(relay, mech, 240)
    await mech.tap("Run diagnostics")
    await pilot.tap("4")
    faults += await faults_of(pilot, "keypad", clock=16, number=24, keys=44)
    await pilot.lock()
    await mech.sees("Ask them aloud to roll")
    faults += await faults_of(mech, "their-roll", clock=16, number=24, keys=44)
    await pilot.wake()
    await pilot.tap("Pause")
    faults += await faults_of(pilot, "pause")
    for phone in (mech, pilot):
        await phone.tap("Go on")
    await pilot.sees("Abort")
    skip(relay, mech, 1200)
    await pilot.tap("Last words, if you like")
    faults += await faults_of(pilot, "writing")
    for label in ("What became of you both", "Go on", "Talk it over"):
        await pilot.tap(label)
        faults += await faults_of(pilot, label)
    assert faults == []
