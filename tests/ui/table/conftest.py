import pytest
from PySide6.QtWidgets import QApplication


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    """Faces to come. With none left, a die shows its highest face but one."""
    faces = []

    def roll(sides):
        return faces.pop(0) if faces else sides - 1

    monkeypatch.setattr("ui.seats.hosting.Hosting.dice", staticmethod(roll))
    return faces


@pytest.fixture(autouse=True)
def quick_fingers(qapp):
    usual = QApplication.doubleClickInterval()
    QApplication.setDoubleClickInterval(0)
    yield
    QApplication.setDoubleClickInterval(usual)
