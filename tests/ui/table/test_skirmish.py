"""Mobile Suit Skirmish on the table's screen, through real windows and a real relay."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from blackbox import folders
from blackbox.engine.recording import open_recording
from blackbox.games import GAMES
from tests.games.skirmish.bots import EXAMPLE
from tests.ui.blackbox.test_layout import SIZES, assert_fits
from tests.ui.player import until
from tests.ui.table.helpers import card, choices, gather, log, send

FEDERATION_FIRST = (6, 5, 1, 2)


def click_card(player, name):
    QTest.mouseClick(card(player, name), Qt.MouseButton.LeftButton)


async def test_falling_star_is_two_clicks_away_and_one_computer_plays_it_out(arrive, dice):
    player = arrive()
    await player.click("Skirmish")
    await player.click("Nobody else")
    await player.sees("OPERATION FALLING STAR")
    dice += FEDERATION_FIRST
    await player.press("Space", "Begin")
    await player.press("3", "Hold")
    await player.sees("Zeon: pick a unit")
    await player.press("3", "Hold")
    await player.sees("Federation 3, Zeon 3")
    await send(player, "call_it", winner="zeon")
    await player.sees("CASUALTY REPORT")
    (kept,) = await until(lambda: list(folders.recordings().glob("*.json")))
    assert open_recording(kept, GAMES).chronicle.closing[0].startswith("Tactical victory: Zeon")


async def test_two_equals_and_a_watcher(arrive, dice):
    federation, zeon, watcher = await gather(arrive, 2, "skirmish")
    await zeon.sees("You command Zeon")
    dice += FEDERATION_FIRST
    await zeon.press("Space", "Begin")
    await federation.press("Space", "Attack")
    await federation.sees("Choose a target on the field")
    card(federation, "Grunt Zaku 1").pointed.emit()
    await federation.sees("Grunt Zaku 1: +4 PILOT (+1 Ace) to beat")
    await federation.sees("84% (1090/1296)")
    click_card(federation, "Grunt Zaku 1")
    await watcher.sees("Grunt Zaku 1 is Destroyed. Waiting for Zeon.")

    await zeon.button("Salvage")
    click_card(zeon, "Dom")
    dice += (1, 2)
    await zeon.click("Hold")
    await federation.sees("Waiting for Zeon. Dom fails the NERVE check")
    assert choices(federation) == choices(watcher) == {}
    await zeon.press("Space", "Leader's reroll")
    await federation.button("Attack")
    await zeon.press("U", "Undo")
    await until(lambda: "Taken back: Dom holds" in log(federation))


async def test_a_scenario_is_loaded_at_the_table_and_a_swarm_fits_every_window(
    arrive, dice, tmp_path
):
    (player,) = await gather(arrive, 0, "skirmish")
    await player.button("Load a scenario")
    load = next(offer for offer in player.view.offers if offer.id == "load")
    (tmp_path / "bad.toml").write_text("turns = 3")
    player.window.page.send_file(load, tmp_path / "bad.toml")
    await player.sees("The scenario was not loaded: objective is missing.")
    player.window.page.send_file(load, EXAMPLE)
    await player.sees("THE PROVING GROUND")
    dice += FEDERATION_FIRST
    await send(player, "begin")
    for _ in range(2):
        await send(player, "event", event="3")
    player.window.resize(800, 600)
    await until(lambda: not card(player, "Patrol Leader").visibleRegion().isEmpty())
    for _ in range(2):
        await player.press("Space", "Go on")
    await player.press("Space", "Attack")
    await player.button("Wave Zaku II 4")
    for size in SIZES:
        assert_fits(player, size)
