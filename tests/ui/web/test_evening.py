"""A whole evening of Mecha Borg: a GM in a window, two phones and a shared display."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from tests.games.breach.map.plaza import plaza
from tests.games.skirmish.front import battle
from tests.ui.player import until
from tests.ui.table.helpers import card, field, gather, log, more, panel, send
from tests.ui.web.table import press, press_the_obvious, sit_at

pytestmark = pytest.mark.thorough
LOADED = "[...document.querySelectorAll('{}')].some((e) => e.offsetParent && e.naturalWidth)"


def photograph(path, width, height):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    sky = QLinearGradient(0, 0, 0, height)
    sky.setStops([(0, QColor("midnightblue")), (1, QColor("darkorange"))])
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), sky)
        painter.setBrush(QColor("wheat"))
        painter.drawEllipse(QPoint(width // 2, height // 2), height // 5, height // 5)
    assert image.save(str(path))
    return path


async def is_on(phone, tab):
    await phone.until(f"document.querySelector('.tabletop').dataset.tab === '{tab}'")


async def test_from_the_quartermaster_to_the_falling_sky(arrive, pick_up, dice, tmp_path):
    [gm] = await gather(arrive)
    page, invite = gm.window.page, gm.shell.seat.hosting.address
    await more(gm, "The game", "Set a scene")
    gm.type("The quartermaster")
    panel(gm).lines.setPlainText(
        "Crates to the roof, and half of them empty.\nKade does not look up."
    )
    panel(gm).take_picture(photograph(tmp_path / "stores.jpg", 5000, 3000))
    await gm.click("Keep it for later")
    await gm.button("The quartermaster")

    wren = await (await pick_up("small")).sit(invite, "Ada")
    pike = await (await pick_up("tall")).sit(invite, "Ben")
    for phone in (wren, pike):
        await phone.tap("Roll a pilot")
        await phone.until("document.querySelector('.unit-sheet')?.offsetParent")
    await wren.pick("Press to choose one.", photograph(tmp_path / "face.png", 900, 1200))
    await wren.until(LOADED.format(".side-head .portrait"))
    await until(lambda: card(gm, "Drift").portrait)
    await wren.tap("More")
    await wren.tap("This table")
    await wren.tap("Throw my dice with a tap")
    assert "Kade" not in str(wren.received)

    await gm.click("The quartermaster")
    await until(lambda: page.tabletop.scene.picture.isVisible())
    for phone in (wren, pike):
        await phone.until(LOADED.format(".table-scene img"))
        await phone.sees("Kade does not look up.")
    await wren.is_sound()

    field(gm, "Speak as").setText("Kade")
    await gm.press("R")
    gm.type("Sign here.\n")
    await pike.hears("Kade: “Sign here.”")
    await gm.click("Whisper")
    await gm.press("R")
    gm.type("Your friend sold us out.\n")
    await wren.until("document.querySelector('.table-tabs .unread')")
    await wren.tap("Log")
    await wren.sees("Kade whispers to Ada: “Your friend sold us out.”")
    await wren.tap("Whisper")
    await wren.fill("Roll dice, or write a line", "I pocket a grenade.")
    await wren.press("Enter")
    await until(lambda: "Ada whispers to the GM: “I pocket a grenade.”" in log(gm))
    await wren.is_sound()

    await gm.press("Space", "Operation Fallen Sky")
    for phone in (wren, pike):
        await phone.sees(re.compile("This is Operation Fallen Sky"))
        await is_on(phone, "Field")
    for label in ("Launch", "Start combat"):
        await gm.press("Space", label)
    await is_on(wren, "Me")
    await press(wren, ".choices", re.compile("Machinegun|Autocannon|Rifle|Railgun|Missile"))
    await wren.do(wren.page.locator(".token.target").first.tap())
    await wren.sees("Throw d20")
    await press(wren, ".choices", "Throw d20")
    await wren.until("document.querySelector('.landed [aria-label=\"d20: 19\"]')?.clientHeight")
    assert await wren.misfits() == []

    await send(gm, "edit", clock=20)
    for _ in range(200):
        if not gm.view.question:
            break
        for phone in (wren, pike):
            await press_the_obvious(phone)
    assert (gm.view.phase, log(gm).count("last transmission: “")) == ("ended", 2)
    assert not re.search("sold us out|a grenade", str(pike.received))


async def test_a_phone_host_sees_the_invite_and_then_runs_the_story(relay, pick_up, tmp_path):
    gm = await (await pick_up("small")).open(f"http://127.0.0.1:{relay.port}/")
    await gm.tap("Host Mecha Borg")
    await gm.sees("Copy the invite")
    foot = await gm.run("document.querySelector('.ground').getBoundingClientRect().bottom")
    for name in ("Copy the invite", "Your key link"):
        assert (await gm.middle_of(name))[1] + 20 <= foot
    player = await (await pick_up()).sit(gm.page.url, "Ada")
    await gm.until("!document.querySelector('.ground .qr').clientHeight")
    display = await (await pick_up("desk")).open(gm.page.url)
    await display.tap("Just watch")

    await gm.tap("More")
    await gm.tap("The game")
    await gm.tap("Set a scene")
    await gm.fill("Its title", "<b>The bridge")
    await gm.fill("A few lines", "It is mined, and the wind has dropped.")
    await gm.pick("Choose a picture", photograph(tmp_path / "bridge.png", 2000, 1200))
    await gm.sees("Remove the picture")
    await gm.tap("Keep it for later")
    await gm.sees("Kept for later")
    await gm.is_sound()
    await gm.tap("<b>The bridge")
    for screen in (gm, player, display):
        await screen.until(LOADED.format(".table-scene img"))
    for label in ("More", "The game", "Set a scene", "Edit the scene that is showing"):
        await gm.tap(label)
    await gm.fill("Its title", "The far bank")
    await gm.tap("Show it now")
    await display.until("document.querySelector('.table-scene h2').textContent === 'The far bank'")
    await display.sees("It is mined")
    await gm.tap("Log")
    await gm.tap("Whisper")
    await gm.sees("To Ada")
    await gm.is_sound()
    await gm.tap("Put the scene away")
    await display.until("!document.querySelector('.table-scene')")


async def test_a_shelf_and_a_map_each_bring_the_field(relay, pick_up):
    gm = await (await pick_up()).open(f"http://127.0.0.1:{relay.port}/")
    await gm.tap("Host Tactical Breach")
    await gm.sees("Copy the invite")
    await gm.tap("Use the starter content")

    async def find(words):
        await gm.tap("Me")
        await gm.tap("Find")
        await gm.fill("Find an action", words)
        await gm.press("Enter")

    await find("edit content")
    await gm.tap("Weapons")
    await is_on(gm, "Field")
    await press(gm, ".choices", "Back to the game")
    await find("lay a map")
    await gm.tap("Done")
    await gm.until("document.querySelector('.map').offsetParent")


async def test_a_turn_in_skirmish_brings_the_units_to_choose_from(relay, pick_up):
    phone, table = await pick_up(), battle()
    waiting = next(seat for seat in table.game.sides if seat != table.game.acting)
    room = await sit_at(relay, phone, table, waiting)
    await phone.tap("Log")
    with table.rigged() as game:
        game.acting = waiting
    room.match.state = replace(room.match.state, game=table.state.game)
    room.show_again(relay.rooms.now())
    await phone.until("document.querySelector('.token.ready').offsetParent")
    await phone.until("document.title.includes('Your turn')")


async def test_a_portrait_shows_on_the_map(relay, pick_up, tmp_path):
    phone = await pick_up()
    await sit_at(relay, phone, plaza(), "player-1")
    await phone.tap("Me")
    await phone.pick("Press to choose one.", photograph(tmp_path / "face.png", 600, 400))
    await phone.tap("Field")
    await phone.until("document.querySelector('.piece image[href]')")
    opacity = await phone.run("getComputedStyle(document.querySelector('.piece image')).opacity")
    assert opacity == "1"
    assert sum('"data"' in frame for frame in phone.received) == 1
