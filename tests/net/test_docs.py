"""Other programs are written from the docs, so all that is on the wire must be in them."""

import re
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from blackbox.engine.seats import SeatCommand
from blackbox.games.blackbox import commands, events, objections, signals, view
from net import protocol as p
from net.relay.limits import Limits

DOCS = Path(__file__).parents[2] / "docs"
SEATING = SeatCommand | p.LetIn | p.TurnAway
TAGGED = (p.ToRelay, p.FromRelay | p.Door, SEATING, commands.Command, events.Event)
STRUCTS = [each for union in TAGGED for each in get_args(union)]
SHOWN = [view.View, view.SeenSubsystem, view.SeenRepair, view.SeenAttempt, signals.Glimpse]


def test_the_protocol_page_names_every_message_field_and_code():
    page = (DOCS / "protocol.md").read_text(encoding="utf-8")
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    names = {each.__struct_config__.tag for each in STRUCTS}
    names |= {field for each in STRUCTS + SHOWN for field in each.__struct_fields__}
    names |= {reason.code for reason in (*p.RelayReason, *objections.Objection)}
    assert names - quoted == set()
    assert [code for code in p.Close if f"| {code.value} |" not in page] == []


@pytest.mark.parametrize("limit", fields(Limits), ids=lambda limit: limit.name)
def test_the_relay_page_gives_each_limit_its_default(limit):
    flag = f"`--{limit.name.replace('_', '-')}`"
    page = (DOCS / "relay.md").read_text(encoding="utf-8")
    [row] = [line for line in page.splitlines() if flag in line]
    flags, defaults = (cell.strip().split(", ") for cell in row.split("|")[1:3])
    assert defaults[flags.index(flag)] == str(limit.default)
