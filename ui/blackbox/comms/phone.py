"""A phone as the headset, for a computer with no microphone or camera."""

from PySide6.QtGui import QGuiApplication

from ui.desktop import keys
from ui.desktop.announcer import announce
from ui.look import theme
from ui.look.theme import Type
from ui.seats.live import LiveSeat
from ui.widgets.button import Button, Look
from ui.widgets.header import Header, page
from ui.widgets.label import Prose
from ui.widgets.layout import Column, Grow, Pane, Row, Scroll, centred
from ui.widgets.qr_code import QrCode
from ui.window.main import Window

TITLE = "Use my phone"
HOW = "Scan this with your phone's camera, and press Open comms there. You go on playing here."
NEEDS_HTTPS = (
    "A phone gives its microphone only to an https address, and this table has none just now. "
    "The host can choose Far away, which gives one."
)
PRIVATE = "It is private: whoever opens it speaks and listens in your place. It cannot play."


class PhoneHeadsetPage(Pane):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat = seat
        self._how = Prose(kind=Type.LEAD, ink=theme.AMBER)
        self.code = QrCode("QR code of your headset's link", 340)
        self._copy = Button("Copy the headset's link", self._copy_link)
        words = Column(Grow(), self._how, Prose(PRIVATE, ink=theme.DIM), self._copy, Grow())
        back = Button("Back", lambda: window.close_over(self), keys.PAUSE, look=Look.BARE)
        body = centred(Row(self.code, Grow(words), gap=36, fold=700), 860)
        super().__init__(page(Header(TITLE, back), Grow(Scroll(body))))
        self.setAccessibleName(TITLE)
        seat.hosting.changed.connect(self._refresh)
        self._refresh()

    @property
    def _secure_link(self) -> str:
        secure = [each for each in self._seat.hosting.invites if each.secure]
        return self._seat.headset_link(secure[0]) if secure else ""

    def _refresh(self) -> None:
        self._how.set(HOW if self._secure_link else NEEDS_HTTPS)
        self.code.set(self._secure_link)

    def _copy_link(self) -> None:
        here = self._seat.headset_link(self._seat.hosting.address)
        QGuiApplication.clipboard().setText(self._secure_link or here)
        self._copy.set("Copied")
        announce(self, "Copied")
