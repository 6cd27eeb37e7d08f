"""All that a stranger can send a relay, made as costly as can be, under a cap on its memory."""

import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
import pytest
from msgspec import json

from blackbox.engine.files import Flaw
from blackbox.engine.table.fields import LARGEST_FILE
from blackbox.games import GAMES
from net.client.transfers import put_backup
from net.invite import new_code
from net.relay.backups import backup, bounds
from net.relay.limits import MIB, Limits
from net.relay.people import People
from tests.net.bench import Bench
from tests.net.process import RelayProcess
from tests.net.relay.bombs import BOMBS, backup_of, packed, setting
from tests.net.relay.test_backups import create, refusal

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and /proc")
RESTORER = People.in_seats({"gm": "a" * 32}, "gm")

DEEP = 20_000
TEXTS = [
    "[" * DEEP + "]" * DEEP,
    "a = " + "[" * DEEP + "]" * DEEP,
    "a = " + "{a=" * 9000 + "1" + "}" * 9000,
    "a." * DEEP + "a = 1",
    "".join(f"[{'a.' * 400}k{n}]\n" for n in range(25)),
    "a = " + "9" * DEEP,
    "[[weapons]]\n" * 1900,
    "".join(f"k{n} = 1\n" for n in range(2000)),
    '{"format": "blackbox-campaign", "version": 1, "party": [' + "{}," * 9000 + "{}]}",
    '{"format": "blackbox-campaign", "version": 1' + "9" * DEEP + "}",
    '"' * 20_000,
    " " * (LARGEST_FILE - 1) + "x",
]


@asynccontextmanager
async def capped_relay(folder):
    """The system ends it, or refuses it memory, if it spends far more than it should."""
    flags = ["--message-burst", "100000", "--new-rooms-per-hour", "1000"]
    async with RelayProcess(folder, *flags) as relay:
        process = psutil.Process(relay.process.pid)
        process.rlimit(psutil.RLIMIT_DATA, (400 * MIB, 400 * MIB))
        process.rlimit(psutil.RLIMIT_CPU, (20, 20))
        bench = Bench(folder)
        bench.port = relay.port
        try:
            yield bench
        finally:
            await bench.__aexit__()
        status = Path(f"/proc/{process.pid}/status").read_text()
        assert int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 < 150e6
        assert "Traceback" not in relay.log


@on_linux
@pytest.mark.thorough
@pytest.mark.parametrize("kind", BOMBS)
async def test_a_backup_that_unpacks_to_too_much_is_refused(tmp_path, kind):
    async with capped_relay(tmp_path) as bench:
        gm = await create(bench, game="mecha-borg")
        message = (await refusal(put_backup(gm, "a.json", BOMBS[kind](), pause_s=0))).message
        assert re.match(r"a.json: this (holds far more|table is larger)", message)


def test_the_bounds_pass_a_real_table_and_stop_the_smallest_step_beyond():
    assert backup.unpack(backup_of(), RESTORER, Limits()).game == "mecha-borg"
    too_long = backup_of(packed(setting("x", to="x" * bounds.LARGEST_CHAPTER)))
    with pytest.raises(Flaw, match="far more than any table"):
        backup.unpack(too_long, RESTORER, Limits())


@on_linux
@pytest.mark.thorough
async def test_every_file_that_a_game_takes_is_refused_cheaply(tmp_path):
    tried = set()
    async with capped_relay(tmp_path) as bench:
        for game in GAMES:
            for scenario in (*TEXTS, [[]] * 9000, {"subsystems": [{}] * 9000}):
                wire = await bench.create(
                    new_code(), game=game, seat=None, options={"scenario": scenario}
                )
                assert wire.answer.get("code") != "relay_fault"
                wire.drop()
            wire = await bench.create(new_code(), game=game, seat=None)
            for offer in wire.view.get("offers", ()):
                for field in offer.get("fields", ()):
                    for text in TEXTS if field["kind"] == "file" else ():
                        values = {field["name"]: text}
                        answer = await wire.command("act", offer=offer["id"], values=values)
                        assert answer in ("bad_file", "bad_value"), json.encode(values)[:80]
                        tried.add((game, offer["id"]))
    assert len(tried) >= 4
