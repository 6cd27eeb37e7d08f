"""The index of a long log gives what reading it all would, and no question holds up a pause."""

import threading
from random import Random

import pytest
from msgspec.structs import replace

from blackbox.engine.rules import Entry
from blackbox.engine.table.log.history import folded, paragraphs_of
from blackbox.engine.table.messages import ReadLog, Said, Undone
from blackbox.engine.table.state import line_of
from blackbox.games import GAMES
from net.relay.storage import search
from net.relay.storage.chapters import chapters_of
from net.relay.storage.history import History
from tests.net.bench import looked_after
from tests.net.relay.test_campaigns import table, talk
from tests.net.wire import CODE, PATIENCE_S

WORDS = ["Søren", "fires", "d6", "at", "Æsir", 'a"b', "50%", "OR", "秘密", "a*b"]


def random_log(rng):
    standing = 0
    for _ in range(400):
        words, other = (" ".join(rng.sample(WORDS, 2)) for _ in range(2))
        kind, lasting = rng.random(), rng.random() < 0.2
        if kind < 0.05 and standing:
            standing -= (count := rng.randint(1, min(standing, 5)))
            yield Undone(count)
            continue
        text, secret = ("", words) if kind < 0.2 else (words, other if kind < 0.4 else "")
        standing += not lasting
        yield Said(text, secret, heading=bool(text) and rng.random() < 0.4, lasting=lasting)


def by_reading_it_all(events, words, gm):
    struck, standing = set(), []
    for index, event in enumerate(events):
        if isinstance(event, Undone):
            struck |= {standing.pop() for _ in range(event.lines)}
        elif not event.lasting:
            standing.append(index)
    lines = []
    for index, event in enumerate(events):
        if isinstance(event, Said) and (line := line_of(event, len(lines) + 1, gm)):
            lines.append(replace(line, struck=index in struck))
    return [
        line
        for paragraph in paragraphs_of(lines)
        if all(
            any(word in folded(line.text) for line in paragraph) for word in folded(words).split()
        )
        for line in paragraph
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_index_finds_just_what_each_seat_would_by_reading(tmp_path, seed):
    rng, file = Random(seed), tmp_path / "index"
    events = list(random_log(rng))
    entries, chapters = [Entry(0, event) for event in events], []
    for first in range(0, 350, 50):
        chapters += chapters_of(entries[first : first + 50])
        search.update_index(file, History(GAMES["breach"], chapters, []))
    history = History(GAMES["breach"], chapters, entries[350:])
    short = ("d6 at", "at ren", "% or", "6", 'b "', "zq", "zq soren", "e zq")
    for words in ("", "soren", "AESIR fire", 'a"b', "秘密", "nobody", *short):
        for gm in (True, False):
            found, more = [], True
            while more:
                asked = ReadLog(found[0].number if found else None, words)
                page = search.read_log(file, history, asked, 0, gm)
                found, more = [*page.lines, *found], page.more
            assert found == by_reading_it_all(events, words, gm)


async def found(wire, words, **more):
    await wire.send("ask", id="1", question={"type": "log", "search": words, **more})
    return [line["text"] for line in (await wire.next("answer", "refused"))["answer"]["lines"]]


async def test_plain_letters_find_any_name_whatever_becomes_of_the_index(bench):
    await bench.limit(room_bytes=24_000)
    gm, pilot = await table(bench)
    await gm.do("write", text="Søren and Rafał of the Æsir, with O\u2019Neill, in the Straße.")
    await gm.do("write", text="Søren is the mole.", secret=True)
    await talk(gm, 30)
    await looked_after(bench)
    file = bench.store.index_file(CODE)
    for mishap in (file.stat, file.unlink, lambda: file.write_bytes(b"rubbish" * 999)):
        mishap()
        for words in ("soren", "RAFAL", "aesir", "o'neill", "oneill", "strasse", "SØREN rafał"):
            assert len(await found(pilot, words)) == 1
        assert len(await found(gm, "soren")) == 2 and not await found(pilot, "mole")
    assert await found(pilot, "soren", before=2**63 - 1) and not await found(gm, "", before=-1)
    await gm.send("delete_room", id="2")
    await gm.next("answer")
    assert not file.exists()


async def test_a_pause_waits_for_no_question_and_none_uses_up_its_allowance(bench, monkeypatch):
    answering = threading.Event()

    def slowly(*arguments):
        answering.wait(PATIENCE_S)
        return search.read_log(*arguments)

    monkeypatch.setattr("net.relay.transfers.read_log", slowly)
    await bench.limit(message_burst=30)
    gm, pilot = await table(bench)
    await pilot.send("ask", id="first", question={"type": "log"})
    await pilot.send("fetch_recording", id="second")
    for number in range(30):
        await pilot.send("ask", id=str(number), question={"type": "log"})
    await pilot.send("command", id="pause", command={"type": "pause"})
    assert (await pilot.next("ack", "answer"))["id"] == "pause"
    assert (await gm.look())["pause"] == "x_card"
    answering.set()
    replies = [await pilot.next("answer", "recording") for _ in range(2)]
    assert [reply["id"] for reply in replies] == ["first", "second"]
