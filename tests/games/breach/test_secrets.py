"""TB-3: what never reaches the players."""

import random

import msgspec
import pytest

from blackbox.engine.export import markdown
from tests.games.breach.bots import fight, new_bot
from tests.games.breach.hellas import (
    AVA,
    FOE,
    NOA,
    add,
    hideout,
    rig,
    scramble,
    shoot,
)


def seen(table, seat):
    taken_home = table.rules.record(table.state, table.match.log, seat)
    return msgspec.json.encode([table.view(seat), taken_home]).decode()


@pytest.mark.parametrize("seed", range(4))
def test_tb_3_games_that_differ_only_in_secrets_look_the_same(seed):
    def play(rng):
        n = rng.randint
        table = add(
            hideout(),
            f"""
            enemies.suit = {{ max_hp = {n(70, 99)}, defense = {n(9, 15)}, SYN = {n(4, 9)} }}
            enemies.other{n(1, 99)}.weapons = "unseen"
            weapons.unseen.range = {n(1, 99)}
            diagnostics.2.name = "Row {n(1, 99)}"
            map.m{n(1, 99)}.text = "Plans"
            payloads.emp.dc = {n(1, 99)}
            campaign.stability_dc = {n(13, 18)}
            """,
        )
        table.act("notes", notes=f"plot {rng.random()}")
        table.act("start", f"d20=20 d20={n(1, 9)}", who=[AVA], **{"count.suit": 1})
        table.act("reinforce", hidden=True, **{"count.guard": n(1, 5)})
        shoot(table, "d20=15 d10=2 d10=2").act("c1.end_turn").act("n5.heat", amount=n(1, 6))
        table.act("n5.edit", suit_hp=n(50, 61), REF=n(4, 9))
        return shoot(table, f"d20={n(12, 19)} d10=9 d10=9 d20=5", FOE, AVA).act("n5.combat_vent")

    one, other = play(random.Random(seed)), play(random.Random(seed + 100))
    assert seen(one, "gm") != seen(other, "gm")
    for seat in ("player-1", "watcher-1"):
        assert seen(one, seat) == seen(other, seat)


def test_tb_3_players_see_verdicts_and_damage_but_no_enemy_number():
    table = rig(scramble(), NOA, pool=1, habit="always").act(
        "n5.edit", suit_max_hp=888, suit_hp=777
    )
    shoot(table, "d20=17", FOE, AVA)
    assert table.view("player-2").question.text.startswith("Suit 1, attack: a hit.")
    shoot(rig(table.answer("pass", "d10=1 d10=2"), NOA, pool=0), "d20=15 d10=1 d10=1")
    assert "Hit | 2d10 1, 2 +4 = 7 damage" in table.told("player-1")
    for seat in ("player-1", "gm"):
        log = table.rules.record(table.state, table.match.log, seat)
        words = seen(table, seat) + markdown(table.rules.chronicle(log))
        for secret in ("888", "777", "771", "d20 17", "vs 15"):
            assert (secret in words) == (seat == "gm"), (seat, secret)


def test_tb_3_the_gm_can_reveal_numbers_dcs_and_enemies():
    table = scramble()

    def odds():
        return table.offers("player-1")["c1.attack.rifle"].fields[0].options[0].odds

    assert odds() is None
    table.act("n5.edit", shown=True)
    assert odds() == 60
    table.act("terms", stability_dc=17, dcs_revealed=True).act("c1.damage", "d20=20", amount=20)
    assert "vs 17" in table.told("player-1")
    table.act("reinforce", hidden=True, **{"count.guard": 1})
    assert "Guard 2" not in seen(table, "player-1")
    assert "Guard 2" in seen(table.act("reveal.guard", "d20=1"), "player-1")


def test_tb_3_an_edit_that_hides_an_enemy_again_does_not_tell_its_new_numbers():
    table = scramble().act("n5.edit", shown=True).act("n5.edit", shown=False, suit_max_hp=888)
    assert "888" in table.told() and "888" not in seen(table, "player-1")


@pytest.mark.parametrize("revealed", [False, True])
def test_tb_3_revealing_dcs_reveals_a_payloads_too(revealed):
    table = add(scramble(), 'payloads.emp = { cost = 0, save = "TEC", dc = 77, turns = 1 }')
    table.act("terms", dcs_revealed=revealed).act("c3.payload.emp", "d20=1", targets=[AVA])
    assert ("vs 77" in table.told("player-1")) == revealed
    assert ("DC: 77" in seen(table, "player-1")) == revealed


def test_tb_3_players_can_read_a_diagnostics_row_that_is_revealed_or_on_a_suit():
    table = add(scramble(), 'diagnostics.4 = { name = "Dent", modifies = "move", amount = -2 }')
    assert "Dent" not in seen(table, "player-1")
    assert "4. Dent (-2 Move)" in seen(add(table, "diagnostics.4.revealed = true"), "player-1")
    add(table.act("c1.malfunction", row="4"), "diagnostics.4.revealed = false")
    assert "Move 4" in table.view("player-1").board.cue


def test_content_is_not_hidden_just_for_being_called_secret():
    table = add(hideout(), 'weapons.secret.range = 77\nchassis.test.weapons = "Secret"')
    table.act("browse", shelf="map").act("add", name="Secret", text="A tunnel", revealed=True)
    pages = str(table.view("player-1").board.pages)
    assert "Secret. A tunnel" in pages and "Range: 77" in pages


def test_a_players_recording_folds_to_the_board_and_log_that_they_saw():
    bot = new_bot(5, most=2)
    fight(bot, rounds=1)
    table = bot.table
    view = table.view("watcher-1")
    told = table.rules.record(table.state, table.match.log, "player-1")
    table.match = type(table.match)(table.rules, told)
    assert (table.view("watcher-1").board, table.view("watcher-1").log) == (view.board, view.log)
