"""Two players at one table, brought as far as a test needs by clicking and typing."""

from tests.ui.player import until

HATCH = {"camera": "1", "hud": "2", "seat": "3", "door": "4", "uplink": "5", "vitals": "6"}


async def seat_two(arrive, via=lambda invite: invite, **options):
    """The mech hosts and the pilot pastes the invite."""
    mech, pilot, invites = arrive(), arrive(), []
    mech.shell.host("blackbox", "mech", {"repair_s": 0.05} | options, invites.append)
    await until(lambda: invites)
    await join(pilot, via(invites[0]))
    await pilot.sees("You are the pilot")
    return mech, pilot


async def join(player, invite):
    await player.click("Join")
    await player.paste(str(invite))
    player.type("\n")


async def wake(player):
    await player.press("Space", "Open your eyes")
    await player.press("Space", "Skip" if player.shell.seat.name == "mech" else "Look around")
    await until(lambda: player.view.awake)


async def begin(mech, pilot):
    await mech.press("Space", "I am ready")
    await pilot.press("Space", "I am ready")
    await mech.press("Space", "Begin")
    await wake(mech)
    await wake(pilot)


async def playing(arrive, **options):
    mech, pilot = await seat_two(arrive, **options)
    await begin(mech, pilot)
    return mech, pilot


async def start_repair(pilot, hatch):
    await pilot.press(HATCH[hatch])
    await pilot.press("Space", "Start the repair")
    await until(lambda: pilot.view.repair)


async def repair(mech, pilot, hatch, roll="01"):
    await start_repair(pilot, hatch)
    await mech.press("Space", "Run diagnostics")
    await pilot.button("Roll")
    pilot.type(f"{roll}\n")
    await until(lambda: not pilot.view.repair and not mech.view.repair)
