"""The page's panels and films, in a real browser beside the window's."""

from base64 import b64decode
from inspect import signature
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tests.ui.blackbox.test_panels import throws_for
from tests.ui.player import until
from tests.ui.web.pair import begin, seat_two, start_repair
from tests.ui.web.panel_rig import Rig
from ui.blackbox.moments import FILMS, hardware
from ui.blackbox.moments.painter import paint_frame, paint_shape
from ui.blackbox.panels import KINDS, breakers, cables, dials, make_panel
from ui.widgets.paint import painting

pytestmark = pytest.mark.thorough


@pytest.fixture
async def rig(relay, pick_up):
    async def rig(size="small", **options):
        return Rig(await (await pick_up(size, **options)).open(f"{relay.address}/"))

    return rig


def window_panel(qtbot, kind, **options):
    panel = make_panel(kind, "TEST // RIG", rng=Random(1), **options)
    qtbot.addWidget(panel)
    panel.resize(420, 200)
    panel.show()
    panel.grab()
    return panel


@pytest.mark.parametrize("size", ["small", "desk"])
async def test_a_hand_finishes_each_panel_while_a_window_watches(qtbot, rig, size):
    page = await rig(size)
    for kind in KINDS:
        await page.mount(kind)
        camera = window_panel(qtbot, kind, mirror=True)
        camera.show_snapshot(await page.snapshot())
        puzzle = camera.puzzle
        if kind == "cables":
            for number, cable in enumerate(puzzle.marks):
                if not puzzle.solved:
                    last = cables.socket(number)
                    await page.drag(await page.at(cables.source(cable)), await page.at(last))
                    camera.show_snapshot(await page.snapshot())
            assert camera.hand == pytest.approx(last, abs=0.01)
        elif kind == "dials":
            for dial, target in enumerate(puzzle.targets):
                start = await page.at(dials.place(dial))
                travel = (target - puzzle.settings[dial]) * dials.DRAG * await page.unit()
                await page.drag(start, start - 1j * travel)
        else:
            for breaker in throws_for(puzzle):
                await page.drag(await page.at(breakers.place(breaker)))
        camera.show_snapshot(await page.snapshot())
        assert puzzle.solved
        assert "settle" in await page.phone.run("heard")

        await page.phone.run("later.splice(0).forEach((act) => act())")
        camera.show_snapshot(await page.snapshot())
        assert not puzzle.solved
        await until(lambda it=camera: not (it.motion.running or it.settling))
    undisturbed = "[scrollX, scrollY, visualViewport.scale, String(getSelection())]"
    assert await page.phone.run(undisturbed) == [0, 0, 1, ""]


async def test_a_page_watches_a_window_and_the_same_keys_do_the_same(qtbot, rig):
    page = await rig("desk")
    for kind in KINDS:
        panel, said = window_panel(qtbot, kind), []
        panel.told.connect(said.append)
        await page.mount(kind, showing=panel.snapshot())
        for key in ("Down", "Return", "Down", "Up", "Up", "Return", "Right", "Left"):
            qtbot.keyClick(panel, getattr(Qt.Key, f"Key_{key}"))
            await page.phone.press("Enter" if key == "Return" else f"Arrow{key}")
        assert await page.snapshot() == list(panel.snapshot())
        assert await page.phone.run("told") == said

        await page.mount(kind, mirror=True, showing=panel.snapshot())
        await page.drag(await page.at(0.1 + 0.2j))
        assert await page.snapshot() == list(panel.snapshot())


async def test_on_the_smallest_phone_no_target_is_narrower_than_a_finger(rig):
    page = await rig()
    for kind, place in (
        ("cables", cables.socket),
        ("dials", dials.place),
        ("breakers", breakers.place),
    ):
        await page.mount(kind)
        assert abs(await page.at(place(1)) - await page.at(place(0))) >= 44


PAINT = """async ([name, now]) => {
  const { paintFrame } = await loader.load("blackbox/moments", "blackbox/moments/painter.js");
  const films = await (await fetch(loader.address("blackbox/moments/films.json"))).json();
  const canvas = Object.assign(document.createElement("canvas"), { width: 480, height: 360 });
  paintFrame(canvas, films[name].shape, now);
  return canvas.toDataURL().split(",")[1];
}"""


def greatest_difference(window, page):
    blurred = [
        each.convertToFormat(window.format()).scaledToWidth(
            40, Qt.TransformationMode.SmoothTransformation
        )
        for each in (window, page)
    ]
    return max(abs(a - b) for a, b in zip(*(each.bits() for each in blurred), strict=True))


async def test_each_film_looks_the_same_on_both_screens(relay, pick_up):
    phone = await (await pick_up()).open(f"{relay.address}/")
    for name, make in FILMS.items():
        for now in (900, make().still_ms):
            window = QImage(480, 360, QImage.Format.Format_RGB32)
            paint_frame(window, make().shape, now)
            page = QImage.fromData(b64decode(await phone.run(PAINT, [name, now])))
            assert greatest_difference(window, page) < 12, (name, now)


PAINT_FIGURE = """async ([name, measures]) => {
  const { Painter } = await loader.load("blackbox/panels", "blackbox/panels/painter.js");
  await loader.valuesOf("blackbox/moments/cabin.js").fetchedCabin;
  const painter = new Painter();
  painter.resize(480, 360, 2);
  painter.context.fillRect(0, 0, 240, 180);
  painter.figure(name, { x: 120, y: 90 }, measures);
  return painter.canvas.toDataURL().split(",")[1];
}"""
MEASURES = {"width": 74, "height": 140, "length": 200, "radius": 40, "turn": 30, "count": 4}
MEASURES |= dict.fromkeys(("age", "live", "power", "share", "up"), 0.6)
MEASURES |= dict.fromkeys(("chosen", "focused", "haloed", "marked", "roomy"), True)


async def test_each_figure_of_a_panel_looks_the_same_on_both_screens(relay, pick_up):
    phone = await (await pick_up()).open(f"{relay.address}/")
    for name, figure in hardware.FIGURES.items():
        window = QImage(480, 360, QImage.Format.Format_RGB32)
        shape = figure(*(MEASURES[each] for each in signature(figure).parameters))
        window.fill(0)
        with painting(window) as painter:
            painter.scale(2, 2)
            paint_shape(painter, hardware.at(120 + 90j, shape))
        page = QImage.fromData(b64decode(await phone.run(PAINT_FIGURE, [name, MEASURES])))
        assert greatest_difference(window, page) < 12, name


async def test_a_panels_lettering_follows_the_text_size(relay, pick_up):
    mech, pilot = await seat_two(relay, pick_up)
    await begin(mech, pilot)
    await start_repair(pilot, "door")
    font = "document.querySelector('.canvases canvas').getContext('2d').font"
    await pilot.until(f"{font}.startsWith('12px')")
    await pilot.tap("Settings")
    await pilot.tap("200%")
    await pilot.until(f"{font}.startsWith('24px')")


async def test_a_panel_is_painted_once_a_lost_signal_is_back(relay, pick_up):
    mech, pilot = await seat_two(relay, pick_up)
    await pilot.do(pilot.page.route("**/cabin.json", lambda route: route.abort()))
    await pilot.reload()
    await begin(mech, pilot)
    await start_repair(pilot, "door")
    steel = "document.querySelector('.canvases canvas').getContext('2d').getImageData(4, 60, 1, 1)"
    assert await pilot.run(f"{steel}.data[3]") == 0
    await pilot.do(pilot.page.unroute("**/cabin.json"))
    await pilot.until(f"{steel}.data[3]")
