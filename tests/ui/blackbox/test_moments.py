from itertools import pairwise
from typing import get_args

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage

from blackbox.games.blackbox.script.parts import Picture
from sounds.cues import Cue
from tests.ui.blackbox.pair import playing, repair, start_repair
from tests.ui.player import until
from ui.blackbox.moments import FILMS
from ui.blackbox.moments.film import value
from ui.blackbox.moments.painter import paint_frame
from ui.desktop.settings import settings

FRAME_MS = 80
FLASH = 0.04
"""A swing in brightness that is counted as one. WCAG counts 0.1 of linear light, which is more."""


def brightness(film, now):
    """Of each quarter of the picture, from 0 to 1."""
    image = QImage(32, 24, QImage.Format.Format_RGB32)
    paint_frame(image, film.shape, now)
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    quarters = [grey.copy(x, y, 16, 12) for x in (0, 16) for y in (0, 12)]
    return [value(film.fade, now) * sum(each.bits()) / (16 * 12 * 255) for each in quarters]


def flashes(levels):
    """The frames at which the light has just begun to fall, after a rise."""
    rising, extreme = True, 0
    for frame, level in enumerate(levels):
        if (level > extreme) == rising:
            extreme = level
        elif abs(level - extreme) > FLASH:
            if rising:
                yield frame
            rising, extreme = not rising, level


def test_every_picture_has_a_film():
    assert set(FILMS) == set(get_args(Picture))


@pytest.mark.parametrize("name", FILMS)
def test_a_film_is_brief_and_flashes_under_three_times_a_second(name):
    film = FILMS[name]()
    assert film.lasts_ms <= 7000
    assert value(film.fade, film.still_ms) == 1
    frames = [brightness(film, now) for now in range(0, film.lasts_ms + FRAME_MS, FRAME_MS)]
    assert max(frames[0]) == 0 < max(map(max, frames))
    assert (max(frames[-1]) > 0) is (name in ("ejection", "run", "upload", "light"))
    for quarter in zip(*frames, strict=True):
        assert all((b - a) * FRAME_MS > 1000 / 3 for a, b in pairwise(flashes(quarter)))


async def hud_comes_up(arrive):
    mech, pilot = await playing(arrive)
    await repair(mech, pilot, "hud")
    await start_repair(pilot, "door")
    await mech.hold("H", "Turn on")
    projectors = [player.window.page.projector for player in (mech, pilot)]
    for projector in projectors:
        await until(projector.isVisible)
        projector.motion.stop()  # However slow the machine, it goes on only when it is stepped.
    return mech, pilot, projectors


async def test_a_moment_holds_nobody_up_and_a_pause_ends_it(arrive):
    mech, pilot, (projector, over_the_panel) = await hud_comes_up(arrive)
    assert Cue.HUD in mech.heard
    game, console = mech.window.page, mech.window.page.stage.scene
    spared = (game.cue, console.countdown, game.pause)
    assert not any(
        projector.geometry().intersects(each.rect().translated(each.mapTo(game, QPoint())))
        for each in spared
    )
    projector.motion.step(projector.film.lasts_ms)
    assert projector.isHidden()

    panel = pilot.window.page.stage.scene.bay.panel
    assert pilot.window.page.childAt(over_the_panel.geometry().center()) is panel
    before = panel.puzzle.numbers()
    await pilot.press("Return")
    assert panel.puzzle.numbers() != before
    assert over_the_panel.isVisible()
    await mech.click("Pause")
    await until(over_the_panel.isHidden)


@pytest.mark.parametrize("calm", [False, True])
async def test_with_reduced_motion_a_moment_is_one_picture(arrive, calm):
    settings.calm = calm
    _, _, (projector, _) = await hud_comes_up(arrive)
    before = projector.grab().toImage()
    projector.motion.step(FRAME_MS)
    assert (projector.grab().toImage() == before) is calm


@pytest.mark.thorough
async def test_a_partings_picture_stays_and_comes_back_after_a_pause(arrive):
    mech, pilot = await playing(arrive)
    await repair(mech, pilot, "seat")
    await mech.hold("E", "Eject")
    projector = pilot.window.page.projector
    await until(projector.isVisible)
    projector.motion.step(projector.film.lasts_ms)
    assert projector.isVisible() and not projector.motion.running
    await mech.click("Pause")
    await until(projector.isHidden)
    for player in (mech, pilot):
        await player.click("Go on")
    await until(projector.isVisible)
    assert projector.film is not None and not projector.motion.running
