"""Seeded bots fight Skirmish battles, editing, pausing, undoing and restarting as they go.

python -m benchmarks.skirmish_battles [BATTLES]
"""

import re
import sys
import time
from collections import Counter

from tests.games.skirmish.bots import fight, new_bot

A_TABLE = 2
"""Battles at one table, so that campaigns carry over."""


def main() -> None:
    battles = int(sys.argv[1]) if sys.argv[1:] else 1000
    counts, winners, endings = Counter(), Counter(), Counter()
    started = time.process_time()
    for seed in range(battles // A_TABLE):
        bot = new_bot(seed)
        for _ in range(A_TABLE):
            result = fight(bot).result
            winners[result.winner] += 1
            endings[re.sub(r",.*|^.*(?=has no unit)", "", result.why)] += 1
        counts += bot.counts
    print(f"{winners.total()} battles in {time.process_time() - started:.0f} s of one core")
    for tally in (winners, endings, counts):
        print("; ".join(f"{name}: {count}" for name, count in tally.most_common()))


if __name__ == "__main__":
    main()
