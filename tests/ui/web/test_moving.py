"""A seat on its way between a window and a phone, by the QR codes that each really draws."""

import pytest
import zxingcpp
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.ui.player import until
from ui.widgets.qr_code import QrCode

pytestmark = pytest.mark.thorough


def scan(picture):
    grey = picture.convertToFormat(QImage.Format.Format_Grayscale8)
    view = zxingcpp.ImageView(
        grey.bits(), grey.width(), grey.height(), zxingcpp.ImageFormat.Lum, grey.bytesPerLine()
    )
    return zxingcpp.read_barcode(view).text


async def scan_window(player):
    [code] = await until(lambda: player.visible(QrCode))
    return scan(code.grab().toImage())


async def scan_phone(phone, name):
    return scan(QImage.fromData(await phone.do(phone.page.get_by_label(name).screenshot())))


async def test_a_host_moves_to_their_phone_and_their_window_goes_on_hosting(
    arrive, pick_up, bare_site, monkeypatch
):
    monkeypatch.setattr("ui.seats.hosting.desktop_site", lambda: bare_site)
    host = arrive(size=(800, 600))
    host.shell.host("blackbox", "mech", {}, on_invite=lambda invite: None)
    friend = await (await pick_up()).sit(await scan_window(host))
    await friend.sees("pilot in lobby")

    await host.click("Move to my phone")
    await host.sees("private")
    phone = await (await pick_up()).open(await scan_window(host))
    await phone.sees("mech in lobby")
    assert "#" not in phone.page.url
    await host.sees("leave this window open")
    await phone.tap("I am ready")
    await friend.until("seat.view.players.mech.ready")

    await host.click("Take my seat back")
    await phone.sees("Your seat has moved")
    await until(lambda: host.shell.seat.view.players["mech"].ready)


async def test_a_seat_link_pasted_under_join_brings_the_seat_to_a_window(
    bare_relay, pick_up, arrive
):
    await bare_relay.host()
    phone = await (await pick_up("small")).sit(bare_relay.invite)
    assert await scan_phone(phone, "QR code of the invite") == str(bare_relay.invite)
    await phone.tap("Move to my phone")
    await phone.sees("It is private")
    link = await scan_phone(phone, "QR code of your seat link")

    desk = arrive()
    await desk.click("Join")
    QApplication.clipboard().setText(f"<{link}>.")
    await desk.click("Paste")
    await desk.click("Join")
    await until(lambda: desk.shell.seat and desk.shell.seat.name == "pilot")
    await phone.sees("Your seat has moved")


async def test_the_page_makes_a_readable_code_of_every_size(bare_relay, pick_up):
    phone = await (await pick_up()).open(bare_relay.invite)
    texts = [("https://é.example/#" * 30)[:length] for length in range(9, 400, 15)]
    make = """async (texts) => {
      const { qrModules } = await loader.load(".", "kit/qr-modules.js");
      return texts.map((text) => qrModules(text)?.map((row) => row.join("")));
    }"""
    *codes, too_long = await phone.run(make, [*texts, "x" * 500])
    assert len({len(rows) for rows in codes}) == 13 and not too_long
    for text, rows in zip(texts, codes, strict=True):
        picture = QImage(len(rows) + 8, len(rows) + 8, QImage.Format.Format_RGB32)
        picture.fill("white")
        for y, row in enumerate(rows):
            for x in (x for x, dark in enumerate(row) if dark == "1"):
                picture.setPixel(x + 4, y + 4, 0)
        assert scan(picture.scaledToWidth(picture.width() * 3)) == text
