import pytest

from ui.cockpit.trace import Trace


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
        trace.advance(90)


def test_it_runs_only_while_visible(trace, qtbot):
    trace.set_pulse(200, 30, 1)
    with qtbot.waitSignal(trace.beat):
        trace.show()
    trace.hide()
    assert not trace.motion.running
