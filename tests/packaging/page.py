"""Whether a relay, however it was installed, serves the whole of the browser page."""

from unittest import mock

from tests.net.wire import CODE, get
from ui.desktop import sight
from ui.web import desktop_site, public_site

HUMAN_DELAYS = sight.DELAYS
"""It is written into the page, and tests run with another."""


async def serves_the_page(port, site=public_site):
    """The version is a hash of every file, so one that was left behind would change it."""
    with mock.patch.object(sight, "DELAYS", HUMAN_DELAYS):
        wanted = site()
    assert (await get(port, f"/rooms/{CODE}")).bytes == wanted.door.body
    for name in ("bundle.js", "fonts/regular.woff2", "sounds/zero.wav"):
        assert (await get(port, f"/page/{wanted.version}/{name}")).bytes == wanted.files[name].body


async def serves_a_hosts_page(port):
    await serves_the_page(port, desktop_site)
