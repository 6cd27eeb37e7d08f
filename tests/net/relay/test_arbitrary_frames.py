"""Whatever arrives is answered, refused or cleanly closed, and the other rooms play on."""

import asyncio
import json
from contextlib import suppress
from itertools import count
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from blackbox.games.blackbox.commands import Command
from tests.net.bench import Bench
from tests.net.wire import all_working

COMMANDS = [each.__struct_config__.tag for each in get_args(Command)] + ["take_seat", "free_seat"]
WORDS = st.sampled_from(["mech", "pilot", "hud", "door", "uplink", "00", "\ud800", "\0", "{x}"])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=50) | WORDS
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(WORDS, SCALARS, max_size=2)


def shaped(required, *loose, **typed):
    return st.fixed_dictionaries(required, optional=dict.fromkeys(loose, VALUES) | typed)


SCENARIOS = shaped({}, "title", "countdown_s", "subsystems", "text")
NAMED = {"subsystem": WORDS, "seat": WORDS, "name": WORDS | st.text(), "scenario": SCENARIOS}
COMMAND = st.one_of(
    shaped({"type": st.sampled_from(COMMANDS)} | NAMED, "value"),
    shaped({"type": st.sampled_from(COMMANDS) | VALUES}, *NAMED),
)
HELLOS = shaped(
    {
        "type": st.sampled_from(["create", "join"]),
        "protocol": st.just(1),
        "token": st.text(min_size=16, max_size=20),
        "game": st.just("blackbox"),
    },
    name=WORDS | VALUES,
    seat=WORDS,
    options=shaped({}, "countdown_s", "run_s", scenario=SCENARIOS),
)
MESSAGES = st.one_of(
    shaped({"type": st.just("command"), "id": st.text(max_size=9), "command": COMMAND}),
    shaped({"type": st.just("command"), "id": VALUES}, "command", "expires"),
    shaped({"type": st.just("signal"), "signal": shaped({}, "panel", "effort", "mood")}),
    shaped({"type": st.sampled_from(["fetch_recording", "join", "ack"])}, "id", "protocol"),
    HELLOS,
    VALUES,
)
# Each is the bytes of a frame, and whether it claims to be text.
FRAMES = st.one_of(
    MESSAGES.map(lambda message: (json.dumps(message).encode(), True)),
    st.tuples(MESSAGES, st.integers(0, 80)).map(
        lambda m: (json.dumps(m[0]).encode()[: m[1]], True)
    ),
    st.tuples(st.binary(max_size=40), st.booleans()),
)
NUMBERS = count()


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """Runs a trial against a fresh room code, then checks a game in another room."""
    with asyncio.Runner() as runner:
        bench = runner.run(Bench(tmp_path_factory.mktemp("relay")).__aenter__())
        bystander, _ = runner.run(bench.game())

        async def checked(trial):
            for wire in await trial(bench, f"{next(NUMBERS):08}"):
                assert "relay_fault" not in [each.get("code") for each in wire.seen]
                assert wire.socket.close_code in (None, 1007, 4002, 4003, 4004)
                wire.drop()
            assert await bystander.ping() == []
            await bystander.do("wake")

        yield lambda trial: runner.run(checked(trial))
        runner.run(bench.__aexit__())


@settings(max_examples=120)
@given(frames=st.lists(st.tuples(st.integers(0, 1), FRAMES), max_size=10), begun=st.booleans())
def test_a_live_room_survives_any_frames(live, frames, begun):
    async def trial(bench, code):
        opening = bench.game if begun else bench.table
        wires = await opening(code, scenario=all_working("hud", "uplink", "camera"))
        for seat, (frame, text) in frames:
            with suppress(ConnectionClosed):
                await wires[seat].socket.send(frame, text=text)
                answers = {each["type"] for each in await wires[seat].ping()}
                if not (answers & {"ack", "refused", "recording"} or b'"signal"' in frame):
                    await wires[seat].next("refused", "recording")  # A pong can overtake these.
        return wires

    live(trial)


@settings(max_examples=150)
@given(first=FRAMES | HELLOS.map(lambda hello: (json.dumps(hello).encode(), True)))
def test_any_first_frame_is_welcomed_or_turned_away(live, first):
    async def trial(bench, code):
        wire = await bench.open(code)
        await wire.socket.send(first[0], text=first[1])
        with suppress(ConnectionClosed):
            await wire.next("view")
        assert wire.seat or wire.socket.close_code == 1007 or wire.seen[-1]["type"] == "refused"
        return [wire]

    live(trial)
