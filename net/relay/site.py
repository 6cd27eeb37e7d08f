"""The relay's answers to plain HTTP: the browser page and its files.

They come from a table in memory, so no URL ever becomes a path. Every file but the page is under
`page/VERSION/`, where the version is a hash of them all, and so can be cached for good.
"""

import asyncio
import gzip
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from net.invite import read_code

ROOM_PATH = re.compile(r"/rooms/([^/]*)/?$", re.I)
_CODE_PATH = re.compile(r"/([0-9a-z]{4}[- ]?[0-9a-z]{4})$", re.I)
_FILE_PATH = re.compile(r".*/page/(?P<version>[0-9a-f]{12})/(?P<name>.+)")

_TEXT = "text/plain; charset=utf-8"
_ALWAYS = {
    # The address is the invite, so it must not be passed on or listed.
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "X-Content-Type-Options": "nosniff",
    "Connection": "close",
}


class File:
    def __init__(self, media_type: str, body: bytes) -> None:
        self.media_type, self.body = media_type, body
        self.gzipped = gzip.compress(body, compresslevel=6, mtime=0)


@dataclass(frozen=True)
class Site:
    version: str
    start: File
    """The page at `/`."""
    door: File
    """The page at `/rooms/CODE`, the same for every code."""
    content_policy: str
    files: Mapping[str, File]


class SiteServer:
    def __init__(
        self, make_site: Callable[[], Site] | None, can_store: Callable[[], Awaitable[bool]]
    ) -> None:
        self._make_site, self._can_store = make_site, can_store
        self._turn = asyncio.Lock()

    async def answer(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            response = _say(HTTPStatus.METHOD_NOT_ALLOWED, "This is a Blackbox relay.")
            response.headers["Allow"] = "GET, HEAD"
        else:
            response = await self._find(request, path)
        if request.method == "HEAD":
            response.body = b""
        return response

    @cached_property
    def _site(self) -> asyncio.Task[Site]:
        """Made for the first visitor, on another thread, so that no launch or game waits for it."""
        assert self._make_site
        return asyncio.create_task(asyncio.to_thread(self._make_site))

    async def _find(self, request: Request, path: str) -> Response:
        in_room, wanted = ROOM_PATH.search(path), _FILE_PATH.fullmatch(path)
        if not in_room and path.endswith("/healthz"):
            if await self._can_store():
                return _say(HTTPStatus.OK, "ok")
            return _say(HTTPStatus.SERVICE_UNAVAILABLE, "cannot store: the disk is full or failing")
        if self._make_site and (in_room or wanted or path.endswith("/")):
            site = await asyncio.shield(self._site)
            async with self._turn:  # One answer to a turn of the loop: games never queue for long.
                await asyncio.sleep(0)
            if not wanted:
                headers = {
                    "Cache-Control": "no-store",
                    "Content-Security-Policy": site.content_policy,
                    "Blackbox-Page": site.version,
                }
                return _send(request, site.door if in_room else site.start, headers)
            if wanted["version"] == site.version and (file := site.files.get(wanted["name"])):
                return _send(request, file, {"Cache-Control": "max-age=31536000, immutable"})
        typed = None if in_room else _CODE_PATH.search(path)
        if typed and (code := read_code(typed[1])):
            # The address is relative, so that it keeps any prefix that a proxy has taken off.
            return _respond(HTTPStatus.FOUND, b"", {"Location": f"rooms/{code}"})
        return _say(HTTPStatus.NOT_FOUND, "This is a Blackbox relay.")


def _send(request: Request, file: File, headers: dict[str, str]) -> Response:
    headers |= {"Content-Type": file.media_type, "Vary": "Accept-Encoding"}
    if "gzip" in ",".join(request.headers.get_all("Accept-Encoding")):
        return _respond(HTTPStatus.OK, file.gzipped, headers | {"Content-Encoding": "gzip"})
    return _respond(HTTPStatus.OK, file.body, headers)


def send_json(body: bytes) -> Response:
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    return _respond(HTTPStatus.OK, body, headers)


def _say(status: HTTPStatus, line: str) -> Response:
    headers = {"Content-Type": _TEXT, "Cache-Control": "no-store"}
    return _respond(status, f"{line}\n".encode(), headers)


def _respond(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    headers |= _ALWAYS | {"Content-Length": str(len(body))}
    return Response(status, status.phrase, Headers(headers), body)
