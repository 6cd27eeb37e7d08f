"""An empty PySide6 window the size of ours. With `ticking`, it has a label that ticks.

With `libraries`, it first loads what the console cannot start without, and none of the console.
"""

import sys
import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QWidget

if "libraries" in sys.argv:
    import msgspec  # noqa: F401
    import platformdirs  # noqa: F401
    import qasync  # noqa: F401
    from PySide6.QtCore import Qt  # noqa: F401

application = QApplication(["baseline"])
window = QWidget()
window.resize(1280, 800)
if "ticking" in sys.argv:
    label, timer = QLabel("00:00", window), QTimer(interval=1000)
    timer.timeout.connect(lambda: label.setText(time.strftime("%M:%S")))
    timer.start()
window.show()
application.exec()
