"""At any text size nothing is cut short, and the clock, the cue and Pause stay in view."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QScrollArea

from tests.ui.blackbox.pair import join, playing, repair, start_repair, wake
from tests.ui.blackbox.test_game import clock  # noqa: F401
from tests.ui.player import lay_out, until
from ui.desktop.settings import settings
from ui.look import theme
from ui.look.theme import Type
from ui.widgets.button import Button
from ui.widgets.cue import CueBar
from ui.widgets.digits import Digits
from ui.widgets.label import Label, Prose

SETTINGS = [((800, 600), 100), ((800, 600), 200)]


def box(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def in_view(widget):
    around = widget
    while around := around.parentWidget():
        if not box(around).contains(box(widget)):
            return False
    return True


def settle():
    for _ in range(8):
        lay_out()


def misfits(player):
    """What is wider than its scroll, outside its parent, or too short for its words."""
    for scroll in player.visible(QScrollArea):
        scroll.widget().grab()
        if scroll.widget().width() > scroll.viewport().width():
            yield "scrolls sideways"
    player.window.grab()
    for each in (*player.visible(Button), *player.visible(Prose)):
        name = each.label if isinstance(each, Button) else each.text()
        if name and not each.parentWidget().rect().contains(each.geometry()):
            yield f"outside: {name}"
        wraps = isinstance(each, Prose) and not isinstance(each, Label)
        if name and wraps and each.heightForWidth(each.width()) > each.height():
            yield f"too short: {name}"


@pytest.fixture
def look(monkeypatch):
    """Looks a window over at each setting."""
    cut = []
    monkeypatch.setattr("ui.widgets.paint._cut", lambda painter, text, room: cut.append(text) or "")

    def look(player, what, timed=False):
        for size, text_size in SETTINGS:
            player.window.resize(size[0] + 1, size[1])  # The other window may have set the scale.
            settings.text_size = text_size
            player.window.resize(*size)
            settle()
            cut.clear()
            assert [*misfits(player), *cut] == [], (what, size, text_size)
            for scroll in player.visible(QScrollArea)[:1]:
                for place in (scroll.verticalScrollBar().maximum(), 0):
                    scroll.verticalScrollBar().setValue(place)
                    settle()
                    pause = [each for each in player.visible(Button) if each.label == "Pause"]
                    assert all(map(in_view, (*pause, *player.visible(CueBar))))
                    clocks = [each for each in player.visible(Digits) if ":" in each.text()]
                    assert not timed or any(map(in_view, clocks)), (what, size, text_size)

    return look


async def test_the_setting_doubles_the_text_and_is_kept(arrive, data):
    player = arrive()
    usual = theme.font(Type.BODY).pixelSize()
    await player.press("F1")
    for _ in range(4):
        await player.click("Text size")
    assert theme.font(Type.BODY).pixelSize() in (2 * usual - 1, 2 * usual, 2 * usual + 1)
    assert "text_size=200" in (data / "settings.ini").read_text()
    await player.click("Text size: 200%")
    assert theme.font(Type.BODY).pixelSize() == usual


async def test_every_menu_fits(arrive, look):
    player = arrive()
    look(player, "start")
    for way in (["Host"], ["Join"], ["Settings"], ["About", "Check this computer"]):
        for label in way:
            await player.click(label)
            look(player, label)
        player.shell.start()


async def test_every_scene_fits(arrive, look, clock):  # noqa: F811
    mech, pilot, invites = arrive(), arrive(), []
    mech.shell.host("blackbox", "mech", {"repair_s": 0.05}, invites.append)
    await until(lambda: invites)
    await mech.sees("You are the mech")
    look(mech, "lobby")
    for way in (["Scenario", "Make your own", "Subsystems"], ["Rehearse"]):
        for label in way:
            await mech.click(label)
            look(mech, label)
        mech.window.close_over()
    await join(pilot, invites[0])
    for player, label in ((mech, "I am ready"), (pilot, "I am ready"), (mech, "Begin")):
        await player.press("Space", label)
    settings.calm = True
    await mech.press("Space", "Open your eyes")
    look(mech, "reboot", timed=True)
    await mech.press("Space", "Skip")
    await pilot.press("Space", "Open your eyes")
    look(pilot, "coming to")
    await pilot.press("Space", "Look around")
    await pilot.button("HUD")
    look(pilot, "hatches")
    for hatch, key in (("camera", "C"), ("vitals", "V"), ("hud", "H"), ("door", "D")):
        await repair(mech, pilot, hatch)
        await mech.hold(key, "Open it" if hatch == "door" else "Turn on")
    await start_repair(pilot, "seat")
    await mech.button("Run diagnostics")
    look(mech, "console", timed=True)
    look(pilot, "panel", timed=True)
    await mech.press("Space")
    await pilot.button("Roll")
    look(pilot, "dice", timed=True)
    await pilot.press("Esc")
    await mech.sees("PAUSED")
    look(mech, "pause", timed=True)
    for player in (mech, pilot):
        await player.press("Space", "Go on")
    await pilot.hold("L", "Run")
    await mech.sees("Mute your call")
    look(mech, "parting", timed=True)
    await mech.click("Last words, if you like")
    look(mech, "last words", timed=True)
    await mech.click("Seal them")
    clock()
    await mech.press("Space", "What became of you both")
    look(mech, "ending")
    await mech.press("Space", "Go on")
    await mech.button("Leave")
    look(mech, "beyond")
    await mech.click("Talk it over")
    await until(lambda: "Talk it over" not in mech.text())
    look(mech, "debrief")
    await mech.click("Back")
    await mech.click("Leave")
    await mech.click("Recordings")
    look(mech, "recordings")
    await mech.click("Replay")
    look(mech, "replay")


async def test_by_voice_fits_and_a_notice_covers_nothing(arrive, look):
    mech = arrive()
    await mech.click("Play at this computer")
    await mech.press("Space", "I am ready")
    await mech.press("Space", "Begin")
    await wake(mech)
    await mech.press("T")
    await mech.sees("left.")
    look(mech, "by voice", timed=True)
    game, notice = mech.window.page, box(mech.window.notice)
    parts = [game.header, game.stage, game.cue]
    assert not any(notice.intersects(box(each)) for each in parts)


@pytest.mark.parametrize("text_size", [100, 200])
async def test_the_picture_the_dials_and_the_roll_come_into_view(arrive, text_size):
    mech, pilot = await playing(arrive, countdown_s=3600)
    settings.text_size, settings.calm = text_size, True
    for player in (mech, pilot):
        player.window.resize(800, 600)
    for hatch, key in (("hud", "H"), ("camera", "C")):
        await repair(mech, pilot, hatch)
        await mech.hold(key, "Turn on")
    await start_repair(pilot, "uplink")
    console, cockpit = (player.window.page.stage.scene for player in (mech, pilot))
    await until(lambda: console.pilot.mirror and in_view(console.pilot.mirror))
    await until(lambda: in_view(cockpit.bay.panel))
    await mech.press("Space", "Run diagnostics")
    await until(lambda: cockpit.bay.roll.isVisible() and in_view(cockpit.bay.roll.field))
    assert pilot.window.focusWidget() is cockpit.bay.roll.field
