"""A private screen and sound server, and programs run on them from outside, as a player would."""

import asyncio
import os
import subprocess
import tempfile
import time
from array import array
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE
from urllib.parse import urlsplit

PATIENCE_S = 120
DATA = "données 記録"


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def screen(*flags):
    """Gives the environment that puts a window on it."""
    command = ("Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-noreset", *flags)
    with running(*command, "-nolisten", "tcp", stdout=PIPE, stderr=DEVNULL) as server:
        yield {"DISPLAY": f":{int(server.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}


@contextmanager
def speakers():
    """Gives the environment that sends sound to a PulseAudio null sink."""
    with tempfile.TemporaryDirectory() as home:
        socket = Path(home, "socket")
        with running(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--load=module-null-sink norewinds=1"),
            f"--load=module-native-protocol-unix auth-anonymous=1 socket={socket}",
            env={"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home},
            stderr=DEVNULL,
        ) as server:
            while not socket.exists():
                assert server.poll() is None, "PulseAudio would not start"
                time.sleep(0.01)
            yield {"PULSE_SERVER": f"unix:{socket}", "PIPEWIRE_REMOTE": str(Path(home, "none"))}


@contextmanager
def listening(environment):
    """Gives a function: the loudest sample that the speakers have played so far, from 0 to 1."""
    with tempfile.NamedTemporaryFile() as tape:
        record = ("parec", "--latency-msec=50", "--format=s16le", "--device=null.monitor")

        def loudest():
            sound = Path(tape.name).read_bytes()
            return max(array("h", sound[: len(sound) // 2 * 2]), default=0) / 32768

        with running(*record, stdout=tape, env=os.environ | environment):
            yield loudest


async def until(condition, otherwise=lambda: ""):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"It never happened. {otherwise()}"
        await asyncio.sleep(0.05)
    return result


class Program:
    def __init__(self, process, data, environment):
        self.process, self.data = process, data
        self._environment = os.environ | environment

    @property
    def log(self):
        return "".join(path.read_text("utf-8") for path in self.data.glob("logs/blackbox.log"))

    async def line(self):
        line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE_S)
        assert line, f"It ended without a word. {self.log}"
        return line.decode().strip()

    async def table(self):
        """The port and the code of the invite that it prints. Reach them over loopback."""
        invite = urlsplit(await self.line())
        return invite.port, invite.path.removeprefix("/rooms/")

    async def xdotool(self, *words):
        tool = await asyncio.create_subprocess_exec("xdotool", *words, env=self._environment)
        try:
            assert await asyncio.wait_for(tool.wait(), PATIENCE_S) == 0
        finally:
            if tool.returncode is None:
                tool.kill()

    async def press(self, key):
        """Waits for its window, gives that the keyboard, and presses the key."""
        mine = ("--all", "--onlyvisible", "--pid", str(self.process.pid), "--name", "Blackbox")
        await self.xdotool("search", "--sync", *mine, "windowfocus", "--sync")
        await self.xdotool("key", key)


@asynccontextmanager
async def started(command, home, environment):
    """Runs a command in that folder, with that environment alone and its data in the folder."""
    data = home / DATA
    home.mkdir(exist_ok=True)
    alone = {"PATH": "", "HOME": str(home), "LANG": "C.UTF-8", "BLACKBOX_DATA": str(data)}
    alone["BLACKBOX_CLOUDFLARED"] = os.getenv("BLACKBOX_CLOUDFLARED", os.devnull)  # Never for real.
    process = await asyncio.create_subprocess_exec(
        *map(str, command), cwd=home, env=alone | environment, stdout=PIPE
    )
    try:
        yield Program(process, data, environment)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
