"""Run by pytest inside a copy of the first release, with that release's fixtures."""

import asyncio
import json
import os
import sys
from pathlib import Path

from tests.ui.cockpit.pair import wake

import blackbox
from tests.ui import parts


async def test_its_side(arrive):
    assert Path(blackbox.__file__).is_relative_to(Path.cwd())
    player = arrive()
    await parts.sit(player, *json.loads(os.environ["SITTING"]), lambda at: print(at, flush=True))
    await parts.play(player, wake)
    await asyncio.to_thread(sys.stdin.read)  # Its relay must outlast the other side's game.
