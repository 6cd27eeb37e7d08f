import sys

import pytest

from benchmarks.soak import soak


@pytest.mark.thorough
async def test_a_few_games_survive_cuts_kills_and_a_full_disk(tmp_path):
    tally = await soak(tmp_path, games=4, seed=1)
    assert tally.problems == []
    assert tally.games == {"blackbox": 3, "mecha-borg": 1}
    assert tally.faults["kill"] and (tally.faults["full disk"] or sys.platform != "linux")
