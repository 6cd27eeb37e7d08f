"""`blackbox relay` as its operator meets it."""

import argparse
import asyncio
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from dataclasses import fields

import pytest

from blackbox.cli import main, relay
from net.invite import DEFAULT_PORT
from net.relay.limits import Limits
from tests.net.process import RelayProcess
from tests.net.proxy import Proxy
from tests.net.wire import CODE, Door, get

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@posix
async def test_it_announces_serves_without_qt_keeps_no_token_and_stops_cleanly(tmp_path):
    async with RelayProcess(tmp_path, environment={"PYTHONPROFILEIMPORTTIME": "1"}) as running:
        assert running.announced == f"listening on ws://127.0.0.1:{running.port}\n"
        second = (await running.process.stdout.readline()).decode()
        assert second == f"open http://127.0.0.1:{running.port}/ in a browser\n"
        assert (await get(running.port, "/healthz")).body == "ok\n"
        with Door(running.port) as door:
            mech, pilot = await door.game()
            stranger = await door.join()
            running.process.terminate()
            assert await mech.closed() == (1012, None)
            assert await running.process.wait() == 0

    assert "net.relay.server" in running.log
    for absent in ("PySide6", "qasync", "Traceback", CODE):
        assert absent not in running.log
    for present in ("Seated pilot of blackbox", "Turned away 127.0.0.1: room_full", "Stopped"):
        assert present in running.log
    kept = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert b"countdown_started" in kept
    assert not [wire for wire in (mech, pilot, stranger) if wire.token.encode() in kept]


async def test_a_killed_relay_comes_back_paused_with_every_acknowledged_command(tmp_path):
    async with RelayProcess(tmp_path) as running:
        with Door(running.port) as door:
            mech, pilot = await door.game()
            await pilot.do("start_repair", id="once", subsystem="hud")
            await asyncio.sleep(2.2)  # Longer than it may lose, with no command to date it by.
            await mech.ping()
            await running.kill()
            await running.start()
            pilot = await door.join(token=pilot.token)
            await pilot.do("start_repair", id="once", subsystem="hud")
            view = (await door.join(token=mech.token)).view
    assert (view["pause_cause"], view["repair"]["subsystem"]) == ("relay", "hud")
    assert abs(view["left_ms"] - (mech.view["deadline"] - mech.now)) <= 2000


@posix
async def test_a_frozen_relay_comes_back_paused_where_it_stopped(tmp_path):
    async with RelayProcess(tmp_path) as running:
        with Door(running.port) as door:
            mech, _ = await door.game()
            await mech.ping()
            left = mech.view["deadline"] - mech.now
            running.process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(2.3)
            running.process.send_signal(signal.SIGCONT)
            view = await mech.look()
    assert view["pause_cause"] == "relay"
    assert 0 <= left - view["left_ms"] < 2000


async def test_websocket_pings_keep_a_silent_client_present_through_a_proxy(tmp_path):
    async with RelayProcess(tmp_path) as running, Proxy(running.port, idle_s=4.5) as proxy:
        with Door(proxy.port) as door:
            mech, _ = await door.game()
            await asyncio.sleep(5)
            assert await mech.ping() == []


async def test_a_busy_default_port_gives_way_and_limits_come_from_flags_or_variables(tmp_path):
    variables = {"BLACKBOX_MESSAGE_BYTES": "200", "BLACKBOX_ROOMS": "1"}
    with ExitStack() as held:
        with suppress(OSError):  # Then it is busy already.
            held.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        process = RelayProcess(tmp_path, "--rooms", "2", port=None, environment=variables)
        running = await process.__aenter__()
    try:
        assert running.port != DEFAULT_PORT
        with Door(running.port) as door:
            await door.create("00000000")
            mech = await door.create()
            await mech.socket.send(" " * 201)
            assert await mech.closed() == (1009, None)
    finally:
        await running.kill()


async def test_a_busy_chosen_port_is_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with RelayProcess(tmp_path, port=port) as running:
            assert await running.process.wait() == 1
    assert running.log.startswith(f"The relay cannot listen on 127.0.0.1 port {port}: ")
    assert running.log.count("\n") == 1


async def test_a_data_folder_that_cannot_be_made_is_one_sentence(tmp_path):
    (tmp_path / "data").touch()
    async with RelayProcess(tmp_path) as running:
        assert await running.process.wait() == 1
    assert running.log.startswith("The relay cannot keep its rooms in ")
    assert running.log.count("\n") == 1


def policy_from(*flags):
    parser = argparse.ArgumentParser()
    relay.add_arguments(parser)
    return relay.policy_of(parser.parse_args(flags))


@pytest.mark.parametrize("name", [each.name for each in fields(Limits)])
def test_each_limit_is_a_flag_and_a_variable(name, monkeypatch):
    assert policy_from().limits == Limits()
    monkeypatch.setenv(f"BLACKBOX_{name.upper()}", " 7 ")
    assert policy_from().limits == Limits(**{name: 7})
    assert policy_from(f"--{name.replace('_', '-')}", "9").limits == Limits(**{name: 9})


def test_proxies_are_a_flag_and_a_variable(monkeypatch):
    monkeypatch.setenv("BLACKBOX_TRUSTED_PROXIES", "127.0.0.1, 10.1.2.3/8,::1")
    policy = policy_from("--forwarded-header", "CF-Connecting-IP")
    assert list(map(str, policy.proxies)) == ["127.0.0.1/32", "10.0.0.0/8", "::1/128"]
    assert policy.forwarded_header == "CF-Connecting-IP"


@pytest.mark.parametrize(
    "given",
    ["rooms=0", "rooms=1.5", "hello-seconds=nan", "port=65536", "port=-1", "trusted-proxies=me"],
)
def test_a_bad_setting_is_named(given, capsys):
    with pytest.raises(SystemExit):
        main(["relay", f"--{given}"])
    assert f"argument --{given.partition('=')[0]}: " in capsys.readouterr().err
