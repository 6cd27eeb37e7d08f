"""A map in real windows: the GM prepares it, and a player fights on it by mouse and by keys."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtTest import QTest

from blackbox.engine.refusal import Refusal
from blackbox.engine.table.map import Square
from tests.net.relay.test_pictures import made
from tests.ui.player import until
from tests.ui.table.helpers import gather, send
from ui.look.theme import px
from ui.table.map.drawing import RULER
from ui.table.map.pane import MapPane
from ui.widgets.button import Button

LEFT = Qt.MouseButton.LeftButton


def pane(player):
    [found] = player.visible(MapPane)
    return found


def point(player, name):
    camera, (x, y) = pane(player).surface.camera, Square.named(name)
    corner = QPointF(camera.left + px(RULER), camera.top + px(RULER))
    return (corner + QPointF(x + 0.5, y + 0.5) * camera.cell).toPoint()


def click(player, name):
    QTest.mouseClick(pane(player).surface, LEFT, pos=point(player, name))


def drag(player, *names):
    surface = pane(player).surface
    QTest.mousePress(surface, LEFT, pos=point(player, names[0]))
    for name in names[1:]:
        QTest.mouseMove(surface, point(player, name))
    QTest.mouseRelease(surface, LEFT, pos=point(player, names[-1]))


async def see_it_all(player):
    for _ in range(9):
        await player.click("\N{MINUS SIGN}")


async def stands(player, name, square):
    def there():
        return (name, square) in [(each.name, each.square) for each in player.view.board.map.tokens]

    await until(there, otherwise=player.text)


async def prepared(arrive, character="juno", **size):
    gm, guest = await gather(arrive, 1, "breach")
    await send(gm, "starter")
    await send(guest, "pick_up", character=character)
    await send(gm, "map.lay", **{"columns": 14, "rows": 9} | size)
    await until(lambda: gm.visible(MapPane))
    return gm, guest


async def fighting(arrive, dice, **how):
    """The guest's character is on D5 and goes first, with a picket suit on L5."""
    gm, guest = await prepared(arrive, **how)
    dice += (15, 2)
    await send(gm, "start", **{"count.picket": 1})
    await guest.sees("to a lit square")
    return gm, guest


async def test_the_gm_paints_places_and_lays_a_picture_before_the_players_see_it(arrive, tmp_path):
    gm, guest = await prepared(arrive)
    await see_it_all(gm)
    await gm.click("Heavy")
    drag(gm, "B2", "E2")
    await until(lambda: gm.view.board.map.ground[1].startswith(".####."))
    await gm.click("Erase")
    click(gm, "C2")
    await until(lambda: gm.view.board.map.ground[1].startswith(".#.##."))
    await gm.click("Units")
    drag(gm, "D5", "C6", "A9")
    await stands(gm, "Juno", "A9")

    path = tmp_path / "docks.webp"
    path.write_bytes(made("png")[:60])
    with pytest.raises(Refusal, match="damaged"):
        pane(gm).send_picture(path)
    path.write_bytes(made("webp"))
    pane(gm).send_picture(path)
    await until(lambda: pane(gm).surface.picture)
    assert not guest.visible(MapPane)
    await send(gm, "start")
    await until(lambda: guest.visible(MapPane) and pane(guest).surface.picture)
    assert "Heavy" not in [each.label for each in guest.visible(Button)]


async def test_walls_and_the_grid_stand_out_on_a_white_picture(arrive):
    gm, _ = await prepared(arrive)
    await see_it_all(gm)
    await gm.click("Heavy")
    click(gm, "C3")
    await until(lambda: gm.view.board.map.ground[2].startswith("..#"))
    await gm.click("Units")
    surface, white = pane(gm).surface, QPixmap(8, 8)
    white.fill(Qt.GlobalColor.white)
    surface.picture = white
    image = surface.grab().toImage()

    def lightness(start, end):
        first, last = point(gm, start), point(gm, end)
        return [image.pixelColor(x, first.y()).lightness() for x in range(first.x(), last.x())]

    floor, wall = lightness("A1", "B1"), lightness("B3", "C3")
    assert floor[0] - min(floor) > 40
    assert wall[0] - wall[-1] > 60


async def test_a_player_drags_within_reach_and_presses_a_target(arrive, dice):
    gm, guest = await fighting(arrive, dice)
    await see_it_all(guest)
    drag(guest, "D5", "F5", "N1")
    await guest.sees("Juno cannot reach N1")
    drag(guest, "D5", "E5", "F4")
    await stands(guest, "Juno", "F4")
    click(guest, "G4")
    await guest.sees("G4: 1 square.")
    await guest.click("Move to G4")
    await stands(guest, "Juno", "G4")

    await guest.click("Beam carbine")
    dice += (20, 9, 9)
    click(guest, "L5")
    await until(lambda: [each.state for each in gm.view.board.map.tokens] == ["out", "ready"])


async def test_keys_alone_move_and_aim_an_area_and_a_screen_reader_hears_it(arrive, dice):
    gm, guest = await fighting(arrive, dice)
    await send(gm, "c1.kit", suit_weapons=["rocket_pod"])
    await guest.click("Move")
    for key in ("Right", "Right", "Up", "Return"):
        await guest.press(key)
    await stands(guest, "Juno", "E4")
    assert "E4: 1 square. Move to E4" in guest.told

    await guest.click("Rocket pod")
    for key in (*["Right"] * 7, "Return"):
        await guest.press(key)
    await guest.sees("K4: Catches Picket suit 1.")
    await guest.press("Return")
    await until(lambda: "Juno attacks Picket suit 1 with Rocket pod" in str(gm.view.log))


async def test_the_largest_map_opens_on_the_acting_unit_and_pans_and_zooms(arrive, dice):
    _, guest = await fighting(arrive, dice, columns=60, rows=60)
    surface = pane(guest).surface
    assert [surface.rect().contains(point(guest, name)) for name in ("AA31", "A1")] == [True, False]
    await guest.click("+")
    start = point(guest, "AA31")
    QTest.mousePress(surface, LEFT, pos=point(guest, "AC31"))
    QTest.mouseMove(surface, point(guest, "AC31") + QPoint(40, 30))
    QTest.mouseRelease(surface, LEFT)
    assert point(guest, "AA31") == start + QPoint(40, 30)
    await see_it_all(guest)
    assert all(surface.rect().contains(point(guest, name)) for name in ("A1", "BH60"))
