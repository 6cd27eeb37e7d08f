"""One player's part in a whole game. Both releases run it, so it uses only what they share."""

import json

from blackbox.engine.table.messages import Act, Resume
from tests.ui.player import until

BLACKBOX = {"countdown_s": 15, "repair_s": 0.3}


async def sit(player, game, seat, invite, announce):
    """Joins, or with no invite hosts."""
    if invite:
        await player.click("Join")
        await player.paste(invite)
        player.type("\n")
    else:
        player.shell.host(game, seat, BLACKBOX if game == "blackbox" else {}, announce)
    await until(lambda: player.shell.seat, 60)


async def play(player, wake):
    seat = player.shell.seat
    await (blackbox(player, wake) if seat.game == "blackbox" else table(player))
    kept = []
    seat.keep_recording(lambda: kept.append(seat.recording))
    assert json.loads((await until(lambda: kept))[0].read_bytes())["log"]


async def blackbox(player, wake):
    mech = player.shell.seat.name == "mech"
    await until(lambda: len(player.view.players) == 2, 60)
    await player.press("Space", "I am ready")
    if mech:
        await player.press("Space", "Begin")
    await wake(player)
    if mech:
        await player.press("Space", "Run diagnostics")
        await until(lambda: player.view.attempts)
        await player.press("Esc")
    else:
        await player.press("2")
        await player.press("Space", "Start the repair")
        await player.button("Roll")
        player.type("01\n")
    await until(lambda: player.view.paused)
    await player.click("Go on")
    await until(lambda: player.view.outcome, 60)
    assert [attempt.roll for attempt in player.view.attempts] == [1]
    await player.sees("Hang up")


async def table(player):
    await until(lambda: sum(each.present for each in player.view.players) == 2, 60)
    if player.view.gm:
        await until(lambda: player.view.paused, 60)
        player.shell.seat.send(Resume())
    else:
        player.shell.seat.send(Act("recruit", {"archetype": "conscript"}))
        await until(lambda: any(group.cards for group in player.view.board.groups))
        await player.click("X-Card")
    await until(lambda: "X-Card" in str(player.view.log) and not player.view.paused)
