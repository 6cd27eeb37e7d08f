"""The events as a label track, which Audacity reads by File, Import, Labels."""

from blackbox.games.blackbox.keepsake.memory import Memory


def labels(memory: Memory) -> str:
    """A repair is a region, and all else is a point. Times are in seconds from Begin."""
    repairs = [(each.begun, each.ended, f"Repair: {each.subsystem.name}") for each in memory.work]
    points = [(each.at, each.at, words) for each in memory.moments for words, _ in each.said]
    return "".join(
        f"{begins / 1000:.6f}\t{ends / 1000:.6f}\t{' '.join(words.split())}\n"
        for begins, ends, words in sorted(points + repairs, key=lambda label: label[0])
    )
