"""tests/ui/web/panels.test.js holds the page to the same cases."""

import json
from pathlib import Path
from random import Random

import pytest

from blackbox.games.blackbox.signals import Glimpse, pulse_of
from ui.blackbox.panels.puzzles import Bank, Loom, Tuner
from ui.blackbox.pulse import Body

VECTORS = json.loads((Path(__file__).parents[2] / "vectors.json").read_bytes())
PUZZLES = {"cables": Loom, "dials": Tuner, "breakers": Bank}


def each(name):
    return pytest.mark.parametrize("case", VECTORS[name], ids=lambda case: case.get("name"))


@each("pulse")
def test_a_signal_gives_a_pulse(case):
    assert pulse_of(Glimpse(**case["signal"]))._asdict() == case["pulse"]


@each("heart")
def test_a_pulse_gives_a_line(case):
    body, beats = Body(*case["body"]), 0
    for _ in range(case["steps"]):
        line, spiked = body.live(case["seconds"])
        body.approach(Body(*case["wanted"]), case["seconds"])
        beats += spiked
    assert [beats, body.bpm, body.chest, *(n for corner in line for n in corner)] == pytest.approx(
        [case["beats"], case["bpm"], case["chest"], *case["last_line"]], abs=1e-4
    )


@each("puzzles")
def test_moves_change_a_puzzle(case):
    puzzle = PUZZLES[case["kind"]](Random())
    assert puzzle.restore(case["before"])
    for move, *numbers in case["moves"]:
        getattr(puzzle, "turn_to" if move == "turn" else move)(*numbers)
    assert (puzzle.numbers(), puzzle.solved) == (case["after"], case["solved"])


@each("refused_puzzles")
def test_nonsense_changes_nothing(case):
    puzzle = PUZZLES[case["kind"]](Random(0))
    before = puzzle.numbers()
    assert not puzzle.restore(case["numbers"])
    assert puzzle.numbers() == before
