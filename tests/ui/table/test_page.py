"""The table's screen, through real windows and a real relay."""

from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from blackbox import folders
from blackbox.engine.recording import open_recording
from blackbox.engine.refusal import Refusal
from blackbox.games import GAMES
from sounds.cues import Cue
from tests.engine.table.heist import Heist
from tests.ui.blackbox.test_layout import SIZES, assert_fits
from tests.ui.player import until
from tests.ui.table.helpers import card, choices, field, gather, in_combat, log, more, panel, send
from ui.games import SCREENS
from ui.widgets.button import Button


def labelled(player, label):
    return [each for each in player.visible(Button) if each.label == label]


async def test_the_clock_is_one_click_from_the_start_and_runs_by_keys(arrive, dice):
    gm = arrive()
    await gm.click("Cylinder Clock")
    await gm.press("Space", "Next round")
    await gm.sees("1 of 20")
    await gm.press("5", "Reroll")
    await gm.sees("Cohesion 3 of 4")
    await gm.press("U", "Undo")
    await gm.sees("Cohesion 4 of 4")
    for clock in (6, 11, 16, 20):
        dice.append(20)
        await gm.press("4", "Catastrophe")
        await gm.press("Space", "Done")
        await gm.sees(f"{clock} of 20")
        while gm.window.page.news.moments:
            await gm.press("Space", "Go on")
    assert gm.heard == [*[Cue.TICK] * 2, Cue.CALL_10, Cue.CALL_10, Cue.CALL_15, Cue.SKY_FALLS]
    assert any("The clock reaches 15" in words for words in gm.told)
    await gm.press("Space", "Last words")
    gm.type("Halo\n")
    await gm.sees("your last transmission")
    await until(lambda: not panel(gm))
    gm.type("extra 1 minute\n")
    await gm.sees("Halo: “extra 1 minute”")


async def test_a_guest_sees_the_clock_and_their_x_card_stops_everybody(arrive):
    gm, guest = await gather(arrive, 1, "mecha-borg-clock")
    await gm.press("3", "3 pilots")
    await gm.click("Failed test")
    await guest.sees("1 of 20")
    await more(gm, "Set by hand", "Set by hand")
    field(gm, "Clock").setText("7")
    await guest.press("X", "X-Card")
    await gm.sees("nobody owes a reason")
    await gm.hold("Space", "Go on")
    await gm.click("Done")
    await guest.sees("7 of 20")
    await guest.sees("+1 on the next roll")


async def test_a_hit_is_two_clicks_and_shows_its_odds_and_its_sum(arrive):
    gm, guest = await in_combat(arrive)
    assert choices(guest)["Machinegun"].detail == "d6 · 50%"
    await guest.click("Machinegun")
    QTest.mouseClick(card(guest, "Elite 1"), Qt.MouseButton.LeftButton)
    await until(lambda: "HP left" in log(gm) and "Elite 1. " in log(guest))
    assert "d20 19 +1 PRE = 20 vs 12: hit. d6 5 - armour d4 3 = 2 to Elite 1." in log(guest)
    assert card(gm, "Elite 1").detail == "foe, Medium armour · hit once, HP 3 of 5"
    assert card(guest, "Elite 1").detail == "foe, Medium armour · hit once"
    assert "HP left" not in log(guest) + guest.every_word()
    assert "Hangs back" not in guest.every_word()


async def test_the_gm_can_answer_for_a_player_but_not_by_a_stray_key(arrive, dice):
    gm, guest = await in_combat(arrive)
    dice.append(2)
    await guest.press("1", "Machinegun")
    await guest.sees("Choose a target on the field")
    await guest.press("1")
    await gm.sees("Waiting for Drift")
    assert [each.action for each in choices(gm).values()] == [None, None]
    await gm.click("Take the miss")
    await guest.sees("2 of 20")


async def test_a_double_click_does_one_thing(arrive):
    (gm,) = await gather(arrive, game="mecha-borg-clock")
    await gm.click("4 pilots")
    await gm.click("Failed test")
    QTest.mouseDClick(await gm.button("Failed test"), Qt.MouseButton.LeftButton)
    await send(gm, "round")
    await gm.sees("2 of 20")


async def test_typed_dice_refuse_the_impossible_and_keep_the_x_card_in_reach(arrive):
    gm, guest = await in_combat(arrive)
    await more(guest, "This table", "Roll real dice")
    await until(lambda: guest.view.typed_dice)
    await guest.click("Machinegun")
    await guest.click("Grunt 2")
    await guest.button("Roll for me")
    guest.type("d20\n")
    assert guest.window.page.bar.entry.text() == "d20"
    await guest.sees("A d20 shows a whole number from 1 to 20")
    guest.type("x")
    await gm.hold("Space", "Go on")
    await guest.button("Roll for me")
    line = guest.window.page.bar.entry
    await until(line.isEnabled)
    assert guest.window.focusWidget() is line
    line.selectAll()
    guest.type("14\n")
    await guest.sees("Damage to Grunt 2: roll d6")
    guest.type("\n")
    await until(lambda: "d20 14 +1 PRE = 15 vs 12: hit. d6 5" in log(gm))


async def test_a_form_keeps_what_was_typed_when_it_is_refused(arrive):
    gm, guest = await gather(arrive, 1)
    await gm.click("Roll a pilot")
    await until(lambda: guest.view.board.groups[0].cards)
    await guest.press("Space", "Make a pilot")
    await guest.click("Hotshot")
    for typed, complaint in (("a" * 200, "at most 40 characters"), ("drift", "already called")):
        field(guest, "Callsign").setText(typed)
        await guest.click("Done")
        await guest.sees(complaint)
        assert field(guest, "Callsign").text() == typed
    field(guest, "Callsign").setText("<b>Ace & الطيار")
    await guest.click("Done")
    await until(lambda: "<b>Ace & الطيار, a Hotshot, joins" in log(gm))
    await until(lambda: not panel(guest))


async def test_an_edit_sends_only_what_was_touched(arrive):
    gm, guest = await in_combat(arrive)
    await more(gm, "Set by hand", "Edit the clock")
    await send(guest, "p1.advantage", ally="p2")
    field(gm, "Rounds to hold").setText("3")
    await gm.click("Done")
    await guest.sees("0 of 3 rounds")
    assert guest.view.board.track.value == 2


async def test_lines_and_veils(arrive):
    gm, guest = await gather(arrive, 1)
    for player in (gm, guest):
        await player.click("Lines and Veils")
    guest.type("Drowning\n")
    await gm.sees("Drowning")
    await guest.click("Invoke a Line")
    await gm.sees("A LINE IS INVOKED")


async def test_players_name_themselves_and_change_seats(arrive):
    gm, guest = await gather(arrive, 1)
    await more(guest, "This table", "Players and invite")
    field(guest, "Your name").setText("Ada")
    await guest.click("Set my name")
    await until(lambda: gm.view.players[1].name == "Ada")
    await guest.sees("Ada")
    labelled(guest, "Sit here")[-1].click()
    await until(lambda: guest.view.seat == "watcher-1")


async def test_a_squad_goes_through_a_file_and_a_damaged_one_changes_nothing(arrive, tmp_path):
    (gm,) = await gather(arrive)
    await send(gm, "roll_pilot")
    path = tmp_path / "squad.json"
    path.write_text(gm.view.board.downloads[0].text, encoding="utf-8-sig")
    (other,) = await gather(arrive)
    load = partial(
        other.window.page.send_file, next(o for o in other.view.offers if o.id == "load")
    )
    load(path)
    await until(lambda: "A squad is loaded: Drift" in log(other))
    path.write_text("{}")
    load(path)
    await other.sees("this is not a squad file")
    path.write_bytes(b"\xff\xfe{")
    with pytest.raises(Refusal, match=r"squad\.json: the file is not UTF-8"):
        load(path)
    assert card(other, "Drift")


async def test_a_game_outlives_the_program_and_each_seat_replays_what_it_saw(arrive):
    gm, guest = await in_combat(arrive)
    await send(gm, "end_mission")
    await until(lambda: len(list(folders.recordings().glob("*.json"))) == 2)
    await more(gm, "This table", "Leave the table")
    await gm.click("Return to Mecha Borg")
    await gm.sees("Confirm the result")
    await more(guest, "This table", "Leave the table")
    await guest.button("Recordings")
    for seat, secrets in (("gm", True), ("pilot-1", False)):
        (path,) = folders.recordings().glob(f"*-{seat}.json")
        guest.shell.replay(open_recording(path, GAMES))
        for _ in range(5):  # Two pilots, the briefing, the launch, and combat.
            await guest.click("Next")
        await guest.sees("Grunt 1")
        assert ("HP" in card(guest, "Grunt 1").detail) == secrets
        assert ("Hide the secrets" in choices(guest)) == secrets


async def test_a_crowded_table_fits_every_window(arrive):
    (gm,) = await gather(arrive)
    for number in range(6):
        await send(gm, "recruit", callsign=str(number) + "W" * 39)
    await send(gm, "plan", grunt=12, elite=4, behemoth=2)
    for offer in ("brief", "launch", "start_combat"):
        await send(gm, offer)
        assert_fits(gm, (800, 600))
    await gm.click("Autocannon")
    await gm.button("Others")
    for size in SIZES:
        assert_fits(gm, size)


async def test_another_game_needs_no_screen_of_its_own(arrive, monkeypatch):
    monkeypatch.setitem(GAMES._classes, "heist", f"{Heist.__module__}:Heist")
    monkeypatch.setitem(SCREENS._classes, "heist", "ui.table.screens:TableScreens")
    (gm,) = await gather(arrive, game="heist")
    await gm.click("Pack")
    for chip in ("rope", "Quietly"):
        await gm.sees("Which tools?" if chip == "rope" else "Quietly?")
        await gm.press("Space", "Answer")
        await gm.click(chip)
        await gm.click("Done")
        await until(lambda: not panel(gm))
    await until(lambda: "Packed rope, quietly" in log(gm))


async def test_a_form_outlasts_other_views_until_its_own_command_is_taken(arrive):
    gm, guest = await gather(arrive, 1)
    await send(gm, "roll_pilot")
    await guest.press("Space", "Make a pilot")
    form = panel(guest)
    field(guest, "Callsign").setText("drift")
    form.submit()
    guest.shell.seat.changed.emit()  # Somebody else's move, ahead of the relay's answer.
    await guest.sees("already called")
    assert panel(guest) is form and field(guest, "Callsign").text() == "drift"

    field(guest, "Callsign").setText("Ace")
    await gm.click("X-Card")
    await gm.hold("Space", "Go on")
    await until(lambda: gm.view.log == guest.view.log and form.isEnabled())
    await guest.click("Done")
    await until(lambda: "Ace, a" in log(gm) and not panel(guest))


async def test_a_subject_being_typed_outlasts_the_pause_beneath_it(arrive):
    gm, guest = await gather(arrive, 1)
    await guest.click("X-Card")
    await guest.button("Go on")
    await guest.click("Lines and Veils")
    guest.type("Drow")
    await gm.hold("Space", "Go on")
    await until(lambda: not guest.view.paused)
    guest.type("ning\n")
    await until(lambda: [each.text for each in gm.view.limits] == ["Drowning"])
    await guest.click("Back")
    await until(lambda: guest.window.top is guest.window.page)


async def test_removing_a_veil_leaves_the_line(arrive):
    (gm,) = await gather(arrive)
    await gm.click("Lines and Veils")
    for button in ("Add a Line", "Add a Veil"):
        field(gm, "A subject").setText("Ash")
        await gm.click(button)
    await until(lambda: len(labelled(gm, "Remove")) == 2)
    QTest.mousePress(labelled(gm, "Remove")[1], Qt.MouseButton.LeftButton)
    await until(lambda: [each.kind for each in gm.view.limits] == ["line"])


async def test_seats_offer_what_the_view_allows(arrive):
    gm, guest = await gather(arrive, 1)
    for player in (gm, guest):
        await more(player, "This table", "Players and invite")
        await player.button("Sit here")
    assert ["the GM, to see" in player.text() for player in (gm, guest)] == [True, False]
