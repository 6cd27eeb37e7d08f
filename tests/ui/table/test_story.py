"""Scenes, whispers, portraits and thrown dice, in real windows."""

from blackbox.engine.seats import FreeSeat
from blackbox.engine.table.messages import SetScene, TapDice
from blackbox.engine.table.view import Scene
from tests.net.relay.test_pictures import made
from tests.ui.player import until
from tests.ui.table.helpers import card, choices, field, gather, in_combat, log, more, panel, send


async def test_a_whisper_to_somebody_who_has_left_is_refused_and_not_said_aloud(arrive):
    gm, leaver, other = await gather(arrive, 2)
    await gm.click("Whisper")
    await gm.button("To Pilot 1")
    leaver.shell.seat.leaving.emit()
    await until(lambda: gm.view.may_free)
    gm.shell.seat.send(FreeSeat("pilot-1"))
    await gm.button("To nobody")
    await gm.press("R")
    gm.type("the mole\n")
    await gm.sees("A whisper goes between")
    assert field(gm, "Roll dice, or write a line").text() == "the mole"
    assert "mole" not in log(gm) + log(other)


async def test_a_scene_being_written_outlasts_its_panel(arrive):
    [gm] = await gather(arrive)
    await more(gm, "The game", "Set a scene")
    gm.type("Stores")
    panel(gm).leave()
    await more(gm, "The game", "Set a scene")
    await gm.click("Show it now")
    await until(lambda: gm.window.page.tabletop.scene.title.text() == "Stores" and not panel(gm))
    await gm.click("Put the scene away")
    await until(lambda: not gm.window.page.tabletop.scene.isVisible())


async def test_a_scene_that_was_shown_and_not_kept_can_be_edited(arrive):
    [gm] = await gather(arrive)
    gm.shell.seat.send(SetScene("Stores", "Crates to the roof."))
    await until(lambda: gm.view.scene)
    await more(gm, "The game", "Set a scene")
    await gm.click("Edit the scene that is showing")
    panel(gm).name.setText("The stores")
    await gm.click("Show it now")
    await until(lambda: gm.view.scene == Scene("The stores", "Crates to the roof."))


async def test_a_player_has_a_portrait_and_throws_their_own_die(arrive, dice, tmp_path):
    gm, guest = await in_combat(arrive)
    (file := tmp_path / "face.png").write_bytes(made(width=5000))
    guest.window.page.send_portrait("p1", file)
    await until(lambda: card(gm, "Drift").portrait and card(guest, "Drift").portrait)
    assert guest.window.page.tabletop.sheet.portrait.pixmap.width() == 512
    guest.shell.seat.send(TapDice(True))
    await send(guest, "p1.attack.machinegun", target="grunt-1")
    assert "Throw d20" in choices(guest) and not guest.window.page.bar.entry
    await guest.press("Space", "Throw d20")
    await guest.sees("Drift · Attack: 19")
