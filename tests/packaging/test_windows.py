"""The Windows download, under Wine, hosting for players who are not on Windows.

packaging/wine packaging/desktop/freeze.py
pytest -m wine tests/packaging
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys

import pytest

from blackbox import __version__
from tests.net.tunnel.cloudflare import program
from tests.packaging.desktop import listening, screen, speakers, started, until
from tests.packaging.test_release import LOUDER_THAN_ALL_BUT_ZERO, ROOT, play_to_the_end
from tests.ui.web.browser import Chromium

pytestmark = [pytest.mark.wine, pytest.mark.timeout(600)]

WINE = ROOT / "packaging/wine"
FOR_WINE = ("PATH", "HOME", "XDG_CACHE_HOME", "BLACKBOX_WINE")

# Qt passes over an output that has no container ID, and Wine gives them none.
NAME_THE_OUTPUTS = r"""
import ctypes, winreg
ctypes.windll.winmm.waveOutGetNumDevs()
place = r"Software\Microsoft\Windows\CurrentVersion\MMDevices\Audio\Render"
container_id = "{8C7ED206-3F8A-4827-B3AB-AE9E1FAEFC6C},2"
outputs = winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place)
for index in range(winreg.QueryInfoKey(outputs)[0]):
    name = winreg.EnumKey(outputs, index)
    properties = winreg.CreateKey(outputs, name + r"\Properties")
    winreg.SetValueEx(properties, container_id, 0, winreg.REG_SZ, name)
"""


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    folder = tmp_path_factory.mktemp("My Downloads é")
    shutil.unpack_archive(ROOT / f"dist/blackbox-{__version__}-windows-amd64.zip", folder)
    return folder / "blackbox"


@pytest.fixture(scope="module")
def desk():
    subprocess.run([WINE, "--wait"], check=True)
    with screen() as display, speakers() as sound:
        yield display | sound
        subprocess.run([WINE, "--wait"], check=True)


@pytest.fixture(scope="module")
def windows(desk):
    outside = {name: os.environ[name] for name in FOR_WINE if name in os.environ}
    python(NAME_THE_OUTPUTS, desk | outside)
    return desk | outside | {"QT_QPA_PLATFORM": "windows"}


def python(script, environment):
    """What Windows' Python prints."""
    return subprocess.check_output([WINE, "-c", script], env=environment, input="", text=True)


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "short.toml").write_text("countdown_s = 20")
    return tmp_path / "short.toml"


@pytest.fixture
def chromium():
    with Chromium() as chromium:
        yield chromium


def events(recording):
    return [entry["event"]["type"] for entry in recording["log"]]


async def test_it_hosts_far_away_for_a_linux_window(
    download, desk, windows, cloudflare, scenario, tmp_path
):
    interpreter = python("import sys; print(end=sys.executable)", windows)
    cloudflare.program = program(cloudflare.folder, interpreter, windows=True)
    host = [WINE, download / "blackbox.exe", "host", "--tunnel", "--scenario", scenario]
    async with started(host, tmp_path / "mech", windows | cloudflare.environment) as mech:
        join = [sys.executable, "-m", "blackbox", "join", invite := await mech.line()]
        linux = desk | cloudflare.environment | {"PYTHONPATH": str(ROOT)}
        with screen() as its_own:  # With no window manager, Wine never gets the keyboard back.
            async with started(join, tmp_path / "pilot", linux | its_own) as pilot:
                recordings = await play_to_the_end(mech, pilot)
    assert "ERROR" not in mech.log + pilot.log
    assert invite.startswith("https://localhost:")
    assert "on win32" in mech.log and "/?os=windows&arch=amd64" in cloudflare.requests
    assert recordings[0] == recordings[1]
    assert events(recordings[0])[-1] == "core_exploded"


async def test_it_hosts_for_a_browser_and_is_heard(
    download, desk, windows, chromium, scenario, tmp_path
):
    host = [WINE, download / "blackbox.exe", "host", "--scenario", scenario]
    async with started(host, tmp_path / "mech", windows) as mech:
        port, code = await mech.table()
        pilot = await (await chromium.phone()).sit(f"http://127.0.0.1:{port}/rooms/{code}")
        await pilot.tap("I am ready")
        with listening(desk) as loudest:
            while not (kept := list(mech.data.glob("recordings/*.json"))):
                await mech.press("space")
                await pilot.press("Space")
                await asyncio.sleep(0.5)
            await until(lambda: loudest() > LOUDER_THAN_ALL_BUT_ZERO, loudest)
        assert "ERROR" not in mech.log
    assert events(json.loads(kept[0].read_bytes()))[-1] == "core_exploded"
    await until(lambda: any('"phase":"ended"' in frame for frame in pilot.received))
    assert not pilot.faults


async def test_its_doctor_prints_a_clean_report(download, windows, tmp_path):
    command = [WINE, download / "blackbox-terminal.exe", "doctor", "--no-tunnel"]
    async with started(command, tmp_path, windows) as doctor:
        preamble, *findings = [await doctor.line() for _ in range(4)]
    assert "(download)" in preamble and "Windows" in preamble
    assert [each[13:23].strip() for each in findings] == ["ok"] * 3
