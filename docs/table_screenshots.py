"""Makes the table games' pictures in docs/images from real windows:
`python -m docs.table_screenshots`.
"""

import asyncio
from pathlib import Path

from benchmarks import offscreen
from blackbox.engine.table.messages import Act, RollDice, SetName
from tests.ui.player import Player
from tests.ui.table.helpers import gather, send
from ui.seats import hosting

IMAGES = Path(__file__).parent / "images"
FACES: list[int] = []
"""The dice to come. After them, each shows its highest face but one."""


async def keep(player: Player, name: str) -> None:
    while player.window.page.news.moments:
        player.window.page.moments.passed.emit()
    await asyncio.sleep(1)  # For the last roll's glow to fade.
    player.window.grab().save(str(IMAGES / f"{name}.png"))


async def mecha_borg(arrive) -> None:
    gm, player = await gather(arrive, 1)
    player.shell.seat.send(SetName("Imogen"))
    await send(player, "recruit", callsign="Wren", archetype="believer")
    for name, archetype in (("Ossa", "wreck"), ("Pike", "hotshot")):
        await send(gm, "recruit", callsign=name, archetype=archetype)
    await send(gm, "plan", kind="recon", grunt=2, elite=1)
    for offer in ("brief", "launch", "start_combat"):
        await send(gm, offer)
    await send(gm, "edit", clock=8, round=3)
    await send(gm, "p3.edit", zone="objective")
    await send(gm, "elite-1.edit", zone="objective")
    await send(gm, "p1.edit", hp=3, stress=1)
    await send(gm, "p1.catastrophe", row="3")
    FACES.extend((13, 3, 1))
    await send(gm, "p2.attack.autocannon", target="grunt-1")
    await player.press("1", "Machinegun")
    await keep(player, "table")


async def clock(arrive) -> None:
    (gm,) = await gather(arrive, game="mecha-borg-clock")
    await gm.click("4 pilots")
    await gm.button("Failed test")
    for offer in ("round", "failed_test", "round", "reroll", "failed_move", "round", "failed_test"):
        await send(gm, offer)
    FACES.append(14)
    gm.shell.seat.send(RollDice("d20+2"))
    await keep(gm, "mecha-borg-clock")


async def skirmish(arrive) -> None:
    federation, zeon = await gather(arrive, 1, "skirmish")
    FACES.extend((6, 5, 1, 2, 4, 5, 1, 2, 3, 4))
    await send(federation, "begin")
    attack = [each for each in federation.view.offers if each.label == "Attack"][1]
    federation.shell.seat.send(Act(attack.id, {"target": attack.fields[0].options[2].id}))
    await zeon.press("Space", "Attack")
    await keep(zeon, "skirmish")


async def breach(arrive) -> None:
    gm, player = await gather(arrive, 1, "breach")
    await send(gm, "starter")
    await send(player, "pick_up", character="juno")
    for character in ("tobo", "marek"):
        await send(gm, "pick_up", character=character)
    FACES.extend((20, 9, 14, 11, 3, 15, 4, 3))
    await send(gm, "start", **{"count.picket": 2})
    await player.press("Space", "Beam carbine")
    await player.press("1", "Picket suit")
    await keep(player, "breach")


async def main() -> None:
    for scene in (mecha_borg, clock, skirmish, breach):
        players: list[Player] = []

        def arrive(players=players) -> Player:
            players.append(Player())
            return players[-1]

        await scene(arrive)
        for player in players:
            await player.close()


if __name__ == "__main__":
    hosting.Hosting.dice = staticmethod(lambda sides: FACES.pop(0) if FACES else sides - 1)
    offscreen.run(main())
