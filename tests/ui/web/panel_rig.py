"""One of the page's panels by itself, as wide as a game makes it, and a hand to work it."""

MOUNT = """async ({ showing, ...options }) => {
  const { makePanel } = await loader.load("blackbox/panels");
  window.panel?.destroy();
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  // Finished work stands until what is in `later` is called.
  Object.assign(window, { heard: [], told: [], later: [], setTimeout: (act) => later.push(act) });
  window.panel = makePanel({
    ...options,
    title: "TEST // RIG",
    onSound: (name) => heard.push(name),
    onTell: (text) => told.push(text),
  });
  panel.showSnapshot(showing);
  const stage = Object.assign(document.createElement("div"), { className: "stage" });
  Object.assign(panel.element.style, { position: "relative", height: "60%" });
  stage.append(panel.element);
  document.querySelector("main").replaceChildren(stage);
  panel.element.focus();
  while (!panel.width) await new Promise(requestAnimationFrame);
}"""
LOCATE = """(place) => {
  const [box, { x, y }] = [panel.element.getBoundingClientRect(), panel.chart.locate(place)];
  return [box.x + x * panel.unit, box.y + y * panel.unit];
}"""


class Rig:
    def __init__(self, phone):
        self.phone, self._session = phone, None

    async def attach(self):
        """For a page that has its own `panel`."""
        page = self.phone.page
        self._session = await self.phone.do(page.context.new_cdp_session(page))
        return self

    async def mount(self, kind, mirror=False, showing=()):
        if self._session is None:
            await self.phone.sees("Host Blackbox")
            await self.attach()
        await self.phone.run(MOUNT, {"kind": kind, "mirror": mirror, "showing": list(showing)})

    def snapshot(self):
        return self.phone.run("panel.snapshot()")

    def unit(self):
        return self.phone.run("panel.unit")

    async def at(self, place):
        return complex(*await self.phone.run(LOCATE, {"x": place.real, "y": place.imag}))

    def tell_chromium(self, method, **given):
        return self.phone.do(self._session.send(method, given))

    def touch(self, phase, *points):
        fingers = [{"x": point.real, "y": point.imag} for point in points]
        return self.tell_chromium("Input.dispatchTouchEvent", type=phase, touchPoints=fingers)

    async def drag(self, start, *on):
        if self.phone.touch:
            await self.touch("touchStart", start)
            for point in on:
                await self.touch("touchMove", point)
            await self.touch("touchEnd")
        else:
            do, mouse = self.phone.do, self.phone.page.mouse
            await do(mouse.move(start.real, start.imag))
            await do(mouse.down())
            for point in on:
                await do(mouse.move(point.real, point.imag))
            await do(mouse.up())
