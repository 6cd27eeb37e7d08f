import pytest

from blackbox.games.blackbox.script.prompts import HOPES
from tests.ui.blackbox.pair import playing, repair, start_repair
from tests.ui.player import until
from ui.desktop.settings import settings

pytestmark = pytest.mark.thorough


async def test_a_prompt_comes_unasked_once_and_then_by_its_key_until_they_are_turned_off(arrive):
    _, pilot = await playing(arrive)
    await start_repair(pilot, "door")
    await pilot.sees(HOPES[0][0])
    await pilot.press("A", "Prompt")
    await pilot.sees(HOPES[0][1])
    assert settings.prompts_seen.splitlines() == list(HOPES[0][:2])
    settings.prompts = False
    await until(lambda: "Prompt" not in pilot.text() and HOPES[0][1] not in pilot.text())


async def test_the_camera_shows_no_hands_at_a_panel_that_is_hidden(arrive):
    mech, pilot = await playing(arrive)
    await repair(mech, pilot, "camera")
    await mech.hold("C", "Turn on")
    await start_repair(pilot, "door")
    await mech.sees("Their hands, working")
    await pilot.press("P", "Hide panel")
    await mech.sees("You can see them")
    assert mech.window.page.stage.scene.pilot.mirror.isHidden()
