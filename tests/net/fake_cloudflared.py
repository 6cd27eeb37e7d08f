#!/usr/bin/env python3
"""A stand-in for cloudflared: its metrics port, and a TLS proxy on loopback for the tunnel.

    for name, value in fake_cloudflared.install(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(Tunnel, "settle_s", 0)

FAKE_CLOUDFLARED chooses how it behaves: normal, error, 429, never-ready, deaf (to SIGTERM), or
dies (as soon as a guest has been shown a running game). `cut` ends it at a moment of your choice.
"""

import argparse
import asyncio
import json
import os
import shlex
import signal
import ssl
import sys
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

GUEST = "203.0.113.7"
"""The address that every guest is said to come from."""


def install(folder, behaviour="normal"):
    """Makes a `cloudflared` in that folder. Returns the environment that finds and trusts it."""
    import trustme

    folder.mkdir(parents=True, exist_ok=True)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    certificate = authority.issue_cert("localhost")
    certificate.private_key_and_cert_chain_pem.write_to_path(folder / "localhost.pem")
    program = folder / "cloudflared"
    command = shlex.join([sys.executable, "-I", "-S", __file__, str(folder)])
    program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    program.chmod(0o755)
    return {
        "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
        "SSL_CERT_FILE": str(folder / "authority.pem"),
        "FAKE_CLOUDFLARED": behaviour,
    }


def last_run(folder):
    """The `pid`, `arguments` and `tunnel_variables` of the newest one that was started."""
    return json.loads((folder / "run.json").read_text())


def cut(folder):
    os.kill(last_run(folder)["pid"], signal.SIGKILL)


async def serve(folder, metrics, origin, behaviour):
    async def carry(reader, writer):
        with suppress(OSError), closing(writer):
            while data := await reader.read(65536):
                writer.write(data)
                if behaviour == "dies" and b'"phase":"running"' in data:
                    asyncio.get_running_loop().call_later(0.1, os._exit, 1)

    async def guest(reader, writer):
        with suppress(OSError, EOFError), closing(writer):
            head = await reader.readuntil(b"\r\n\r\n")
            try:
                from_relay, to_relay = await asyncio.open_connection(origin.hostname, origin.port)
            except OSError:
                writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
                return
            to_relay.write(head[:-2] + f"CF-Connecting-IP: {GUEST}\r\n\r\n".encode())
            await asyncio.gather(carry(reader, to_relay), carry(from_relay, writer))

    async def measure(reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
        first_time = path not in asked  # Like the real one, it has no answer at first.
        asked.add(path)
        unready = path == "/ready" and (first_time or behaviour == "never-ready")
        body = json.dumps({"hostname": "" if first_time else name})
        writer.write(f"HTTP/1.0 {503 if unready else 200} -\r\n\r\n{body}".encode())
        writer.close()

    asked = set()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "localhost.pem")
    edge = await asyncio.start_server(guest, "127.0.0.1", 0, ssl=tls)
    name = f"localhost:{edge.sockets[0].getsockname()[1]}"
    print(f"INF |  https://{name}  |", "More than a pipe holds. " * 4000, file=sys.stderr)
    await (await asyncio.start_server(measure, metrics.hostname, metrics.port)).serve_forever()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true")
    for flag in ("--config", "--protocol", "--grace-period", "--metrics", "--url"):
        parser.add_argument(flag)
    given = parser.parse_args()
    behaviour = os.environ.get("FAKE_CLOUDFLARED", "normal")
    if behaviour == "deaf":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    variables = [name for name in os.environ if name.startswith("TUNNEL_")]
    run = {"pid": os.getpid(), "arguments": sys.argv[2:], "tunnel_variables": variables}
    (given.folder / "run.json").write_text(json.dumps(run))
    if behaviour == "error":
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    if behaviour == "429":
        sys.exit('ERR error code: 1015 status_code="429 Too Many Requests"')
    asyncio.run(serve(given.folder, urlsplit(f"//{given.metrics}"), urlsplit(given.url), behaviour))


if __name__ == "__main__":
    main()
