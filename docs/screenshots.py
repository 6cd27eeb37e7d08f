"""Makes docs/images/seats.png from a real window and a real browser: `python -m docs.screenshots`.

The first seven minutes are played straight into a relay's store, so that it takes seconds.
"""

import asyncio
import random
import tempfile
from itertools import count
from pathlib import Path
from unittest.mock import Mock

from msgspec import Raw, json
from PySide6.QtGui import QImage, QPainter

from benchmarks import offscreen
from blackbox.games import GAMES
from blackbox.games.blackbox import commands as c
from net import protocol as p
from net.invite import Invite, new_code, new_token, relay_at
from net.relay.limits import Limits
from net.relay.room import Room
from net.relay.running import RelayThread, listen
from net.relay.server import Policy
from net.relay.storage.store import Store
from tests.ui.player import Player
from tests.ui.web.browser import SIZES, Chromium
from ui.look import theme
from ui.seats.tickets import Reach, Ticket
from ui.web import public_site

PICTURE = Path(__file__).parent / "images" / "seats.png"
SIZE = (1180, 844)
GUTTER = 8

SO_FAR = (
    (0, "mech", c.NameOther("Imogen")),
    (0, "mech", c.Ready()),
    (0, "pilot", c.Ready()),
    (0, "mech", c.Start()),
    (9, "mech", c.Wake()),
    (12, "pilot", c.Wake()),
    (25, "pilot", c.StartRepair("vitals")),
    (266, "mech", c.RunDiagnostics()),
    (269, "pilot", c.Roll(31)),
    (271, "mech", c.Report()),
    (272, "mech", c.Activate("vitals")),
    (277, "pilot", c.StartRepair("ejection_seat")),
    (402, "pilot", c.Pause()),
)


def play_so_far(folder: Path, code: str, tokens: dict[str, str]) -> None:
    store, ids = Store(folder), count()
    room = Room(code, GAMES["blackbox"], store, random.randrange, Limits(), 0)
    room.open(p.Create(p.PROTOCOL, tokens["mech"], "blackbox", "mech"), False, 0)
    for token in tokens.values():
        room.admit(p.Join(p.PROTOCOL, token), Mock(heard=10**12, understands=()), False, 0)
    for seconds, seat, command in SO_FAR:
        message = p.Command(str(next(ids)), Raw(json.encode(command)))
        room.command(tokens[seat], seat, message, seconds * 1000)
    store.close()


async def main(folder: Path, chromium: Chromium) -> None:
    listener = listen("127.0.0.1", 0, or_any=False)
    invite = Invite(relay_at(*listener.getsockname()), new_code())
    ticket, token = Ticket.issue(Reach.GUEST, invite), new_token()
    play_so_far(folder, invite.code, {"mech": ticket.data.token, "pilot": token})
    relay = RelayThread(listener, folder, Policy(site=public_site))
    mech, pilot = Player(SIZE), await chromium.phone("tall")
    mech.shell.resume(ticket)
    await pilot.open(f"{invite}#seat={token}")
    await mech.click("Go on")
    await pilot.tap("Go on")
    await pilot.tap("afraid")
    await asyncio.sleep(7)  # For the trace to cross its screen.

    picture = QImage(SIZE[0] + GUTTER + SIZES["tall"][0], SIZE[1], QImage.Format.Format_RGB32)
    picture.fill(theme.METAL)
    phone = QImage.fromData(await pilot.screenshot())
    with QPainter(picture) as painter:
        painter.drawPixmap(0, 0, mech.window.grab())
        painter.drawImage(SIZE[0] + GUTTER, 0, phone)
    picture.save(str(PICTURE))
    await mech.close()
    await pilot.close()
    await relay.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as relay_folder, Chromium() as chromium:
        offscreen.run(main(Path(relay_folder), chromium))
