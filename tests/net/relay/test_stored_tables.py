"""Rooms that the first release stored in mid-play, carried on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from blackbox.engine.table.format import StateFormat
from blackbox.games import GAMES
from tests.net.bench import Bench

SAMPLE = Path(__file__).parents[2] / "samples" / "table-rooms-1.sql"
NOTES = "The Elite is a decoy"


@pytest.fixture
async def relay(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as db:
        db.executescript(SAMPLE.read_text(encoding="utf-8"))
    async with Bench(tmp_path) as relay:
        relay.rooms._dice = lambda sides: sides - 1
        yield relay


async def sit_down(relay, code):
    host, guest = await relay.join(code, token="g" * 32), await relay.join(code, token="p" * 32)
    await host.look()
    assert [each.get("name") for each in host.view["players"][:2]] == ["Zoë", "Imogen"]
    return host, guest


async def answer(wire, value):
    """Gives what the log gains by it."""
    heard = wire.view["log"][-1]["number"]
    await wire.do("answer", question=wire.view["question"]["id"], value=value)
    return " | ".join(line["text"] for line in wire.view["log"] if line["number"] > heard)


async def all_that_reaches(wire):
    await wire.send("fetch_recording", id="recording")
    await wire.next("recording")
    return json.dumps(wire.seen)


async def test_mecha_borg_goes_on_from_an_offered_reroll(relay):
    gm, pilot = await sit_down(relay, "MECHAB0R")
    assert gm.view["question"]["text"] == "Echo: reroll for 1 Cohesion and Clock +1?"
    cards = {card["name"]: card for card in pilot.view["board"]["groups"][0]["cards"]}
    assert (cards["Grunt 2"]["face"]["standing"], cards["Drift"]["mine"]) == ("destroyed", True)
    assert [each["kind"] for each in pilot.view["limits"]] == ["line", "veil"]
    assert "d20 19" in await answer(gm, "cohesion")
    assert (gm.view["board"]["track"]["value"], gm.view["question"]) == (2, None)
    await gm.do("undo")
    assert gm.view["board"]["track"]["value"] == 1
    assert NOTES in await all_that_reaches(gm) and NOTES not in await all_that_reaches(pilot)


async def test_the_clock_goes_on_from_a_pause(relay):
    gm, pilot = await sit_down(relay, "D00MC10C")
    assert (pilot.view["pause"], pilot.view["board"]["track"]["value"]) == ("x_card", 7)
    await pilot.do("resume")
    await gm.do("act", offer="round")
    assert (await pilot.look())["board"]["track"]["value"] == 8
    assert pilot.view["log"][-2]["text"] == "Round 4 begins"


async def test_skirmish_goes_on_from_a_roll_of_real_dice(relay):
    federation, zeon = await sit_down(relay, "SK1RM1SH")
    assert federation.view["board"]["heading"][-1] == "Turn 2 of 4"
    assert federation.view["question"]["waiting_for"] == "Imogen"
    assert "-1 Minovsky" in zeon.view["question"]["text"]
    told = await answer(zeon, "6 6")
    assert "Dom" in told and "GM Sniper" in told and "updated" not in told


async def test_breach_goes_on_from_a_question_for_the_gm(relay):
    gm, player = await sit_down(relay, "BREACH00")
    assert gm.view["question"]["text"] == "Tell Ilse what Picket suit 2 intends."
    assert "Prone" in json.dumps(player.view["board"]["groups"])
    assert "It means to charge" in await answer(gm, "It means to charge")
    assert (gm.view["board"]["heading"][-1], gm.view["question"]) == ("Round 2", None)
    assert NOTES in await all_that_reaches(gm) and NOTES not in await all_that_reaches(player)


async def test_a_room_of_a_newer_version_is_refused_and_kept(relay, monkeypatch):
    rules = GAMES["mecha-borg-clock"]
    with monkeypatch.context() as newer:
        newer.setattr(rules, "state_format", StateFormat(rules.state_type, [lambda game: None]))
        gm, _ = await sit_down(relay, "D00MC10C")
        await gm.do("resume")
        await gm.do("act", offer="round")
        await relay.start()
    assert (await relay.join("D00MC10C", token="g" * 32)).answer["code"] == "cannot_open"
    assert relay.store.has("D00MC10C")
