"""The tables of rooms.sqlite3, as the steps that lead from each version to the next."""

import sqlite3
import zlib

from net.relay.people import people_of_version_2

_FIRST_SCHEMA = """
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    holders BLOB NOT NULL       -- JSON: the hash of each token, and its seat
) WITHOUT ROWID;
CREATE TABLE batches (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    entries BLOB NOT NULL,      -- JSON: log entries
    receipt TEXT,               -- of the command, so that it acts once
    begun INTEGER NOT NULL,
    game_time INTEGER NOT NULL,
    origin INTEGER,             -- of a running clock, as an instant of that run
    run INTEGER NOT NULL,
    written INTEGER NOT NULL,   -- Unix time
    PRIMARY KEY (code, number)
) WITHOUT ROWID;
CREATE TABLE runs (             -- one row each time a relay ran a clock
    run INTEGER PRIMARY KEY,
    heartbeat INTEGER NOT NULL  -- the last instant at which it was known to be alive
);
"""

_SECOND_SCHEMA = """
CREATE TABLE chapters (
    code TEXT NOT NULL,
    length INTEGER NOT NULL,    -- in entries
    weight INTEGER NOT NULL,    -- in bytes, toward the room's limit
    receipts BLOB NOT NULL,     -- JSON
    entries BLOB NOT NULL       -- compressed JSON
);
CREATE INDEX chapters_of_a_room ON chapters (code);
CREATE TABLE snapshots (        -- of each room as its last chapter ends
    code TEXT PRIMARY KEY,
    state BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS pictures (
    code TEXT NOT NULL,
    id TEXT NOT NULL,           -- the hash by which a game's state names it
    data BLOB NOT NULL,         -- the file, as it was sent
    PRIMARY KEY (code, id)
);
-- Version 1 took a table with only Lines and Veils for an unused lobby.
UPDATE batches SET begun = 1 WHERE code IN (
    SELECT code FROM batches WHERE NOT begun AND instr(CAST(entries AS TEXT), '"type":"limits_set"')
);
-- Its receipts name their holders, and so would tell who used a safety tool.
UPDATE batches SET receipt = NULL
WHERE code IN (SELECT code FROM rooms WHERE game != 'blackbox') AND (
    CAST(entries AS TEXT) = '[]'
    OR instr(CAST(entries AS TEXT), '"type":"paused"')
    OR instr(CAST(entries AS TEXT), '"type":"resumed"')
    OR instr(CAST(entries AS TEXT), '"type":"limits_set"')
);
"""

_THIRD_SCHEMA = """
ALTER TABLE rooms RENAME COLUMN holders TO people;  -- JSON text: see people.py
UPDATE rooms SET people = people_of_version_2(game, people);
CREATE INDEX rooms_by_watch_code ON rooms (json_extract(people, '$.watch_code'));
CREATE TABLE keys (             -- issued by the operator, and not used yet
    code TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL
) WITHOUT ROWID;
ALTER TABLE batches ADD COLUMN checksum INTEGER;    -- CRC-32 of the entries
ALTER TABLE batches ADD COLUMN seat TEXT;           -- whose share it is; never for a safety tool
UPDATE batches SET checksum = crc32(CAST(entries AS BLOB));
-- Version 2 took a table with only talk and rolls for an unused lobby.
UPDATE batches SET begun = 1 WHERE code IN (
    SELECT code FROM batches WHERE receipt IS NOT NULL UNION SELECT code FROM chapters
    UNION SELECT code FROM rooms WHERE json_array_length(people, '$.everybody') > 1
);
ALTER TABLE chapters ADD COLUMN mark INTEGER;       -- random, so that an index knows it again
ALTER TABLE chapters ADD COLUMN drafts BLOB NOT NULL DEFAULT '[]';  -- JSON: what it has drafts of
-- A weight no longer includes the receipts, so that a chapter can be revised without them.
UPDATE chapters SET mark = random(), weight = max(weight - length(receipts), 1);
CREATE TABLE shares (           -- how much of a room's sealed weight each seat has added
    code TEXT NOT NULL,
    seat TEXT NOT NULL,
    weight INTEGER NOT NULL,
    PRIMARY KEY (code, seat)
) WITHOUT ROWID;
CREATE TABLE damaged (          -- what was taken out of a room, as it was found
    code TEXT NOT NULL,
    data BLOB NOT NULL,
    told INTEGER NOT NULL       -- its owner has made a backup since
);
CREATE INDEX damage_to_a_room ON damaged (code);
CREATE TABLE idle (             -- rooms on their way to expiry
    code TEXT PRIMARY KEY,
    seconds REAL NOT NULL,      -- for which a relay has run since the last visit
    promised REAL NOT NULL      -- the room's lifetime at that visit
) WITHOUT ROWID;
CREATE TABLE expired (code TEXT NOT NULL UNIQUE);
CREATE TABLE probes (data BLOB); -- written and emptied by the health check
"""

_MIGRATIONS = (_FIRST_SCHEMA, _SECOND_SCHEMA, _THIRD_SCHEMA)
VERSION = len(_MIGRATIONS)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """From that version to the latest, wholly or not at all."""
    db.create_function("people_of_version_2", 2, people_of_version_2)
    db.create_function("crc32", 1, zlib.crc32)
    db.executescript(
        f"PRAGMA secure_delete = ON; BEGIN; {''.join(_MIGRATIONS[version:])}"
        f"PRAGMA user_version = {VERSION}; COMMIT; PRAGMA wal_checkpoint(TRUNCATE);"
    )
