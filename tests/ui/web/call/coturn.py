"""A real TURN server, set up by the file that operators are given."""

import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.ui.web.call.voices import need

SETTINGS = Path(__file__).parents[4] / "packaging/relay/turnserver.conf"
SECRET = "a secret for the tests"


@contextmanager
def coturn(folder, address, port=3478, inside=(), settings=None):
    """`inside` is the command that enters its network namespace."""
    need("turnserver", "ss")
    ours = [f"listening-ip={address}", f"relay-ip={address}", f"listening-port={port}"]
    ours += [f"static-auth-secret={SECRET}", f"pidfile={folder}/pid", f"userdb={folder}/users"]
    file = folder / "turnserver.conf"
    file.write_text("\n".join([settings or SETTINGS.read_text(), *ours, ""]))
    command = [*inside, "turnserver", "-c", file]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not subprocess.check_output([*inside, "ss", "-Hlun", f"sport = {port}"]):
                assert server.poll() is None
                time.sleep(0.05)
            yield
        finally:
            server.kill()
