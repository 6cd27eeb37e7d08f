"""Against a stand-in. The real cloudflared and its service are not tested."""

import asyncio
import logging
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from blackbox.engine.refusal import Refusal
from blackbox.games.blackbox import commands as c
from net import tunnel
from net.invite import Invite
from net.tunnel import Tunnel, find_cloudflared, install_line
from tests.net import fake_cloudflared as fake
from tests.net.proxy import free_port
from tests.net.wire import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in needs a shell")


@pytest.fixture
async def dig(bench, tmp_path, monkeypatch):
    """Makes a tunnel to the bench's relay that will behave in that way."""
    for name, value in fake.install(tmp_path).items():
        monkeypatch.setenv(name, value)
    made = []

    def dig(behaviour="normal"):
        monkeypatch.setenv("FAKE_CLOUDFLARED", behaviour)
        made.append(Tunnel(find_cloudflared(), bench.port, tmp_path / "a table"))
        made[-1].poll_s, made[-1].settle_s = 0.02, 0
        return made[-1]

    yield dig
    for each in made:
        await each.stop()


def gone(folder):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(fake.last_run(folder)["pid"]).status() == psutil.STATUS_ZOMBIE
    return True


def ignore(progress):
    pass


async def test_a_guest_joins_through_it_and_it_stops(bench, dig, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "net.relay")
    monkeypatch.setenv("TUNNEL_TOKEN", "the user's own")
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    await bench.start(proxies=tunnel.PROXIES, forwarded_header=tunnel.FORWARDED_HEADER)
    await bench.host()
    opened, progress = dig(), []
    address = await opened.start(progress.append)
    assert (await bench.player(relay=address).seated()).seat == "pilot"
    assert address.startswith("https://localhost:")
    assert len(set(progress)) == 3
    assert f"from {fake.GUEST}" in caplog.text

    run = fake.last_run(tmp_path)
    given = dict(zip(run["arguments"], run["arguments"][1:], strict=False))
    assert (given["--protocol"], run["tunnel_variables"]) == ("http2", [])
    assert "--no-autoupdate" in given and Path(given["--config"]).is_file()

    dying = asyncio.create_task(opened.died())
    await opened.stop()
    await asyncio.sleep(0.02)
    assert gone(tmp_path) and not dying.done()
    dying.cancel()


@pytest.mark.parametrize(
    ("behaviour", "code"),
    [("error", "tunnel_failed"), ("429", "tunnel_rationed"), ("never-ready", "tunnel_never_ready")],
)
async def test_a_tunnel_that_does_not_come_up_says_why(dig, tmp_path, behaviour, code):
    opened = dig(behaviour)
    if behaviour == "never-ready":
        opened.give_up_s = 1.5
    with pytest.raises(Refusal) as refused:
        await opened.start(ignore)
    assert refused.value.code == code
    assert gone(tmp_path)


async def test_a_program_that_cannot_run_says_so(tmp_path):
    with pytest.raises(Refusal, match="install it again"):
        await Tunnel(str(tmp_path / "missing"), free_port(), tmp_path).start(ignore)


async def test_cancelling_stops_even_a_deaf_one(dig, tmp_path):
    opened, progress = dig("deaf"), []
    opened.settle_s, opened.stop_s = 60, 0.2
    starting = asyncio.create_task(opened.start(progress.append))
    await until(lambda: len(progress) == 3)
    starting.cancel()
    await asyncio.wait([starting])
    await until(lambda: gone(tmp_path))
    assert starting.cancelled()


async def test_after_it_dies_in_mid_game_a_new_one_brings_the_guest_back(bench, dig):
    first = dig("dies")
    mech = await bench.host()
    pilot = await bench.player(relay=await first.start(ignore)).seated()
    for player, command in ((pilot, c.Ready()), (mech, c.Ready()), (mech, c.Start())):
        await player.command(command)
    await first.died()
    await until(lambda: pilot.trouble)
    await bench.passes(10_000, mech)
    pilot.invite = Invite(await dig().start(ignore), pilot.invite.code)
    await until(lambda: pilot.trouble is None)
    await pilot.command(c.Resume())
    await mech.command(c.Resume())
    assert mech.until(mech.view.deadline) == 600_000


async def test_it_does_not_outlive_a_host_that_is_killed(dig, tmp_path):
    script = """
import asyncio, pathlib, sys
from net.tunnel import Tunnel, find_cloudflared
asyncio.run(Tunnel(find_cloudflared(), int(sys.argv[1]), pathlib.Path(sys.argv[2])).start(print))
"""
    host = await asyncio.create_subprocess_exec(
        sys.executable, "-uc", script, str(free_port()), tmp_path, stdout=asyncio.subprocess.PIPE
    )
    await host.stdout.readline()
    await host.stdout.readline()
    assert not gone(tmp_path)
    host.kill()
    await host.wait()
    await until(lambda: gone(tmp_path))


def test_it_is_found_off_the_path_where_it_is_usually_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    ours = [each for each in tunnel._INSTALL_FOLDERS if not each.startswith("/")]
    monkeypatch.setattr(tunnel, "_INSTALL_FOLDERS", ours)
    assert find_cloudflared() is None
    fake.install(tmp_path / ".local/bin")
    assert find_cloudflared() == str(tmp_path / ".local/bin/cloudflared")


@pytest.mark.parametrize(
    ("system", "tool"), [("win32", "winget"), ("darwin", "brew"), ("linux", "curl")]
)
def test_each_system_has_its_install_line(monkeypatch, system, tool):
    monkeypatch.setattr(sys, "platform", system)
    assert install_line().split()[0] == tool
