"""Tactical Breach on the table's screen, through real windows and a real relay."""

from tests.ui.blackbox.test_layout import SIZES, assert_fits
from tests.ui.player import until
from tests.ui.table.helpers import card, gather, log, more
from ui.widgets.field import Field


def fill(player, **texts):
    for each in player.visible(Field):
        if (name := each.accessibleName().replace(" ", "_")) in texts:
            each.setText(texts[name])


async def test_from_the_starter_through_an_encounter_to_a_downtime(arrive, dice):
    gm, guest = await gather(arrive, 1, "breach")
    await gm.press("Space", "Use the starter content")
    await guest.press("Space", "Take a ready character")
    await guest.press("1", "Juno")
    await gm.sees("Ace Pilot")
    await gm.press("Space", "Start an encounter")
    fill(gm, Picket_suit="1")
    dice += (15, 2)
    await gm.click("Done")

    await guest.press("Space", "Beam carbine")
    dice += (20, 9, 9)
    await guest.sees("d20 +6 SYN, against Defense")
    await guest.press("Space")
    await gm.sees("wrecked")
    await until(lambda: "(2d10 9, 9) x2 +3 = 39 damage" in log(guest))
    assert "of 36 HP" in log(gm) and "36" not in log(guest) + card(guest, "Picket suit 1").detail
    await guest.sees("Juno's Heat: 5 of 16")
    for size in SIZES:
        assert_fits(guest, size)

    await gm.press("Space", "End the encounter")
    await gm.press("1", "Open a downtime")
    await guest.press("3", "Train")
    await gm.sees("Everybody has acted")
    await gm.press("Space", "End the downtime")
    await guest.sees("Trained")


async def test_a_blank_campaign_takes_content_from_a_form_and_a_file(arrive, tmp_path):
    gm = arrive()
    await gm.click("Tactical Breach")
    await gm.click("Nobody else")
    await gm.click("Start blank")
    await gm.sees("Gather the party")
    await more(gm, "The game", "Edit content")
    await gm.click("Weapons")
    await gm.click("Add")
    fill(gm, Name="Heat axe", Damage="lots")
    await gm.click("Done")
    await gm.sees("give dice such as 2d10+4")
    fill(gm, Damage="2D6 + 1")
    await gm.click("Done")
    await gm.click("Heat axe")
    await gm.sees("Range: blank")
    await gm.click("Back to the game")

    await gm.sees("Gather the party")
    path = tmp_path / "mine.toml"
    path.write_text('[enemies.ace]\nweapons = ["heat ax"]', encoding="utf-8-sig")
    offer = next(each for each in gm.view.offers if each.id == "load_content")
    gm.window.page.send_file(offer, path)
    await gm.sees("perhaps you meant heat_axe")
    path.write_text('[enemies.ace]\nweapons = ["heat axe"]')
    gm.window.page.send_file(offer, path)
    await until(lambda: gm.view.log[-1].text == "Content is loaded, from mine.toml")
