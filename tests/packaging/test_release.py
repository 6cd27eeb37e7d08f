"""What a player downloads or installs, run in a strange folder with an empty PATH.

packaging/build
pytest -m release
"""

import asyncio
import json
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import trustme

from blackbox import __version__
from blackbox.games import GAMES
from tests.net.process import RelayProcess
from tests.net.proxy import Proxy
from tests.net.wire import Door
from tests.packaging.desktop import listening, screen, speakers, started, until
from tests.packaging.page import serves_a_hosts_page, serves_the_page

pytestmark = [pytest.mark.release, pytest.mark.timeout(300)]
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb and PulseAudio")

ROOT = Path(__file__).parents[2]
PACKAGES = ("blackbox", "net", "sounds", "ui")
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
PROGRAM = {"win32": "blackbox.exe", "darwin": "Blackbox.app/Contents/MacOS/blackbox"}
NEEDED_ON_WINDOWS = ("SYSTEMROOT", "USERPROFILE", "TEMP")
LOUDER_THAN_ALL_BUT_ZERO = 0.2


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    [archive] = (ROOT / "dist").glob(f"blackbox-{__version__}-{SYSTEM}-*")
    folder = tmp_path_factory.mktemp("My Downloads é")
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-xk", archive, folder], check=True)
    else:
        shutil.unpack_archive(archive, folder)
    return folder / "blackbox"


@pytest.fixture(scope="module")
def download(unpacked):
    return unpacked / PROGRAM.get(sys.platform, "blackbox")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The command, from a wheel that was installed into a venv of its own."""
    folder = tmp_path_factory.mktemp("wheel")
    programs = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run(["uv", "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    subprocess.run(["uv", "venv", "--quiet", "-p", sys.executable, programs.parent], check=True)
    install = ["uv", "pip", "install", "--quiet", "-p", programs.parent, *folder.glob("*.whl")]
    subprocess.run(install, check=True)
    return Path(shutil.which("blackbox", path=programs))


@pytest.fixture(params=["download", "wheel"])
def blackbox(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def desk():
    if sys.platform == "linux":
        with screen() as display, speakers() as sound:
            yield display | sound
    else:
        yield {name: os.environ[name] for name in NEEDED_ON_WINDOWS if name in os.environ}


def certified(authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context


def test_the_download_is_small_and_carries_its_licences(unpacked):
    assert sum(file.lstat().st_size for file in unpacked.rglob("*")) <= 170 << 20
    licences = unpacked / "licences"
    assert "LESSER GENERAL PUBLIC LICENSE" in (licences / "LGPL-3.0.txt").read_text()
    parts = {"blackbox-console", "jetbrains-mono", "python", "qasync", "websockets"}
    assert parts <= {file.parent.name for file in licences.glob("*/*")}


def test_every_data_file_is_there(blackbox):
    carried = {file.as_posix() for file in blackbox.parents[1].rglob("*")}
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.*")):
        if not file.name.endswith((".py", ".pyc", ".d.ts")):  # Only tsc reads a .d.ts.
            name = file.relative_to(ROOT).as_posix()
            assert any(path.endswith(f"/{name}") for path in carried), name


async def test_it_gives_its_version_and_help(blackbox, desk, tmp_path):
    async with started([blackbox, "--version"], tmp_path, desk) as program:
        assert await program.line() == f"blackbox {__version__}"
    async with started([blackbox, "host", "--help"], tmp_path, desk) as program:
        assert (await program.line()).startswith("usage: blackbox host")


async def test_its_relay_and_its_host_both_serve_the_page(blackbox, desk, tmp_path):
    async with started([blackbox, "relay", "--port", "0"], tmp_path / "relay", desk) as relay:
        await serves_the_page(int((await relay.line()).rpartition(":")[2]))
    async with started([blackbox, "host"], tmp_path / "host", desk) as host:
        port, _ = await host.table()
        await serves_a_hosts_page(port)


async def test_an_install_from_a_git_url_serves_the_page_with_no_node_or_qt(tmp_path):
    """From a repository of the files that are tracked, or would be, as they stand."""
    clone, venv = tmp_path / "clone", tmp_path / "venv"
    for name in (*PACKAGES, "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        (shutil.copytree if name in PACKAGES else shutil.copy)(ROOT / name, clone / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message", "All"]):
        subprocess.run(["git", *step], cwd=clone, check=True, capture_output=True)
    install = ["uv", "pip", "install", "--quiet", "-p", venv]
    subprocess.run(["uv", "venv", "--quiet", "-p", sys.executable, venv], check=True)
    subprocess.run([*install, "-r", ROOT / "packaging/relay/requirements.txt"], check=True)
    subprocess.run([*install, "--no-deps", f"git+{clone.as_uri()}"], check=True)
    python = venv / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    alone = {"PYTHONPATH": "", "PATH": ""}
    async with RelayProcess(tmp_path, python=python, environment=alone) as relay:
        await serves_the_page(relay.port)


@pytest.mark.parametrize("game", GAMES)
async def test_it_hosts_every_game(download, desk, tmp_path, game):
    async with started([download, "host", "--game", game], tmp_path, desk) as host:
        port, code = await host.table()
        with Door(port) as door:
            guest = await door.join(code)
            assert guest.seen[0]["game"] == game
        assert f"Blackbox {__version__}" in host.log
        assert "ERROR" not in host.log


async def test_an_untrusted_certificate_is_refused_with_the_reason(download, desk, tmp_path):
    async with started([download, "host"], tmp_path / "host", desk) as host:
        port, code = await host.table()
        async with Proxy(port, tls=certified(trustme.CA())) as edge:
            join = [download, "join", f"https://127.0.0.1:{edge.port}/rooms/{code}"]
            async with started(join, tmp_path / "guest", desk) as guest:
                await until(lambda: "cannot be trusted (" in guest.log, lambda: guest.log)
    assert edge.heads == []


@linux
async def test_two_windows_play_to_zero_over_tls_and_it_is_heard(blackbox, desk, tmp_path):
    scenario, trusted, authority = tmp_path / "short.toml", tmp_path / "ca.pem", trustme.CA()
    scenario.write_text("countdown_s = 8")
    authority.cert_pem.write_to_path(trusted)

    async with started([blackbox, "host", "--scenario", scenario], tmp_path / "mech", desk) as mech:
        port, code = await mech.table()
        async with Proxy(port, tls=certified(authority)) as edge:
            join = [blackbox, "join", f"https://127.0.0.1:{edge.port}/rooms/{code}"]
            trusting = desk | {"SSL_CERT_FILE": str(trusted)}
            async with started(join, tmp_path / "pilot", trusting) as pilot:
                with listening(desk) as loudest:
                    recordings = await play_to_the_end(mech, pilot)
                    await until(lambda: loudest() > LOUDER_THAN_ALL_BUT_ZERO, loudest)
                window = psutil.Process(pilot.process.pid)
                programs = [window, *window.children()]  # Sound has a process of its own.
                loaded = "\n".join(part.path for each in programs for part in each.memory_maps())
                for player in (pilot, mech):
                    player.process.terminate()
                    assert await player.process.wait() == 0
                    assert "ERROR" not in player.log

    assert recordings[0] == recordings[1]
    events = [entry["event"]["type"] for entry in recordings[0]["log"]]
    assert (events.count("woke"), events[-1]) == (2, "core_exploded")
    assert "libQt6Multimedia" in loaded
    assert sys.prefix not in loaded


async def play_to_the_end(*players):
    """Space does whatever the cue line says: ready, begin, open your eyes, say their name."""
    async with asyncio.timeout(90):
        while len(kept := [f for each in players for f in each.data.glob("recordings/*.json")]) < 2:
            for player in players:
                await player.press("space")
            await asyncio.sleep(0.5)
    return [json.loads(file.read_bytes()) for file in kept]


@linux
def test_the_menu_entry_names_the_program_where_it_is(unpacked, tmp_path):
    menu = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([unpacked / "add-to-menu"], env=menu, check=True)
    entry = (tmp_path / "applications" / "blackbox-console.desktop").read_text()
    assert f'Exec="{unpacked}/blackbox"\n' in entry
    assert [icon.stem for icon in tmp_path.rglob("*.png")] == ["blackbox-console"]
