"""A stand-in for cloudflared: its metrics port, and a TLS proxy on loopback for the tunnel.

It prints and does what the real one's source says. `cloudflare.py` makes a program of it, and tells
it through files in one folder how Cloudflare is behaving.
"""

import argparse
import asyncio
import json
import os
import signal
import ssl
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

GUEST = "203.0.113.7"
"""The address that every guest is said to come from."""

UNREACHED = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": '
LAST_WORDS = {
    "offline": UNREACHED + "dial tcp: lookup api.trycloudflare.com: no such host",
    "cut": UNREACHED + "EOF",
    "forged": UNREACHED + "tls: failed to verify certificate: x509: unknown authority",
    "rationed": "ERR Error unmarshaling QuickTunnel response: error code: 1015 "
    'status_code="429 Too Many Requests"',
    "broken": 'ERR Error unmarshaling QuickTunnel response status_code="500 Internal Server Error"',
}


class Tunnel:
    def __init__(self, folder, origin, name_takes_s):
        self._folder, self._origin = folder, origin
        self._resolves_at = time.monotonic() + name_takes_s
        self._asked, self._links = set(), set()

    @property
    def connected(self):
        return not (self._folder / "down").exists()

    async def serve(self, metrics):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self._folder / "localhost.pem")
        edge = await asyncio.start_server(self._admit, "127.0.0.1", 0, ssl=tls)
        self._name = f"localhost:{edge.sockets[0].getsockname()[1]}"
        say(f"INF |  https://{self._name}  |", "More than a pipe holds. " * 4000)
        await asyncio.start_server(self._measure, metrics.hostname, metrics.port)
        while True:  # A dead tunnel never ends the program.
            await asyncio.sleep(0.05)
            while self._links and not self.connected:
                self._links.pop().transport.abort()

    async def _admit(self, reader, writer):
        if time.monotonic() < self._resolves_at:
            self._resolves_at += 1800  # Looked up too soon, a name is remembered as missing.
            writer.close()
            return
        with suppress(OSError, EOFError), closing(writer):
            head = await reader.readuntil(b"\r\n\r\n")
            say(f"DBG dest=https://{self._name}{head.split()[1].decode()}")
            if (self._folder / "silent").exists():  # It still says that it is ready.
                await reader.read()
                return
            if not self.connected:
                writer.write(b"HTTP/1.1 530 Tunnel Error\r\nContent-Length: 0\r\n\r\n")
                return
            from_relay, to_relay = await asyncio.open_connection(*self._origin)
            self._links |= {writer, to_relay}
            to_relay.write(head[:-2] + f"CF-Connecting-IP: {GUEST}\r\n\r\n".encode())
            await asyncio.gather(carry(reader, to_relay), carry(from_relay, writer))

    async def _measure(self, reader, writer):
        with suppress(OSError, EOFError), closing(writer):
            path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
            first_time = path not in self._asked  # Like the real one, it has no answer at first.
            self._asked.add(path)
            unready = path == "/ready" and (first_time or not self.connected)
            body = json.dumps({"hostname": "" if first_time else self._name})
            writer.write(f"HTTP/1.0 {503 if unready else 200} -\r\n\r\n{body}".encode())


async def carry(reader, writer):
    with suppress(OSError), closing(writer):
        while data := await reader.read(65536):
            writer.write(data)


def say(*words):
    print(*words, file=sys.stderr, flush=True)


def main(folder):
    folder = Path(folder)
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    for flag in ("--config", "--protocol", "--grace-period", "--metrics", "--url"):
        parser.add_argument(flag, required=True)
    given = parser.parse_args()
    mood = json.loads((folder / "mood.json").read_text())
    if mood["deaf"]:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    variables = [name for name in os.environ if name.startswith("TUNNEL_")]
    with (folder / "runs").open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "variables": variables}), file=runs)
    say("INF Requesting new quick Tunnel on trycloudflare.com...")
    if len((folder / "runs").read_text().splitlines()) > mood["ration"]:
        sys.exit(LAST_WORDS["rationed"])
    if mood["trouble"]:
        sys.exit(LAST_WORDS[mood["trouble"]])
    origin = urlsplit(given.url)
    tunnel = Tunnel(folder, (origin.hostname, origin.port), mood["name_takes_s"])
    asyncio.run(tunnel.serve(urlsplit(f"//{given.metrics}")))
