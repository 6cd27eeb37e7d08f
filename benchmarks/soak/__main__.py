import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import soak
from tests.ui.web.browser import Chromium

parser = argparse.ArgumentParser(
    "python -m benchmarks.soak", description=soak.__doc__.splitlines()[0]
)
parser.add_argument("--games", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
given, began = parser.parse_args(), time.monotonic()
with tempfile.TemporaryDirectory() as folder, Chromium() as chromium:
    tally = asyncio.run(soak.soak(Path(folder), given.games, given.seed, chromium=chromium))
print(f"{tally.acknowledged} commands acknowledged in {time.monotonic() - began:.0f} s")
for name in ("games", "seats", "faults", "refusals"):
    print(f"{name}: {dict(getattr(tally, name).most_common())}")
print(*tally.problems or ["Nothing was lost or doubled, and the seats always agreed."], sep="\n")
sys.exit(bool(tally.problems))
