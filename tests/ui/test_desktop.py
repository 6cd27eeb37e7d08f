"""The program as a real process on a real desktop: screen readers, sleep, and Ctrl+C."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

BLACKBOX = [sys.executable, "-m", "blackbox"]
SYSTEM_PYTHON = "/usr/bin/python3"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="drives a Linux desktop")


def needs(*programs, module):
    if not all(map(shutil.which, (*programs, SYSTEM_PYTHON))):
        pytest.skip(f"needs {', '.join(programs)}")
    if subprocess.run([SYSTEM_PYTHON, "-c", f"import {module}"], capture_output=True).returncode:
        pytest.skip(f"needs the system's {module}")


def on_a_bus(*command, **environment):
    done = subprocess.run(
        ["dbus-run-session", "--", *command],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=80,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.thorough
def test_a_screen_reader_can_play_and_hears_every_cue(tmp_path):
    needs("dbus-run-session", "xvfb-run", "xauth", module="pyatspi")
    found = on_a_bus(
        *("xvfb-run", "-a", SYSTEM_PYTHON, Path(__file__).with_name("screen_reader.py"), *BLACKBOX),
        QT_QPA_PLATFORM="xcb",
        QT_LINUX_ACCESSIBILITY_ALWAYS_ON="1",
        XDG_RUNTIME_DIR=str(tmp_path),
    )
    tree = [tuple(node) for node in found["tree"]]
    assert ("label", "HUD: OFFLINE, 34%, under repair", "") in tree
    assert ("push button", "They abort", "Hold X") in tree
    assert all(name for role, name, _ in tree if role in ("push button", "text", "slider"))
    heard = " ".join(found["announced"])
    for cue in ("Begin: Space", "close your eyes", "No sign of life", "say their name", "hold X"):
        assert cue in heard
    assert found["exit"] == 0


SCREEN_SAVER = """
import json, subprocess, sys
from gi.repository import Gio, GLib

seen, loop, bus = [], GLib.MainLoop(), Gio.bus_get_sync(Gio.BusType.SESSION)
[interface] = Gio.DBusNodeInfo.new_for_xml('''<node><interface name="org.freedesktop.ScreenSaver">
<method name="Inhibit"><arg type="s"/><arg type="s"/><arg type="u" direction="out"/></method>
</interface></node>''').interfaces

def gone(*_):
    seen.append("released" if program.poll() is None else "died")
    loop.quit()

def inhibit(bus, sender, path, name, method, arguments, call):
    seen.append(arguments[0])
    call.return_value(GLib.Variant("(u)", (1,)))
    Gio.bus_watch_name_on_connection(bus, sender, 0, None, gone)
    program.stdin.write(b"\\n")

def start(*_):
    global program
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, bufsize=0)

bus.register_object("/org/freedesktop/ScreenSaver", interface, inhibit)
Gio.bus_own_name_on_connection(bus, "org.freedesktop.ScreenSaver", 0, start, None)
loop.run()
program.kill()
print(json.dumps(seen))
"""
PLAYER = """
from PySide6.QtCore import QCoreApplication
from ui.desktop.awake import display_awake
application = QCoreApplication()
with display_awake():
    input()
input()
"""


def test_the_desktop_is_asked_to_stay_awake_and_then_let_go():
    needs("dbus-run-session", module="gi")
    seen = on_a_bus(SYSTEM_PYTHON, "-c", SCREEN_SAVER, sys.executable, "-c", PLAYER)
    assert seen == ["Blackbox", "released"]


def test_host_prints_its_invite_and_ctrl_c_closes_it_cleanly(data):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*BLACKBOX, "host", "--seat", "Pilot"], **pipes) as host:
        invite = host.stdout.readline()
        host.send_signal(signal.SIGINT)
        assert "Traceback" not in host.communicate(timeout=30)[1]
    assert invite.startswith("http://")
    assert host.returncode == 0
    assert "Seated pilot" in (data / "logs/blackbox.log").read_text(encoding="utf-8")
