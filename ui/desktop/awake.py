"""Keeps the display from sleeping while two people sit still and talk."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import ctypes

    _CONTINUOUS, _DISPLAY, _SYSTEM = 0x80000000, 0x2, 0x1

    @contextmanager
    def display_awake() -> Iterator[None]:
        set_state = ctypes.windll.kernel32.SetThreadExecutionState
        set_state(ctypes.c_uint(_CONTINUOUS | _DISPLAY | _SYSTEM))
        try:
            yield
        finally:
            set_state(ctypes.c_uint(_CONTINUOUS))

elif sys.platform == "darwin":
    import subprocess

    @contextmanager
    def display_awake() -> Iterator[None]:
        with subprocess.Popen(["/usr/bin/caffeinate", "-di", "-w", str(os.getpid())]) as caffeinate:
            try:
                yield
            finally:
                caffeinate.terminate()

else:
    from PySide6.QtDBus import QDBusConnection, QDBusMessage

    _SCREEN_SAVER = "org.freedesktop.ScreenSaver"

    @contextmanager
    def display_awake() -> Iterator[None]:
        # The desktop drops the request when the connection closes, so a crash undoes it too.
        name = f"awake-{os.urandom(4).hex()}"
        request = QDBusMessage.createMethodCall(
            _SCREEN_SAVER, "/org/freedesktop/ScreenSaver", _SCREEN_SAVER, "Inhibit"
        )
        request.setArguments(["Blackbox", "A game is under way"])
        QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, name).send(request)
        try:
            yield
        finally:
            QDBusConnection.disconnectFromBus(name)
