"""The window's part in an audience, and in what the pair send afterwards."""

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from net.invite import read_invite
from tests.net.wire import Door
from tests.ui.blackbox.pair import begin, join, seat_two, start_repair
from tests.ui.blackbox.test_ending import go_on
from tests.ui.blackbox.test_game import clock  # noqa: F401
from tests.ui.blackbox.test_scenarios import retype
from tests.ui.player import until

pytestmark = pytest.mark.thorough


async def saved(player, label, path):
    await player.click(label)
    dialog = await until(
        lambda: [e for e in player.window.findChildren(QFileDialog) if e.isVisible()],
        otherwise=player.text,
    )
    dialog[0].fileSelected.emit(str(path))
    dialog[0].close()
    return path


async def test_the_mech_copies_a_link_by_which_an_audience_sees_the_pilots_panel(arrive):
    mech, pilot = await seat_two(arrive, repair_s=200)
    for player, way_in in ((mech, "An audience"), (pilot, "They ask for an audience")):
        await player.click(way_in)
        await player.click("Let an audience watch")
    await mech.click("Copy the audience's link")
    link = QApplication.clipboard().text()
    assert link.endswith("#audience")
    assert mech.shell.seat.hosting.address.code not in link

    visitor = arrive()
    await join(visitor, link)
    await visitor.sees("opens in a browser")
    with Door(int(mech.shell.seat.hosting.address.relay.rpartition(":")[2])) as door:
        friend = await door.join(read_invite(link).code, understands=["audience"])
        for player in (mech, pilot):
            await player.sees("1 WATCHING")
            await player.click("Back")
        await begin(mech, pilot)
        await start_repair(pilot, "hud")
        while not (await friend.next("signal"))["signal"]:
            pass
        assert friend.seen[-1]["signal"]["panel"]
        await pilot.click("Pause")
        await pilot.sees("Shut the audience out")
        assert "Copy the audience's link" not in pilot.text()


async def test_the_host_is_credited_keeps_a_line_and_sends_a_card(arrive, clock, tmp_path):  # noqa: F811
    mech, pilot = await seat_two(arrive)
    retype(mech, "Your name (optional)", "Sam\n")
    await begin(mech, pilot)
    clock()
    await pilot.click("Last words, if you like")
    await pilot.paste("Good bear.")
    for player in (mech, pilot):
        await go_on(player)
    await mech.click("Talk it over")
    retype(mech, "What you will keep", "The <i>heater")
    await mech.click("Back")
    await pilot.click("Talk it over")
    await pilot.sees("They will keep: The <i>heater")
    await pilot.click("Back")

    heights = []
    for player in (mech, pilot):
        await player.click("A card for your chat")
        await player.click("Allow last words on it")
        await player.sees("Keep last words off it")
        heights.append(QImage(await saved(player, "Send the card", tmp_path / "card.png")).height())
        await player.click("Back")
    await pilot.click("A card for your chat")
    await until(lambda: pilot.window.page.stage.scene.image.height() == heights[1])
    await pilot.click("Back")
    assert 0 < heights[0] < heights[1] == QApplication.clipboard().image().height()
    page = (await saved(pilot, "Save the keepsake", tmp_path / "page.html")).read_text("utf-8")
    assert "played by Sam" in page
    assert "The &lt;i&gt;heater" in page

    next_week = arrive()
    next_week.shell.host("blackbox", "mech", {}, lambda invite: None)
    await until(lambda: next_week.shell.seat and next_week.view)
    assert next_week.view.players["mech"].name == "Sam"
