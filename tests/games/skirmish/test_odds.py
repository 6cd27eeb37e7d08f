"""The modifiers, and the exact probabilities: as shown, and as the rules really roll them."""

from collections import Counter
from fractions import Fraction
from math import prod

import msgspec
import pytest

from blackbox.engine.table.messages import Answered
from blackbox.engine.table.play import Table
from blackbox.games.skirmish import activations, checks, pressure
from blackbox.games.skirmish.odds import Chance, bonus, to_pass, to_win
from blackbox.games.skirmish.state import Battle, Zone
from tests.games.skirmish.front import (
    CORE,
    DEBRIS,
    DOM,
    EXTERIOR,
    GM_1,
    GM_ACE,
    ZAKU_1,
    ZAKU_ACE,
    battle,
    choices,
    rig,
    up_next,
)
from tests.tables import every_outcome

PURPOSES = ("attack", "defence", "pilot", "move", "thruster", "nerve")
PASSES = {
    8: [1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36],
    10: [0, 0, 1, 3, 6, 10, 15, 21, 26, 30, 33],
    12: [0, 0, 0, 0, 1, 3, 6, 10, 15, 21, 26],
}


class Obliging(Table):
    """Takes the usual answer, and so every reroll."""

    def _next(self, question):
        return Answered(question.topic, question.field.default)


def chances(table, rule, measure, depth=99):
    def play(dice):
        s = msgspec.convert(table.state.game, Battle)
        nobody = {"asks_for_dice": lambda seat, test: False, "edit": None, "when": lambda s: ""}
        rule(Obliging(s, care=0, inputs=(), dice=dice, **nobody), s)
        return measure(s)

    found = Counter()
    for value, weight in every_outcome(play, depth):
        found[value] += weight
    return found


def nerve(id):
    return lambda t, s: checks.check_nerve(t, s.units[id])


@pytest.mark.parametrize(
    ("zone", "conditions", "changes", "row"),
    [
        ({"band": "artillery"}, [], {}, (-1, -1, -1, 0, 0, 0)),
        ({"band": "melee"}, [], {}, (0, 0, 0, 0, 0, 0)),
        ({"cover": "light"}, [], {}, (0, 1, 0, 0, 0, 0)),
        ({"cover": "heavy"}, [], {}, (-1, 2, 0, 0, 0, 0)),
        ({"cover": "exposed"}, [], {}, (0, -1, 0, 0, 0, -1)),
        ({"cover": "heavy"}, [], {"cover": "light"}, (0, 1, 0, 0, 0, 0)),
        ({"debris": True}, [], {}, (0, 0, 0, -1, -1, 0)),
        ({}, ["minovsky"], {}, (-1, -1, -1, 0, 0, 0)),
        ({}, ["minovsky"], {"gear": ["psycommu"]}, (0, 0, 0, 0, 0, 0)),
        ({}, ["solar_flare"], {}, (-1, -1, -1, -1, -1, -1)),
        ({}, ["evacuation"], {}, (0, 0, 0, 0, 0, -1)),
        ({}, [], {"gear": ["psycommu"], "newtype": True}, (1, 1, 1, 0, 0, 0)),
        ({}, ["minovsky"], {"gear": ["psycommu"], "newtype": True}, (1, 1, 1, 0, 0, 0)),
        ({}, [], {"newtype": True}, (0, 0, 0, 0, 0, 0)),
        ({}, [], {"gear": ["heavy_weapons"]}, (2, 0, 0, -1, 0, 0)),
        ({}, [], {"gear": ["long_range"]}, (0, 0, 0, 0, 0, 0)),
        ({"band": "artillery"}, [], {"gear": ["long_range"]}, (1, -1, -1, 0, 0, 0)),
        ({}, [], {"damaged": True}, (-1, -1, -1, -1, -1, -1)),
        ({}, [], {"malfunction": True}, (-2, -2, -2, -2, -2, -2)),
        ({}, [], {"modifier": 2}, (2, 2, 2, 2, 2, 2)),
        ({}, [], {"modifier": -1, "modifier_on": "defence"}, (0, -1, 0, 0, 0, 0)),
        ({}, [], {"modifier": 1, "modifier_on": "thruster"}, (0, 0, 0, 1, 1, 0)),
    ],
)
def test_sk_10_sk_17_sk_18_sk_21_sk_22_sk_23_each_modifier(zone, conditions, changes, row):
    s = rig(battle(environment=conditions), GM_1, **changes).game
    s.zones[EXTERIOR] = Zone("Here", **zone)
    assert tuple(bonus(s, s.units[GM_1], purpose).capped for purpose in PURPOSES) == row


def test_sk_10_sk_30_sk_31_aces_against_the_mass_produced():
    s = rig(battle(), ZAKU_ACE, DOM, zone=EXTERIOR).game

    def row(one, other):
        fights = ("attack", "defence", "nerve")
        return [bonus(s, s.units[one], each, s.units[other]).capped for each in fights]

    assert row(GM_1, ZAKU_ACE) == [-1, -1, -2]
    assert row(ZAKU_ACE, GM_1) == [1, 1, -1]
    assert row(GM_1, DOM) == row(DOM, GM_ACE) == row(GM_ACE, DOM) == [0, 0, -1]


def test_sk_2_each_roll_uses_its_attribute():
    s = rig(battle(), GM_1, pilot=4, thruster=3, nerve=0).game
    assert [bonus(s, s.units[GM_1], each).net for each in PURPOSES] == [4, 4, 4, 3, 3, 0]


def test_sk_8_the_net_sum_is_capped_once_and_burnout_and_stress_are_not():
    table = rig(battle(), GM_1, gear=["heavy_weapons"], modifier=3, damaged=True)
    s = rig(table, GM_1, stress=4, burnout=2).game
    added = bonus(s, s.units[GM_1], "attack")
    assert (added.uncapped, added.capped, added.net) == (4, 3, -1)


def test_the_modifiers_the_cap_and_the_exact_odds_show_before_the_roll():
    table = rig(battle(environment=["minovsky", "solar_flare"]), ZAKU_1, damaged=True, stress=2)
    blow = choices(table, ZAKU_1, "attack")[GM_ACE]
    assert blow.working == (
        "+2 PILOT (-1 ARTILLERY -1 Minovsky -1 Solar Flare -1 Damaged -1 vs Ace, capped at -3) "
        "-2 Shaken to beat +4 PILOT (-1 Minovsky -1 Solar Flare +1 Ace): 3% (35/1296), "
        "else Destroyed"
    )
    assert (blow.odds, blow.note) == (3, "damages")
    move = choices(battle(), DOM, "move")["3"]
    assert (move.working, move.note, move.odds) == (
        "2d6 +3 THRUSTER (-1 debris) vs 10: 42% (15/36)",
        "10+",
        42,
    )
    note = up_next(battle(), DOM).offers()[f"{DOM}.move"].fields[0].note
    assert note == "Then NERVE: 2d6 +2 NERVE vs 8: 72% (26/36). Brackets are capped at ±3."


def test_a_percentage_claims_no_false_certainty():
    assert [Chance(ways, 1296).percent for ways in (0, 1, 1295, 1296)] == [0, 1, 99, 100]


@pytest.mark.parametrize("target", PASSES)
def test_sk_6_passing_outcomes_out_of_36(target):
    assert [to_pass(net, target).ways for net in range(-4, 7)] == PASSES[target]
    table = battle()
    for net in (0, 3):
        rig(table, GM_1, pilot=net)

        def task(t, s):
            s.news = str(checks.check(t, s.units[GM_1], "pilot", target, "Task"))

        assert chances(table, task, lambda s: s.news)["True"] * 36 == PASSES[target][net + 4]


def test_sk_25_attacker_wins_out_of_1296():
    wins = [206, 310, 435, 575, 721, 861, 986, 1090, 1170]
    assert [to_win(lead).ways for lead in range(-3, 6)] == wins

    def fire(t, s):
        activations.attack(t, s.units[DOM], GM_1)

    table = battle()
    assert chances(table, fire, lambda s: s.units[GM_1].damaged, 4)[True] == Fraction(861, 1296)
    assert "861/1296" in choices(table, DOM, "attack")[GM_1].working


def test_sk_14_sk_32_an_ace_passes_its_nerve_check():
    stress = chances(battle(rerolls=True), nerve(GM_ACE), lambda s: s.units[GM_ACE].stress, 4)
    assert stress[0] == Fraction(143, 144)


def test_sk_16_a_grunt_burns_out():
    assert chances(battle(), nerve(GM_1), lambda s: s.units[GM_1].burnout)[1] == Fraction(5, 72)


def test_sk_15_a_grunt_after_four_checks():
    steps = [
        chances(rig(battle(), GM_1, stress=level), nerve(GM_1), lambda s: s.units[GM_1].stress, 2)
        for level in range(4)
    ]
    assert steps[0][0] ** 4 == Fraction(2401, 20736)
    assert prod(step[level + 1] for level, step in enumerate(steps)) == Fraction(2275, 15552)


def test_sk_38_igloo():
    table = rig(battle(igloo=True), GM_1, keywords=["experimental"])
    found = chances(
        table,
        lambda t, s: activations.hold(t, s.units[GM_1]),
        lambda s: (s.units[GM_1].status, s.units[GM_1].malfunction_due),
        2,
    )
    assert found == {
        ("destroyed", False): Fraction(1, 36),
        ("active", True): Fraction(5, 36),
        ("active", False): Fraction(5, 6),
    }


def test_sk_35_pressure_over_four_turns():
    def event(s):
        return s.news.partition(".")[0]

    turns = [
        chances(battle(turn=turn), lambda t, s: pressure.roll_for_pressure(t), event, 2)
        for turn in (1, 2, 3, 4)
    ]
    assert 1 - prod(turn[""] for turn in turns) == Fraction(49, 54)
    assert 1 - prod(1 - turn["Solar Ray Firing"] for turn in turns) == Fraction(2203, 8748)


def test_sk_19_an_exchange_uses_the_longer_band():
    s = battle().game
    s.zones.append(Zone("Hangar", "melee"))

    def between(here, there):
        s.units[GM_1].zone, s.units[ZAKU_1].zone = here, there
        return activations.range_between(s, s.units[GM_1], s.units[ZAKU_1])

    assert between(CORE, DEBRIS) == between(DEBRIS, EXTERIOR) == "artillery"
    assert between(CORE, EXTERIOR) == between(EXTERIOR, EXTERIOR) == between(CORE, 3) == "combat"
    assert between(CORE, CORE) == "melee"
