"""Questions, typed dice, edits, undo, secrets and seats, in a game that is none of ours."""

import random
import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from blackbox.engine.notices import Freed, Moved, Seated
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.messages import (
    AddLimit,
    Answer,
    Pause,
    RemoveLimit,
    Resume,
    SetName,
    TypeDice,
    Undo,
)
from blackbox.engine.table.state import RECENT_LINES, UNDO_DEPTH
from tests.engine.table.heist import Heist
from tests.tables import Bot, PlayedTable

ROOT = Path(__file__).parents[3]


@pytest.fixture
def table():
    return PlayedTable(Heist(), "thief-1", "thief-2", "watcher-1")


@pytest.fixture
def asked(table):
    return table.act("crack", "d6=2 d6=3", by="thief-1")


def test_a_question_stops_the_rule_and_its_answer_carries_on(asked):
    assert (asked.game.loot, asked.game.alarms) == (0, 0)
    asked.answer("double", "d6=4", by="thief-1")
    assert (asked.game.loot, asked.game.luck, asked.game.alarms) == (9, 0, 1)
    assert asked.told("thief-2") == "The safe is tried | It shows 5"


def test_a_question_names_who_it_waits_for_and_only_they_and_the_gm_may_answer(asked):
    asked.send(SetName(" Ada  L "), "thief-1")
    prompts = [asked.view(seat).question for seat in ("thief-1", "thief-2", "gm")]
    assert {prompt.waiting_for for prompt in prompts} == {"Ada L"}
    assert [(p.mine, bool(p.field)) for p in prompts] == [
        (True, True),
        (False, False),
        (False, True),
    ]
    with asked.refuses("not_asked"):
        asked.answer("keep", by="thief-2")
    assert asked.answer().game.loot == 5


def test_the_question_of_an_absent_player_goes_to_the_gm(asked):
    asked.present.remove("thief-1")
    assert (asked.view().question.waiting_for, asked.view().question.mine) == ("the GM", True)


def test_an_answer_to_an_old_question_is_refused_even_after_undo(asked):
    old = Answer(asked.state.asked.id, "keep")
    with asked.send(old).refuses("old_question"):
        asked.send(old)
    with asked.undo().act("crack", "d6=1 d6=1").refuses("old_question"):
        asked.send(old)


def test_what_is_not_offered_is_refused(table):
    for code, offer, seat, values in (
        ("not_offered", "fly", "gm", {}),
        ("not_offered", "crack", "watcher-1", {}),
        ("not_offered", "edit", "thief-1", {"luck": 9}),
        ("bad_value", "edit", "gm", {"luck": 10}),
        ("bad_value", "edit", "gm", {"lock": 1}),
    ):
        with table.refuses(code):
            table.act(offer, by=seat, **values)


def test_one_action_is_open_at_a_time(asked):
    assert list(asked.offers()) == ["edit"]
    with asked.refuses("question_open"):
        asked.act("crack", by="thief-2")
    with asked.refuses("bad_value"):
        asked.answer("triple")


def test_typed_dice_need_no_code_in_the_game(table):
    table.send(TypeDice(True), "thief-1").act("crack", by="thief-1")
    assert table.view("thief-1").question.text == "The safe: roll 2d6."
    for typed, code in (("7 1", "not_a_roll"), ("0 1", "not_a_roll"), ("5", "dice_count")):
        with table.refuses(code):
            table.answer(typed, by="thief-1")
    table.answer(" 6, 05 ", by="thief-1").answer("double").answer(None, "d6=1", by="thief-1")
    assert table.game.loot == 12
    assert table.act("crack", "d6=1 d6=1", by="thief-2").game.loot == 14


def test_a_restart_at_a_question_is_the_ordinary_path(asked):
    asked.match = asked.act("edit", loot=100).restarted()
    assert asked.answer("double", "d6=4").game.loot == 109


def test_an_edit_is_logged_where_it_arrives_and_leaves_the_question_as_it_was(asked):
    before = asked.view("thief-1").question
    assert asked.act("edit", loot=100).view("thief-1").question == before
    assert asked.answer().told("thief-1").endswith("It shows 5 | The GM: Loot is now 100")


def test_an_edit_withdraws_an_offer_and_undo_brings_the_question_back(asked):
    asked.act("edit", luck=0)
    assert (asked.question, asked.game.loot, asked.game.alarms) == (None, 5, 1)
    assert (asked.undo().choices(), asked.game.loot) == (["double", "keep"], 0)
    assert asked.answer("double", "d6=1").game.loot == 6


def test_undo_takes_back_a_whole_action_but_no_safety_tool_or_seat(asked):
    asked.send(Pause(), "thief-2").send(Resume()).send(AddLimit("veil", "Fire"), "thief-2")
    asked.answer("double", "d6=1").notice(Seated("watcher-2", "Bo"))
    with asked.refuses("gm_only"):
        asked.send(Undo(), "thief-1")
    assert asked.view().undo == "The safe is tried"
    assert (asked.undo().game.loot, asked.game.luck, asked.state.care) == (0, 1, 1)
    assert asked.told("thief-1") == "X-Card | Taken back: The safe is tried"
    assert (len(asked.view().limits), asked.state.names["watcher-2"]) == (1, "Bo")
    assert [line.text for line in asked.rules.chronicle(asked.match.log).lines] == [
        "X-Card.",
        "Taken back: The safe is tried.",
    ]
    with asked.refuses("nothing_to_undo"):
        asked.undo()


def test_new_rules_that_disagree_with_an_open_action_take_it_back(asked):
    asked.act("edit", loot=7).rules.sides = 8
    asked.answer("keep")
    assert (asked.question, asked.game.loot) == (None, 0)
    assert "rules were updated" in asked.told("thief-1")
    assert asked.act("crack", "d8=8 d8=8").answer().game.loot == 16


def test_a_game_cannot_show_a_player_what_stands_under_secret(asked):
    asked.act("edit", code=1717).answer().act("edit", code=1818).undo()
    for seat in ("thief-1", "watcher-1", "gm"):
        taken_home = asked.rules.record(asked.state, asked.match.log, seat)
        words = msgspec.json.encode([asked.view(seat), taken_home]).decode()
        assert [code in words for code in ("4242", "1717", "1818")] == [seat == "gm"] * 3


def test_mb_1_a_pause_stops_play_but_not_edits_and_never_says_who(asked):
    logs = [
        asked.rules.decide(asked.state, seat, Pause(), asked.moment()) for seat in asked.present
    ]
    assert all(log == logs[0] for log in logs)
    asked.send(Pause(), "watcher-1")
    assert (asked.view().paused, asked.view().pause) == (True, "x_card")
    with asked.refuses("paused"):
        asked.answer()
    with asked.act("edit", loot=1).undo().undo().refuses("paused"):
        asked.act("crack")
    with asked.refuses("gm_only"):
        asked.send(Pause("check_in"), "thief-1")


def test_mb_1_lines_and_veils_are_shared_sorted_and_bounded(table):
    for seat, kind, text in (
        ("thief-2", "veil", "Zinc"),
        ("gm", "line", "Fire"),
        ("gm", "veil", "Ash"),
    ):
        table.send(AddLimit(kind, text), seat)
    assert [limit.text for limit in table.view("watcher-1").limits] == ["Fire", "Ash", "Zinc"]
    for code, command in (
        ("too_long", AddLimit("line", "x" * 81)),
        ("bad_value", AddLimit("line", " ")),
        ("gm_only", RemoveLimit("Ash")),
    ):
        with table.refuses(code):
            table.send(command, "thief-1")
    assert len(table.send(RemoveLimit("Ash")).view().limits) == 2
    with pytest.raises(Refusal, match="at most 40"):
        for number in range(40):
            table.send(AddLimit("line", str(number)))


def test_newcomers_get_the_first_free_seat_of_the_kind_that_they_wish(table):
    def seat(wish, *taken):
        return table.rules.seat_for(table.state, wish, taken)

    assert [seat(None), seat(None, "gm"), seat("thief", "thief-1")] == ["gm", "thief-1", "thief-2"]
    assert [seat("watcher"), seat(None, "gm", "thief-1", "thief-2")] == ["watcher-1"] * 2
    for wish, code in (("thief", "seat_taken"), ("king", "no_such_seat")):
        with table.refuses(code):
            seat(wish, "thief-1", "thief-2")


def test_only_the_gm_moves_or_frees_others(table):
    table.present.remove("thief-2")
    for notice in (Moved("thief-1", "thief-2"), Freed("thief-2", "thief-1")):
        with table.refuses("gm_only"):
            table.notice(notice)
    table.notice(Freed("thief-2", "gm"))
    table.send(TypeDice(True), "thief-1").notice(Moved("gm", "thief-2"))
    table.notice(Moved("thief-1", "gm", by="gm"))
    assert (set(table.state.names), table.view().typed_dice) == (
        {"gm", "thief-2", "watcher-1"},
        True,
    )


def test_the_state_and_the_view_stay_bounded_however_long_the_log(table):
    table.act("edit", luck=0).rng = random.Random(1)
    for _ in range(UNDO_DEPTH + 20):
        table.act("crack")
    assert (len(table.view().log), len(table.state.history)) == (RECENT_LINES, UNDO_DEPTH)


def test_nothing_shared_names_a_game():
    for folder in ("blackbox/engine/table", "ui/table"):
        for path in (ROOT / folder).glob("*.py"):
            assert not re.search(
                "(?i)mecha|borg|skirmish|breach|cohesion|pilot", path.read_text("utf-8")
            )


def test_removing_a_veil_leaves_a_line_with_the_same_words(table):
    for removed, left in (("veil", "line"), ("line", "veil"), (None, "line")):
        table.send(AddLimit("line", "Ash")).send(AddLimit("veil", "Ash"))
        assert [each.kind for each in table.send(RemoveLimit("Ash", removed)).view().limits] == [
            left
        ]


(IN_THE_DOCS,) = re.findall(
    r"```python\n(from .*?)```", (ROOT / "docs/table-author.md").read_text("utf-8"), re.S
)
AS_RELEASED = (ROOT / "tests/samples/table-game-1.txt").read_text("utf-8")


def test_a_game_whose_secret_is_only_spelled_so_fails_with_the_fix():
    names = {}
    exec(AS_RELEASED, names)
    with pytest.raises(TypeError, match="Declare what the players must not see"):
        PlayedTable(names["Climb"]())


def test_the_game_in_the_docs_can_be_played_and_keeps_its_secret():
    names = {}
    exec(IN_THE_DOCS, names)

    class Careless(names["Climb"]):
        def board(self, game, viewer):
            return replace(super().board(game, viewer), cue=repr(game))

    bot = Bot(table := PlayedTable(Careless(), "climber-1", rng=random.Random(1)), 1)
    for _ in range(60):
        bot.step()
    assert "holds" in table.told("climber-1")
    assert "difficulty=3" in table.view("gm").board.cue
    assert "difficulty=0" in table.view("climber-1").board.cue
    record = table.rules.record(table.state, table.match.log, "climber-1")
    assert b"difficulty" not in msgspec.json.encode(record)
