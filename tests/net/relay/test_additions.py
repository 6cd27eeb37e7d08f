"""What protocol 1 has gained, each sent only to a client that names it."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from blackbox.engine.refusal import Refusal
from blackbox.engine.tagged import Tagged
from blackbox.games import GAMES
from blackbox.games.blackbox import Blackbox
from net import protocol as p
from net.invite import new_token
from tests.net.wire import until


class Count(Tagged, frozen=True):
    start: int = 0


class Note(Struct):
    text: str


class Newer(Blackbox):
    question_type = Count
    understands = ("titles",)

    def script(self, view, seat):
        return Note(f"{seat} reads {view.title}")

    def answer(self, state, log, seat, question):
        return Note(f"{seat}: {question.start + len(log)}")

    def view_for_client(self, view, understands):
        return replace(view, title="new" if "titles" in understands else "old")

    def record_for_client(self, entries, understands):
        return entries if "titles" in understands else entries[:1]


@pytest.fixture(autouse=True)
def newer_game(monkeypatch):
    monkeypatch.setitem(GAMES._made, "blackbox", Newer())


async def test_a_script_and_new_values_go_only_to_a_client_that_asks(bench):
    old, new = await bench.create(), await bench.join(understands=["script", "titles", "later"])
    assert {"script", "ask", "quiet"} <= set(new.seen[0]["understands"])
    assert (old.answer.keys(), old.view["title"]) == ({"type", "view"}, "old")
    assert new.answer["script"] == {"text": "pilot reads Blackbox"}

    await old.do("end")
    for wire, length in ((old, 1), (new, 4)):
        await wire.send("fetch_recording", id="all")
        assert len((await wire.next("recording"))["recording"]["log"]) == length


async def test_our_client_asks_for_its_games_additions_before_it_shows_anything(bench):
    await bench.create()
    titles = []
    pilot = bench.player(p.Join(1, new_token()), on_change=lambda: titles.append(pilot.view.title))
    await pilot.seated()
    await bench.start()
    await until(lambda: not pilot.view.players["mech"].present)
    assert set(titles) == {"new"}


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
    for _ in range(3):
        await mech.send("ask", id="q", question={"type": "count"})
    replies = [await mech.next("answer", "refused") for _ in range(3)]
    assert [reply.get("code") for reply in replies] == [None, None, "too_fast"]
