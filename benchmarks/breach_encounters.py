"""Seeded bots play Tactical Breach, editing, pausing, undoing and restarting as they go.

python -m benchmarks.breach_encounters [ENCOUNTERS]
"""

import sys
import time
from collections import Counter

from tests.games.breach.bots import fight, new_bot

A_CAMPAIGN = 2
"""Encounters that one party fights, so that malfunctions and advancement carry over."""

SIGHTS = (
    "Red Mist",
    "Miracle Burn",
    "Shutdown",
    "Paralyzed",
    "Meltdown",
    "Chain-Strikes",
    "Structural Sympathy",
    "Feedback,",
    "Synchronized Fire",
    "Slag Tax",
    "heavy units",
)


def main() -> None:
    encounters = int(sys.argv[1]) if sys.argv[1:] else 500
    counts, endings, seen = Counter(), Counter(), Counter()
    started = time.process_time()
    for seed in range(encounters // A_CAMPAIGN):
        bot = new_bot(seed)
        endings.update(fight(bot) for _ in range(A_CAMPAIGN))
        counts += bot.counts
        story = " ".join(line.text for line in bot.table.rules.chronicle(bot.table.match.log).lines)
        seen.update({sight: story.count(sight) for sight in SIGHTS})
    print(f"{endings.total()} encounters in {time.process_time() - started:.0f} s of one core")
    for tally in (endings, counts, seen):
        print("; ".join(f"{name.rstrip(',')}: {count}" for name, count in tally.most_common()))


if __name__ == "__main__":
    main()
