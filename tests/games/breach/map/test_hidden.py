"""Unrevealed enemies show through nothing: no view, answer, refusal or recording."""

import random

import msgspec
import pytest

from blackbox.engine.refusal import Refusal
from blackbox.engine.table.map import Square
from tests.games.breach.hellas import AVA, add, rig, scramble
from tests.games.breach.map.plaza import plaza, surveyed

NEAR = [Square(x, y).name for x in range(10) for y in range(6)]


def attempt(do, *args, **values):
    try:
        return do(*args, **values)
    except Refusal as refusal:
        return refusal.message


def answer_all(table):
    while table.question:
        table.answer(table.question.field.default or table.choices()[0])


def play(seed, secrets):
    """All that the players get from one game. `secrets` decides who lurks, and where."""
    rng, got = random.Random(seed), []
    heavy = " ".join(rng.sample(NEAR, 6))
    table = plaza(add(scramble(), "weapons.shell.range = 9"), heavy, n6="E4", n7="F5")
    table.rng = random.Random(seed)
    if secrets:
        counts = {f"count.{kind}": secrets.randint(4, 9) for kind in ("suit", "guard")}
        table.act("reinforce", hidden=True, **counts)
    for step in range(10):
        for token in table.view().board.map.tokens:
            if token.hidden and (not step or secrets.random() < 0.1):
                table.act("map.place", unit=token.id, square=secrets.choice(NEAR))
        rig(table, turn=AVA)
        got += [attempt(surveyed, table, "c1.attack.shell", at) for at in rng.sample(NEAR, 5)]
        for offer in ("c1.move", "c1.attack.shell"):
            refused = attempt(table.act, offer, by="player-1", square=rng.choice(NEAR))
            got += [refused] if isinstance(refused, str) else []
            answer_all(table)
            got += [table.view(seat) for seat in ("player-1", "watcher-1")]
        if step == 5:
            answer_all(table.act("reinforce", hidden=False, **{"count.guard": 1}))
    got.append(table.rules.record(table.state, table.match.log, "player-1"))
    return msgspec.json.encode(got), table


@pytest.mark.parametrize("seed", range(3))
def test_a_map_crowded_with_the_unrevealed_is_the_same_to_players_as_one_with_none(seed):
    empty, _ = play(seed, None)
    crowded, table = play(seed, random.Random(seed + 100))
    assert sum(token.hidden for token in table.view().board.map.tokens) >= 8
    assert b"Catches" in empty and b"Ava moves" in empty
    assert crowded == empty


def test_the_gm_alone_is_told_of_one_in_an_area():
    table = plaza(add(scramble(), "weapons.shell.range = 9"))
    table.act("reinforce", hidden=True, **{"count.guard": 1})
    table.act("map.place", unit="hidden.guard.1", square="H3")
    table.act("c1.attack.shell", "d20=2", by="player-1", square="H2")
    assert "Unrevealed Guard, on H3, is in the area too" in table.told()
    assert "H3" not in table.told("player-1")
