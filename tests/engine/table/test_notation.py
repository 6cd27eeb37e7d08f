"""Every text is rolled as its writer meant, or refused with the reason."""

import random
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackbox.engine.refusal import Refusal
from blackbox.engine.table.log.talk import said
from blackbox.engine.table.messages import RollDice, Write
from blackbox.engine.table.view import Die
from tests.engine.table.heist import Heist
from tests.tables import PlayedTable

FOUR = "d6=5 d6=1 d6=4 d6=3"


def rolled(command, dice):
    """The heading and the working, as a watcher reads them."""
    table = PlayedTable(Heist(), "thief-1", "watcher-1")
    return table.send(command, "thief-1", dice).view("watcher-1").log[-2:]


def lines(command, seed=1):
    rng = random.Random(seed)
    return said(command, "Ava", "", lambda sides: rng.randint(1, sides))


@pytest.mark.parametrize(
    "typed",
    [
        *("2d6+3", " 2D6 + 3 ", "2 d 6 +3", "2 d6+3", "2W6+3", "2k6+3", "2d6 plus 3", "2d6+3."),
        *("/r 2d6+3", "/ROLL 2d6+3", "!r2d6+3", "roll 2d6+3", "Roll: 2d6+3"),
        "\uff12\uff44\uff16\u3000\uff0b\uff13",  # A Japanese keyboard.
        "\u0662d\u0666+\u0663",  # Arabic figures.
        *("2\u04346+3", "2\u04326+3", "\u200e2d6\u00a0+\u00a03"),
    ],
)
def test_dice_are_read_however_they_are_spelt(typed):
    for command in (RollDice(typed), Write(typed)):
        assert rolled(command, "d6=4 d6=5")[1].roll.result == "12"


@pytest.mark.parametrize(
    ("typed", "dice", "working"),
    [
        ("d20 \u2212 1", "d20=7", "d20 (7) - 1 = 6"),
        ("d20+-1", "d20=7", "d20 (7) + -1 = 6"),
        ("(d6+1)*10", "d6=2", "(d6 (2) + 1) * 10 = 30"),
        ("d20 M\u0130NUS 1", "d20=7", "d20 (7) - 1 = 6"),  # A Turkish capital.
        ("d20 reroll", "d20=7", "d20 (7) = 7"),
        ("d6x10", "d6=2", "d6 (2) * 10 = 20"),
        ("d6*1.5", "d6=3", "d6 (3) * 1.5 = 4"),
        ("(1-d6)/2", "d6=4", "(1 - d6 (4)) / 2 = -1"),
        ("d%", "d100=100", "d% (100) = 100"),
        ("D00", "d100=1", "D00 (1) = 1"),
        *(
            (typed, FOUR, f"{typed} (5, 1 dropped, 4, 3) = 12")
            for typed in ("4d6kh3", "4d6k3", "4d6dl1", "4d6d1", "4d6 kh3", "4d6 drop lowest")
        ),
        ("4d6dh1", FOUR, "4d6dh1 (5 dropped, 1, 4, 3) = 8"),
        ("2d20kl", "d20=9 d20=2", "2d20kl (9 dropped, 2) = 2"),
        ("d6!", "d6=6 d6=2", "d6! (6!, 2) = 8"),
        ("2d6!4", "d6=4 d6=5 d6=3 d6=1", "2d6!4 (4!, 5!, 3, 1) = 13"),
        ("2d6ro1", "d6=1 d6=1 d6=4", "2d6ro1 (1 dropped, 1, 4) = 5"),
        ("d66", "d6=3 d6=5", "d66 (35) = 35"),
        ("d666", "d6=3 d6=5 d6=1", "d666 (351) = 351"),
        ("4dF+1", "d3=1 d3=2 d3=3 d3=3", "4dF (-1, 0, +1, +1) + 1 = 2"),
        *(
            (f"2d6 + 3{label}", "d6=4 d6=5", "2d6 (4, 5) + 3 = 12")
            for label in (
                *(" fire damage", " [fire]", "[+1 sword]", " # d4 later", " (fire)", ", Straße"),
                *(" vs AC 15", " \N{FIRE}", " damage", " x-wing", " to press the advantage"),
            )
        ),
        ("d8 cold", "d8=2", "d8 (2) = 2"),
        ("2d6 kill", "d6=4 d6=5", "2d6 (4, 5) = 9"),
        ("D20 Stealth", "d20=2", "D20 (2) = 2"),
        ("d6 fire + d4 [cold] + 1", "d6=4 d4=2", "d6 (4) + d4 (2) + 1 = 7"),
        ("d20 adv", "d20=9 d20=12", "d20 (9 dropped, 12) = 12"),
        ("d20+1 hide, with disadvantage", "d20=9 d20=12", "d20 (9, 12 dropped) + 1 = 10"),
        ("d4+d20 adv", "d4=1 d20=9 d20=2", "d4 (1) + d20 (9, 2 dropped) = 10"),
        ("2d20kh1 adv", "d20=9 d20=2", "2d20kh1 (9, 2 dropped) = 9"),
        ("d20 adv dis", "d20=9", "d20 (9) = 9"),
        ("d20 no adv", "d20=9", "d20 (9) = 9"),
    ],
)
def test_the_log_shows_a_roll_as_typed_with_its_label(typed, dice, working):
    for command in (RollDice(typed), Write(typed), Write(f"/roll {typed}")):
        heading, line = rolled(command, dice)
        assert (heading.text, line.text) == (f"Thief 1 rolls {typed}", working)
        assert (line.roll.title, line.roll.result) == (f"Thief 1 · {typed}", working.split()[-1])


def test_a_d66_is_drawn_as_its_two_dice():
    assert rolled(Write("d66"), "d6=3 d6=5")[1].roll.dice == (Die(6, 3), Die(6, 5))


def test_fate_dice_are_drawn_with_their_signs():
    dice = rolled(Write("3dF"), "d3=1 d3=2 d3=3")[1].roll.dice
    assert [die.mark for die in dice] == ["\N{MINUS SIGN}", "0", "+"]


@pytest.mark.parametrize(
    ("count", "verdict"), [(12, ""), (13, "1 die not shown"), (20, "8 dice not shown")]
)
def test_the_dice_that_are_not_drawn_are_counted(count, verdict):
    table = PlayedTable(Heist()).send(Write(f"{count}d6"), dice="d6=1 " * count)
    roll = table.rules.script(table.view(), "gm").rolls[-1].roll
    assert (len(roll.dice), roll.result, roll.verdict) == (12, str(count), verdict)


REFUSED = {
    "write them like": ("/r", "/roll banana", "/r 7", "/r 2d", "1 0d6", "1.5d6", "6x4d6", "(d6"),
    "not understood": (
        *("d6²", "d6 ²", "d6½", "2d6+", "2d6 3", "d6 d8", "d20+2 d6", "d20 + str", "d6*1,5"),
        *("d6!!", "d6!>4", "d6e6", "d6 e6", "d6rr<7", "4d6pl1", "5d10>7", "5d10 >= 7", "d6)"),
        *("d20 to hit, 2d6 damage", "d20 with my +1 sword", "2d6 reroll ones", "d20 - str"),
        *("2d6 fire x2", "2d6 fire plus 3", "4d6 stats kh3", "4d6 for STR, dropping the lowest"),
    ),
    "more than 100 dice": ("101d6", "999999999d6", "99d2!"),
    "1 to 1000 sides": ("d0", "d1001"),
    "no dice at all": ("0d6",),
    "divided by 0": ("d6/0",),
    "beyond": ("d6*" + "9" * 30, "d6/0." + "0" * 60 + "1"),
    "for ever": ("d1!", "d6!1"),
    "has no": ("d6!7", "d6!0", "d6ro7"),
    "plain di": ("d66!", "4dF!", "2d6 adv"),
    "must keep some": ("2d6kh3", "2d6d2", "d6d8", "2d6k0"),
    "brackets": ("(" * 78 + "d6",),
}


@pytest.mark.parametrize(
    ("cause", "typed"), [(cause, typed) for cause, texts in REFUSED.items() for typed in texts]
)
def test_what_cannot_be_rolled_as_meant_is_refused_with_the_reason(cause, typed):
    for command in (RollDice(typed), Write(typed)):
        with pytest.raises(Refusal, match=cause):
            lines(command)


@pytest.mark.parametrize(
    "typed",
    [
        *("I climb 2d6 metres", "R2D2", "K9 is down", "T800, behind you", "3D printer", "2k each"),
        *("roll for it", "Rolling away", "/run", "d20s hate me", "d20?", "7", "dfw", "x d6"),
    ],
)
def test_other_lines_are_remarks(typed):
    assert [line.text for line in lines(Write(typed))] == [f"Ava: “{typed}”"]


# A writer means a sum, and spells it in one of the usual ways. Each strategy below gives the
# spelling, and a function that works out what was meant from the same dice.


@st.composite
def pools(draw):
    count, sides = draw(st.integers(2, 4)), draw(st.sampled_from([4, 6, 20, 100]))
    some = draw(st.integers(1, count - 1))

    def plain(die):
        return sorted(die(sides) for _ in range(count))

    def exploding(die):
        return face + exploding(die) if (face := die(sides)) >= sides - 1 else face

    def rerolled(die):
        return die(sides) if (face := die(sides)) == some else face

    meanings = {
        f"{sides}": lambda die: sum(plain(die)),
        f"{sides}kh{some}": lambda die: sum(plain(die)[-some:]),
        f"{sides}kl{some}": lambda die: sum(plain(die)[:some]),
        f"{sides}d{some}": lambda die: sum(plain(die)[some:]),
        f"{sides}dh{some}": lambda die: sum(plain(die)[:-some]),
        f"{sides}!{sides - 1}": lambda die: sum(exploding(die) for _ in range(count)),
        f"{sides}ro{some}": lambda die: sum(rerolled(die) for _ in range(count)),
        "66": lambda die: sum(10 * die(6) + die(6) for _ in range(count)),
        "F": lambda die: sum(die(3) - 2 for _ in range(count)),
    }
    spelling = draw(st.sampled_from(list(meanings)))
    return f"{count}{draw(st.sampled_from('dD'))}{spelling}", meanings[spelling]


@st.composite
def sums(draw, terms):
    (left, first), (right, second) = draw(terms), draw(terms)
    n, gap = draw(st.integers(1, 12)), draw(st.sampled_from(["", " "]))
    meanings = {
        f"{left} + {right}": lambda die: first(die) + second(die),
        f"{left} - ({right}) * {n}": lambda die: first(die) - second(die) * n,
        f"{left} \u2212 {n} - {n}": lambda die: first(die) - n - n,
        f"({left}) / {n}": lambda die: Fraction(first(die), n),
    }
    spelling = draw(st.sampled_from(list(meanings)))
    return spelling.replace(" ", gap), meanings[spelling]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.sampled_from(["", "/r ", "/roll "]),
    st.recursive(pools(), sums, max_leaves=3).filter(lambda meant: len(meant[0]) < 60),
    st.sampled_from(["", " fire damage", " [d4 + 1]", " # 2", " dodge", " kick", " vs 12"]),
    st.integers(0, 999),
)
def test_a_sum_is_rolled_as_its_writer_meant(command, meant, label, seed):
    (spelling, meaning), rng = meant, random.Random(seed)
    heading, line = lines(Write(command + spelling + label), seed)
    assert heading.text == f"Ava rolls {spelling}{label}"
    assert int(line.roll.result) == int(meaning(lambda sides: rng.randint(1, sides)))


def test_no_figure_or_sign_is_ever_passed_over_or_made_up():
    """Of any jumble that is rolled, the working holds the figures and signs that were typed."""
    rng, taken = random.Random(1), 0
    pieces = [*"0124 +-*/()!%.,<>=²dkhlexF", "d6", "2d6", "kh", "ro", " + 1", "\u0663", "\u0130"]
    for _ in range(1500):
        typed = rng.choice(["d6", "4d6", ""]) + "".join(rng.choices(pieces, k=rng.randint(1, 4)))
        try:
            _, line = lines(Write(f"/r {typed}"))
        except Refusal as refusal:
            assert refusal.reason.name == "NOT_DICE"
            continue
        taken += 1
        shown = iter(line.text.rpartition(" = ")[0])
        unlabelled = re.split(r" \W*[^\W\d]", typed)[0]
        assert all(each in shown for each in unlabelled if each.isdigit() or each in "+*"), typed
        assert {die.sides for die in line.roll.dice} <= sides_in(typed), typed
    assert taken > 100


def sides_in(typed):
    named = {"%": 100, "00": 100, "F": 6, "66": 6, "666": 6}
    return {named.get(each) or int(each) for each in re.findall(r"[dk] ?(\d+|%|F)", typed)}
