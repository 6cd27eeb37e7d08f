"""Age deletes only a lobby in which nothing was done, unless an operator asks for more."""

import sqlite3
from contextlib import closing

import pytest

from net.relay.limits import DAY_S
from net.relay.storage.store import FILE_NAME
from tests.net.relay.test_staying import SAMPLE
from tests.net.wire import CODE, get, until


async def days_pass(bench, days):
    """With the relay running, and nobody at it."""
    bench.__exit__()
    await until(lambda: bench.rooms.beat() and not bench.rooms._loaded)
    bench.rooms.expire()
    bench.now += round(days * DAY_S * 1000)
    bench.today += days * DAY_S
    bench.rooms.expire()


async def talked_at(bench):
    gm = await bench.create(game="mecha-borg", seat="gm")
    await gm.do("write", text="Next week, then.")
    return gm


def warnings(wire):
    return [each["message"] for each in wire.seen if each["type"] == "warned"]


@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("mecha-borg", {"type": "write", "text": "Hello."}),
        ("breach", {"type": "roll_dice", "dice": "2d6"}),
        ("skirmish", {"type": "add_limit", "kind": "veil", "text": "spiders"}),
        ("mecha-borg", {"type": "set_name", "name": "Ada"}),
        ("blackbox", {"type": "ready"}),
        ("blackbox", None),
    ],
)
async def test_by_default_age_deletes_only_an_untouched_lobby(bench, game, command):
    await bench.create("00000000", game=game, seat=None)
    owner = await bench.create(game=game, seat=None)
    await (owner.do(**command) if command else bench.join())
    await days_pass(bench, 0.9)
    assert bench.store.has("00000000")
    await days_pass(bench, 9999)
    assert bench.store.has(CODE) and not bench.store.has("00000000")
    assert not warnings(owner)


async def test_a_table_of_talk_that_was_stored_as_unused_is_kept(bench):
    await bench.stop()
    bench.folder = bench.folder.with_name("second")
    bench.folder.mkdir()
    with closing(sqlite3.connect(bench.folder / FILE_NAME)) as db:
        db.executescript(SAMPLE.with_name("rooms-2.sql").read_text(encoding="utf-8"))
        db.executescript("UPDATE batches SET begun = 0")
    await bench.start()
    await days_pass(bench, 3)
    assert bench.store.has(CODE)


async def test_a_visit_renews_a_table_and_its_owner_is_shown_the_date(bench):
    await bench.limit(idle_table_days=180)
    gm, player = await talked_at(bench), await bench.join()
    assert "on 14 July 2027 or later" in warnings(gm)[0]
    assert not await player.ping() and not warnings(player)
    await days_pass(bench, 179)
    await bench.join(token=player.token)
    await days_pass(bench, 179)
    gm = await bench.join(token=gm.token)
    await gm.ping()
    assert "on 6 July 2028 or later" in warnings(gm)[0]

    watch_code = bench.rooms.find(CODE).people.watch_code
    await days_pass(bench, 181)
    for code in (CODE, watch_code):
        assert await (await bench.join(code, token=gm.token)).closed() == (4002, "room_expired")
    assert "expired" in (await get(bench.port, f"/rooms/{CODE}?door")).body
    assert await (await bench.join("00000000")).closed() == (4002, "no_such_room")
    assert not bench.store.db.execute("SELECT * FROM batches").fetchall()


async def test_a_wrong_clock_brings_nothing_on_and_a_restart_forgets_no_age(bench):
    await bench.limit(idle_table_days=180)
    await talked_at(bench)
    await days_pass(bench, 100)
    bench.today += 9999 * DAY_S
    await bench.limit(idle_table_days=180)
    await days_pass(bench, 79)
    assert bench.store.has(CODE)
    await days_pass(bench, 2)
    assert not bench.store.has(CODE)


async def test_a_new_or_shorter_setting_takes_nobody_by_surprise(bench):
    await talked_at(bench)
    await days_pass(bench, 999)
    await bench.limit(idle_table_days=180)
    await days_pass(bench, 100)
    await bench.limit(idle_table_days=7)
    await days_pass(bench, 79)
    assert bench.store.has(CODE)
    await days_pass(bench, 2)
    assert not bench.store.has(CODE)


async def test_a_room_in_use_never_expires_and_nor_does_one_on_a_desktop(bench):
    mech = await bench.create()
    for _ in range(2):
        bench.now += 999 * DAY_S * 1000
        bench.rooms.expire()
    for _ in range(2):
        await bench.start(host_token=mech.token)
        bench.now += 999 * DAY_S * 1000
    await bench.start(host_token=mech.token)
    assert (await bench.join(token=mech.token)).seat == "mech"
