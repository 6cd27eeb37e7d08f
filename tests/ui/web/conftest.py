import shutil
from pathlib import Path

import pytest

from tests.ui.web.browser import Chromium
from tests.ui.web.served import ServingBench
from ui.web import public_site
from ui.web.site import HERE, make_site


@pytest.fixture(scope="session")
def chromium():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with Chromium() as chromium:
        yield chromium


@pytest.fixture
async def pick_up(chromium):
    """Gives a new `Phone` each time it is awaited: see `Chromium.phone`."""
    phones = []

    async def pick_up(*size, **options):
        phones.append(await chromium.phone(*size, **options))
        return phones[-1]

    yield pick_up
    for phone in phones:
        await phone.close()
    assert not [fault for phone in phones for fault in phone.faults]


@pytest.fixture
async def relay(tmp_path, monkeypatch):
    monkeypatch.setattr("net.relay.rooms.STALL", 60_000)  # A busy machine is not a sleeping one.
    async with ServingBench(tmp_path / "relay") as relay:
        yield relay


@pytest.fixture
async def human_relay(relay, human_eyes):
    """Its page ignores a press that comes sooner than a person could aim it."""
    relay.site = public_site
    await relay.start()
    return relay


@pytest.fixture(scope="session")
def bare_site(tmp_path_factory):
    """The page with stand_in.js for Blackbox's screens, and no other game's."""
    source = tmp_path_factory.mktemp("page") / "web"
    shutil.copytree(HERE, source, ignore=shutil.ignore_patterns("blackbox", "table"))
    (source / "blackbox").mkdir()
    shutil.copy(Path(__file__).with_name("stand_in.js"), source / "blackbox/index.js")
    return make_site(anyone_may_host=True, source=source)


@pytest.fixture
async def bare_relay(relay, bare_site):
    relay.site = lambda: bare_site
    await relay.start()
    return relay
