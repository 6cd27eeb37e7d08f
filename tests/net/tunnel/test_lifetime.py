"""A tunnel from first to last, against a stand-in. The real cloudflared is not tested."""

import asyncio
import logging
import os
import sys
from dataclasses import replace
from ipaddress import ip_network

import pytest

from net.invite import relay_at
from net.tunnel import FORWARDED_HEADER, copies, lifetime
from net.tunnel.lifetime import TunnelState
from tests.net.proxy import LOOPBACK, free_port
from tests.net.tunnel.fake_cloudflared import GUEST
from tests.net.wire import CODE, until


class Watched:
    def __init__(self, port, folder):
        self.news = []
        origin = relay_at(LOOPBACK, port)
        self.task = asyncio.create_task(lifetime.keep_open(origin, folder, self.news.append))

    @property
    def states(self):
        return list(dict.fromkeys(each.state for each in self.news))

    async def reaches(self, state):
        await until(lambda: self.task.done() or (self.news and self.news[-1].state is state))
        assert not self.task.done(), self.task.exception()
        return self.news[-1]

    async def fails(self):
        await until(self.task.done)
        return self.task.exception().code

    async def close(self):
        self.task.cancel()
        await asyncio.gather(self.task, return_exceptions=True)


@pytest.fixture
async def open_tunnel(bench, cloudflare, tmp_path, monkeypatch):
    opened = []

    def open_tunnel(**pace):
        monkeypatch.setattr(lifetime, "WAITS", replace(lifetime.WAITS, **pace))
        opened.append(Watched(bench.port, tmp_path / "données"))
        return opened[-1]

    yield open_tunnel
    for each in opened:
        await each.close()


async def test_a_guest_joins_through_it(bench, cloudflare, open_tunnel, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "net")
    monkeypatch.setenv("TUNNEL_TOKEN", "the user's own")
    await bench.start(proxies=[ip_network(LOOPBACK)], forwarded_header=FORWARDED_HEADER)
    await bench.host()
    tunnel = open_tunnel()
    news = await tunnel.reaches(TunnelState.OPEN)
    assert [each.name for each in tunnel.states] == [
        *("FETCHING", "ASKING", "CONNECTING", "SETTLING", "OPEN")
    ]
    assert not any(each.address for each in tunnel.news[:-1])
    assert (await bench.player(relay=news.address).seated()).seat == "pilot"
    await tunnel.close()
    await until(lambda: not cloudflare.running)
    assert cloudflare.runs[0]["variables"] == []
    assert f"from {GUEST}" in caplog.text
    assert "dest=https" in caplog.text and CODE not in caplog.text


async def test_a_slow_name_is_not_looked_up_too_soon(cloudflare, open_tunnel):
    cloudflare.behave(name_takes_s=0.5)
    await open_tunnel(settle_s=0.5).reaches(TunnelState.OPEN)


async def test_a_tunnel_that_we_cannot_get_through_is_not_called_open(cloudflare, open_tunnel):
    cloudflare.behave(name_takes_s=1000)
    tunnel = open_tunnel(prove_s=0.1)
    assert (await tunnel.reaches(TunnelState.UNPROVEN)).cause == "cut_off"
    assert TunnelState.OPEN not in tunnel.states


async def test_a_dead_tunnel_is_noticed_though_its_program_lives(cloudflare, open_tunnel):
    tunnel = open_tunnel()
    first = await tunnel.reaches(TunnelState.OPEN)
    cloudflare.drop_tunnels()
    await tunnel.reaches(TunnelState.ADRIFT)
    assert cloudflare.running
    cloudflare.carry_tunnels()
    assert (await tunnel.reaches(TunnelState.OPEN)).address == first.address
    cloudflare.crash()
    assert await tunnel.fails() == "tunnel_closed"


async def test_a_dead_tunnel_is_noticed_though_it_says_that_it_is_ready(cloudflare, open_tunnel):
    usual = lifetime.Waits()
    assert 2 * (usual.watch_s + usual.trip_s) < 15
    tunnel = open_tunnel(trip_s=0.3)
    await tunnel.reaches(TunnelState.OPEN)
    cloudflare.silence_tunnels()
    await tunnel.reaches(TunnelState.ADRIFT)
    cloudflare.carry_tunnels()
    await tunnel.reaches(TunnelState.OPEN)


@pytest.mark.parametrize(
    ("mood", "code"),
    [
        ({"trouble": "offline"}, "offline"),
        ({"trouble": "cut"}, "filtered"),
        ({"trouble": "forged"}, "filtered"),
        ({"trouble": "broken"}, "tunnel_failed"),
        ({"ration": 0}, "tunnel_rationed"),
    ],
)
async def test_a_tunnel_that_is_refused_says_why(cloudflare, open_tunnel, mood, code):
    cloudflare.behave(**mood)
    assert await open_tunnel().fails() == code


async def test_a_network_that_blocks_it_is_given_up_on(cloudflare, open_tunnel, monkeypatch):
    limits, timeout = [], asyncio.timeout

    def remember(seconds):
        limits.append((seconds, timeout(seconds)))
        return limits[-1][1]

    monkeypatch.setattr(asyncio, "timeout", remember)
    cloudflare.drop_tunnels()
    tunnel = open_tunnel()
    await tunnel.reaches(TunnelState.CONNECTING)
    dict(limits)[lifetime.WAITS.give_up_s].reschedule(0)
    assert await tunnel.fails() == "tunnel_never_ready"
    await until(lambda: not cloudflare.running)


async def test_a_program_that_the_system_will_not_run_is_not_kept(cloudflare, open_tunnel):
    good, cloudflare.program = cloudflare.program, b"\0 for some other computer"
    assert await open_tunnel().fails() == "tunnel_wont_run"
    cloudflare.program = good
    await open_tunnel().reaches(TunnelState.OPEN)


@pytest.mark.parametrize("works", [True, False])
async def test_an_installed_copy_is_used_if_it_runs(cloudflare, open_tunnel, monkeypatch, works):
    installed = cloudflare.install(cloudflare.folder / "bin")
    if not works:
        installed.write_bytes(b"\0")
    monkeypatch.setattr(copies, "installed", lambda: installed)
    await open_tunnel().reaches(TunnelState.OPEN)
    assert bool(cloudflare.requests) is not works


async def test_refreshing_an_old_copy_holds_nothing_up(cloudflare, open_tunnel, tmp_path):
    old = await copies.OwnCopies(tmp_path / "données/cloudflared").fetch(lambda share: None)
    os.utime(old.parent, (0, 0))
    cloudflare.program += b"\n"
    cloudflare.flowing.clear()
    tunnel = open_tunnel()
    await tunnel.reaches(TunnelState.OPEN)
    assert TunnelState.FETCHING not in tunnel.states
    cloudflare.flowing.set()
    await until(lambda: len(list(old.parents[1].glob(f"*/{copies.NAME}"))) == 2)


async def test_closing_stops_even_a_deaf_one(cloudflare, open_tunnel, monkeypatch):
    monkeypatch.setattr("net.tunnel.cloudflared.STOP_S", 0.2)
    cloudflare.behave(deaf=True)
    tunnel = open_tunnel(settle_s=60)
    await tunnel.reaches(TunnelState.SETTLING)
    await tunnel.close()
    await until(lambda: not cloudflare.running)


HOST = """
import asyncio, pathlib, sys
from net.tunnel.lifetime import keep_open
asyncio.run(keep_open(sys.argv[1], pathlib.Path(sys.argv[2]), lambda news: print(news.state.name)))
"""


async def test_it_does_not_outlive_a_host_that_is_killed(cloudflare, tmp_path):
    command = [sys.executable, "-uc", HOST, relay_at(LOOPBACK, free_port()), tmp_path]
    host = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    async for line in host.stdout:
        if line.startswith(b"CONNECTING"):
            break
    assert cloudflare.running
    host.kill()
    await host.wait()
    await until(lambda: not cloudflare.running)
