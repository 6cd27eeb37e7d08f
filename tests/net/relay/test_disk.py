"""A relay and its disk: power cuts, slow and failing syncs, the budget, and the health check."""

import asyncio
import errno
import shutil
import threading
from types import SimpleNamespace

import pytest

from net.client.transfers import put_backup, send_picture
from net.relay.limits import MIB
from net.relay.storage import disk
from net.relay.storage.store import FILE_NAME
from tests.net.bench import Bench
from tests.net.relay.test_backups import SAMPLE, create, refusal
from tests.net.relay.test_campaigns import table, talk
from tests.net.relay.test_pictures import made, with_a_map
from tests.net.relay.test_staying import fill_the_disk
from tests.net.wire import CODE, PATIENCE_S, get, until


@pytest.fixture
def platter(bench, monkeypatch):
    """Stands between the relay and its syncs. `files` is all that a power cut would leave."""
    platter = SimpleNamespace(files={}, syncs=0, error=None, ready=threading.Event())
    platter.ready.set()

    def sync(file):
        names = (FILE_NAME, f"{FILE_NAME}-wal")
        files = {name: (bench.folder / name).read_bytes() for name in names}
        platter.syncs += 1
        platter.ready.wait(PATIENCE_S)
        if platter.error:
            raise platter.error
        platter.files = files

    monkeypatch.setattr(disk, "sync", sync)
    yield platter
    platter.ready.set()


async def health(bench):
    bench.now += 1000
    return (await get(bench.port, "/healthz")).status


async def test_whatever_a_player_has_been_told_survives_a_power_cut(bench, platter):
    gm, pilot = await table(bench)
    for number, told in enumerate([lambda: pilot.next("view"), lambda: gm.next("ack")]):
        await pilot.ping()
        command = {"type": "write", "text": f"Line {number}."}
        await gm.send("command", id=str(number), command=command)
        await told()
        (folder := bench.folder.with_name(f"cut-{number}")).mkdir()
        for name, data in platter.files.items():
            (folder / name).write_bytes(data)
        after = await bench.keep(Bench(folder))
        assert f"Line {number}." in (await after.join(token=gm.token)).view["log"][-1]["text"]
        await gm.ping()


async def test_a_slow_sync_holds_only_those_who_wrote_and_the_next_serves_them_all(bench, platter):
    *writers, idle = [await bench.create(digit * 8, game="breach", seat="gm") for digit in "012345"]
    platter.ready.clear()
    before, changes = platter.syncs, bench.store.db.total_changes
    for wire in writers:
        await wire.send("command", id="1", command={"type": "pause"})
    await until(lambda: bench.store.db.total_changes == changes + len(writers))
    await idle.send("ask", id="1", question={"type": "log"})
    await idle.next("answer")
    acks = [asyncio.create_task(wire.next("view", "ack")) for wire in writers]
    await idle.ping()
    assert not any(ack.done() for ack in acks)
    platter.ready.set()
    await asyncio.gather(*acks)
    assert platter.syncs - before <= 2


async def test_a_sync_that_fails_acknowledges_nothing_until_one_works(bench, platter, monkeypatch):
    monkeypatch.setattr(disk, "RETRY_S", 0.01)
    monkeypatch.setattr("net.relay.rooms.PATIENCE_S", 0.05)
    gm, other = await bench.create(game="breach", seat="gm"), await bench.create("00000000")
    platter.error = OSError(errno.EIO, "Input/output error")
    writing = asyncio.create_task(gm.command("write", text="Hello."))
    await until(lambda: bench.rooms.disk.failing)
    assert await other.command("ready") == "cannot_save"
    assert await health(bench) == 503 and not writing.done()
    platter.error = None
    assert await writing == "ack"
    await other.do("ready")


async def test_checkpoints_keep_the_write_ahead_log_small(bench, monkeypatch):
    monkeypatch.setattr(disk, "WRITES_A_CHECKPOINT", 10)
    gm, _ = await table(bench)
    size = (bench.folder / FILE_NAME).stat().st_size
    await talk(gm, 20)
    await until(lambda: (bench.folder / FILE_NAME).stat().st_size > size)


async def test_the_health_check_fails_while_nothing_can_be_stored(bench):
    assert await health(bench) == 200
    bench.store.db.execute("PRAGMA query_only = ON")
    assert await health(bench) == 503
    bench.store.db.execute("PRAGMA query_only = OFF")
    assert await health(bench) == 200
    bench.store.db.execute("VACUUM")
    fill_the_disk(bench.store)
    assert await health(bench) == 503


async def test_near_its_budget_a_relay_takes_nothing_new_and_games_go_on(bench):
    await bench.limit(disk_bytes=MIB)
    (gm, _), empty = await with_a_map(bench), await create(bench, "11111111")
    await send_picture(gm, made() + bytes(600_000), pause_s=0)
    bench.store.db.executescript("CREATE TABLE ballast AS SELECT zeroblob(170000)")
    assert await (await bench.create("00000000")).closed() == (1013, "no_space")
    for work in (put_backup(empty, "a", SAMPLE.read_bytes()), send_picture(gm, made("jpeg"))):
        assert (await refusal(work)).code == "no_space"
    newcomer = await bench.join()
    await newcomer.do("write", text="We play on.")
    assert await health(bench) == 200

    bench.store.db.executescript("INSERT INTO ballast VALUES (zeroblob(300000))")
    assert await health(bench) == 503
    assert await newcomer.command("write", text="Or not.") == "cannot_save"
    await newcomer.do("pause")

    bench.store.db.executescript("DROP TABLE ballast; DELETE FROM pictures")
    assert (await bench.create("00000000")).seat == "mech"
    await newcomer.do("write", text="Again.")


@pytest.mark.parametrize(("free", "admits"), [(20_000 * MIB, True), (8 * MIB, True), (9000, False)])
async def test_the_budget_follows_the_disk_that_the_relay_is_on(bench, monkeypatch, free, admits):
    await table(bench)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=free))
    assert ((await bench.create("00000000")).seat == "mech") == admits
    assert bench.rooms.budget.bytes < bench.rooms.budget.used + free
    assert bench.store.has(CODE)
