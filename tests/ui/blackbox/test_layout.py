"""Whatever the window's size and whatever players type, everything stays inside it."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from tests.ui.blackbox.pair import begin, repair, seat_two, start_repair
from tests.ui.player import lay_out, until
from ui.widgets.button import Button
from ui.widgets.digits import Digits

# A 1366x768 display, less a task bar and a title bar, at 100, 150 and 200%; then the extremes.
SIZES = [(1366, 700), (910, 450), (683, 340), (800, 600), (1920, 1080)]
NAMES = ["<b>Ace", "O'Neill & Co", "🤖", "ガンダム", "الطيار", "W" * 40]


def box(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def scrolls(widget):
    return widget is not None and (isinstance(widget, QScrollArea) or scrolls(widget.parent()))


def assert_fits(player, size):
    player.window.resize(*size)
    for _ in range(3):
        lay_out()
    assert player.window.size().toTuple() == size
    shown = [
        each for kind in (Button, QLabel) for each in player.visible(kind) if not scrolls(each)
    ]
    for widget in shown:
        assert player.window.rect().contains(box(widget)), widget.accessibleName() or widget.text()
    buttons = [each for each in shown if isinstance(each, Button)]
    for one in buttons:
        assert one.height() >= 9
        assert not any(box(one).intersects(box(other)) for other in buttons if other is not one)


async def test_the_clock_and_pause_stay_in_view_with_everything_on(arrive):
    mech, pilot = await seat_two(arrive)
    await begin(mech, pilot)
    for hatch, key in (("camera", "C"), ("vitals", "V"), ("hud", "H"), ("door", "D")):
        await repair(mech, pilot, hatch)
        await mech.hold(key, "Open it" if hatch == "door" else "Turn on")
    await start_repair(pilot, "seat")
    await pilot.button("Run")
    for size in SIZES:
        for player in (mech, pilot):
            assert_fits(player, size)
            assert (await player.button("Pause")).width() >= (
                await player.button("Pause")
            ).sizeHint().width()
            assert player.visible(Digits)[0].height() >= size[1] / 15


@pytest.mark.parametrize("name", NAMES)
async def test_a_name_is_shown_as_typed_and_the_layout_holds(arrive, name):
    mech, pilot = await seat_two(arrive)
    mech.window.page.stage.scene.name.setFocus()
    await mech.paste(name)
    mech.type("\n")
    assert_fits(mech, (800, 600))
    await begin(mech, pilot)
    formats = {each.textFormat() for each in mech.visible(QLabel) if name in each.text()}
    assert formats == {Qt.TextFormat.PlainText}
    assert_fits(mech, (800, 600))


async def test_a_name_of_200_letters_is_refused_and_kept_for_mending(arrive):
    mech, _ = await seat_two(arrive)
    field = mech.window.page.stage.scene.name
    field.setFocus()
    await mech.paste("a" * 200)
    await mech.click("I am ready")
    await until(lambda: "at most 40 characters" in mech.text())
    assert len(field.text()) == 200
    assert not mech.view.players["mech"].ready
