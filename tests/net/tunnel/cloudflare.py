"""A stand-in for Cloudflare, on loopback: its update service, its downloads and its tunnels."""

import hashlib
import io
import json
import shlex
import ssl
import sys
import tarfile
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import psutil
import trustme

from net.tunnel.copies import NAME, SOURCE


class Cloudflare:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.cert_pem.write_to_path(folder / "authority.pem")
        certificate = authority.issue_cert("localhost", "127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "localhost.pem")
        certificate.configure_cert(tls)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._server.cloudflare = self
        self.service = f"https://127.0.0.1:{self._server.server_port}"
        self.environment = {SOURCE: self.service, "SSL_CERT_FILE": str(folder / "authority.pem")}
        """What makes Blackbox come here, and trust us."""
        self.requests = []
        self.program = program(folder)
        self.release = {}
        """Whatever the update service should say in place of the truth."""
        self.processors = ["amd64", "arm64"]
        self.status, self.packed, self.moved_to, self.cut_short = 200, False, "", False
        self.flowing = threading.Event()
        """While it is clear, a download stalls halfway."""
        self.flowing.set()
        self.behave()

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.flowing.set()
        self._server.shutdown()
        self._server.server_close()

    def behave(self, trouble=None, ration=100, name_takes_s=0, deaf=False):
        """For the tunnels opened from now on. `trouble` is one of the stand-in's `LAST_WORDS`."""
        mood = {"trouble": trouble, "ration": ration, "name_takes_s": name_takes_s, "deaf": deaf}
        (self.folder / "mood.json").write_text(json.dumps(mood))

    def drop_tunnels(self):
        (self.folder / "down").touch()

    def silence_tunnels(self):
        (self.folder / "silent").touch()

    def carry_tunnels(self):
        for trouble in ("down", "silent"):
            (self.folder / trouble).unlink(missing_ok=True)

    def install(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / NAME).write_bytes(self.program)
        (folder / NAME).chmod(0o755)
        return folder / NAME

    @property
    def runs(self):
        """The `pid` and the TUNNEL_ `variables` of each cloudflared that was started."""
        with suppress(FileNotFoundError):
            return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]
        return []

    @property
    def running(self):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self.runs[-1]["pid"]).status() != psutil.STATUS_ZOMBIE
        return False

    def crash(self):
        psutil.Process(self.runs[-1]["pid"]).kill()

    @property
    def download(self):
        if not self.packed:
            return self.program
        member, archive = tarfile.TarInfo("../cloudflared"), io.BytesIO()
        member.size = len(self.program)
        with tarfile.open(fileobj=archive, mode="w:gz") as packing:
            packing.addfile(member, io.BytesIO(self.program))
        return archive.getvalue()

    def offer(self, processor):
        if processor not in self.processors:
            return {"version": "2026.1.0", "error": "no release found"}
        return {
            "url": f"{self.service}/releases/latest",
            "version": "2026.1.0",
            "checksum": hashlib.sha256(self.program).hexdigest(),
            "compressed": self.packed,
        } | self.release


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        cloudflare, url = self.server.cloudflare, urlsplit(self.path)
        cloudflare.requests.append(self.path)
        if url.path == "/":
            offer = json.dumps(cloudflare.offer(dict(parse_qsl(url.query))["arch"])).encode()
            self._begin(cloudflare.status, len(offer))
            self.wfile.write(offer)
        elif url.path == "/releases/latest":  # As GitHub does, it sends us on to another address.
            self._begin(302, 0, cloudflare.moved_to or "/assets/cloudflared")
        else:
            body = cloudflare.download
            self._begin(200, len(body))
            self.wfile.write(body[: len(body) // 2])
            cloudflare.flowing.wait()
            if not cloudflare.cut_short:
                with suppress(OSError):
                    self.wfile.write(body[len(body) // 2 :])

    def _begin(self, status, length, location=None):
        self.send_response(status)
        self.send_header("Content-Length", length)
        if location:
            self.send_header("Location", location)
        self.end_headers()

    def log_message(self, *what):
        pass


def program(folder, python=sys.executable, windows=sys.platform == "win32", version=1):
    """One file that runs the stand-in for cloudflared. On Windows, the kind that pip makes."""
    here = Path(__file__).parent
    script = f"import sys; sys.path[:0] = [{str(here)!a}]; import fake_cloudflared as it; "
    script += f"it.main({str(folder)!a})  # version {version}"
    if not windows:
        return f'#!/bin/sh\nexec {shlex.join([python, "-ISc", script])} "$@"\n'.encode()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("__main__.py", script)
    launcher = (files("distlib") / "t64.exe").read_bytes()
    return launcher + f'#!"{python}" -IS\n'.encode() + archive.getvalue()
