"""The field, the sheet, dice, moments, the log and the finder, in real windows."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSlider

from blackbox.engine.seats import TakeSeat
from blackbox.engine.table.messages import Write
from tests.ui.blackbox.test_layout import assert_fits
from tests.ui.player import until
from tests.ui.table.helpers import card, field, gather, in_combat, log, more, panel, send
from ui.look.theme import px
from ui.table.field.token import Token
from ui.table.side.facts import FactButton
from ui.table.tabletop import PANEL


def press(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def fact(player, label):
    return next(each for each in player.visible(FactButton) if each.fact.label == label)


async def test_a_sheet_is_pressed_to_attack_to_test_and_to_edit(arrive, dice):
    gm, guest = await in_combat(arrive)
    press(fact(guest, "STR"))
    dice.append(13)
    await guest.press("Space", "Normal")
    await gm.sees("Drift · STR: 13. 14 vs 12 passes")

    press(fact(guest, "HP"))
    guest.type("99\n")
    await guest.sees("give a whole number from 0 to")
    await send(gm, "p2.pass")
    field(guest, "HP").selectAll()
    guest.type("1\n")
    await until(
        lambda: "HP 1 of" in card(gm, "Drift").detail and not guest.window.focusWidget().parent()
    )

    fact(guest, "Light armour").pointed.emit()
    await guest.sees("Light armour. Light armour takes off d2.")
    press(fact(guest, "Machinegun"))
    assert [card(guest, name).odds for name in ("Grunt 1", "Echo")] == ["50%", None]
    press(card(guest, "Grunt 1"))
    await until(lambda: "Drift fires the machinegun at Grunt 1" in log(gm))


async def test_a_move_lights_up_its_places(arrive, dice):
    gm, guest = await in_combat(arrive)
    await guest.click("Move")
    hot, objective, _ = guest.window.page.tabletop.places.places
    assert (hot.odds, objective.odds) == (None, "20%")
    dice += (18, 19)
    press(objective)
    await until(lambda: [each.name for each in gm.view.board.groups[1].cards] == ["Drift"])


async def test_anybody_rolls_or_writes_and_the_gm_can_do_it_in_secret(arrive, dice):
    gm, guest = await gather(arrive, 1, "mecha-borg-clock")
    await guest.press("R")
    guest.type("2d6+\n")
    await guest.sees("could not be rolled")
    await guest.press("R")
    field(guest, "Roll dice, or write a line").setText("2D6 + 3")
    guest.type("\n")
    await gm.sees("Pilot 1 · 2D6 + 3: 5, 5. 13")
    await gm.click("Secret")
    await gm.press("R")
    gm.type("d%\n")
    await gm.sees("d%: 99")
    await send(gm, "round")
    await guest.sees("1 of 20")
    assert "99" not in guest.every_word().replace(str(guest.shell.seat.hosting.address), "") + log(
        guest
    )


async def test_space_never_starts_a_round_while_a_catastrophe_is_open(arrive):
    gm, guest = await gather(arrive, 1, "mecha-borg-clock")
    await gm.click("4 pilots")
    await gm.click("Catastrophe")
    await gm.press("Space", "Done")
    for player in (gm, guest):
        await player.sees("CATASTROPHE 19: DEBRIS FRAGMENT INBOUND")
    await gm.press("Space", "Go on")
    await send(gm, "failed_test")
    assert "Round 1" not in log(gm) and "CATASTROPHE" not in gm.text()
    await guest.sees("One zone can no longer be entered")


async def test_the_log_scrolls_back_to_its_first_line_and_is_searched(arrive):
    (gm,) = await gather(arrive, game="mecha-borg-clock")
    seat = gm.shell.seat
    for number in range(35):
        seat.send(Write(f"d6+{number}"))
        await until(lambda: gm.view.log and gm.view.log[-1].number == 2 * number + 2)  # noqa: B023
    shown = gm.window.page.tabletop.log
    shown.replace(gm.view.log)  # As for somebody who has just sat down.
    await until(lambda: shown.verticalScrollBar().value())
    assert "d6+0" not in log(gm)
    shown.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderToMinimum)
    await until(lambda: "d6+0" in log(gm))
    assert 0 < shown.verticalScrollBar().value() < shown.verticalScrollBar().maximum()

    await more(gm, "Read", "The whole log")
    gm.type("D6+0")
    await until(lambda: [line.number for line in panel(gm).log.lines] == [1, 2])


async def test_the_finder_finds_actions_rules_and_units_and_says_what_is_barred(arrive):
    gm, guest = await in_combat(arrive)
    for typed, seen in (
        ("elite", "ELITE 1"),
        ("rules in", "The rules in brief"),
        ("kick", "a target"),
    ):
        await guest.press("/", "Find")
        guest.type(f"{typed}\n")
        await guest.sees(seen)
    await send(gm, "p1.edit", stress=9)
    await guest.press("/")
    guest.type("test agi")
    await guest.sees("Test AGI Drift · Drift is Helpless")


async def test_a_form_stands_beside_the_fight_and_its_numbers_stay_live(arrive):
    gm, guest = await in_combat(arrive)
    await more(gm, "Set by hand", "Edit the clock")
    field(gm, "Round").setText("7")
    await send(guest, "p1.advantage", ally="p2")
    await until(lambda: field(gm, "Clock").text() == "2")
    assert field(gm, "Round").text() == "7" and card(gm, "Grunt 1").isEnabled()
    assert_fits(gm, (800, 600))
    gm.window.setFocus()
    await more(gm, "Set by hand", "Edit the clock")  # A stray 0 puts a form aside.
    assert field(gm, "Round").text() == "7"


async def test_players_are_told_that_the_gm_has_left(arrive):
    gm, guest = await gather(arrive, 1)
    await more(gm, "This table", "Leave the table")
    await guest.sees("If its host has closed it, the game is kept")


async def test_32_units_with_long_names_are_all_in_view_in_a_small_window(arrive):
    (gm,) = await gather(arrive)
    for number in range(4):
        await send(gm, "recruit", callsign=f"Lieutenant Okonkwo-Vasquez {number}")
    await send(gm, "plan", grunt=12, elite=12, behemoth=4)
    for offer in ("brief", "launch", "start_combat"):
        await send(gm, offer)
    assert_fits(gm, (800, 600))
    tokens = gm.visible(Token)
    assert len(tokens) == 32
    await until(lambda: all(each.visibleRegion().boundingRect() == each.rect() for each in tokens))


async def test_an_open_value_box_leaves_the_sheet_live(arrive):
    gm, guest = await in_combat(arrive)
    sheet = gm.window.page.tabletop.sheet

    async def open_hp(name):
        if sheet.card.name != name:
            card(gm, name).click()
        await gm.click("HP")
        return field(gm, "HP")

    await open_hp("Drift")
    await send(guest, "p1.mark", hp=1)
    await until(lambda: field(gm, "HP").text() == "1")
    gm.type("2")
    await send(guest, "p1.pass")
    await until(lambda: sheet.card.face.standing == "acted")
    gm.type("\n")
    await until(lambda: "Drift: HP is now 2" in log(guest))

    await open_hp("Drift")
    await open_hp("Elite 1")
    assert sheet.card.name == "Elite 1" and field(gm, "HP").edits == ("elite-1.edit", "hp")
    gm.shell.seat.send(TakeSeat("watcher-1"))
    await until(lambda: not gm.view.gm)
    assert not sheet.isVisible() and not sheet.typing


async def test_esc_leaves_only_the_dice_line_and_space_presses_a_focused_x_card(arrive):
    (gm,) = await gather(arrive, game="mecha-borg-clock")
    await gm.click("4 pilots")
    await gm.press("R")
    line = field(gm, "Roll dice, or write a line")
    assert line.hasFocus()
    await gm.press("Esc")
    assert not line.hasFocus() and panel(gm) is None
    await gm.button("Next round")
    (await gm.button("X-Card")).setFocus(Qt.FocusReason.TabFocusReason)
    await gm.press("Space")
    await until(lambda: gm.view.paused)
    assert "Round 1" not in log(gm)


async def test_a_moment_keeps_clear_of_the_notice_that_comes_with_it(arrive):
    gm, _ = await in_combat(arrive)
    await send(gm, "edit", clock=20)
    await gm.sees("MISSION OVER")
    page = gm.window.page
    await until(lambda: page.tabletop.main.width() < page.width() - px(PANEL))
    assert page.moments.width() == page.tabletop.main.width()
