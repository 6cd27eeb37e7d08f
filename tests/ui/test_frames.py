import shiboken6
from PySide6.QtCore import QObject

from ui.look.frames import LONGEST_FRAME, Motion


class Mover(QObject):
    def __init__(self):
        super().__init__()
        self.steps = []
        self.motion = Motion(self, self.steps.append)
        self.motion.start()


def test_a_step_covers_the_time_since_the_last_but_no_stall_and_no_rest(qapp):
    mover = Mover()
    for now in (16, 40, 9000):
        mover.motion.setCurrentTime(now)
    mover.motion.stop()
    mover.motion.start()
    mover.motion.setCurrentTime(17)
    mover.motion.stop()
    assert mover.steps == [16, 24, LONGEST_FRAME, 17]


def test_motions_share_their_frames_and_end_with_their_owner(qtbot):
    first, second = Mover(), Mover()
    qtbot.waitUntil(lambda: len(first.steps) > 2)
    assert first.steps == second.steps
    shiboken6.delete(first)
    qtbot.waitUntil(lambda: len(second.steps) > len(first.steps))
    second.motion.stop()
