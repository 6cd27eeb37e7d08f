"""Fetching cloudflared as its own updater does: a service names the download and its SHA-256.

These calls block. The program is held in memory until it has been checked.
"""

import hashlib
import io
import logging
import platform
import ssl
import tarfile
import urllib.request
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit

import msgspec

from blackbox import __version__
from blackbox.engine.refusal import Refusal
from net.client.dial import system_proxy, trusting
from net.tunnel.problems import TunnelProblem

log = logging.getLogger(__name__)

SERVICE = "https://update.argotunnel.com"
LARGEST = 256 << 20
SILENCE_S = 20

_GO_NAMES = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "arm", "i686": "386", "x86": "386"}


class Release(msgspec.Struct, frozen=True):
    url: str = ""
    version: str = ""
    checksum: str = ""
    """Of the program or of its archive: Cloudflare's own tools disagree, so either will do."""
    compressed: bool = False
    error: str = ""


def latest(service: str) -> Release:
    """For this system and processor."""
    system, machine = platform.system().lower(), platform.machine().lower()
    processor = _GO_NAMES.get(machine, machine)
    try:
        return _ask(service, system, processor)
    except Refusal as refusal:
        emulates_intel = processor == "arm64" and system in ("darwin", "windows")
        if emulates_intel and refusal.reason is TunnelProblem.NOT_OFFERED:
            return _ask(service, system, "amd64")
        raise


def download(release: Release, on_progress: Callable[[float], None]) -> bytes:
    """The program, once it has its published checksum. `on_progress` gets the share so far."""
    fetched = _get(release.url, on_progress)
    packed = release.compressed or urlsplit(release.url).path.endswith(".tgz")
    program = _unpacked(fetched) if packed else fetched
    checksums = (hashlib.sha256(each).hexdigest() for each in (program, fetched))
    if release.checksum.lower() not in checksums:
        raise Refusal(TunnelProblem.WRONG_CHECKSUM)
    return program


def _ask(service: str, system: str, processor: str) -> Release:
    answer = _get(f"{service}?{urlencode({'os': system, 'arch': processor})}")
    try:
        told = msgspec.json.decode(answer, type=dict | None) or {}
        release = msgspec.convert({k: v for k, v in told.items() if v is not None}, Release)
    except msgspec.DecodeError as error:
        raise Refusal(TunnelProblem.NOT_OFFERED, detail="its answer cannot be read") from error
    if release.error or not (release.url and release.checksum):
        log.info("No cloudflared for %s on %s: %s", system, processor, release.error)
        raise Refusal(TunnelProblem.NOT_OFFERED, detail=f"{system} on {processor}")
    return release


def _unpacked(archive: bytes) -> bytes:
    """The one file in it. Its name is never used."""
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r|gz") as files:
            for member in files:
                if member.isfile() and (file := files.extractfile(member)):
                    return file.read(LARGEST)
    except (tarfile.TarError, zlib.error, EOFError) as error:
        log.info("cloudflared cannot be unpacked: %s", error)
    raise Refusal(TunnelProblem.WRONG_CHECKSUM)


def _get(url: str, on_progress: Callable[[float], None] = lambda share: None) -> bytes:
    body = bytearray()
    with _opened(url) as response:
        size = response.length or 0
        try:
            while chunk := response.read1(1 << 16):
                body += chunk
                if max(size, len(body)) > LARGEST:
                    raise Refusal(TunnelProblem.NOT_OFFERED, detail="the download is too large")
                on_progress(len(body) / size if size else 0)
        except (OSError, HTTPException) as error:
            raise Refusal(TunnelProblem.CUT_SHORT) from error
    if len(body) < size:
        raise Refusal(TunnelProblem.CUT_SHORT)
    return bytes(body)


class _HttpsOnly(urllib.request.BaseHandler):
    """Sees each request before any other handler does, those of a redirect too."""

    def default_open(self, request: urllib.request.Request) -> None:
        if urlsplit(request.full_url).scheme != "https":
            raise Refusal(TunnelProblem.NOT_HTTPS)


@contextmanager
def _opened(url: str) -> Iterator[HTTPResponse]:
    proxy = system_proxy(url)
    opener = urllib.request.build_opener(
        _HttpsOnly,
        urllib.request.ProxyHandler({"https": proxy} if proxy else {}),
        urllib.request.HTTPSHandler(context=trusting()),
    )
    opener.addheaders = [("User-Agent", f"blackbox/{__version__}")]
    try:
        response = opener.open(url, timeout=SILENCE_S)
    except (OSError, HTTPException, ValueError) as error:
        log.info("%s cannot be fetched: %s", url, type(error).__name__ if proxy else error)
        raise _explain(error, proxied=bool(proxy)) from error
    with response:
        yield response


def _explain(error: Exception, proxied: bool) -> Refusal:
    match error:
        case HTTPError(code=HTTPStatus.TOO_MANY_REQUESTS):
            return Refusal(TunnelProblem.TUNNEL_RATIONED)
        case HTTPError():
            return Refusal(TunnelProblem.NOT_OFFERED, detail=f"HTTP {error.code}")
        case URLError(reason=ssl.SSLCertVerificationError()):
            return Refusal(TunnelProblem.INTERCEPTED)
        case URLError(reason=ssl.SSLError() | ConnectionResetError()) if not proxied:
            return Refusal(TunnelProblem.FILTERED)
        case _:
            return Refusal(TunnelProblem.PROXY_IN_THE_WAY if proxied else TunnelProblem.OFFLINE)
