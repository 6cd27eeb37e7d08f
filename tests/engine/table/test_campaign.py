"""Notes, the table's name and the history, in each game that has them."""

import random
from pathlib import Path

import pytest
from msgspec import json

from blackbox.engine.clock import Clock
from blackbox.engine.table.campaign.notes import LONGEST
from blackbox.engine.table.messages import NameTable, Undo, WriteNote
from blackbox.games import GAMES
from tests.tables import PlayedTable

SAMPLES = Path(__file__).parents[2] / "samples"
PROSE = "Juno owes the dockers.\n\nThey meet at <b>Hellas</b>,\n    at dawn."


def seen(table, seat):
    return table.rules.view(table.state, seat, Clock(), frozenset())


def notes(table, seat="gm"):
    return {note.title: note.text for note in seen(table, seat).notes}


def write(table, title, text, by=None, was=None):
    [note] = [each for each in seen(table, table.gm).notes if each.title == title]
    table.send(WriteNote(note.id, text, was), by)


def history(table):
    pages = seen(table, "watcher-1").board.pages
    return next((page.paragraphs for page in pages if page.title == "History"), ())


@pytest.fixture
def breach():
    table = PlayedTable(GAMES["breach"], "player-1", "player-2", rng=random.Random(1))
    return table.act("starter").act("pick_up", by="player-1", character="juno")


def test_notes_keep_their_paragraphs_and_outlast_undo_and_their_unit(breach):
    write(breach, "Notes on Juno", PROSE.replace("\n", "\r\n"), by="player-1")
    assert notes(breach, "watcher-1") == {"Notes on Juno": PROSE}
    breach.send(Undo())
    assert notes(breach)["Notes on Juno (gone)"] == PROSE
    write(breach, "Notes on Juno (gone)", "")
    assert not breach.state.notes


def test_secret_notes_and_an_enemys_reach_no_player(breach):
    breach.act("start", **{"count.picket": 1})
    for title in ("Secret notes", "Notes on Picket suit 1"):
        write(breach, title, "marzipan")
    record = breach.rules.record(breach.state, breach.match.log, "player-1")
    assert b"marzipan" not in json.encode([seen(breach, "player-1"), record])
    assert list(notes(breach).values()).count("marzipan") == 2


def test_only_those_whose_notes_they_are_write_them(breach):
    write(breach, "The table's notes", PROSE, by="player-2")
    for title, seat in (
        ("Notes on Juno", "player-2"),
        ("Secret notes", "player-1"),
        ("The table's notes", "watcher-1"),
    ):
        with breach.refuses("not_your_notes"):
            write(breach, title, "mine", by=seat)
    with breach.refuses("too_long"):
        write(breach, "Secret notes", "x" * (LONGEST + 1))
    with breach.refuses("gm_only"):
        breach.send(NameTable("Mine"), "player-1")


@pytest.mark.parametrize(
    ("game", "before", "offer", "values"),
    [
        ("breach", ["starter"], "pick_up", {"character": "juno"}),
        ("breach", ["starter", "make"], "start", {"count.picket": 1}),
        ("mecha-borg", [], "recruit", {"archetype": "conscript"}),
        ("mecha-borg", ["recruit", "fallen_sky", "launch"], "place", {"template": "grunt"}),
        ("skirmish", [], "recruit.federation", {"profile": "federation_ace"}),
    ],
)
def test_a_unit_made_after_an_undo_has_a_new_id_and_no_notes(game, before, offer, values):
    table = PlayedTable(GAMES[game], rng=random.Random(1))
    for each in before:
        table.act(
            each, **{"make": {"name": "Kit"}, "recruit": {"archetype": "conscript"}}.get(each, {})
        )
    old = {note.id for note in table.view().notes}

    def newcomer():
        [note] = (note for note in table.act(offer, **values).view().notes if note.id not in old)
        old.add(note.id)
        return note

    first = newcomer()
    table.send(WriteNote(first.id, "A traitor")).undo()
    second = newcomer()
    assert second.unit != first.unit and not second.text
    assert notes(table, table.gm)[f"{first.title} (gone)"] == "A traitor"


def test_a_squads_file_has_its_pilots_notes_here_and_at_another_table():
    table = PlayedTable(GAMES["mecha-borg"], rng=random.Random(1))
    table.act("recruit", archetype="conscript").send(WriteNote("notes.unit.p1", PROSE))
    before, file = notes(table), table.view().board.downloads[0].text
    assert notes(table.act("load", file=file)) == before
    for text in (file, (SAMPLES / "mecha-borg-squad-2.json").read_text(encoding="utf-8")):
        assert notes(PlayedTable(GAMES["mecha-borg"]).act("load", file=text)) == before


def test_a_breach_encounter_is_remembered_until_its_end_is_undone(breach):
    breach.act("start", **{"count.picket": 2})
    with breach.rigged() as game:
        game.units["c1"].status = "dead"
        next(unit for unit in game.units.values() if unit.foe).status = "wrecked"
    breach.act("end")
    assert history(breach) == ("1. Juno against 2 enemies\nDefeat in round 1. Lost: Juno.",)
    assert not history(breach.send(Undo()))


def test_a_mecha_borg_mission_is_remembered_once_from_its_debrief():
    table = PlayedTable(GAMES["mecha-borg"], rng=random.Random(1))
    table.act("recruit", archetype="conscript").act("fallen_sky").act("launch")
    with table.rigged() as game:
        [pilot] = game.pilots.values()
        pilot.status, game.phase = "dead", "debrief"
        game.mission.ending, game.mission.won = "The sky falls", False
    [told] = history(table)
    assert told.startswith("1. Operation Fallen Sky: ")
    assert told.endswith(f"\nFailed. The sky falls. Lost: {pilot.name}.")
    assert history(table.act("hangar")) == (told,)


def test_a_skirmish_is_remembered_and_a_units_notes_follow_it_to_the_next_muster():
    table = PlayedTable(GAMES["skirmish"], "zeon", rng=random.Random(1))
    first, *_, last = table.game.units.values()
    write(table, f"Notes on {first.name}", PROSE)
    table.act(f"{first.id}.edit", name="Renamed").act("begin")
    with table.rigged() as game:
        game.units[last.id].status, game.phase = "lost", "report"
        game.result.winner, game.result.why = "federation", "The line holds"
    [told] = history(table)
    assert told.endswith(f"The line holds. Lost: {last.name} ({game.sides[last.side].name}).")
    assert history(table.act("regroup")) == (told,)
    assert notes(table, "zeon")["Notes on Renamed"] == PROSE
