"""Bots fight whole battles. benchmarks/bots.py runs a thousand."""

import re
from pathlib import Path

import pytest

from tests.games.skirmish.bots import fight, new_bot


@pytest.mark.parametrize("seed", range(12))
def test_bots_finish_two_battles(seed):
    bot = new_bot(seed)
    for _ in range(2):
        s = fight(bot)
        assert s.result.why
        assert all(unit.fate for unit in s.units.values() if not unit.active)
    assert bot.table.restarted().state == bot.table.state


def test_every_rule_is_named_by_a_test():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert {int(n) for n in re.findall(r"_sk_(\d+)", tests)} == set(range(1, 45))
