import asyncio

import pytest
import qasync
from PySide6.QtWidgets import QApplication

from net.addresses import likeliest_first
from tests.ui.player import Player
from ui import app

# A closed loop keeps its Qt timers, and Qt crashes if another thread's garbage collection
# frees them. So each lasts as long as the process, as the program's one loop does.
LOOPS = []


class Loop(qasync.QEventLoop):
    def run_until_complete(self, future):
        """Without qasync's last turn, which runs the windows' timers with no asyncio loop."""
        task = asyncio.ensure_future(future, loop=self)
        task.add_done_callback(lambda _: self.stop())
        self.run_forever()
        return task.result()


def qt_loop():
    LOOPS.append(Loop(QApplication.instance() or QApplication([])))
    return LOOPS[-1]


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
def dice(monkeypatch):
    """Faces to come. With none left, a die shows its highest face but one."""
    faces = []

    def roll(sides):
        return faces.pop(0) if faces else sides - 1

    monkeypatch.setattr("ui.seats.hosting.Hosting.dice", staticmethod(roll))
    return faces


@pytest.fixture
def quick_fingers(qapp):
    usual = QApplication.doubleClickInterval()
    QApplication.setDoubleClickInterval(0)
    yield
    QApplication.setDoubleClickInterval(usual)


@pytest.fixture
async def arrive(qapp, qtbot, monkeypatch, quick_fingers):
    """Opens a window at the start screen. Its player has quick fingers, and no network."""
    monkeypatch.setattr("ui.seats.hosting.own_adapters", lambda: likeliest_first([]))
    monkeypatch.setattr("ui.seats.hosting.DEFAULT_PORT", 0)  # Or tests would meet at the same door.
    monkeypatch.setattr("sounds.speaker.Speaker._want", lambda *_, **__: None)  # Nor speakers.
    monkeypatch.setattr("ui.widgets.button.HOLD_MS", 30)
    monkeypatch.setattr("ui.window.keyboard.DOUBLE_TAP_MS", 0)
    monkeypatch.setattr("ui.window.keyboard.TYPING_MS", 0)
    monkeypatch.setattr("ui.window.keyboard.BOUNCE_MS", 0)
    monkeypatch.setattr("net.relay.rooms.STALL", 60_000)  # A busy machine is not a sleeping one.
    # Between a test and its teardown, pytest-qt would run the windows' timers with no asyncio loop.
    monkeypatch.setattr("pytestqt.plugin._process_events", lambda: None)
    players = []

    def arrive(**options):
        players.append(Player(**options))
        return players[-1]

    # A widget that is shown before it has a parent flashes up as a window, and steals the keys.
    strays = []

    def look_for_strays():
        names = {window.objectName() for window in QApplication.topLevelWindows()}
        strays.extend(name for name in names if not name.startswith(("Window", "QFileDialog")))

    qapp.focusWindowChanged.connect(look_for_strays)
    yield arrive
    for player in players:
        await player.close()
    qapp.focusWindowChanged.disconnect(look_for_strays)
    assert not strays
