"""Whose a table is, and whose a seat, as a player in the window meets it."""

import pytest
from PySide6.QtWidgets import QApplication

from net.invite import Invite, relay_at
from tests.net.bench import Bench
from tests.net.proxy import LOOPBACK
from tests.net.wire import CODE
from tests.ui.blackbox.pair import join
from tests.ui.line import through, unplug
from tests.ui.player import until
from tests.ui.table.helpers import field, gather, more
from ui.seats.saved_games import spare_tickets


@pytest.fixture
async def relay(tmp_path):
    async with Bench(tmp_path / "relay") as bench:
        bench.invite = Invite(relay_at(LOOPBACK, bench.port), CODE)
        yield bench


async def test_the_door_shows_its_game_and_asks_whose_seat_is_kept(arrive, relay):
    gm = await relay.create(game="breach", seat="gm", understands=["knock"])
    await gm.do("name_table", name="Hellas")
    await relay.drop(await relay.join(name="Bo"))
    guest = arrive(size=(800, 600))
    await join(guest, relay.invite)
    await guest.sees("paralysis")
    await guest.button("Just watch")
    assert "Hellas" in guest.text() and not (await guest.button("Take your seat")).lit
    await guest.click("I am Bo")
    while not (knocks := (await gm.next("knocks"))["knocks"]):
        pass
    await gm.do(**knocks[0]["offers"][0]["command"])
    await until(lambda: guest.shell.seat and guest.shell.seat.name == "player-1")


async def test_a_gm_who_lends_their_seat_is_told_what_it_shows_and_takes_it_back(arrive):
    gm, guest = await gather(arrive, 1)
    await more(gm, "This table", "Players and invite")
    await gm.click("Copy the watcher's link")
    assert QApplication.clipboard().text().endswith(f"/rooms/{gm.view.watch_code}")
    lend = await gm.button("Make Pilot 1 the GM, to see the secret notes")
    assert lend.hold and "Swap seats" not in gm.text()
    lend.press()
    await until(lambda: guest.view.gm)
    (await gm.button("Be the GM")).press()
    await until(lambda: gm.view.gm and not guest.view.gm)


async def test_a_window_that_was_offline_takes_no_seat_off_the_phone_it_moved_to(arrive, relay):
    await relay.create()
    line, desk = await relay.proxy(), arrive()
    await join(desk, through(line)(relay.invite))
    await desk.sees("You are the pilot")
    plug_in = unplug(line)
    phone = await relay.join(token=desk.shell.seat.seat_link[-32:], device="phone")
    plug_in()
    await desk.sees("Your seat has moved")
    await phone.do("ready")


async def test_a_stale_seat_link_takes_no_seat_and_costs_no_ticket(arrive, relay):
    await relay.create(game="breach", seat="gm")
    guest = arrive()
    await join(guest, f"{relay.invite}#seat={'x' * 32}")
    await guest.sees("holds no seat at this table")
    assert not spare_tickets() and len(relay.rooms.find(CODE).people.seats) == 1


async def test_a_lobby_with_no_link_shows_a_new_address_before_it_goes_there(arrive, relay):
    mech = await relay.create()
    line, pilot = await relay.proxy(), arrive(size=(800, 600))
    await join(pilot, through(line)(relay.invite))
    await pilot.sees("You are the pilot")
    unplug(line)
    await pilot.sees("STILL TRYING")
    box = field(pilot, "New invite")
    box.setText(f"https://wrapper.example/url?q=http%3A//{relay.invite.place}/rooms/{CODE}")
    box.returnPressed.emit()
    await pilot.sees(f"That invite leads to {relay.invite.place}")
    assert not (await mech.look())["players"]["pilot"]["present"]
    await pilot.click(f"Go to {relay.invite.place}")
    await until(lambda: not pilot.shell.seat.trouble)


async def test_whoever_has_lost_their_seat_is_told_at_the_door(arrive, relay):
    gm, guest = await relay.create(game="breach", seat="gm", name="Ada"), arrive()
    guest.shell.join(relay.invite)
    await guest.button("X-Card")
    guest.shell.seat.leaving.emit()
    await until(lambda: len(relay.rooms.find(CODE).peers) == 1)
    await gm.do("free_seat", seat="player-1")
    await guest.click("Return to")
    await guest.sees("Your seat was freed by Ada")
    await guest.click("Take your seat")
    await guest.button("X-Card")


async def test_an_owner_finds_their_key_under_manage(arrive, relay):
    gm, owner = await relay.create(game="breach", seat="gm"), arrive(size=(800, 600))
    await gm.do("name_table", name="Hellas")
    await join(owner, f"{relay.invite}#seat={gm.token}")
    await owner.button("Your key link")
    owner.shell.seat.leaving.emit()
    await owner.click("Manage")
    await owner.button("Your key link")
    await owner.click("Your key link")
    await owner.click("Copy my key link")
    assert QApplication.clipboard().text() == f"{relay.invite}#seat={gm.token}"
