"""Whichever word of a view a later relay changes, the rest is read and can be played from."""

import copy
from typing import Literal

import pytest
from msgspec import DecodeError, Struct, json

from blackbox.engine.clock import Clock
from blackbox.engine.match import Match
from blackbox.engine.recording import open_recording
from blackbox.games import GAMES
from net.client import lenient
from tests.net.relay.test_staying import SAMPLE


class Part(Struct):
    kind: Literal["arm", "leg"]
    tone: Literal["plain", "bad"] = "plain"


class Whole(Struct):
    main: Part
    spare: Part | None
    parts: tuple[Part, ...] = ()
    named: dict[str, Part] = {}


def test_only_what_cannot_be_read_is_left_out():
    odd, leg = {"kind": "wing"}, {"kind": "leg", "tone": "eerie"}
    sent = {"main": leg, "spare": odd, "parts": [odd, leg], "named": {"a": odd, "b": leg}}
    read = Part("leg")
    assert lenient.decode(json.encode(sent), Whole) == Whole(read, None, (read,), {"b": read})
    with pytest.raises(DecodeError):
        lenient.decode(json.encode(sent | {"main": odd}), Whole)


def novelties(node, path=()):
    """The path of each word, once for each kind of place, that a strict reader might refuse."""
    if isinstance(node, str):
        yield tuple(step for step in path if isinstance(step, str)), path
    elif isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield from novelties(node[key], (*path, key))


@pytest.mark.parametrize(
    "sample", sorted(SAMPLE.parent.glob("*recording-1.json")), ids=lambda path: path.stem
)
def test_no_new_value_or_command_stops_a_view_or_its_script(sample):
    opened = open_recording(sample, GAMES)
    rules, log, tried = opened.rules, opened.recording.log, set()
    match = Match(rules)
    for number, entry in enumerate(log):
        match.replay([entry])
        seats = rules.seats(match.state)[:2]
        for seat in seats if number % (1 + len(log) // 40) == 0 else ():
            view = rules.view(match.state, seat, Clock(), frozenset(seats))
            view = json.decode(json.encode(view))
            for place, path in novelties(view):
                if (seat, place) not in tried and place[-1] != "phase":
                    tried.add((seat, place))
                    node = newer = copy.deepcopy(view)
                    for step in path[:-1]:
                        node = node[step]
                    node[path[-1]] = "novel"
                    try:
                        json.decode(json.encode(newer), type=rules.view_type)
                    except DecodeError:
                        read = lenient.decode(json.encode(newer), rules.view_type)
                        assert read.phase == view["phase"]
                        rules.script(read, seat)
    assert tried
