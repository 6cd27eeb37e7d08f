"""Every reader of files, given its own sample with damage done: it reads it, or says a sentence."""

import json
import random
import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackbox.engine.clock import Clock
from blackbox.engine.files import Flaw, as_text, blaming
from blackbox.engine.files.toml_file import parse_toml
from blackbox.engine.recording import open_recording
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.view import Track
from blackbox.games import GAMES
from blackbox.games.blackbox.scenarios.draft import read_draft
from tests.tables import PlayedTable

SAMPLES = Path(__file__).parents[1] / "samples"
TRIES = 60
PARSERS_WORDS = r"Expected|Invalid|Object missing|malformed|truncated|codec|\(byte |`\$"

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
    opened = open_recording(path, GAMES)
    rules, state = opened.rules, opened.state_after(len(opened.recording.log))
    rules.view(state, rules.seats(state)[0], Clock(), frozenset())


def as_draft(path):
    with blaming(path):
        draft = read_draft(path.read_bytes())
        draft.terms["run_s"] += "00"  # The sample was left in the middle of that.
        draft.scenario()


def at_the_table(game, offer):
    def load(path):
        with blaming(path):
            text = as_text(path.read_bytes())
        table = PlayedTable(GAMES[game]).act(offer, file=text)
        msgspec.json.encode(table.view())

    return load


READERS = {
    "scenario-1.toml": as_scenario("blackbox"),
    "scenario-draft-1.json": as_draft,
    "skirmish-scenario-1.toml": as_scenario("skirmish"),
    "breach-content-1.toml": at_the_table("breach", "load_content"),
    "breach-campaign-1.json": at_the_table("breach", "load_campaign"),
    "breach-campaign-2.json": at_the_table("breach", "load_campaign"),
    "mecha-borg-squad-2.json": at_the_table("mecha-borg", "load"),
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
            assert not re.search(PARSERS_WORDS, refusal.message), seed
    assert refused > TRIES / 4


@given(st.text(STRAY + "a1%", max_size=12))
def test_any_text_is_toml_or_has_its_line_quoted(text):
    try:
        parse_toml(text)
    except Flaw as flaw:
        assert re.match(r"line \d+ reads «|.* is given twice|the file ", str(flaw))


@pytest.mark.parametrize("name", READERS)
def test_a_file_that_is_empty_in_utf_16_or_a_backup_is_called_that(name, tmp_path):
    sample, path = (SAMPLES / name).read_text(encoding="utf-8"), tmp_path / name
    for data, cause in (
        (b"", "the file is empty"),
        ("\r\n".encode("utf-8-sig"), "the file is empty"),
        (sample[:999].encode("utf-16"), "UTF-16"),
        (sample[:999].encode("utf-16-le"), "UTF-16"),
        ((SAMPLES / "backup-1.json").read_bytes()[:999], "Open it with Restore a backup"),
    ):
        path.write_bytes(data)
        with pytest.raises(Refusal, match=cause):
            READERS[name](path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"max_hp": ', '"max_hp": -', r"pilots\[1\].max_hp must be at least 1"),
        ('"callsign"', '"name"', r"pilots\[1\] has no callsign"),
        ('"version": 1', '"version": "one"', "version must be a whole number"),
        ('"version": 1,', '"version": 1', "damaged, on line 4"),
        ("\n}", "", "its end is missing"),
    ],
)
def test_a_mistake_in_json_is_placed_and_put_plainly(old, new, cause, tmp_path):
    name = "mecha-borg-squad-1.json"
    (tmp_path / name).write_text((SAMPLES / name).read_text().replace(old, new))
    with pytest.raises(Refusal, match=cause):
        READERS[name](tmp_path / name)


def test_a_track_too_long_to_draw_is_refused():
    with pytest.raises(msgspec.ValidationError, match="limit can be at most 9999"):
        msgspec.convert({"label": "Doom", "value": 0, "limit": 10**9}, Track)
