"""`blackbox doctor` and `blackbox relay --tunnel`, against a stand-in for Cloudflare."""

import asyncio
import re
from pathlib import Path

import pytest

from blackbox.cli import main, tunnel
from net.relay.running import RelayThread, listen
from net.relay.server import Policy
from tests.net.proxy import LOOPBACK
from tests.net.wire import until


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("BLACKBOX_DATA", str(tmp_path / "data"))
    monkeypatch.setattr("net.doctor.DEFAULT_PORT", 0)
    monkeypatch.setattr("blackbox.cli.doctor._sound_trouble", lambda: None)


def doctor(capsys, *flags):
    """Its verdicts, from the sound to the round trip, and the whole report."""
    try:
        status = main(["doctor", *flags])
    except SystemExit as exit:
        status = exit.code
    report = capsys.readouterr().out
    verdicts = [line[13:23].strip() for line in report.splitlines()[1:]]
    assert status == ("FAILED" in verdicts)
    return verdicts, report


def test_the_doctor_tries_every_step_and_gives_nothing_away(cloudflare, capsys, tmp_path):
    verdicts, report = doctor(capsys, "--tunnel")
    assert verdicts == ["ok"] * 6
    assert "has its published checksum" in report
    assert not re.search("localhost|://|rooms", report) and str(tmp_path) not in report
    assert [each.name for each in (tmp_path / "data").iterdir()] == ["cloudflared"]


def test_the_doctor_contacts_nobody_unasked(cloudflare, capsys):
    assert doctor(capsys)[0] == ["ok"] * 3 + ["not tried"] * 3
    assert not cloudflare.requests and not cloudflare.runs


def test_the_doctor_names_the_step_that_fails(cloudflare, capsys):
    cloudflare.behave(ration=0)
    verdicts, report = doctor(capsys, "--tunnel")
    assert verdicts == ["ok"] * 4 + ["FAILED", "not tried"]
    assert "too many requests" in report


def test_the_doctor_finds_a_data_folder_that_cannot_be_made(capsys, tmp_path):
    (tmp_path / "data").touch()
    assert doctor(capsys)[0] == ["ok", "FAILED"] + ["not tried"] * 4


def test_a_relay_that_can_get_no_tunnel_says_why_and_stops(cloudflare, capsys, monkeypatch):
    monkeypatch.setattr("logging.basicConfig", lambda **options: None)
    monkeypatch.setattr("gc.set_threshold", lambda threshold: None)
    cloudflare.behave("offline")
    assert main(["relay", "--tunnel", "--host", LOOPBACK, "--port", "0"]) == 1
    assert "check that this computer is online" in capsys.readouterr().err


async def test_a_relay_prints_each_public_address(cloudflare, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(tunnel, "PATIENCE_S", 0.1)
    listener, printed = listen(LOOPBACK, 0, or_any=False), []
    relay = RelayThread(listener, tmp_path / "rooms", tunnel.trusted_by(Policy(), listener))
    running = asyncio.create_task(tunnel.beside(asyncio.Event().wait(), listener, tmp_path))

    def addresses():
        printed.extend(re.findall("public at (https://.+)", capsys.readouterr().out))
        return len(set(printed))

    await until(addresses)
    cloudflare.drop_tunnels()
    await until(lambda: len(cloudflare.runs) == 2)
    cloudflare.carry_tunnels()
    await until(lambda: addresses() == 2)
    running.cancel()
    await asyncio.wait([running])
    await relay.stop()
    await until(lambda: not cloudflare.running)
