"""What a command costs on Breach's largest map, with 32 units on it. The target is 25 ms.

python -m benchmarks.breach_map

As in `table_commands`, each is decided, folded, and encoded for the GM and the acting player. It
is then timed with five more players to show it to. No line or reach is remembered between runs.
"""

import random
import statistics
import sys
import time

import msgspec

from blackbox.engine.table.map import Square
from blackbox.engine.table.messages import Act
from blackbox.games.breach.map import geometry
from blackbox.games.breach.rules import Breach
from blackbox.games.breach.state import Turn
from tests.tables import PlayedTable

TARGET_MS = 25
REPEATS = 50
PLAYERS = [f"player-{number}" for number in range(1, 7)]
EVERYWHERE = [Square(x, y).name for x in range(60) for y in range(60)]


def crowded() -> PlayedTable:
    """A tenth of the ground is Light cover and a fiftieth Heavy, so that most lines run long."""
    rng = random.Random(1)
    table = PlayedTable(Breach(), *PLAYERS, rng=rng).act("starter")
    for number, seat in enumerate([*PLAYERS, "gm", "gm"]):
        table.act("make", by=seat, name=f"Exile {number}")
    table.act("map.lay", columns=60, rows=60).act("start", **{"count.picket": 24})
    while table.question:
        table.answer()
    squares = rng.sample([each for each in EVERYWHERE if each[-2:] != "30"], 464)
    table.act("map.paint", ground="+", squares=" ".join(squares[32:392]))
    table.act("map.paint", ground="#", squares=" ".join(squares[392:]))
    with table.rigged() as game:
        game.grid.squares = dict(zip(game.order, squares, strict=False))
        game.grid.squares |= {"c1": "T30", "n9": "AA30"}
        game.units["c1"].suit.weapons = ["beam_carbine", "rail_lance", "rocket_pod"]
        game.turn = Turn("c1")
    assert len(table.act("n9.edit", suit_hp=999).game.fighters) == 32
    return table


def cost_ms(table: PlayedTable, seat: str, command: Act, shown_to: list[str]) -> float:
    rules, before = table.rules, table.state
    geometry.cover.cache_clear()
    geometry.reach.cache_clear()
    started = time.process_time()
    table.store(rules.decide(before, seat, command, table.moment(lambda sides: sides - 1)))
    for each in shown_to:
        msgspec.json.encode(table.view(each))
    spent = time.process_time() - started
    table.match.state = before
    return spent * 1000


def report(table: PlayedTable, name: str, seat: str, command: Act) -> bool:
    two, seven = (
        statistics.median(cost_ms(table, seat, command, ["gm", *players]) for _ in range(REPEATS))
        for players in (PLAYERS[:1], PLAYERS)
    )
    verdict = "met" if two <= TARGET_MS else "MISSED"
    print(f"{name:>20}: {two:5.1f} ms, for {TARGET_MS}: {verdict}; with seven seats {seven:.1f} ms")
    return two <= TARGET_MS


def main() -> bool:
    table, attack = crowded(), Act("c1.attack.beam_carbine", {"target": "n9"})
    commands = {
        "move": ("player-1", Act("c1.move", {"square": "U30"})),
        "attack": ("player-1", attack),
        "area attack": ("player-1", Act("c1.attack.rocket_pod", {"square": "AA30"})),
        "end turn": ("player-1", Act("c1.end_turn")),
        "place": ("gm", Act("map.place", {"unit": "n9", "square": "A30"})),
        "paint a row": ("gm", Act("map.paint", {"squares": "A1:BH1"})),
    }
    met = [report(table, name, *command) for name, command in commands.items()]
    report(table.act("map.put_away"), "attack with no map", "player-1", attack)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
