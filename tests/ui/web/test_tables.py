"""The table games in real browsers: a GM in a window with a player on a phone, and pages alone."""

import functools
import random
import re

import pytest

from tests.ui.player import until
from tests.ui.table.helpers import gather, log, send
from tests.ui.web.table import press, press_the_obvious


async def in_combat(arrive, pick_up):
    """Fallen Sky, for one Conscript on a small phone. The pilots go first."""
    [gm] = await gather(arrive)
    phone = await (await pick_up("small")).sit(gm.shell.seat.hosting.address)
    await phone.tap("Make a pilot")
    await phone.fill("Callsign", "<b>Wren")
    await send(gm, "recruit", archetype="conscript")  # A new view, while the form is open.
    await phone.tap("Conscript")
    await phone.tap("Done")
    await phone.sees("The GM is preparing")
    for label in ("Operation Fallen Sky", "Launch", "Start combat"):
        await gm.press("Space", label)
    await phone.until("document.title.includes('Your turn')")
    return gm, phone


async def test_an_attack_is_at_most_three_presses_and_every_tab_fits(arrive, pick_up, dice):
    gm, phone = await in_combat(arrive, pick_up)
    await phone.sees("<b>Wren")
    for tab in ("Field", "Log", "Dice", "Me"):
        await phone.tap(tab)
        await phone.is_sound()

    await press(phone, ".choices", "Machinegun")
    await phone.until("document.querySelector('.token.target')?.offsetParent")
    assert re.search(r"\d\d%", await phone.run("document.querySelector('.target').textContent"))
    await phone.is_sound()
    await phone.do(phone.page.locator(".token.target").first.tap())
    await until(lambda: "<b>Wren fires the machinegun" in log(gm))
    await phone.hears("vs 12: hit")


@pytest.mark.thorough
async def test_a_player_rolls_tests_finds_edits_and_stops_the_table(arrive, pick_up, dice):
    gm, phone = await in_combat(arrive, pick_up)
    await phone.tap("Dice")
    await phone.fill("Roll dice, or write a line", "\N{FULLWIDTH DIGIT TWO}D6 + 3")
    await phone.press("Enter")
    await phone.until("document.querySelector('.result')?.textContent.includes('13')")
    await phone.fill("Roll dice, or write a line", "1000000d6")
    await phone.press("Enter")
    await phone.until("document.querySelector('.dice-line input').value === '1000000d6'")

    await phone.tap("Log")
    await phone.fill("Search the log", "joins wren")
    await phone.until("document.querySelectorAll('.table-log .entry').length === 1")

    await phone.tap("Find")
    await phone.fill("Find an action", "test agi")
    await phone.is_sound()
    await phone.press("Enter")
    await phone.tap("Normal")
    await until(lambda: "AGI" in log(gm).splitlines()[-1])

    await phone.tap("X-Card")
    await gm.sees("nobody owes a reason")
    await phone.tap("Lines and Veils")
    await phone.fill("A subject", "<i>spiders")
    await phone.tap("Add a Veil")
    await phone.sees("<i>spiders")
    await phone.is_sound()
    await phone.tap("Close")
    await phone.hold("Go on")
    await until(lambda: not gm.view.paused)


@pytest.mark.thorough
async def test_the_gm_hosts_from_a_page_and_edits_a_value_where_it_stands(relay, pick_up):
    gm = await (await pick_up("desk")).open(f"http://127.0.0.1:{relay.port}/")
    await gm.tap("Host Mecha Borg")
    await gm.sees("Copy the invite")
    phone = await (await pick_up()).sit(gm.page.url)
    await phone.tap("Roll a pilot")
    await gm.do(gm.page.locator(".token.ally").click())
    await press(gm, ".bars", re.compile("^HP"))
    await gm.do(gm.page.locator(".in-place input").fill("d2"))
    await gm.press("Enter")
    await gm.sees("whole number")
    await gm.do(gm.page.locator(".in-place input").fill("2"))
    await gm.press("Enter")
    await phone.tap("Field")
    await phone.sees(re.compile(r"^2/\d"))
    assert await gm.audit() == []
    await gm.tap("More")
    await gm.tap("This table")
    await gm.tap("Leave the table")
    await phone.sees("The GM is away")


@pytest.mark.thorough
@pytest.mark.parametrize(("game", "end"), [("Cylinder Clock", "sky"), ("Skirmish", "Casualty")])
async def test_one_page_plays_a_game_to_its_end(relay, pick_up, game, end):
    relay.dice = functools.partial(random.Random(1).randint, 1)
    phone = await (await pick_up("side")).open(f"http://127.0.0.1:{relay.port}/")
    await phone.tap(f"Host {game}")
    await phone.sees("X-Card")
    room = relay.rooms.find(phone.page.url[-8:])
    pressed = set()
    for _ in range(300):
        if room.match.rules.view(room.match.state, "watcher-1", None, frozenset()).phase == "ended":
            break
        pressed.add(await press_the_obvious(phone))
    else:
        pytest.fail(f"It never ended, after {pressed}")
    await phone.sees(re.compile(end, re.I))
    assert "Go on" in pressed
    assert await phone.misfits() == []
