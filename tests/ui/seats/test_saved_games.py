"""A game whose room or token is whole is always listed, and any other is named."""

import json
import os
import socket
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QDesktopServices
from websockets.asyncio.server import serve

from tests.net.client.test_client import seat
from tests.ui.blackbox.pair import join, seat_two
from tests.ui.player import until
from ui.menus.start import SavedGamesPage
from ui.seats.saved_games import saved_games, spare_tickets

TICKET = (Path(__file__).parents[2] / "samples" / "ticket-1.json").read_bytes()


def keep(data, ticket):
    folder = data / "tables" / "abc"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ticket.json").write_bytes(ticket)
    return folder


async def leave(player):
    player.shell.seat.leaving.emit()
    await player.button("Host")
    return spare_tickets()[0].folder / "ticket.json"


@contextmanager
def full_disk():
    """No file of this process can grow."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("kept", [None, 0, 60, 130, -3])
async def test_a_host_gets_back_in_whatever_is_left_of_the_ticket(arrive, kept):
    host = arrive()
    host.shell.host("blackbox", "pilot", {"countdown_s": 77}, lambda invite: None)
    await until(lambda: host.shell.seat)
    path = await leave(host)
    path.unlink() if kept is None else path.write_bytes(path.read_bytes()[:kept])
    host.shell.start()
    await host.click("Return to Blackbox")
    await host.sees("You are the pilot")
    assert host.view.times.countdown_ms == 77_000 and len(host.view.players) == 1


async def test_a_host_whose_database_was_emptied_is_told_so(arrive):
    host = arrive()
    host.shell.host("blackbox", "pilot", {}, lambda invite: None)
    await until(lambda: host.shell.seat)
    (rooms := (await leave(host)).with_name("rooms.sqlite3")).write_bytes(b"")
    await host.click("Return to Blackbox")
    await host.sees("rooms.sqlite3 is empty")
    assert rooms.read_bytes() == b""


async def test_a_guest_with_only_a_token_left_is_asked_for_the_invite(arrive):
    mech, pilot = await seat_two(arrive)
    path = await leave(pilot)
    path.write_bytes(path.read_bytes().partition(b'"reach"')[0])
    pilot.shell.saved_games()
    await pilot.click("Return to a table")
    await pilot.sees("Paste its invite")
    await pilot.paste(str(mech.shell.seat.hosting.invites[0]))
    pilot.type("\n")
    await pilot.click("Go to 127.0.0.1")
    await pilot.sees("You are the pilot")


async def test_a_full_disk_hides_no_game_and_keeps_no_guest_out(arrive):
    _, pilot = await seat_two(arrive)
    await leave(pilot)
    with full_disk():
        pilot.shell.start()
        await pilot.click("Return to Blackbox")
        await pilot.sees("You are the pilot")


@pytest.mark.parametrize(
    "lock",
    ["", f"{os.getpid()}\nblackbox\n{socket.gethostname()}\n", "1\nx\nfar\n"],
    ids=["empty", "our own number", "another computer's"],
)
def test_a_lock_that_nobody_holds_hides_nothing(data, lock):
    (keep(data, TICKET) / "lock").write_text(lock)
    [ticket] = spare_tickets()
    assert ticket.take() and spare_tickets() == []
    ticket.put_back()


@pytest.mark.parametrize(
    "used", ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z", "2027-01-01T00:00:00", 7]
)
async def test_a_ticket_with_a_senseless_date_is_listed(arrive, data, used):
    keep(data, json.dumps(json.loads(TICKET) | {"used": used}).encode())
    await arrive().sees("Return to Blackbox as the pilot")


@pytest.mark.parametrize(
    ("ticket", "room", "trouble"),
    [
        (b"{", None, "ask for your seat back"),
        (TICKET.replace(b'"version":1', b'"version":2'), None, "a newer Blackbox"),
        (b"", b"Dear diary, " * 20, "rooms.sqlite3 is damaged"),
        (b"", b"", "rooms.sqlite3 is empty"),
    ],
)
async def test_what_cannot_be_recovered_is_named_and_left_alone(
    arrive, data, ticket, room, trouble
):
    folder = keep(data, ticket)
    if room is not None:
        (folder / "rooms.sqlite3").write_bytes(room)
    player = arrive()
    await player.click("Saved games (1 damaged)")
    await player.sees(trouble)
    assert (folder / "ticket.json").read_bytes() == ticket


@given(at=st.integers(0, len(TICKET)), gone=st.integers(0, 200), put=st.binary(max_size=3))
def test_any_damage_gives_a_ticket_or_a_sentence(data, at, gone, put):
    keep(data, TICKET[:at] + put + TICKET[at + gone :])
    tickets, lost = saved_games()
    assert len(tickets) + len(lost) == 1
    SavedGamesPage(type("Shell", (), {"start": print, "resume": print}), tickets, lost)


@pytest.mark.parametrize("game", ["blackbox", "chess"])
async def test_a_view_that_cannot_be_read_costs_no_ticket(arrive, game, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))

    async def newer(socket):
        await seat(socket, {"phase": "intermission"}, game)
        await socket.wait_closed()

    async with serve(newer, "127.0.0.1", 0) as relay:
        player = arrive()
        invite = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/rooms/7K3M9QXZ"
        await join(player, f"{invite}#seat={'t' * 32}")
        await player.sees("plays in a browser")
        await player.click("Open it in a browser")
        assert opened == [f"{invite}#seat={'t' * 32}"]
        await player.click("Back")
        [ticket] = await until(spare_tickets)
        assert (ticket.data.game, ticket.data.seat) == (game, "mech")
