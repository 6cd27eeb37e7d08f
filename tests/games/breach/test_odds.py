"""Exact probabilities, from every roll of the real rules."""

from collections import Counter
from fractions import Fraction as F
from math import comb, prod

import msgspec
import pytest

from blackbox.engine.table.play import Stop, Table
from blackbox.games.breach.combat import attacks, hits
from blackbox.games.breach.combat.aim import Attack
from blackbox.games.breach.content import Content
from blackbox.games.breach.units import harm, rolls, strain
from tests.games.breach.hellas import (
    AVA,
    ELI,
    FOE,
    GUARD,
    NOA,
    limiter,
    psycho,
    rig,
    scramble,
    unit,
)


def outcomes(table, rule):
    """The distribution of what `rule(t)` gives. It skips the log, as some have 10,000 paths."""
    game = table.game
    content, game.published, game.secret.content = game.content, Content(), None
    stored, found, paths = msgspec.json.encode(game), Counter(), [()]
    while paths:
        faces, rolled = paths.pop(), []

        def dice(sides, faces=faces, rolled=rolled):
            rolled.append(sides)
            if len(rolled) > len(faces):
                paths.extend((*faces, face) for face in range(1, sides + 1))
                raise Stop(None)
            return faces[len(rolled) - 1]

        state = msgspec.json.decode(stored, type=type(game))
        state.secret.content = content
        t = Table(
            state,
            care=0,
            inputs=(),
            dice=dice,
            asks_for_dice=lambda seat, test: False,
            edit=None,
            when=lambda s: "",
        )
        try:
            found[rule(t)] += F(1, prod(rolled))
        except Stop as stop:
            assert stop.question is None
    assert found.total() == 1
    return found


def passing(table, id, kind):
    chance = outcomes(table, lambda t: rolls.passes(t, t.state.units[id], kind))[True]
    assert rolls.odds(table.game, unit(table, id), kind) == chance * 100
    return chance


def test_tb_20_a_dive():
    assert passing(scramble(), ELI, "dive") == F(1, 2)
    assert passing(rig(scramble(), ELI, trained=True), ELI, "dive") == F(11, 20)


def test_tb_22_loud_shots():
    table = rig(scramble(on_foot=[AVA]), GUARD, defense=99)
    assert 1 - passing(table, AVA, "stealth") == F(7, 20)

    def alert(t):
        t.state.units[GUARD].numbers.person.hp = 99
        attacks.resolve(t, Attack(t.state.units[AVA], "pistol", [t.state.units[GUARD]]))
        return t.state.alert

    one = outcomes(table, alert)
    five = sum(comb(5, n) * one[1] ** n * one[0] ** (5 - n) for n in (3, 4, 5))
    assert five == F(376271, 1600000)


@pytest.mark.parametrize(
    ("syn", "against", "cover", "called", "chance"),
    [
        (6, 16, "none", False, F(11, 20)),
        (6, 16, "light", False, F(9, 20)),
        (6, 16, "none", True, F(7, 20)),
        (6, 16, "light", True, F(1, 4)),
        (0, 25, "none", False, F(1, 20)),
        (10, 10, "none", False, F(19, 20)),
    ],
)
def test_tb_16_hitting(syn, against, cover, called, chance):
    table = rig(rig(scramble(), AVA, SYN=syn), FOE, defense=against, cover=cover)

    def aimed(s):
        return Attack(s.units[AVA], "rifle", [s.units[FOE]], called=called)

    assert (
        outcomes(table, lambda t: bool(attacks.roll_to_hit(t, aimed(t.state))[0]))[True] == chance
    )
    assert aimed(table.game).odds(table.game, unit(table, FOE)) == chance * 100


def test_tb_28_a_focus_roll():
    assert 1 - passing(scramble(), AVA, "focus") == F(1, 4)


def test_tb_32_the_slag_tax_dice_match():
    def different(t):
        strain.end_overlay(t, t.state.units[AVA])
        return len(set(t.state.units[AVA].suit.malfunctions))

    assert outcomes(limiter(), different)[1] == F(1, 20)


def damage(table, critical=False, **declared):
    def rolled(t):
        return hits.roll_damage(t, Attack(t.state.units[NOA], targets=[], **declared), critical)

    return outcomes(table, rolled)


@pytest.mark.parametrize(
    ("overclock", "critical", "chance"),
    [(False, False, 0), (True, False, F(143, 2000)), (False, True, F(23, 40))],
)
def test_tb_37_three_d10_exceed_30(overclock, critical, chance):
    found = damage(scramble(), critical, key="lance", overclock=overclock)
    assert sum(weight for total, weight in found.items() if total > 30) == chance


def test_tb_41_one_hemorrhage_save_kills():
    def fate(t):
        harm.hemorrhage(t, t.state.units[AVA])
        return t.state.units[AVA].status

    assert outcomes(rig(scramble(), AVA, pilot_hp=4), fate)["dead"] == F(1, 4)


def test_tb_45_feedback_on_a_terrorist():
    table = rig(scramble(), tracks={"exoneration": 29})
    assert 1 - passing(table, ELI, "feedback") == F(11, 20)


def test_tb_36_six_funnels_stagger():
    table = rig(psycho(), FOE, hp=999)

    def roll(t):
        attack = Attack(t.state.units[NOA], "", [t.state.units[FOE]], funnels=6)
        struck, critical = attacks.roll_to_hit(t, attack)
        return critical if struck else None

    def staggered(total):
        def suffer(t):
            hits.suffer(t, hits.Hit(t.state.units[FOE]), total)
            return t.state.units[FOE].has("staggered")

        return outcomes(table, suffer)[True]

    rolled = outcomes(table, roll)
    chance = sum(
        rolled[critical] * weight * staggered(total)
        for critical in (False, True)
        for total, weight in damage(table, critical, key="", funnels=6).items()
    )
    assert chance == F(539, 6250)
