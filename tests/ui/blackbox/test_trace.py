import pytest
from PySide6.QtWidgets import QApplication

from ui.blackbox.pulse import Body
from ui.blackbox.trace import STROKE, SWEEP, Trace


@pytest.fixture
def trace(qtbot):
    trace = Trace()
    qtbot.addWidget(trace)
    trace.resize(300, 50)
    return trace


def beats_in(trace, seconds):
    beats = []
    trace.beat.connect(lambda: beats.append(1))
    for _ in range(seconds * 10):
        trace.advance(0.1)
    return len(beats)


@pytest.mark.parametrize("bpm", [0, 42, 120, 180])
def test_the_heart_beats_at_its_rate(trace, bpm):
    trace.set_pulse(bpm, 16, 1)
    assert beats_in(trace, 10) == bpm // 6


@pytest.mark.parametrize("bpm", [42, 77, 151, 240])
def test_every_beat_is_drawn_to_the_tip_of_its_spike(bpm):
    body = Body(bpm)
    for line, spiked in (body.live(STROKE) for _ in range(SWEEP)):
        shares, heights = zip(*line, strict=True)
        assert 0 < shares[0] <= shares[-1] == 1
        assert shares == tuple(sorted(shares))
        assert max(heights) > 0.99 or not spiked


def test_repainting_in_strips_leaves_nothing_behind(trace):
    trace.set_pulse(130, 25, 1)
    trace.show()
    trace.motion.stop()
    for _ in range(SWEEP + 20):
        trace.advance(STROKE)
        QApplication.processEvents()
    patched = trace.screen().grabWindow(trace.winId()).toImage()
    whole = trace.grab().toImage().convertToFormat(patched.format())
    assert max(abs(a - b) for a, b in zip(patched.bits(), whole.bits(), strict=True)) < 40


def test_a_new_pulse_is_eased_into(trace):
    trace.set_pulse(60, 12, 1)
    trace.set_pulse(140, 30, 0.5)
    beats_in(trace, 1)
    assert 70 < trace.bpm < 130
    beats_in(trace, 9)
    assert trace.bpm == 140


@pytest.mark.parametrize("calm", [False, True])
def test_a_calm_trace_is_still_but_goes_on_beating(trace, calm):
    trace.calm = calm
    trace.set_pulse(60, 12, 1)
    before = trace.grab().toImage()
    assert beats_in(trace, 2) == 2
    assert (trace.grab().toImage() == before) is calm


def test_a_stall_brings_no_pile_of_beats(trace, qtbot):
    trace.set_pulse(30, 12, 1)
    beats_in(trace, 1)
    with qtbot.assertNotEmitted(trace.beat):
        trace.motion.updateCurrentTime(90_000)


def test_it_runs_only_while_visible(trace, qtbot):
    trace.set_pulse(200, 30, 1)
    with qtbot.waitSignal(trace.beat):
        trace.show()
    trace.hide()
    assert not trace.motion.running
