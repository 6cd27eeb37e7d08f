"""A phone as the headset, for a computer with no microphone or camera."""

from ui.look import theme
from ui.seats.live import LiveSeat
from ui.seats.move_to_phone import ScanPage
from ui.widgets.copying import CopyButton
from ui.widgets.label import Prose
from ui.window.main import Window

TITLE = "Use my phone"
HOW = "Scan this with your phone's camera, and press Open comms there. You go on playing here."
NEEDS_HTTPS = (
    "A phone gives its microphone only to an https address, and this table has none just now. "
    "The host can choose Far away, which gives one."
)
PRIVATE = "It is private: whoever opens it speaks and listens in your place. It cannot play."


class PhoneHeadsetPage(ScanPage):
    def __init__(self, seat: LiveSeat, window: Window) -> None:
        self._seat = seat
        copy = CopyButton("Copy the headset's link", self._link_to_copy)
        private = Prose(PRIVATE, ink=theme.DIM)
        super().__init__(window, TITLE, "QR code of your headset's link", private, copy)
        seat.hosting.changed.connect(self._refresh)
        self._refresh()

    @property
    def _secure_link(self) -> str:
        secure = [each for each in self._seat.hosting.invites if each.secure]
        return self._seat.headset_link(secure[0]) if secure else ""

    def _refresh(self) -> None:
        self.how.set(HOW if self._secure_link else NEEDS_HTTPS)
        self.code.set(self._secure_link)

    def _link_to_copy(self) -> str:
        return self._secure_link or self._seat.headset_link(self._seat.hosting.address)
