"""Fetching cloudflared and keeping it, against a stand-in. The real service is not tested."""

import asyncio
import errno
import hashlib
import os
from pathlib import Path

import pytest
import trustme

from blackbox.engine.refusal import Refusal
from net.tunnel import copies
from tests.net.proxy import SystemProxy, answering, free_port
from tests.net.tunnel.cloudflare import program
from tests.net.wire import until


@pytest.fixture
def own(tmp_path, cloudflare):
    return copies.OwnCopies(tmp_path / "données")


def files(tmp_path):
    return [each for each in (tmp_path / "données").rglob("*") if each.is_file()]


def ignore(share):
    pass


@pytest.mark.parametrize("packed", [False, True])
async def test_it_is_fetched_checked_and_kept(cloudflare, own, tmp_path, packed):
    cloudflare.packed, shares = packed, []
    assert await own.kept() is None
    fetched = await own.fetch(shares.append)
    assert fetched.read_bytes() == cloudflare.program and os.access(fetched, os.X_OK)
    assert shares == sorted(shares) and shares[-1] == 1
    assert files(tmp_path) == [fetched] == [await own.kept()]


async def test_the_published_checksum_may_be_the_archives(cloudflare, own, monkeypatch):
    cloudflare.packed = True
    monkeypatch.setattr(type(cloudflare), "download", archive := cloudflare.download)
    cloudflare.release = {"checksum": hashlib.sha256(archive).hexdigest().upper()}
    assert (await own.fetch(ignore)).read_bytes() == cloudflare.program


@pytest.mark.parametrize(
    ("system", "machine", "asked"),
    [
        ("Windows", "AMD64", ["os=windows&arch=amd64"]),
        ("Linux", "x86_64", ["os=linux&arch=amd64"]),
        ("Darwin", "arm64", ["os=darwin&arch=arm64", "os=darwin&arch=amd64"]),
    ],
)
async def test_it_is_for_this_computer(cloudflare, own, monkeypatch, system, machine, asked):
    cloudflare.processors = ["amd64"]
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    await own.fetch(ignore)
    assert [each[2:] for each in cloudflare.requests if "?" in each] == asked


@pytest.mark.parametrize(
    ("what", "value", "code"),
    [
        ("cut_short", True, "cut_short"),
        ("release", {"checksum": "0" * 64}, "wrong_checksum"),
        ("release", {"compressed": True}, "wrong_checksum"),
        ("release", {"checksum": ""}, "not_offered"),
        ("release", {"checksum": None}, "not_offered"),
        ("release", {"url": 7}, "not_offered"),
        ("release", {"url": "http://127.0.0.1/cloudflared"}, "not_https"),
        ("release", {"url": Path(__file__).as_uri()}, "not_https"),
        ("moved_to", "http://127.0.0.1/cloudflared", "not_https"),
        ("processors", [], "not_offered"),
        ("status", 503, "not_offered"),
        ("status", 429, "tunnel_rationed"),
    ],
)
async def test_a_bad_download_leaves_nothing(cloudflare, own, tmp_path, what, value, code):
    setattr(cloudflare, what, value)
    assert await why_not(own) == code
    assert not files(tmp_path)


async def why_not(own):
    with pytest.raises(Refusal) as refused:
        await own.fetch(ignore)
    return refused.value.code


async def test_offline(own, monkeypatch):
    monkeypatch.setenv(copies.SOURCE, f"https://127.0.0.1:{free_port()}")
    assert await why_not(own) == "offline"


async def test_a_null_is_read_as_absent(cloudflare, own):
    cloudflare.release = {"error": None, "compressed": None, "version": None}
    assert (await own.fetch(ignore)).read_bytes() == cloudflare.program


@pytest.mark.parametrize("answer", [b"", b"HTTP/1.1 403 Forbidden\r\n\r\n"])
async def test_a_network_that_breaks_off_tls_is_not_called_offline(own, monkeypatch, answer):
    async def refuse(reader, writer):
        await reader.read(4096)
        writer.write(answer)
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as server:
        monkeypatch.setenv(copies.SOURCE, f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        assert await why_not(own) == "filtered"


async def test_a_service_that_cannot_be_trusted_is_asked_nothing(cloudflare, own):
    trustme.CA().cert_pem.write_to_path(os.environ["SSL_CERT_FILE"])
    assert await why_not(own) == "intercepted"
    assert not cloudflare.requests


async def test_the_systems_proxy_is_used_and_blamed(cloudflare, own, monkeypatch):
    async with answering(b"HTTP/1.1 407 Who\r\nContent-Length: 0\r\n\r\n") as port:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{port}")
        assert await why_not(own) == "proxy_in_the_way"
    async with SystemProxy(int(cloudflare.service.rpartition(":")[2])) as office:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{office.port}")
        await own.fetch(ignore)
    assert len(office.heads) == len(cloudflare.requests) == 3


@pytest.mark.parametrize(
    ("number", "code"), [(errno.ENOSPC, "disk_full"), (errno.EACCES, "cannot_keep")]
)
async def test_a_disk_that_fails_halfway_keeps_nothing(own, tmp_path, monkeypatch, number, code):
    write = Path.write_bytes

    def half(path, content):
        write(path, content[:50])
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "write_bytes", half)
    assert await why_not(own) == code
    assert not files(tmp_path)


async def test_a_stalled_download_can_be_cancelled(cloudflare, own, tmp_path):
    cloudflare.flowing.clear()
    shares = []
    fetching = asyncio.create_task(own.fetch(shares.append))
    await until(lambda: shares)
    fetching.cancel()
    await asyncio.wait([fetching])
    assert fetching.cancelled() and shares[-1] <= 0.5
    assert not files(tmp_path)


async def test_a_copy_that_has_changed_is_thrown_away(own, tmp_path):
    (await own.fetch(ignore)).write_bytes(b"something else")
    assert await own.kept() is None
    assert not files(tmp_path)


async def test_only_an_old_copy_is_refreshed(cloudflare, own, tmp_path):
    old = await own.fetch(ignore)
    cloudflare.program = program(cloudflare.folder, version=2)
    await own.refresh(old)
    assert await own.kept() == old
    os.utime(old.parent, (0, 0))
    cloudflare.status = 503
    await own.refresh(old)
    assert await own.kept() == old
    cloudflare.status = 200
    await own.refresh(old)
    assert (await own.kept()).read_bytes() == cloudflare.program
    assert len(files(tmp_path)) == 1


def test_an_installed_copy_is_found_on_the_path_or_off_it(cloudflare, tmp_path, monkeypatch):
    monkeypatch.delenv(copies.SOURCE)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("PATH", os.pathsep.join([".", str(tmp_path / "bin")]))
    monkeypatch.setattr(copies, "_INSTALL_FOLDERS", ["~/.local/bin"])
    monkeypatch.chdir(cloudflare.install(tmp_path / "Downloads").parent)
    assert copies.installed() is None
    assert cloudflare.install(tmp_path / ".local/bin") == copies.installed()
    assert cloudflare.install(tmp_path / "bin") == copies.installed()
