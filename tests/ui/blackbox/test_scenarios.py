from PySide6.QtWidgets import QFileDialog, QLineEdit

from blackbox.games.blackbox.scenario_file import read_scenario
from tests.ui.blackbox.pair import seat_two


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
    await pilot.sees("The blast comes in 13 minutes")
    await mech.sees("Scenario: Mine")
