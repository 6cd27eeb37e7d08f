import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog, QLineEdit

from blackbox.games.blackbox.scenario import STANDARD
from blackbox.games.blackbox.scenario_file import read_scenario
from tests.ui.blackbox.pair import begin, join, seat_two
from tests.ui.blackbox.test_ending import go_on
from tests.ui.blackbox.test_game import clock  # noqa: F401
from ui.blackbox import shelf


def retype(player, name, text):
    field = next(each for each in player.visible(QLineEdit) if each.accessibleName() == name)
    field.setFocus()
    field.selectAll()
    player.type(text)


async def test_the_pilot_picks_a_scenario_for_both_and_is_not_offered_the_editor(arrive):
    mech, pilot = await seat_two(arrive)
    await pilot.click("Scenario")
    await pilot.sees("FIVE MINUTES")
    assert "Make your own" not in pilot.text()
    await pilot.click("Deep water")
    for player in (mech, pilot):
        await player.sees("Scenario: Deep water")
        await player.sees("drowning")


async def test_a_scenario_is_made_in_the_editor_kept_saved_and_played(arrive, tmp_path):
    mech, pilot = await seat_two(arrive)
    await mech.click("Scenario")
    await mech.click("Make your own")
    await mech.sees("23.5%")
    retype(mech, "Title", "Mine")
    retype(mech, "Countdown", "13:")
    await mech.sees("Countdown must be a time such as 4:30")
    assert not (await mech.button("Play it")).isEnabled()

    await mech.click("Back")
    await mech.click("Make your own")
    await mech.sees("Countdown must be a time such as 4:30")
    retype(mech, "Countdown", "13:00")
    await mech.click("Subsystems")
    retype(mech, "Satellite Uplink: odds", "50")
    await mech.sees("87.5%")

    await mech.click("Save a file")
    dialog = mech.window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "mine.toml"))
    dialog.close()
    assert read_scenario(tmp_path / "mine.toml")["uplink"].probability == 50
    await mech.click("Play it")
    await pilot.sees("13 minutes")
    await mech.sees("Scenario: Mine")


@pytest.mark.thorough
async def test_the_editor_opens_from_the_start_screen_previews_and_fills_the_list(arrive):
    author = arrive()
    await author.click("Scenario editor")
    retype(author, "Title", "Snow")
    retype(author, "The mech's model", "Yeti 9")
    retype(author, "Content warnings", "cold, wolves")
    for seat, in_play in (("mech", "Jump Thrusters"), ("pilot", "lets them see you")):
        await author.click(f"Preview the {seat}")
        await author.sees("cold, wolves")
        await author.click("Next")
        await author.click("Next")
        await author.sees(in_play)
        await author.click("Next")
        await author.click("Back to the editor")
    await author.click("Keep it")
    retype(author, "Countdown", "7:00")
    await author.click("Keep it")
    assert [each.countdown_s for each in shelf.contents().values()] == [420]

    mech, pilot = await seat_two(arrive)
    await mech.click("Scenario")
    await mech.click("Rename")
    retype(mech, "A new title", "Thaw\n")
    await mech.click("Thaw")
    await pilot.sees("cold, wolves")
    await mech.click("Scenario")
    (await mech.button("Delete")).triggered.emit()
    assert not shelf.contents()


def test_a_file_with_the_title_of_another_replaces_nothing(qapp):
    first, second = (replace(STANDARD, title="Mine", run_s=seconds) for seconds in (10, 20))
    assert [shelf.put(each) for each in (first, second, first)] == [
        "mine.toml",
        "mine-2.toml",
        "mine.toml",
    ]
    assert shelf.put(replace(first, title="Sequel"), last_as="mine.toml") == "sequel.toml"


@pytest.mark.thorough
async def test_a_scenario_from_the_start_screen_is_hosted_and_played_twice(arrive, clock):  # noqa: F811
    mech, pilot = arrive(), arrive()
    await mech.click("Scenario editor")
    retype(mech, "Title", "Snow")
    retype(mech, "Content warnings", "wolves")
    await mech.click("Play it")
    await mech.click("Same network")
    await mech.sees("Scenario: Snow")
    await join(pilot, mech.shell.seat.hosting.address)
    for _ in range(2):
        await pilot.sees("self-sacrifice, wolves")
        await begin(mech, pilot)
        clock()
        for player in (mech, pilot):
            await go_on(player)
        for player in (mech, pilot):
            await player.click("Again")
    await mech.sees("Scenario: Snow")
    assert list(shelf.contents()) == ["snow.toml"]
