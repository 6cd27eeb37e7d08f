"""Seeded bots play each table game, editing, pausing, undoing and restarting as they go.

python -m benchmarks bots
"""

import time
from collections import Counter

from tests.games.breach import bots as breach
from tests.games.mecha_borg import bots as mecha_borg
from tests.games.skirmish import bots as skirmish

GAMES = (
    ("missions", 1000, mecha_borg, lambda bot, n: mecha_borg.fly(bot, n)["mission"]["ending"]),
    ("battles", 1000, skirmish, lambda bot, _: skirmish.fight(bot).result.winner),
    ("encounters", 500, breach, lambda bot, _: breach.fight(bot)),
)
A_CAMPAIGN = 2
"""Games at one table, so that wounds and advancement carry over."""

for name, games, bots, play in GAMES:
    counts, endings, started = Counter(), Counter(), time.process_time()
    for seed in range(games // A_CAMPAIGN):
        bot = bots.new_bot(seed)
        endings.update(play(bot, seed * A_CAMPAIGN + n) for n in range(A_CAMPAIGN))
        counts += bot.counts
    print(f"{games} {name} in {time.process_time() - started:.0f} s of one core")
    for tally in (endings, counts):
        print("; ".join(f"{each}: {count}" for each, count in tally.most_common()), flush=True)
