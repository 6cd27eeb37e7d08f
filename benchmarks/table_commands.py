"""What a command costs at a table whose log is short, and at one whose log is long.

python -m benchmarks.table_commands

The same attack is decided, folded and shown to the GM and a pilot, from the same position.
"""

import gc
import statistics
import time

import msgspec

from blackbox.engine.table.changes import Change
from blackbox.engine.table.messages import Act, Changed, Finished
from tests.games.mecha_borg.bots import fly, new_bot
from tests.games.mecha_borg.field import in_combat

REPEATS = 1000


def table_with(events: int):
    bot, number = new_bot(1, meddling=0), 0
    while len(bot.table.match.log) < events:
        fly(bot, number)
        number += 1
    del bot.table.match.log[events:]
    bot.table.match = bot.table.restarted()
    bot.table.store([Finished(), Changed((Change((), in_combat().state.game),))])
    return bot.table


def command(table) -> tuple[float, int]:
    match, before = table.match, table.state
    attack = Act("p1.attack.machinegun", {"target": "grunt-1"})
    started = time.process_time()
    table.store(table.rules.decide(before, "gm", attack, table.moment(lambda sides: sides - 1)))
    size = max(len(msgspec.json.encode(table.view(seat))) for seat in ("gm", "pilot-1"))
    spent = time.process_time() - started
    match.state = before
    while match.log.pop().event.__struct_config__.tag != "began":
        pass
    return spent, size


def main() -> None:
    tables = {events: table_with(events) for events in (1_000, 10_000)}
    gc.collect()
    runs = [{events: command(table) for events, table in tables.items()} for _ in range(REPEATS)]
    costs = {events: statistics.median(run[events][0] for run in runs) for events in tables}
    for events, cost in costs.items():
        print(f"{events:>6} events: {cost * 1000:.2f} ms, GM's view {runs[0][events][1]} bytes")
    print(f"ratio: {costs[10_000] / costs[1_000]:.2f}")


if __name__ == "__main__":
    main()
