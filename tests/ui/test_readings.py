import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from ui.widgets.digits import Digits
from ui.widgets.label import TickingLabel
from ui.widgets.layout import Pane, Row
from ui.widgets.paint import CENTRE, LEFT


class Page(Pane):
    layouts = 0

    def event(self, event):
        self.layouts += event.type() == QEvent.Type.LayoutRequest
        return super().event(event)


def shown(qtbot, reading):
    page = Page(Row(reading))
    qtbot.addWidget(page)
    page.resize(333, 90)
    page.show()
    QApplication.processEvents()
    page.layouts = 0
    return page


def spoken(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


@pytest.mark.parametrize("kind", [TickingLabel, Digits])
def test_only_a_change_of_length_lays_the_page_out_again(qtbot, kind):
    reading = kind("10:01")
    page = shown(qtbot, reading)
    reading.set("10:00")
    QApplication.processEvents()
    assert (page.layouts, reading.text(), spoken(reading)) == (0, "10:00", "10:00")
    reading.set("")
    QApplication.processEvents()
    assert page.layouts
    assert (reading.text(), spoken(reading)) == ("", "")


@pytest.mark.parametrize("align", [LEFT, CENTRE])
def test_repainting_only_the_figures_that_changed_leaves_nothing_behind(qtbot, align):
    digits = Digits("10:01", align=align)
    page = shown(qtbot, digits)
    for text in ("10:00", "09:59", "09:58", "08:58", "1:234", "88", "--"):
        digits.set(text)
        QApplication.processEvents()
        patched = page.screen().grabWindow(page.winId()).toImage()
        assert patched == page.grab().toImage().convertToFormat(patched.format()), text
