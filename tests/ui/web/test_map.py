"""A map in the page, on a small phone: real fingers, and a GM at a desk."""

import pytest

from blackbox.engine.table.map import Square
from blackbox.engine.table.messages import Act
from net import protocol as p
from net.invite import new_token
from tests.net.relay.test_pictures import made
from tests.net.wire import until

pytestmark = pytest.mark.thorough

CENTRE_OF = """([column, row]) => {
  const floor = document.querySelector(".map .floor");
  const { left, top, width } = floor.getBoundingClientRect();
  const cell = width / (floor.getAttribute("width") / 40);
  return { x: left + (column + 0.5) * cell, y: top + (row + 0.5) * cell };
}"""


class Fingers:
    def __init__(self, phone):
        self.phone, self._session = phone, None

    async def at(self, name):
        return await self.phone.run(CENTRE_OF, list(Square.named(name)))

    async def touch(self, kind, *points):
        phone = self.phone
        self._session = self._session or await phone.do(
            phone.page.context.new_cdp_session(phone.page)
        )
        touches = [{**point, "id": id} for id, point in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": touches}
        await phone.do(self._session.send("Input.dispatchTouchEvent", event))

    async def drag(self, *names):
        first, *rest = [await self.at(name) for name in names]
        await self.touch("Start", first)
        for point in rest:
            await self.touch("Move", point)
        await self.touch("End")

    async def tap(self, name):
        await self.drag(name)

    async def cell(self):
        return (await self.at("B1"))["x"] - (await self.at("A1"))["x"]


def square_of(gm, name):
    return next(each.square for each in gm.view.board.map.tokens if each.name == name)


@pytest.fixture
async def fight(relay, pick_up):
    """Juno is on AA31 of the largest map and goes first, with a picket suit on AI31."""
    relay.rooms._dice = lambda sides: sides - 1
    gm = await relay.player(p.Create(1, new_token(), "breach")).seated()
    await gm.command(Act("starter"))
    phone = await (await pick_up("small")).sit(relay.invite)
    await gm.command(Act("pick_up", {"character": "juno"}))
    await gm.command(
        Act("c1.kit", {"seat": "player-1", "suit_weapons": ["beam_carbine", "rocket_pod"]})
    )
    await gm.command(Act("map.lay", {"columns": 60, "rows": 60}))
    await gm.command(Act("map.paint", {"squares": "AC27:AC30"}))
    await gm.command(Act("start", {"count.picket": 1}))
    await phone.sees("Juno's turn")
    return gm, phone, Fingers(phone)


async def test_a_finger_drags_a_unit_taps_a_square_and_aims_an_area(fight):
    gm, phone, fingers = fight
    assert not await phone.misfits() and not await phone.audit()
    await fingers.drag("AA31", "AB31", "AC29")
    await phone.sees("AC29 is Heavy cover.")
    await fingers.drag("AA31", "AB31", "AD32")
    await until(lambda: square_of(gm, "Juno") == "AD32")
    await phone.do(phone.button("Juno on AD32").wait_for())
    await fingers.tap("AE32")
    await phone.hears("AE32: 1 square. Move to AE32")
    await phone.tap("Move to AE32")
    await phone.do(phone.button("Juno on AE32").wait_for())

    await phone.tap("Rocket pod")
    await fingers.tap("AH31")
    await phone.sees("AH31: Catches Picket suit 1.")
    await fingers.tap("AH31")
    await until(lambda: "Juno attacks Picket suit 1 with Rocket pod" in str(gm.view.log))


async def test_fingers_pan_and_pinch_without_moving_anybody_and_keys_do_the_rest(fight):
    gm, phone, fingers = fight
    before, cell = await fingers.at("AA31"), await fingers.cell()
    await fingers.drag("X31", "Y31", "Z31")
    await phone.run("() => new Promise(requestAnimationFrame)")
    assert (await fingers.at("AA31"))["x"] == pytest.approx(before["x"] + 2 * cell, abs=1)
    near = [await fingers.at(name) for name in ("X31", "Z31")]
    far = [await fingers.at(name) for name in ("W31", "AA31")]
    for kind, points in (("Start", near), ("Move", far), ("End", ())):
        await fingers.touch(kind, *points)
    assert await fingers.cell() == pytest.approx(2 * cell, rel=0.05)
    assert square_of(gm, "Juno") == "AA31"

    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        await phone.do(phone.page.get_by_role("application", name="Map").press(key))
    await until(lambda: square_of(gm, "Juno") == "Z30")


async def test_a_gm_in_a_page_paints_and_lays_a_picture_that_is_fetched_once(relay, pick_up):
    host = await relay.create(game="breach", seat="gm")
    for offer in ("starter", "map.lay"):
        await host.do("act", offer=offer)
    gm = await (await pick_up()).open(f"{relay.invite}#seat={host.token}")
    for _ in range(3):
        await gm.tap("Zoom out")
    await gm.tap("Light")
    await Fingers(gm).drag("B2", "D4")
    await gm.until("document.querySelector('.map .light').getAttribute('d').split('z').length == 4")

    for data, told in ((made("bmp"), "not a PNG"), (made("jpeg") + bytes(99_000), "is laid")):
        file = {"name": "docks.jpg", "mimeType": "image/jpeg", "buffer": data}
        await gm.pick("Picture", file)
        await gm.sees(told)
    await gm.until("document.querySelector('.map image').getAttribute('href')")
    await Fingers(gm).tap("A1")
    await gm.until("document.querySelector('.map .light').getAttribute('d').split('z').length == 5")
    assert sum('"data"' in frame for frame in gm.received) == 1
