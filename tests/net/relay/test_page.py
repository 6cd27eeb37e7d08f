import re

import pytest

from tests.net.wire import CODE, get
from ui.web import public_site

SITE = public_site()


@pytest.fixture(autouse=True)
async def serving(bench):
    await bench.start(site=lambda: SITE)


async def test_the_page_is_the_same_for_every_code_and_takes_no_seat(bench):
    mech = await bench.create(name="Secret Name")
    paths = (f"/rooms/{CODE}", "/rooms/00000000", "/games/a/rooms/no-such", f"/rooms/{CODE}?x=<b>")
    pages = [await get(bench.port, path, {"Upgrade": "h2c"}) for path in paths]
    assert {(page.status, page.body) for page in pages} == {(200, SITE.door.body.decode())}
    assert await mech.ping() == []
    assert (await bench.join()).seat == "pilot"


async def test_the_page_asks_no_other_host_and_keeps_the_invite_private(bench):
    page = await get(bench.port, f"/rooms/{CODE}")
    assert page.headers.get_all("Content-Type") == ["text/html; charset=utf-8"]
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none';")
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert page.headers["Cache-Control"] == "no-store"
    assert "noindex" in page.headers["X-Robots-Tag"]
    for address in re.findall(r"""(?:href="|src="|url\(|@import)([^")]*)""", page.body):
        assert address.startswith((f"../page/{SITE.version}/", "data:", "#"))


@pytest.mark.parametrize(
    ("path", "status"), [("/healthz", 200), ("/a/healthz", 200), ("/", 200), ("/rooms", 404)]
)
async def test_other_paths(bench, path, status):
    assert (await get(bench.port, path)).status == status
