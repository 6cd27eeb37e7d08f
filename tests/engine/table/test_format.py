"""A game that is updated in mid-play."""

from datetime import UTC, datetime

import msgspec
import pytest
from msgspec import field

from blackbox.engine.match import Match
from blackbox.engine.recording import Recording, open_recording
from blackbox.engine.refusal import Refusal
from blackbox.engine.table.secrecy import Secret
from tests.engine.table.heist import Heist, Job, Vault
from tests.tables import PlayedTable


class StoredAnew(Job):
    loot: int = field(default=0, name="haul")
    secret: Secret[Vault] = field(default_factory=Vault, name="vault")


def rename_loot(game):
    game["haul"] = game.pop("loot")


def rename_secret(game):
    if "secret" in game:  # A player's recording has none.
        game["vault"] = game.pop("secret")


class Sequel(Heist):
    state_type = StoredAnew
    migrations = (rename_loot, rename_secret)


@pytest.fixture
def table():
    """Loot of 3, a secret edit and an open question, all at version 1. Then the update."""
    table = PlayedTable(Heist(), "thief-1").act("crack", "d6=1 d6=2").answer("keep")
    table.act("edit", code=7331).act("crack", "d6=2 d6=3")
    table.rules = Sequel()
    table.match = table.restarted()
    return table


def keep(table, seat, path):
    log = table.rules.record(table.state, table.match.log, seat)
    path.write_bytes(Recording(game="heist", played=datetime.now(UTC), log=log).encode())
    return path


def test_an_open_question_carries_on_and_undo_reaches_back_past_the_update(table):
    assert (table.state.game["$version"], table.game.loot) == (1, 3)
    table.answer("keep")
    assert (table.state.game["$version"], table.state.game["haul"]) == (3, 8)
    assert table.restarted().state.game == table.state.game
    assert (table.undo().game.loot, table.game.secret.code) == (3, 7331)
    assert table.undo().game.secret.code == 4242


def test_a_secret_that_has_moved_stays_secret(table):
    for step in (lambda: None, lambda: table.answer("keep"), table.undo):
        step()
        record = table.rules.record(table.state, table.match.log, "thief-1")
        seen = msgspec.json.encode([record, table.view("thief-1")])
        assert b"7331" not in seen and b"4242" not in seen
        assert Match(table.rules, record).state.game["haul"] == table.game.loot


def test_an_older_recording_opens_and_a_newer_one_says_why_not(table, tmp_path):
    older = keep(PlayedTable(Heist(), "thief-1").act("edit", loot=5), "thief-1", tmp_path / "1")
    assert "Loot is now 5" in open_recording(older, {"heist": Sequel()}).chronicle.lines[0].text
    with pytest.raises(Refusal, match="newer Blackbox"):
        open_recording(keep(table.answer("keep"), "gm", tmp_path / "3"), {"heist": Heist()})
