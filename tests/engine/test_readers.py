"""Every reader of files, given its own sample with damage done: it reads it, or says a sentence."""

import json
import random
import re
import tomllib
from functools import reduce
from pathlib import Path

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import astuple

from blackbox.engine.clock import Clock
from blackbox.engine.files import Flaw, blaming, parse_toml, toml_lines
from blackbox.engine.recording import open_recording
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.view import Track
from blackbox.games import GAMES
from blackbox.games.blackbox.scenarios.draft import read_draft
from tests.tables import SeatHandler

SAMPLES = Path(__file__).parents[1] / "samples"
TRIES = 60

ODD_VALUES = [0, -1, 10**9, 10**30, 0.5, True, "", " ", "x" * 900, "\x1b", [], [[]], [1], {}, None]
ODD_TOML = [
    *map(json.dumps, ODD_VALUES),
    *("inf", "nan", "1e999", "0x" + "f" * 5000, "0001-01-01", "07:30:00", "{ a = 1 }", "[{}]"),
]
STRAY = "\"'[]{}=.,#\\\n\r\x00 “\N{NO-BREAK SPACE}"


def mistyped(text, rng):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice([rng.choice(STRAY) + text[at:], text[at + 1 :], ""])


def with_odd_text(text, rng):
    value = rng.choice(list(re.finditer(r"(?<==).*", text)))
    return text[: value.start()] + rng.choice(ODD_TOML) + text[value.end() :]


def with_odd_json(text, rng):
    def places(holder):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            yield holder, key
            if isinstance(holder[key], dict | list):
                yield from places(holder[key])

    whole = json.loads(text)
    holder, key = rng.choice(list(places(whole)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return json.dumps(whole)


def as_scenario(game):
    return GAMES[game].read_scenario


def as_recording(path):
    """As far as a replay takes it."""
    rules, recording, _ = astuple(open_recording(path, GAMES))
    state = reduce(rules.apply, recording.log, rules.empty)
    rules.view(state, rules.seats(state)[0], Clock(), frozenset())


def as_draft(path):
    with blaming(path):
        draft = read_draft(path.read_bytes())
        draft.terms["run_s"] += "00"  # The sample was left in the middle of that.
        draft.scenario()


def at_the_table(game, offer):
    def load(path):
        table = SeatHandler(GAMES[game]).act(offer, file=path.read_text(encoding="utf-8"))
        msgspec.json.encode(table.view())

    return load


READERS = {
    "scenario-1.toml": as_scenario("blackbox"),
    "scenario-draft-1.json": as_draft,
    "skirmish-scenario-1.toml": as_scenario("skirmish"),
    "breach-content-1.toml": at_the_table("breach", "load_content"),
    "breach-campaign-1.json": at_the_table("breach", "load_campaign"),
    "mecha-borg-content-1.toml": at_the_table("mecha-borg", "load_content"),
    "mecha-borg-squad-1.json": at_the_table("mecha-borg", "load"),
    **{path.name: as_recording for path in sorted(SAMPLES.glob("*recording-*.json"))},
}


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_read_or_refused_in_a_sentence(name, tmp_path):
    READERS[name](SAMPLES / name)
    sample, path = (SAMPLES / name).read_text(encoding="utf-8"), tmp_path / name
    with_odd_value = with_odd_text if name.endswith(".toml") else with_odd_json
    refused = 0
    for seed in range(TRIES):
        damage = with_odd_value if seed % 3 else mistyped
        path.write_bytes(damage(sample, random.Random(seed)).encode())
        try:
            READERS[name](path)
        except Refusal as refusal:
            refused += 1
            assert refusal.message.isprintable() and len(refusal.message) < 500, seed
    assert refused > TRIES / 4


@given(st.text(STRAY + "a1%", max_size=12))
def test_any_text_is_toml_or_has_its_line_quoted(text):
    try:
        parse_toml(text)
    except Flaw as flaw:
        assert re.match(r"line \d+ reads «|.* is given twice", str(flaw))


@given(st.text())
@example('a\\n"""\n\n\\\r\n\x7f"')
def test_text_that_is_written_reads_back(text):
    assert tomllib.loads("\n".join(toml_lines({"a": text}))) == {"a": text}


def test_a_track_too_long_to_draw_is_refused():
    with pytest.raises(msgspec.ValidationError, match="limit can be at most 9999"):
        msgspec.convert({"label": "Doom", "value": 0, "limit": 10**9}, Track)
