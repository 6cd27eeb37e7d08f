"""A table that is restated, in place of a log that is trimmed or damaged."""

from functools import reduce

import msgspec
import pytest

from blackbox.engine.rules import Entry
from blackbox.engine.table.log.upkeep import TAKE_IT_AGAIN, TRIMMED, restated
from blackbox.engine.table.messages import (
    AddLimit,
    NameTable,
    Pause,
    PortraitsSet,
    SetScene,
    TapDice,
    TypeDice,
    Write,
    WriteNote,
)
from blackbox.engine.table.state import TableState, fold
from tests.engine.table.heist import Heist
from tests.tables import PlayedTable

OF_THE_LOG = {"steps", "open", "history", "feed", "gm_feed", "whispers"}


@pytest.fixture
def table():
    """Every field of its state has left its default, so that none can be forgotten below."""
    table = PlayedTable(Heist(), "thief-1").act("edit", code=7777)
    table.act("crack", "d6=1 d6=2").answer("keep").act("crack", "d6=3 d6=4").answer("keep").undo()
    for command in (
        Write("a trap", secret=True),
        WriteNote("notes.secret", "The mole"),
        NameTable("Vault"),
        AddLimit("veil", "spiders"),
        TypeDice(True),
        Pause(),
        Write("a word", to="thief-1"),
        SetScene("The vault"),
        SetScene("The getaway", secret=True),
    ):
        table.send(command)
    table.send(TapDice(True), "thief-1").store([PortraitsSet({"unit.1": "0" * 32})])
    assert all(
        value for name, value in msgspec.structs.asdict(table.state).items() if name != "open"
    )
    return table


def test_a_restated_table_is_the_same_but_for_undo(table):
    events = list(restated(table.state, (entry.event for entry in table.match.log), TRIMMED))
    other = PlayedTable(Heist()).send(WriteNote("notes.table", "Long gone")).state
    for start in (TableState(), other):
        state = reduce(fold, events, start)
        for name in set(state.__struct_fields__) - OF_THE_LOG:
            assert getattr(state, name) == getattr(table.state, name), name
        assert not state.history
        assert state.whispers.listeners == table.state.whispers.listeners
    standing = [line.text for line in table.state.gm_feed.lines if not line.struck]
    assert [line.text for line in state.gm_feed.lines] == [*standing, TRIMMED]

    taken_home = table.rules.record(state, [Entry(0, event) for event in events], "thief-1")
    for secret in (b"7777", b"a trap", b"The mole", b"getaway"):
        assert secret in msgspec.json.encode(events)
        assert secret not in msgspec.json.encode(taken_home)


def test_an_action_under_way_is_taken_back():
    table = PlayedTable(Heist(), "thief-1")
    before = table.state.game
    state = reduce(fold, restated(table.act("crack", "d6=1 d6=2").state, [], TRIMMED), TableState())
    assert (state.game, state.open, state.feed.lines[-1].text) == (before, None, TAKE_IT_AGAIN)
