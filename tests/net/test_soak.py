from benchmarks.soak import soak


async def test_a_few_games_survive_cuts_and_kills(tmp_path):
    tally = await soak(tmp_path, games=4, seed=1)
    assert tally.problems == []
    assert tally.endings.total() == 4
    assert tally.kills and tally.faults
