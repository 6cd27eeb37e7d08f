"""packaging/relay/, as far as it can be run with no container engine and no service manager."""

import asyncio
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tomllib
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from blackbox.cli import _parser
from tests.net.bench import Bench
from tests.net.process import RelayProcess
from tests.net.proxy import free_port
from tests.net.wire import CODE, Door, until
from tests.packaging.page import serves_the_page

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a relay is deployed on Linux")

ROOT = Path(__file__).parents[2]
HERE = ROOT / "packaging" / "relay"
WINDOW = ("PySide6", "qasync", "segno")
UNIT = HERE / "blackbox-relay@.service"

ON_LOOPBACK_ONLY = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	ocsp_stapling off
	default_bind 127.0.0.1
	servers {
		protocols h1 h2
	}
"""


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_the_requirements_are_the_projects_less_the_window():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = re.findall(r"^\w.*", (HERE / "requirements.txt").read_text(), re.M)
    assert listed == [each for each in project if not each.startswith(WINDOW)]


@needs("uv")
@pytest.mark.thorough
async def test_the_containerfiles_steps_install_a_relay_without_qt(tmp_path):
    """uv stands in for venv and pip, because it takes a second and keeps a cache."""
    source, venv = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    build = (HERE / "Containerfile").read_text().split("\nFROM ")[1]
    for step, words in re.findall(r"^(COPY|RUN) (.*)", build, re.M):
        match step, words.split():
            case "COPY", [*files, "./"]:
                for file in files:
                    shutil.copy(ROOT / file, source)
            case "COPY", [folder, target]:
                shutil.copytree(ROOT / folder, source / target)
            case "RUN", ["python", "-m", "venv", "/opt/blackbox"]:
                subprocess.run(["uv", "venv", "-p", sys.executable, venv], check=True)
            case "RUN", ["/opt/blackbox/bin/pip", *rest]:
                subprocess.run(["uv", "pip", *rest, "-p", venv], cwd=source, check=True)
            case _:
                pytest.fail(f"cannot imitate {step} {words}")
    shutil.rmtree(source)

    assert list(venv.rglob("websockets")) and not list(venv.rglob("PySide6*"))
    alone = {"python": venv / "bin" / "python", "environment": {"PYTHONPATH": ""}}
    async with RelayProcess(tmp_path, **alone) as relay:
        await serves_the_page(relay.port)
        with Door(relay.port) as door:
            _, pilot = await door.game()
    assert pilot.view["phase"] == "running"


def test_the_unit_runs_a_command_that_exists(monkeypatch):
    unit = UNIT.read_text().replace("%i", "8310").replace("%S", "/var/lib")
    settings = dict(re.findall(r"^(\w+)=(.*)", unit, re.M))
    monkeypatch.setenv(*settings["Environment"].split("="))
    given = _parser().parse_args(shlex.split(settings["ExecStart"])[1:])
    assert (given.host, given.port) == ("127.0.0.1", 8310)
    assert given.data == Path("/var/lib", settings["StateDirectory"])
    assert list(map(str, given.trusted_proxies)) == ["127.0.0.1/32"]


@needs("systemd-analyze")
def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = tmp_path / "blackbox-relay@8309.service"
    unit.write_text(UNIT.read_text().replace("/opt/blackbox/bin/blackbox", sys.executable))
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verdict.returncode == 0
    assert "blackbox-relay" not in verdict.stderr


@asynccontextmanager
async def caddy(folder, port, first, second):
    """Yields the certificate of its own authority, once it is serving."""
    site = (HERE / "Caddyfile").read_text().replace("relay.example.org", f"localhost:{port}")
    site = site.replace("1:8309", f"1:{first}").replace("1:8310", f"1:{second}")
    (folder / "Caddyfile").write_text(site.replace("\n{\n", f"\n{ON_LOOPBACK_ONLY}", 1))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    process = await asyncio.create_subprocess_exec(
        "caddy", "run", cwd=folder, env=os.environ | homes
    )
    try:
        await until(lambda: list(folder.rglob("localhost.json")) and listening(port))
        await asyncio.sleep(0.3)  # It stores a certificate before it serves it.
        yield folder / "caddy/pki/authorities/local/root.crt"
    finally:
        process.kill()
        await process.wait()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@needs("caddy")
async def test_caddy_serves_two_relays_under_two_prefixes_over_tls(tmp_path, monkeypatch, capfd):
    port = free_port()
    async with (
        Bench(tmp_path / "a") as a,
        Bench(tmp_path / "b") as b,
        caddy(tmp_path, port, a.port, b.port) as authority,
    ):
        monkeypatch.setenv("SSL_CERT_FILE", str(authority))
        site = f"https://localhost:{port}"
        await a.host(relay=f"{site}/a")
        assert (await a.player(relay=site).seated()).seat == "pilot"
        assert (await b.player(relay=f"{site}/b").turned_away()).code == "no_such_room"
        await b.host(relay=f"{site}/b")
        assert (a.store.count(), b.store.count()) == (1, 1)
        await b.stop()
        assert (await b.player(relay=f"{site}/b").turned_away()).code == "relay_down"
    log = capfd.readouterr().err
    assert '"status":502' in log and CODE not in log
