"""`blackbox relay` as a process of its own."""

import asyncio
import os
import re
import sys
from subprocess import PIPE


class RelayProcess:
    def __init__(self, folder, *flags, port=0, environment=None, python=sys.executable):
        self.folder, self.port = folder, port
        self._command = [python, "-m", "blackbox", "relay", "--data", folder / "data", *flags]
        self._environment = os.environ | (environment or {})

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.kill()

    @property
    def log(self):
        return (self.folder / "relay.log").read_text(errors="replace")

    async def start(self):
        """A restart keeps the port, so that clients find it again."""
        self.folder.mkdir(parents=True, exist_ok=True)
        port = [] if self.port is None else ["--port", str(self.port)]
        with (self.folder / "relay.log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command, *port, stdout=PIPE, stderr=log, env=self._environment,
                cwd=self.folder,
            )  # fmt: skip
        self.announced = (await self.process.stdout.readline()).decode()
        if listening := re.fullmatch(r"listening on ws://\S+:(\d+)\r?\n", self.announced):
            self.port = int(listening[1])

    async def kill(self):
        if self.process.returncode is None and self.announced:
            self.process.kill()
        await self.process.wait()
