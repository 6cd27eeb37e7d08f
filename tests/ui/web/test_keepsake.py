"""A keepsake, opened alone and offline. Its game was really spoken, across a pause and a reload."""

from contextlib import contextmanager

import pytest
from msgspec import json

from blackbox.games.blackbox.keepsake import keepsake
from tests.games.blackbox.table import EVENING, Table
from tests.packaging.desktop import speakers
from tests.sounds.speech import utterances
from tests.sounds.spoken_game import AT_THE_ROLL, PIECES, kept
from tests.ui.web.call.voices import need
from tests.ui.web.engines import firefox, webkit
from tests.ui.web.test_blackbox import saved

# Notes the game time of all that is loud in whatever the page plays.
LISTEN = """(() => {
  window.loud = [];
  new MutationObserver(() => (window.lit ||= pilot.className)).observe(pilot, { attributes: true });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when, offset, duration) {
    const at = seek.valueAsNumber / 1000 + Math.max(when - this.context.currentTime, 0);
    const [samples, rate] = [this.buffer.getChannelData(0), this.buffer.sampleRate];
    for (let n = 0; n < duration * rate; n++) {
      if (n % 50 === 0 && samples[Math.round(offset * rate) + n] > 0.05) loud.push(at + n / rate);
    }
    start.call(this, when, offset, duration);
  };
})()"""
SHOWN = "document.getElementById('player').innerText"
COLLISIONS = """() => {
  const line = document.querySelector(".line").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(".line span")].map((label) => {
    const range = new Range();
    range.selectNodeContents(label);
    return Object.assign(range.getBoundingClientRect(), { name: label.textContent });
  });
  const cross = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const spoilt = (a) => a.left < line.left - 1 || a.right > line.right + 1 || a.height > 20;
  const bad = boxes.filter((a) => spoilt(a) || boxes.some((b) => a !== b && cross(a, b)));
  return bad.map((a) => a.name);
}"""


def on_disk(html, folder):
    (folder / "keepsake.html").write_text(html, encoding="utf-8")
    return (folder / "keepsake.html").as_uri()


def key(name):
    return f"dispatchEvent(new KeyboardEvent('keydown', {{ key: '{name}' }}))"


async def finds_the_speech_at_the_roll(tab, click):
    assert (await tab.run(SHOWN)).strip() == "Play recording"
    assert await tab.run("document.querySelector('main').offsetTop >= innerHeight")
    await tab.run(LISTEN)
    await click("play")
    await tab.until("seek.valueAsNumber > 0 && loud.length")
    await click("toggle")
    for _ in range(20):
        if "It needed 46 or less" not in await tab.run(SHOWN):
            await tab.run(key("n"))
    assert "The pilot rolls 1" in await tab.run(SHOWN)
    await tab.run("window.lit = loud.length = 0")
    await click("toggle")
    await tab.until("window.lit && loud.length")
    assert utterances(await tab.run("loud"))[0] == pytest.approx(AT_THE_ROLL, abs=0.4)
    await tab.until(f"{SHOWN}.includes('Pulse 76')")
    await tab.run(key("End"))
    assert "The core explodes" in await tab.run(SHOWN)
    assert await tab.run("trouble.textContent") == ""


@pytest.mark.thorough
async def test_chromium_seeks_to_the_roll_and_finds_its_speech(pick_up, tmp_path):
    phone = await (await pick_up("small", offline=True)).open(on_disk(kept().html, tmp_path))
    await finds_the_speech_at_the_roll(phone, lambda id: phone.do(phone.page.tap(f"#{id}")))
    await phone.run(key("p"))
    assert await phone.audit() == []
    assert await phone.run("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.engines
@pytest.mark.timeout(240)
@pytest.mark.parametrize("engine", [firefox, webkit])
async def test_and_so_do_the_others(engine, tmp_path, monkeypatch):
    async def click(id):
        tab.driver.find_element("id", id).click()

    with with_speakers(monkeypatch), engine() as tab:
        await tab.open(on_disk(kept().html, tmp_path))
        await finds_the_speech_at_the_roll(tab, click)


@contextmanager
def with_speakers(monkeypatch):
    need("pulseaudio")
    with speakers() as environment:
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        yield


@pytest.mark.thorough
async def test_with_no_voices_it_plays_quickly_and_its_line_stays_legible(pick_up, tmp_path):
    table = Table(repair_s=2).begin().at(290)
    for hatch in ("camera", "hud", "vitals", "door"):
        table.repair(hatch, 1).mech("activate", hatch)
    table.at(599).pilot("start_repair", "uplink").pilot("leave_cockpit").at(600)
    phone = await pick_up("small", offline=True)
    await phone.open(on_disk(keepsake(table.match.log, EVENING).html, tmp_path))
    assert await phone.run("document.querySelector('h1').offsetTop < innerHeight / 2")
    await phone.tap("Play recording")
    await phone.until("seek.valueAsNumber > 25_000")  # Longer than a test waits, at true speed.
    assert await phone.run(COLLISIONS) == []
    await phone.resize("desk")
    await phone.do(phone.page.emulate_media(media="print"))
    assert await phone.run(COLLISIONS) == []
    assert "Earlier" not in await phone.text()


@pytest.mark.thorough
async def test_a_store_of_version_1_gives_the_same_keepsake_as_the_window(relay, pick_up):
    phone = await (await pick_up()).open(f"http://127.0.0.1:{relay.port}/")
    stored = {"pieces": PIECES, "keepsakes": [kept(voices=())]}
    await phone.run(
        """(stored) => new Promise((done) => {
          localStorage[`blackbox.voices.${stored.pieces[0].tape}`] = '{"version":1,"value":true}';
          const request = indexedDB.open("blackbox-voices", 1);
          const keyPaths = { pieces: ["tape", "stretch", "number"], keepsakes: "tape" };
          request.onupgradeneeded = () => Object.entries(keyPaths).forEach(([name, keyPath]) => {
            const store = request.result.createObjectStore(name, { keyPath });
            for (const each of stored[name]) store.put(each);
          });
          request.onsuccess = () => done();
        })""",
        json.decode(json.encode(stored)),
    )
    await phone.reload()
    await phone.tap("Voices on this device")
    assert (await saved(phone, "Save with its keepsake")).read_text("utf-8") == kept().html
