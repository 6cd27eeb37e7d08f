"""The desktop program with no display, for a script that drives real windows."""

import os
import tempfile
from collections.abc import Coroutine

import qasync
from PySide6.QtWidgets import QApplication

from ui import app
from ui.desktop import sight
from ui.seats import hosting


def run(main: Coroutine):
    """In a data folder of its own, and on any free port."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(BLACKBOX_DATA=scratch, QT_QPA_PLATFORM="offscreen")
        hosting.DEFAULT_PORT = 0
        sight.DELAYS = sight.Delays(-60_000, 0, 0)  # A script presses sooner than a person could.
        app.dress(application := QApplication())
        application.setDoubleClickInterval(0)
        with qasync.QEventLoop(application) as loop:
            return loop.run_until_complete(main)
