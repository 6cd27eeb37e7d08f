"""A player at a table game's page, who takes whatever the screen suggests."""

import asyncio

from msgspec.structs import replace

from tests.net.wire import CODE

# It touches only what is on screen, and says what it pressed.
PRESS_THE_OBVIOUS = """(avoid) => {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.offsetParent && !each.disabled);
  const choices = shown(".choices .button:not(.barred, .hold)").filter(
    (each) => !new RegExp(avoid).test(each.ariaLabel),
  );
  const [next] = [
    ...shown(".table-moment .button, .form-foot .button"),
    ...choices.filter((each) => each.matches(".lit")),
    ...choices,
  ];
  next?.click();
  return next?.ariaLabel ?? "";
}"""
ASIDE = "Lines and Veils|Back"


async def sit_at(relay, phone, table, seat=None):
    """Seats a page at a position set up in memory, by default the GM. Gives the room."""
    player = await relay.create(game=table.rules.name, seat=table.gm)
    if seat not in (None, table.gm):
        player = await relay.join(seat=seat)
    watcher = await relay.join(seat="watcher")
    await phone.open(f"{relay.invite}#seat={player.token}")
    await phone.sees("X-Card")
    room = relay.rooms.find(CODE)
    room.match.state = replace(table.state, names=room.match.state.names)
    await watcher.send("awake")
    await phone.sees(table.view().board.heading[-1])
    return room


async def press_the_obvious(phone, avoid=ASIDE):
    pressed = await phone.run(PRESS_THE_OBVIOUS, avoid)
    await asyncio.sleep(0.02)
    return pressed


async def press(phone, selector, name):
    """Where the same name is also on a sheet, or in the bar."""
    found = phone.page.locator(selector).get_by_role("button", name=name).first
    await phone.run("document.body.classList.remove('just-tapped')")
    await phone.do(found.click())
