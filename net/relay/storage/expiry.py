"""Deleting rooms that nobody visits. By default, that is only a lobby in which nothing was done.

Age is counted in the time that a relay has run, and never read from the calendar, so a wrong clock
cannot bring it on. It is counted only while the room has a lifetime, so turning expiry on gives
every room a whole one, and a shorter setting waits for the date that an owner was shown.
"""

from collections.abc import Collection

from net.relay.limits import Limits
from net.relay.storage.store import Store

REMEMBERED = 100_000
"""Expired codes, for telling a latecomer what became of their room."""


def renew(store: Store, code: str) -> None:
    with store.transaction() as db:
        db.execute("DELETE FROM idle WHERE code = ?", [code])


def has_expired(store: Store, code: str) -> bool:
    return bool(store.value("SELECT 1 FROM expired WHERE code = ?", code))


def age(store: Store, limits: Limits, seconds: float, in_use: Collection[str]) -> list[str]:
    """Counts that much more time, and gives the rooms whose time is up."""
    due = []
    with store.transaction() as db:
        rooms = db.execute(
            "SELECT code, game, begun, idle.seconds, promised"
            " FROM rooms CROSS JOIN batches USING (code) LEFT JOIN idle USING (code)"
            " WHERE number = (SELECT max(number) FROM batches WHERE code = rooms.code)"
        ).fetchall()
        db.execute("DELETE FROM idle")
        for code, game, begun, idle, promised in rooms:
            lifetime = limits.idle_seconds(game, begun)
            if lifetime is None or code in in_use:
                continue
            idle, promised = (0, lifetime) if idle is None else (idle + seconds, promised)
            db.execute("INSERT INTO idle VALUES (?, ?, ?)", (code, idle, promised))
            if idle > max(lifetime, promised):
                due.append(code)
    return due


def expire(store: Store, code: str) -> None:
    query = "SELECT json_extract(people, '$.watch_code') FROM rooms WHERE code = ?"
    watch_code = store.value(query, code)
    store.delete(code)
    with store.transaction() as db:
        db.executemany("REPLACE INTO expired VALUES (?)", [[code], [watch_code or code]])
        db.execute("DELETE FROM expired WHERE rowid <= last_insert_rowid() - ?", [REMEMBERED])
