"""Last words, earlier games and a window that is closed and opened again."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.ui.blackbox.pair import begin, playing, repair
from tests.ui.blackbox.test_game import clock  # noqa: F401
from tests.ui.player import until

pytestmark = pytest.mark.thorough


async def come_back(arrive, player):
    await player.shell.close()
    player = arrive()
    await player.sees("Return to Blackbox as the pilot")
    await player.press("Return")
    await until(lambda: player.shell.seat and player.view)
    return player


async def go_on(player):
    await player.click("What became of you both")
    await player.click("Go on")


async def test_last_words_are_counted_as_they_are_kept_and_read_once_final(arrive, clock):  # noqa: F811
    mech, pilot = await playing(arrive)
    clock()
    await pilot.click("Last words, if you like")
    await pilot.paste("a" * 501)
    await pilot.sees("501 / 500")
    await pilot.click("Seal them")
    await pilot.sees("at most 500 characters")
    pilot.window.page.stage.scene.last_words.editor.clear()
    await pilot.paste("one  two  three  " + "a" * 486)
    await pilot.sees("500 / 500")
    await pilot.click("Seal them")
    await go_on(mech)
    await mech.sees("Their words open when they go on")
    assert "one two" not in mech.text()
    await go_on(pilot)
    await mech.sees("one two three")


async def test_every_game_can_be_had_from_the_lobby_and_the_ending(arrive, clock, tmp_path):  # noqa: F811
    mech, pilot = await playing(arrive)
    for words in ("The first.", "The second."):
        clock()
        await mech.click("Last words, if you like")
        mech.type(words)
        for player in (mech, pilot):
            await go_on(player)
        await pilot.sees(words)
        await until(lambda: not mech.view.afterword.lingering)
        if words == "The first.":
            for player in (mech, pilot):
                await player.click("Again, swapped")
            await mech.click("Earlier games")
            await mech.click("Game 1: recording")
            await mech.button("As the pilot")
            mech.window.close_over()
            await mech.click("Back")
            await begin(mech=pilot, pilot=mech)
    pilot.shell.seat.recordings.pop(1).unlink()
    await pilot.click("Earlier games")
    await pilot.click("Game 1: keepsake")
    await until(lambda: pilot.window.findChild(QFileDialog))
    pilot.window.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "first.html"))
    kept = (tmp_path / "first.html").read_text(encoding="utf-8")
    assert "The first." in kept and "The second." not in kept


async def test_a_new_window_has_the_pilots_mood_and_their_place_in_the_ending(arrive, clock):  # noqa: F811
    mech, pilot = await playing(arrive)
    await repair(mech, pilot, "vitals")
    await mech.hold("V", "Turn on")
    await pilot.click("afraid")
    pilot = await come_back(arrive, pilot)
    await pilot.button("afraid")
    assert pilot.window.page.stage.scene.feed.mood == "afraid"
    clock()
    await pilot.click("What became of you both")
    pilot = await come_back(arrive, pilot)
    await pilot.sees("The recovery team")
