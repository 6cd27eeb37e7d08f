import asyncio
import gzip
import re

import pytest
from websockets.asyncio.client import connect

from sounds.cues import Cue
from tests.net.proxy import LOOPBACK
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
    for address in re.findall(r"""(?:href="|src="|url\("?|@import)([^")]*)""", page.body):
        assert address.startswith((f"../page/{SITE.version}/", "data:", "#", "?door"))


@pytest.mark.parametrize(
    ("path", "status"), [("/healthz", 200), ("/a/healthz", 200), ("/", 200), ("/rooms", 404)]
)
async def test_other_paths(bench, path, status):
    assert (await get(bench.port, path)).status == status


async def test_files_are_cached_for_good_and_gzipped_for_those_who_ask(bench):
    path = f"/a/page/{SITE.version}/bundle.js"
    plain = await get(bench.port, path)
    small = await get(bench.port, path, {"Accept-Encoding": "gzip"})
    assert "immutable" in plain.headers["Cache-Control"]
    assert plain.headers["Content-Type"].startswith("text/javascript")
    assert gzip.decompress(small.bytes) == plain.bytes


async def test_every_sound_is_served_from_its_one_file(bench):
    for cue in Cue:
        served = await get(bench.port, f"/page/{SITE.version}/sounds/{cue.name.lower()}.wav")
        assert served.bytes == cue.path.read_bytes()


async def test_no_address_reaches_a_file_outside_the_page(bench):
    names = (
        "site.py",
        "../__init__.py",
        "%2e%2e/app.py",
        "kit/../bundle.js",
        "/etc/passwd",
        "%00",
    )
    paths = [f"/page/{SITE.version}/{name}" for name in names]
    for path in (*paths, "/page/000000000000/bundle.js", "/main.js", "/../pyproject.toml"):
        assert (await get(bench.port, path)).status == 404


@pytest.mark.parametrize(
    "path",
    ["/", f"/rooms/{CODE}", f"/page/{SITE.version}/bundle.js", "/healthz", "/nothing"],
    ids=range(5),
)
async def test_head_has_the_length_and_no_body(bench, path):
    reader, writer = await asyncio.open_connection(LOOPBACK, bench.port)
    writer.write(f"HEAD {path} HTTP/1.1\r\nHost: relay\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert body == b""
    assert b"Content-Length: %d" % len((await get(bench.port, path)).bytes) in head


async def test_nothing_can_be_posted(bench):
    assert (await get(bench.port, "/", method="POST")).status == 405


@pytest.mark.parametrize("typed", [CODE, "7k3m-9qxz", "a/7K3M%209QXZ", f"{CODE}?from=chat"])
async def test_a_code_alone_leads_to_its_room(bench, typed):
    answer = await get(bench.port, f"/{typed}")
    assert (answer.status, answer.headers["Location"]) == (302, f"rooms/{CODE}")
    assert (await get(bench.port, "/manifest.json")).status == 404


@pytest.mark.parametrize(
    ("agent", "compressed"),
    [
        ("(iPhone) AppleWebKit/605.1.15 Version/26.0 Mobile/15E148 Safari/604.1", False),
        ("(iPhone) AppleWebKit/605.1.15 CriOS/140.0 Mobile/15E148 Safari/604.1", False),
        ("(iPhone) AppleWebKit/605.1.15 Mobile/15E148 [FBAN/FBIOS]", False),
        ("(Android 15) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36", True),
        ("(Android 15) Gecko/140.0 Firefox/140.0", True),
    ],
)
async def test_frames_are_compressed_for_any_browser_but_safari(bench, agent, compressed):
    address = f"ws://{LOOPBACK}:{bench.port}/rooms/{CODE}"
    async with connect(address, origin="http://a", user_agent_header=agent, proxy=None) as link:
        assert bool(link.protocol.extensions) is compressed
