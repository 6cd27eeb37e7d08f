"""Seeded bots fly Mecha Borg missions, editing, pausing, undoing and restarting as they go.

python -m benchmarks.mecha_borg_missions [MISSIONS]
"""

import sys
import time
from collections import Counter

from tests.games.mecha_borg.bots import fly, new_bot

A_SQUAD = 2
"""Missions that one squad flies, so that refits and wounds carry over."""


def main() -> None:
    missions = int(sys.argv[1]) if sys.argv[1:] else 1000
    counts, kinds, endings = Counter(), Counter(), Counter()
    started = time.process_time()
    for first in range(0, missions, A_SQUAD):
        bot = new_bot(first)
        for number in range(first, first + A_SQUAD):
            mission = fly(bot, number)["mission"]
            kinds[mission["kind"]] += 1
            endings[mission["ending"]] += 1
        counts += bot.counts
    print(f"{kinds.total()} missions in {time.process_time() - started:.0f} s of one core")
    for tally in (kinds, endings, counts):
        print("; ".join(f"{name}: {count}" for name, count in tally.most_common()))


if __name__ == "__main__":
    main()
