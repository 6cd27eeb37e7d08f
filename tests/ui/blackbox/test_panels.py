from itertools import product
from random import Random

import pytest
from msgspec.structs import astuple
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from blackbox.games.blackbox.script.hatches import panel_behind
from sounds.cues import Cue
from ui.blackbox.panels import KINDS, base, breakers, cables, dials, make_panel
from ui.blackbox.panels.puzzles import Bank, Loom, Tuner
from ui.look.frames import FRAME

Key = Qt.Key
BUTTON = Qt.MouseButton.LeftButton
each_kind = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture
def opened(qtbot, monkeypatch):
    monkeypatch.setattr(base, "SETTLE_MS", 0)

    def open_panel(kind, seed=1, **options):
        panel = make_panel(kind, "TEST // RIG", rng=Random(seed), **options)
        qtbot.addWidget(panel)
        panel.resize(420, 200)
        panel.show()
        panel.grab()
        panel.cues, panel.said = [], []
        panel.sounded.connect(panel.cues.append)
        panel.told.connect(panel.said.append)
        return panel

    return open_panel


def pixel(panel, place, offset=0):
    point = (panel.locate(place) + offset) * panel.unit
    return QPoint(round(point.real), round(point.imag))


def drag(qtbot, panel, start, end):
    qtbot.mousePress(panel, BUTTON, pos=start)
    qtbot.mouseMove(panel, end)
    qtbot.mouseRelease(panel, BUTTON, pos=end)


def come_to_rest(panel):
    """It must stop by itself."""
    for _ in range(300):
        panel.motion.step(50)
        QApplication.processEvents()
        if not (panel.motion.running or panel.settling):
            return
    pytest.fail("still moving")


def throws_for(bank):
    """Chases the faults along each row, with and without a throw of its first breaker."""
    for firsts in product((False, True), repeat=Bank.ROWS):
        trial, throws = Bank(Random()), []
        trial.on = bank.on[:]
        for breaker in range(Bank.SIZE):
            row, column = divmod(breaker, Bank.COLUMNS)
            if not trial.on[breaker - 1] if column else firsts[row]:
                trial.throw(breaker)
                throws.append(breaker)
        if trial.solved:
            return throws
    pytest.fail("cannot be solved")


@pytest.mark.parametrize("puzzle", [Loom, Tuner, Bank])
def test_new_work_is_never_already_done(puzzle):
    assert not any(puzzle(Random(seed)).solved for seed in range(300))


def test_breakers_can_be_put_right_from_any_state():
    bank = Bank(Random(0))
    for row in product((False, True), repeat=Bank.COLUMNS):
        bank.on = [*row] * Bank.ROWS
        for breaker in throws_for(bank):
            bank.throw(breaker)
        assert bank.solved


@each_kind
def test_the_mouse_finishes_work_and_more_appears(qtbot, opened, kind):
    panel = opened(kind, calm=True)
    puzzle = panel.puzzle
    for _ in range(2):
        if kind == "cables":
            for number, cable in enumerate(puzzle.marks):
                ends = cables.source(cable), cables.socket(number)
                drag(qtbot, panel, *(pixel(panel, end) for end in ends))
        elif kind == "dials":
            for dial, target in enumerate(puzzle.targets):
                place, travel = dials.place(dial), (target - puzzle.settings[dial]) * dials.DRAG
                drag(qtbot, panel, pixel(panel, place), pixel(panel, place, -1j * travel))
        else:
            for breaker in throws_for(puzzle):
                qtbot.mouseClick(panel, BUTTON, pos=pixel(panel, breakers.place(breaker)))
        assert puzzle.solved
        come_to_rest(panel)
        assert not puzzle.solved
    assert panel.cues.count(Cue.SETTLE) == 2


def test_a_click_takes_a_cable_and_another_lets_it_go(qtbot, opened):
    panel = opened("cables")
    qtbot.mouseClick(panel, BUTTON, pos=pixel(panel, cables.source(2)))
    assert panel.puzzle.held == 2
    qtbot.mouseClick(panel, BUTTON, pos=pixel(panel, 0.5 + 0.2j))
    assert (panel.puzzle.held, panel.puzzle.socket_of(2)) == (None, None)


@pytest.mark.parametrize("kind", ["cables", "dials"])
def test_a_player_can_follow_the_spoken_lines_alone(qtbot, opened, kind):
    panel = opened(kind)
    qtbot.keyClick(panel, Key.Key_Down)
    for _ in range(80):
        said = panel.said[-1]
        if said == "It holds.":
            break
        if kind == "dials":
            key = Key.Key_Up if "low" in said else Key.Key_Down if "high" in said else Key.Key_Right
        elif said.startswith("Holding"):
            key = Key.Key_Return if f"marked {said.split()[1][:-1]}" in said else Key.Key_Down
        else:
            key = Key.Key_Down if "right" in said else Key.Key_Return
        qtbot.keyClick(panel, key)
    assert panel.puzzle.solved


def test_keys_throw_a_breaker_and_its_neighbours_in_that_row_only(qtbot, opened):
    panel = opened("breakers")
    panel.puzzle.on = [True] * Bank.SIZE
    for key in (Key.Key_Down, Key.Key_Enter):
        qtbot.keyClick(panel, key)
    assert panel.said[-1] == "B1, off. Off in this row: 1, 2."
    assert panel.puzzle.on.count(False) == 2
    assert panel.cues == [Cue.CLICK, Cue.BREAKER, Cue.TRIP]


def test_other_keys_are_left_for_the_window(opened):
    panel, plain = opened("cables"), Qt.KeyboardModifier.NoModifier
    keys = [(key, plain) for key in (Key.Key_Space, Key.Key_1, Key.Key_X, Key.Key_Escape)]
    for key, held in [*keys, (Key.Key_Tab, plain), (Key.Key_Return, plain.AltModifier)]:
        event = QKeyEvent(QEvent.Type.KeyPress, key, held)
        panel.keyPressEvent(event)
        assert not event.isAccepted()


@each_kind
def test_the_camera_sees_every_move_and_takes_no_input(qtbot, opened, kind):
    panel, mirror = opened(kind), opened(kind, seed=2, mirror=True)
    for key in (Key.Key_Down, Key.Key_Return, Key.Key_Up):
        qtbot.keyClick(panel, key)
        mirror.show_snapshot(list(panel.snapshot()))
        qtbot.keyClick(mirror, key)
        qtbot.mouseClick(mirror, BUTTON, pos=pixel(mirror, 0.2 + 0.8j))
        assert mirror.snapshot() == panel.snapshot()
    assert len(panel.snapshot()) <= 64
    assert (mirror.cues, mirror.focusPolicy()) == ([], Qt.FocusPolicy.NoFocus)
    come_to_rest(mirror)


@each_kind
def test_a_nonsensical_snapshot_is_ignored(opened, kind):
    mirror = opened(kind, mirror=True, calm=True)
    good = mirror.snapshot()
    others = [make_panel(other, "").snapshot() for other in KINDS if other != kind]
    spoilt = [
        (*good[:n], bad, *good[n + 1 :])
        for n in range(2, len(good))
        for bad in (-1, 13, 1001, 1.0, "1", None)
    ]
    for values in (None, (), "text", good[:-1], (*good, 0), (1001, *good[1:]), *others, *spoilt):
        mirror.show_snapshot(values)
        assert mirror.snapshot() == good


@each_kind
def test_repainting_in_patches_leaves_nothing_behind(qtbot, opened, kind):
    panel = opened(kind)
    for key in (Key.Key_Return, Key.Key_Down, Key.Key_Return, Key.Key_Up):
        qtbot.keyClick(panel, key)
        QApplication.processEvents()
    come_to_rest(panel)
    QApplication.processEvents()
    patched = panel.screen().grabWindow(panel.winId()).toImage()
    panel.resize(421, 200)
    panel.resize(420, 200)
    whole = panel.grab().toImage().convertToFormat(patched.format())
    assert max(abs(a - b) for a, b in zip(patched.bits(), whole.bits(), strict=True)) < 40


@each_kind
def test_a_moving_pointer_is_read_once_a_frame(qtbot, opened, kind):
    panel = opened(kind)
    come_to_rest(panel)
    before = panel.hand
    for x in (0.2, 0.3, 0.4):
        point = QPointF(pixel(panel, complex(x, 0.5)))
        none, plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        panel.mouseMoveEvent(QMouseEvent(QEvent.Type.MouseMove, point, point, none, none, plain))
    assert panel.hand == before
    come_to_rest(panel)
    assert panel.hand == pytest.approx(0.4 + 0.5j, abs=0.01)


@each_kind
def test_the_picture_comes_to_rest_on_the_puzzle_as_it_is(qtbot, opened, kind):
    eased, calm = opened(kind, mirror=True), opened(kind, mirror=True, calm=True)
    panel = opened(kind)
    for key in (Key.Key_Return, Key.Key_Down, Key.Key_Return, Key.Key_Up, Key.Key_Right):
        qtbot.keyClick(panel, key)
        for mirror in (eased, calm):
            mirror.show_snapshot(panel.snapshot())
            come_to_rest(mirror)
        assert eased.grab().toImage() == calm.grab().toImage()


@pytest.mark.parametrize("length", [FRAME // 2, FRAME, 50])
def test_a_dropped_cable_takes_about_as_long_to_settle_at_any_frame_rate(qtbot, opened, length):
    panel = opened("cables")
    qtbot.keyClick(panel, Key.Key_Return)
    come_to_rest(panel)
    qtbot.keyClick(panel, Key.Key_Left)
    frames = 0
    while panel.motion.running:
        panel.motion.step(length)
        frames += 1
    assert 600 < frames * length < 1400


@pytest.mark.parametrize("dial", dials.DIALS)
def test_every_notch_has_its_own_wave_which_lies_on_its_ghost(dial):
    glass, waves = dials.Glass(0, 600, 200), set()
    for notch in range(Tuner.NOTCHES):
        wave = dials.Wave(glass, 3, tuple(notch if each == dial else 6 for each in dials.DIALS))
        beam, ghost = wave.lines(dials.BEAM_LINES), wave.lines(dials.GHOST_LINES)
        assert [line.p1() for line in beam] == [line.p1() for line in ghost[::2]]
        waves.add(tuple(line.y1() for line in beam))
    assert len(waves) == Tuner.NOTCHES


def test_each_kind_serves_two_hatches_and_any_other_hatch_gets_one():
    hatches = ("camera", "hud", "ejection_seat", "door", "uplink", "vitals")
    assert sorted(panel_behind(hatch).kind for hatch in hatches) == sorted(KINDS * 2)
    assert {panel_behind(f"hatch_{n}").kind for n in range(20)} == set(KINDS)
    assert (
        make_panel(*astuple(panel_behind("door"))).accessibleName()
        == "Repair panel: door rams, power bus"
    )
