"""Small backups that unpack to far more than a table, each in its own way."""

import zlib
from datetime import UTC, datetime

from msgspec import json

from blackbox.engine.table.changes import Change
from blackbox.engine.table.messages import Began, Changed, Finished, Noted, Rolled, Said
from net.relay.backups.backup import Backup
from tests.games.mecha_borg.field import in_combat


def packed(*events):
    return zlib.compress(json.encode([{"at": 0, "event": event} for event in events]))


def backup_of(*chapters):
    """Each follows a sound game of Mecha Borg."""
    log = [packed(Changed((Change((), in_combat().state.game),))), *chapters]
    counts = {each: zlib.decompress(each).count(b'{"at":') for each in set(log)}
    entries, played = sum(map(counts.get, log)), datetime.now(UTC)
    return json.encode(
        Backup(
            game="mecha-borg",
            played=played,
            seat="gm",
            seats={"gm": ""},
            entries=entries,
            log=log,
            pictures={},
        )
    )


def setting(*path, to=0):
    return Changed((Change(path, to),))


def an_army():
    table = in_combat()
    grunt = next(iter(table.state.game["enemies"].values()))
    army = {f"grunt-{n}": grunt | {"id": f"grunt-{n}"} for n in range(1500)}
    return backup_of(packed(setting("enemies", to=army)))


BOMBS = {
    "huge chapters": lambda: backup_of(*[packed(setting("x", to=[[]] * 2_500_000))] * 20),
    "a huge log": lambda: backup_of(*[packed(*[Finished()] * 30_000)] * 400),
    "a million chapters": lambda: backup_of()[:-1] + b',"log":[' + b'"",' * 300_000 + b'""]}',
    "empty lists": lambda: backup_of(
        *(packed(setting(str(n), to=[[]] * 200_000)) for n in range(20))
    ),
    "undo steps": lambda: backup_of(
        *[packed(Began("gm", ""), setting("x", to=[{}] * 200_000), Finished())] * 100
    ),
    "one long change": lambda: backup_of(
        packed(Changed(tuple(Change((str(n),)) for n in range(60_000))))
    ),
    "many changes": lambda: backup_of(
        packed(setting("x", to=dict.fromkeys(map(str, range(90_000)), 0))),
        *[packed(*[setting("x", "0")] * 10_000)] * 20,
    ),
    "one endless action": lambda: backup_of(
        packed(Began("gm", "")), *[packed(*[Rolled("", [])] * 20_000)] * 20
    ),
    "notes": lambda: backup_of(
        *(packed(*(Noted(f"{m} {n}", "", "x") for n in range(9000))) for m in range(5))
    ),
    "long lines": lambda: backup_of(*[packed(Said("x" * 1_400_000, lasting=True))] * 100),
    "an army": an_army,
}
