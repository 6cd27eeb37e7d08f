import json
import re
from datetime import UTC, datetime
from html.parser import HTMLParser
from pathlib import Path

import pytest

from blackbox.engine import export
from blackbox.engine.recording import Recording, open_recording
from blackbox.engine.refusal import Refusal
from blackbox.games import GAMES
from tests.games.blackbox.table import Table

SAMPLE = Path(__file__).parents[1] / "samples/recording-1.json"
NAMES = ["<b>Ace", "O'Neill & Co", "🤖", "ガンダム", "الطيار", "a|b *c* [d](e) &amp; \\"]


def test_a_version_1_recording_opens_whole_and_says_who_knew_what():
    chronicle = open_recording(SAMPLE, GAMES).chronicle
    lines = [(line.when, line.text, line.known_to) for line in chronicle.lines]
    assert chronicle.title == "BX309: Imogen and Old Bear"
    assert ("5:40", "The pilot rolls 13 on their own dice.", "both") in lines
    assert ("5:40", "The Satellite Uplink is working.", "mech") in lines
    assert ("0:50", "It is too late to get clear.", "mech") in lines
    assert ("0:30", "The mech sends its mind home.", "mech") in lines
    assert "sure that the ridge is close" in chronicle.closing[0]


def edited(change):
    recording = json.loads(SAMPLE.read_bytes())
    change(recording)
    return json.dumps(recording).encode()


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "empty"),
        (SAMPLE.read_bytes()[:900], "damaged"),
        (b"\x89PNG\r\n", "not a recording"),
        (b"{}", "not a recording"),
        (edited(lambda r: r.update(version=2, log="new")), "from a newer Blackbox"),
        (edited(lambda r: r.update(game="chess")), "does not know"),
        (edited(lambda r: r["log"].clear()), "damaged"),
        (edited(lambda r: r["log"].reverse()), "damaged"),
        (edited(lambda r: r["log"].pop()), "damaged"),
        (edited(lambda r: r["log"].pop(0)), "damaged"),
        (edited(lambda r: r["log"][1].update(event={"type": "reported"})), "damaged"),
        (edited(lambda r: r["log"][1]["event"].update(seat="ghost")), "damaged"),
        (edited(lambda r: r["log"][-1].update(at=10**15)), "damaged"),
        (SAMPLE.read_bytes().replace(b'"subsystem": "door"', b'"subsystem": "x"'), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_recording_is_refused_by_name(tmp_path, data, complaint):
    (tmp_path / "ours.json").write_bytes(data)
    with pytest.raises(Refusal, match=f"^ours.json: .*{complaint}"):
        open_recording(tmp_path / "ours.json", GAMES)


def chronicle_naming(name, tmp_path):
    log = Table().mech("name_other", name=name).begin().at(600).match.log
    path = tmp_path / "named.json"
    path.write_bytes(Recording(game="blackbox", played=datetime.now(UTC), log=log).encode())
    return open_recording(path, GAMES).chronicle


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_a_page_that_loads_nothing(tmp_path, name):
    tags, text, page = set(), [], HTMLParser()
    page.handle_starttag = lambda tag, attributes: tags.add(tag)
    page.handle_data = text.append
    page.feed(export.html(chronicle_naming(name, tmp_path)))
    assert f"The mech calls the pilot {name}." in text
    assert not tags & {"b", "script", "link", "img"}


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_markdown(tmp_path, name):
    title = export.markdown(chronicle_naming(name, tmp_path)).splitlines()[0]
    assert not re.search(r"[<|*\[&\\]", re.sub(r"\\.", "", title))
    assert re.sub(r"\\(.)", r"\1", title) == f"# BX309: {name}"
