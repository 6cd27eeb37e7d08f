"""MB-32 and BS-17: what never reaches the players."""

import random

import msgspec
import pytest

from blackbox.engine.export import markdown
from blackbox.engine.table.messages import TypeDice
from tests.games.mecha_borg.bots import fly, new_bot
from tests.games.mecha_borg.field import in_combat, launched, rig, shoot

OTHERS = ("pilot-1", "watcher-1")


def seen(table, seat):
    taken_home = table.rules.record(table.state, table.match.log, seat)
    return msgspec.json.encode([table.view(seat), taken_home]).decode()


@pytest.mark.parametrize("seed", range(8))
def test_mb_32_games_that_differ_only_in_secrets_look_the_same(seed):
    def play(rng):
        hidden = rng.choice(["none", "off_record", "familiar"])
        table = launched(grunt=rng.randint(2, 5), elite=rng.randint(0, 2), complication=hidden)
        table.act("notes", notes=f"plot {rng.random()}")
        table.act("place", f"d10={rng.randint(1, 10)}", template="behemoth")
        table.act("start_combat", "d6=1").act("behemoth-1.edit", AGI=rng.randint(5, 9))
        table.act("behemoth-1.move", f"d20={rng.randint(12, 20)}", zone="objective")
        for _ in range(rng.randint(0, 3)):
            table.act("behemoth-1.edit", hp=rng.randint(21, 40)).undo()
        return shoot(table, "d20=15 d6=6 d6=1", target="behemoth-1")

    one, other = play(random.Random(seed)), play(random.Random(seed + 100))
    assert seen(one, "gm") != seen(other, "gm")
    for seat in OTHERS:
        assert seen(one, seat) == seen(other, seat)


def test_mb_32_planted_secrets_reach_no_view_recording_or_export():
    table = in_combat(complication="off_record").act("notes", notes="ZUGZWANG")
    table.act("grunt-1.edit", hp=777, max_hp=888).act("grunt-1.edit", hp=779, zone="extract").undo()
    shoot(table, "d20=15 d6=6 d2=1")
    for seat in (*OTHERS, "gm"):
        log = table.rules.record(table.state, table.match.log, seat)
        words = seen(table, seat) + markdown(table.rules.chronicle(log))
        for secret in (
            "ZUGZWANG",
            "777",
            "779",
            "772",
            "888",
            "off_record",
            "picks on the damaged",
        ):
            assert (secret in words) == (seat == "gm"), (seat, secret)


def test_mb_32_a_secret_die_is_not_even_named():
    table = launched().send(TypeDice(True)).act("place", template="behemoth")
    assert "Behemoth" in table.view().question.text
    assert "ehemoth" not in seen(table, "pilot-1")


def test_mb_32_the_gm_can_reveal_an_enemys_hp():
    assert "Elite 1 has 6 of 6 HP" in in_combat().act("elite-1.reveal").told("pilot-1")


def test_bs_17_damage_is_shown_in_full_whatever_hp_was_left():
    table = shoot(rig(in_combat("exploding"), "grunt-1", hp=1), "d20=15 d6=6 d4=3 d2=1")
    assert "d6 6 + d4 3 - armour d2 1 = 8 to Grunt 1" in table.told("watcher-1")
    assert "Exploding damage" in str(table.view("watcher-1").board.pages)


def test_a_players_recording_folds_to_the_board_and_log_that_they_saw():
    bot = new_bot(3)
    fly(bot, 3)
    table = bot.table
    view, told = (
        table.view("watcher-1"),
        table.rules.record(table.state, table.match.log, "pilot-1"),
    )
    table.match = type(table.match)(table.rules, told)
    assert (table.view("watcher-1").board, table.view("watcher-1").log) == (view.board, view.log)
    assert all(not line.known_to for line in table.rules.chronicle(told).lines)


def test_mb_32_everybody_can_look_up_kit_and_only_the_gm_enemies():
    table = launched()
    for seat in (*OTHERS, "gm"):
        pages = str(table.view(seat).board.pages)
        assert "bazooka d10 (two-handed, costs the next action)" in pages
        assert ("Behemoth: d10+10 HP, stats +4" in pages) == (seat == "gm")
