"""The desktop program: Qt's event loop as asyncio's, and a clean way out of it."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from typing import Any

import qasync
from PySide6.QtCore import QLoggingCategory, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication

from blackbox import __version__, folders
from ui.look import theme
from ui.shell.shell import Shell
from ui.window import icon
from ui.window.main import UNEXPECTED, Window

log = logging.getLogger(__name__)


def run(begin: Callable[[Shell], None]) -> None:
    _log_to_file()
    QLoggingCategory.setFilterRules("qt.multimedia.symbolsresolver=false")  # It is only noise.
    application = QApplication(["blackbox"])
    application.setApplicationVersion(__version__)
    application.setQuitOnLastWindowClosed(False)
    dress(application)
    with qasync.QEventLoop(application) as loop:
        loop.run_until_complete(_main(begin))


def dress(application: QApplication) -> None:
    theme.load_fonts()
    application.setStyle("Fusion")
    application.setPalette(theme.palette())
    # Or on macOS, Tab would pass over every button.
    application.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    application.setWindowIcon(QPixmap.fromImage(icon.draw(256)))


async def _main(begin: Callable[[Shell], None]) -> None:
    window, closing, loop = Window(), asyncio.Event(), asyncio.get_running_loop()
    window.closing.connect(closing.set)
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(closing.set))
        else:
            loop.add_signal_handler(number, closing.set)
    report_faults(window, loop)

    shell = Shell(window)
    begin(shell)
    window.show()
    await closing.wait()
    window.hide()
    await shell.close()


def report_faults(window: Window, loop: asyncio.AbstractEventLoop) -> None:
    """A bug goes to the log with its traceback, and to the player as one sentence."""

    def report(error: BaseException) -> None:
        log.error("Unexpected error", exc_info=error)
        window.say(UNEXPECTED)

    def report_from_loop(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if error is None or isinstance(error, OSError):  # A failed socket is not a bug.
            log.warning("%s: %r", context["message"], error)
        else:
            report(error)

    sys.excepthook = lambda kind, error, trace: report(error)
    loop.set_exception_handler(report_from_loop)


def _log_to_file() -> None:
    handler: logging.Handler
    try:
        folders.logs().mkdir(parents=True, exist_ok=True)
        path = folders.logs() / "blackbox.log"
        handler = RotatingFileHandler(path, maxBytes=1 << 20, backupCount=3, encoding="utf-8")
    except OSError:
        handler = logging.StreamHandler()
    style = "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(level=logging.INFO, format=style, handlers=[handler])
    logging.raiseExceptions = False  # A full disk is no reason to print tracebacks.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    log.info("Blackbox %s on %s", __version__, sys.platform)
