"""What protocol 1 has gained, each sent only to a client that names it."""

import pytest
from msgspec import Struct

from blackbox.engine.refusal import Refusal
from blackbox.engine.tagged import Tagged
from blackbox.games import GAMES
from blackbox.games.blackbox import Blackbox
from net import protocol as p


class Count(Tagged, frozen=True):
    start: int = 0


class Note(Struct):
    text: str


class Newer(Blackbox):
    question_type = Count

    def script(self, view, seat):
        return Note(f"{seat} reads {view.title}")

    def answer(self, state, log, seat, question):
        return Note(f"{seat}: {question.start + len(log)}")


@pytest.fixture(autouse=True)
def newer_game(monkeypatch):
    monkeypatch.setitem(GAMES._made, "blackbox", Newer())


async def test_a_script_goes_only_to_a_client_that_asks(bench):
    old, new = await bench.create(), await bench.join(understands=["script", "field", "later"])
    assert {"script", "ask", "quiet"} <= set(new.seen[0]["understands"])
    assert old.answer.keys() == {"type", "view"}
    assert new.answer["script"] == {"text": "pilot reads Blackbox"}


async def test_a_question_is_answered_and_stores_nothing(bench):
    mech = await bench.host()
    changes = bench.store.db.total_changes
    assert await mech.ask(Count(10), Note) == Note("mech: 12")
    with pytest.raises(Refusal, match="no answer"):
        await mech.ask(p.Quiet(), Note)
    assert bench.store.db.total_changes == changes


async def test_questions_are_dear(bench):
    await bench.limit(message_burst=10)
    mech = await bench.create()
    for id in "abc":
        await mech.send("ask", id=id, question={"type": "count"})
    replies = [await mech.next("answer", "refused") for _ in range(3)]
    assert {reply["id"]: reply["code"] for reply in replies if "code" in reply} == {"c": "too_fast"}
