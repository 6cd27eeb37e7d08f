import re

import pytest

from net.relay.page import PAGE
from tests.net.wire import CODE, get


async def test_the_page_is_the_same_for_every_code_and_takes_no_seat(bench):
    mech = await bench.create(name="Secret Name")
    paths = (f"/rooms/{CODE}", "/rooms/00000000", "/games/a/rooms/no-such/", f"/rooms/{CODE}?x=<b>")
    pages = [await get(bench.port, path, {"Upgrade": "h2c"}) for path in paths]
    assert {(page.status, page.body) for page in pages} == {(200, PAGE)}
    assert await mech.ping() == []
    assert (await bench.join()).seat == "pilot"


async def test_the_page_loads_nothing_and_keeps_the_invite_private(bench):
    page = await get(bench.port, f"/rooms/{CODE}")
    assert page.headers.get_all("Content-Type") == ["text/html; charset=utf-8"]
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none';")
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert "noindex" in page.headers["X-Robots-Tag"]
    assert re.findall(r"(?:href=|src=|url\(|@import)\S*", page.body) == ['href="data:,">']


@pytest.mark.parametrize(
    ("path", "status"), [("/healthz", 200), ("/a/healthz", 200), ("/", 404), ("/rooms", 404)]
)
async def test_other_paths(bench, path, status):
    assert (await get(bench.port, path)).status == status
