"""Chromium, and a player who holds it as a phone.

Playwright takes a second to start, and each test has a loop of its own. So it lives on a thread,
and its coroutines are run there: a `Phone`'s methods do that, and `phone.do` does it for any other.
"""

import asyncio
import functools
import shutil
import threading

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

PATIENCE_MS = 20_000
SIZES = {"small": (360, 640), "tall": (390, 844), "side": (844, 390), "desk": (1280, 800)}

# What a page lacks on plain http, which loopback would hide.
PLAIN_HTTP = """
for (const name of ["wakeLock", "clipboard", "locks", "share"]) delete Navigator.prototype[name];
delete Crypto.prototype.randomUUID;
delete Crypto.prototype.subtle;
"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# What is off the side of the screen or cut short, and what is too small for a finger.
MISFITS = """() => [...document.querySelectorAll("body *")].flatMap((each) => {
  const box = each.getBoundingClientRect();
  if (!box.width || each.closest(".unseen, svg")) return [];
  const name = each.ariaLabel ?? each.textContent.slice(0, 40);
  if (box.left < -1 || box.right > innerWidth + 1) return `off the side: ${name}`;
  const outside = box.top < each.closest(".cue")?.getBoundingClientRect().top;
  if (each.matches(".blackbox .cue *") && (outside || box.bottom > innerHeight)) {
    return `out of the cue: ${name}`;
  }
  if (!each.matches("button, .field")) return [];
  if (each.matches("button") && each.scrollWidth > each.clientWidth + 1) return `cut: ${name}`;
  return Math.min(box.width, box.height) < 43.5 ? `too small: ${name}` : [];
})"""

# Chromium draws its own toolbar as a web page, which costs each phone a second of CPU. This flag
# replaces Playwright's, so it repeats the features that Playwright needs to be off.
LEAN = "--disable-features=" + ",".join(
    [
        *("InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI", "WebUIOmniboxPopup"),
        *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "SpareRendererForSitePerProcess"),
        *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
        *("MediaRouter", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "AimEnabled"),
        *("NetworkTimeServiceQuerying", "PreconnectToSearch"),
        *("LensOverlay", "OptimizationHints", "PaintHolding", "ThirdPartyStoragePartitioning"),
    ]
)


class Chromium:
    def __init__(self, args=(), **options):
        self._options = {"executable_path": shutil.which("chromium"), "args": [LEAN, *args]}
        self._options |= options

    def __enter__(self):
        self.loop = asyncio.SelectorEventLoop()
        threading.Thread(target=self.loop.run_forever, name="playwright", daemon=True).start()
        self._playwright = self._wait(async_playwright().start())
        self._browser = self._wait(self._playwright.chromium.launch(**self._options))
        return self

    def __exit__(self, *error):
        self._wait(self._browser.close())
        self._wait(self._playwright.stop())
        self.loop.call_soon_threadsafe(self.loop.stop)

    def _wait(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    def do(self, work):
        return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self.loop))

    async def phone(self, size="tall", before="", **options):
        """With storage of its own. `before` runs ahead of each page; `options` are Playwright's."""
        width, height = SIZES[size]
        touch = size != "desk"
        options = {"has_touch": touch, "is_mobile": touch} | options
        viewport = {"width": width, "height": height}
        context = await self.do(self._browser.new_context(viewport=viewport, **options))
        await self.do(context.add_init_script(PLAIN_HTTP + before))
        return Phone(self.do, await self.do(context.new_page()), touch, faults=[])


def in_browser(method):
    @functools.wraps(method)
    def on_its_thread(self, *arguments, **options):
        return self.do(method(self, *arguments, **options))

    return on_its_thread


class Phone:
    def __init__(self, do, page, touch, faults):
        self.do, self.page, self.touch = do, page, touch
        self._glass = None
        self.faults = faults
        """Exceptions and breaches of the content policy. Any one fails the test."""
        self.received = []
        """Every frame from the relay."""

    @in_browser
    async def open(self, address):
        if self.page.url == "about:blank":
            self.page.set_default_timeout(PATIENCE_MS)
            self.page.on("pageerror", lambda error: self.faults.append(error.stack or error))
            self.page.on("console", self._logged)
            self.page.on("websocket", lambda socket: socket.on("framereceived", self._heard))
        await self.page.goto(str(address))
        return self

    def _heard(self, frame):
        self.received.append(frame)

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    async def sit(self, invite, name=""):
        await self.open(invite)
        if name:
            await self.fill("Your name", name)
        await self.tap("Take your seat")
        await self.until("document.querySelector('.stage')")
        return self

    @in_browser
    async def new_tab(self):
        return Phone(self.do, await self.page.context.new_page(), self.touch, self.faults)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    @in_browser
    async def tap(self, name):
        """Presses the one button of that name, or pattern."""
        await (self.button(name).tap() if self.touch else self.button(name).click())

    @in_browser
    async def pick(self, name, file):
        """Presses a button that asks for a file, and gives it one."""
        async with self.page.expect_file_chooser() as asked:
            await self.button(name).last.click()
        chooser = await asked.value
        assert await chooser.element.evaluate("(input) => input.isConnected")
        await chooser.set_files(file)

    @in_browser
    async def hold(self, name):
        await self.button(name).hover()
        await self.page.mouse.down()
        await expect(self.page.locator(".held")).to_have_count(0, timeout=PATIENCE_MS)
        await self.page.mouse.up()

    @in_browser
    async def middle_of(self, name):
        box = await self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    @in_browser
    async def touch_at(self, x, y, seconds=0.0):
        """A finger on the glass, which waits for nothing and hits whatever is there."""
        self._glass = self._glass or await self.page.context.new_cdp_session(self.page)
        touch = functools.partial(self._glass.send, "Input.dispatchTouchEvent")
        await touch({"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        await asyncio.sleep(seconds)
        await touch({"type": "touchEnd", "touchPoints": []})

    @in_browser
    async def press(self, key):
        await self.page.keyboard.press(key)

    @in_browser
    async def fill(self, label, text):
        await self.page.get_by_label(label).locator("visible=true").fill(text)

    @in_browser
    async def sees(self, text):
        """Waits for some text, or a pattern, to be on screen."""
        shown = self.page.get_by_text(text).and_(self.page.locator(":not(.unseen *):visible"))
        await shown.first.wait_for()

    @in_browser
    async def hears(self, text):
        """Waits for a screen reader to be told."""
        await expect(self.page.locator("#spoken")).to_contain_text(text, timeout=PATIENCE_MS)

    @in_browser
    async def text(self):
        return await self.page.locator("body").inner_text()

    @in_browser
    async def run(self, script, argument=None):
        return await self.page.evaluate(script, argument)

    @in_browser
    async def until(self, expression):
        # Playwright's own wait needs `eval`, which the content policy forbids.
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while not await self.page.evaluate(f"Boolean({expression})"):
                await asyncio.sleep(0.03)

    async def lock(self):
        await self.run(SET_HIDDEN, True)

    async def wake(self):
        await self.run(SET_HIDDEN, False)

    @in_browser
    async def reload(self):
        await self.page.reload()

    @in_browser
    async def resize(self, size):
        width, height = SIZES[size]
        await self.page.set_viewport_size({"width": width, "height": height})

    @in_browser
    async def screenshot(self, path=None):
        return await self.page.screenshot(path=path)

    async def misfits(self):
        return await self.run(MISFITS)

    async def is_sound(self):
        """Axe finds nothing, and it all fits, with its text doubled too."""
        assert await self.audit() == []
        for size in ("200%", ""):
            await self.run("size => document.documentElement.style.fontSize = size", size)
            assert await self.misfits() == [], size

    @in_browser
    async def audit(self):
        """What axe finds."""
        found = (await Axe().run(self.page)).response["violations"]
        return [(each["id"], node["html"]) for each in found for node in each["nodes"]]

    @in_browser
    async def close(self):
        await self.page.context.close()
