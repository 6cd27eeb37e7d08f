import pytest
import qasync
from PySide6.QtWidgets import QApplication

from ui import theme


def qt_loop():
    return qasync.QEventLoop(QApplication.instance() or QApplication([]))


def pytest_asyncio_loop_factories(config, item):
    return {"qt": qt_loop}


@pytest.fixture(autouse=True, scope="session")
def fonts(qapp):
    theme.load_fonts()
