import pytest
import qasync
from PySide6.QtWidgets import QApplication

from tests.ui.player import Player
from ui import app


def qt_loop():
    return qasync.QEventLoop(QApplication.instance() or QApplication([]))


def pytest_asyncio_loop_factories(config, item):
    return {"qt": qt_loop}


@pytest.fixture(autouse=True, scope="session")
def dressed(qapp):
    app.dress(qapp)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """This computer's data folder, under a name that is not ASCII."""
    folder = tmp_path / "données 記録"
    monkeypatch.setenv("BLACKBOX_DATA", str(folder))
    return folder


@pytest.fixture
async def arrive(qtbot, monkeypatch):
    """Opens a window at the start screen. Its player has quick fingers, and no network."""
    monkeypatch.setattr("ui.venue.own_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr("ui.widgets.button.HOLD_MS", 30)
    monkeypatch.setattr("ui.window.DOUBLE_TAP_MS", 0)
    players = []

    def arrive(**options):
        players.append(Player(**options))
        return players[-1]

    yield arrive
    for player in players:
        await player.close()
