import pytest

from blackbox.games.blackbox import commands as c
from tests.ui.web.pair import start_repair, wake

pytestmark = pytest.mark.thorough

ALL_WORKING = "".join(
    f'[subsystems.{each}]\nstatus = "WORKING"\n'
    for each in ("hud", "vitals", "camera", "door", "ejection_seat")
)
PLAYING = "document.querySelector('.moment')"
# The page's stopwatch moves only when `ahead` does.
STOPWATCH = "window.ahead = 0; performance.now = ((at) => () => at + ahead)(performance.now())"
FRAME = """async (ms) => {
  window.ahead = ms;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return document.querySelector(".moment-light")?.toDataURL();
}"""
COVERED = """() => {
  const film = document.querySelector(".moment").getBoundingClientRect();
  return [...document.querySelectorAll("header, .cue, [role=timer]")].filter((each) => {
    const { top, bottom } = each.getBoundingClientRect();
    return top < film.bottom && bottom > film.top;
  }).length;
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_moment_holds_nobody_up_and_a_pause_ends_it(relay, pick_up, motion):
    mech = await relay.host()
    await mech.command(c.LoadScenario("all.toml", ALL_WORKING.encode()))
    pilot = await (await pick_up("small", reduced_motion=motion)).sit(relay.invite)
    await pilot.tap("I am ready")
    await pilot.sees("You are ready")
    for command in (c.Ready(), c.Start(), c.Wake()):
        await mech.command(command)
    await wake(pilot)
    await start_repair(pilot, "uplink")
    await pilot.run(f"() => {{ {STOPWATCH} }}")
    await mech.command(c.Activate("hud"))
    await pilot.hears("The glass lights up")
    await pilot.until(PLAYING)
    assert (await pilot.run(FRAME, 500) == await pilot.run(FRAME, 900)) is (motion == "reduce")
    assert await pilot.run(COVERED) == 0

    await pilot.do(pilot.page.get_by_role("application").tap())  # It fails if anything is on top.
    assert await pilot.run(FRAME, 5000) is None
    await mech.command(c.Activate("camera"))
    await pilot.until(PLAYING)
    await mech.command(c.Pause())
    await pilot.until(f"!{PLAYING}")
