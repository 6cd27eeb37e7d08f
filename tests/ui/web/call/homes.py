"""Two homes behind NATs, in network namespaces of the test's own. None has a route out.

mech's home ── its router ── the internet ── the pilot's router ── pilot's home
"""

import asyncio
import ctypes
import os
import secrets
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from tests.ui.web.call.voices import need

SERVER = "198.51.100.1"
"""An address of the internet's."""
PUBLIC = {"mech": "198.51.100", "pilot": "203.0.113"}
PRIVATE = {"mech": "192.168.1", "pilot": "192.168.2"}
NAT = """
flush ruleset
table ip router {{
    chain out {{ type nat hook postrouting priority srcnat; oif wan masquerade {ports}; }}
    chain in {{ type filter hook input priority filter; iif wan ct state new drop; }}
}}
"""


class Homes:
    def __enter__(self):
        need("ip", "nft")
        self._prefix, self._made = f"blackbox-{secrets.token_hex(3)}", []
        try:
            self._make("internet")
        except subprocess.CalledProcessError:
            pytest.skip("needs the right to make network namespaces")
        try:
            for seat in PUBLIC:
                self._build(seat)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for name in self._made:
            subprocess.run(["ip", "netns", "delete", name], check=True)

    def inside(self, place):
        return ["ip", "netns", "exec", f"{self._prefix}-{place}"]

    def set_nat(self, seat, hard):
        """The hard kind picks a new port for each peer, so STUN's answer is of no use."""
        rules = NAT.format(ports="random" if hard else "")
        subprocess.run(
            [*self.inside(f"{seat}-router"), "nft", "-f-"], input=rules, text=True, check=True
        )

    def move(self, seat):
        """Their phone goes onto another network: both of its addresses change."""
        for place, link, net in ((seat, "lan", PRIVATE), (f"{seat}-router", "wan", PUBLIC)):
            self._ip(place, f"address flush dev {link}")
            self._address(place, link, f"{net[seat]}.77", gateway=f"{net[seat]}.1")

    def chromium(self, seat, folder):
        """A program that starts Chromium in that home."""
        script = folder / f"chromium-{seat}"
        command = " ".join([*self.inside(seat), shutil.which("chromium")])
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o755)
        return script

    async def reach(self, seat, port):
        """Brings the test's relay to the same port in that home, where loopback is secure."""

        def listen():
            with Path(f"/run/netns/{self._prefix}-{seat}").open() as namespace:
                if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
                    raise OSError(os.strerror(ctypes.get_errno()))
            return socket.create_server(("", port))

        async def carry(reader, writer):
            with suppress(OSError):
                while data := await reader.read(65536):
                    writer.write(data)
            writer.close()

        async def bridge(reader, writer):
            from_relay, to_relay = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(carry(reader, to_relay), carry(from_relay, writer))

        with ThreadPoolExecutor(1) as thread:  # Only that thread enters the namespace.
            return await asyncio.start_server(bridge, sock=thread.submit(listen).result())

    def _build(self, seat):
        router, public, private = f"{seat}-router", PUBLIC[seat], PRIVATE[seat]
        self._make(seat)
        self._make(router)
        self._ip(router, f"link add wan type veth peer name {seat} netns {self._prefix}-internet")
        self._ip(seat, f"link add lan type veth peer name home netns {self._prefix}-{router}")
        self._address("internet", seat, f"{public}.1")
        self._address(router, "wan", f"{public}.2", gateway=f"{public}.1")
        self._address(router, "home", f"{private}.1")
        self._address(seat, "lan", f"{private}.2", gateway=f"{private}.1")
        self.set_nat(seat, hard=False)

    def _make(self, place):
        subprocess.run(["ip", "netns", "add", f"{self._prefix}-{place}"], check=True)
        self._made.append(f"{self._prefix}-{place}")
        self._ip(place, "link set lo up")
        forward = "echo 1 >/proc/sys/net/ipv4/ip_forward"
        subprocess.run([*self.inside(place), "sh", "-c", forward], check=True)

    def _address(self, place, link, address, gateway=None):
        self._ip(place, f"address add {address}/24 dev {link}")
        self._ip(place, f"link set {link} up")
        if gateway:
            self._ip(place, f"route add default via {gateway}")

    def _ip(self, place, command):
        subprocess.run([*self.inside(place), "ip", *command.split()], check=True)
