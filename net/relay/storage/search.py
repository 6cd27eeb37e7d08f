"""A table's whole log, paged and searched. A seat gets the lines of its views, as numbered there.

Each room with sealed chapters has an index in a file of its own. It is made from those chapters,
so it can be deleted at any time. What is not sealed yet is added for one question and rolled back.
All of it blocks, so the relay runs it on a thread.
"""

import sqlite3
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from blackbox.engine.rules import Entry
from blackbox.engine.table.fields import text
from blackbox.engine.table.log.history import LONGEST_SEARCH, folded
from blackbox.engine.table.messages import Event, LogPage, ReadLog, Said, Undone
from blackbox.engine.table.state import line_of
from net.relay.storage.chapters import Damaged
from net.relay.storage.history import History

PAGE = 100
EVERYBODY, GM_ALONE = "", "-"

_SCHEMA = """
PRAGMA user_version = 1;
CREATE TABLE IF NOT EXISTS lines (
    number INTEGER PRIMARY KEY, -- among all lines, whoever sees them
    audience TEXT NOT NULL,     -- everybody, the GM alone, or a whisper's two listeners
    nth INTEGER NOT NULL,       -- among the lines of that audience
    paragraph INTEGER NOT NULL, -- the number of its heading
    words TEXT NOT NULL,        -- folded, as that audience reads them
    gm_words TEXT,              -- where the GM reads something else
    lasting INTEGER NOT NULL,
    struck INTEGER NOT NULL,
    said BLOB NOT NULL          -- JSON
);
CREATE INDEX IF NOT EXISTS by_audience ON lines (audience);
CREATE INDEX IF NOT EXISTS by_paragraph ON lines (paragraph);
-- Which paragraphs have each run of three letters, in anybody's wording. Two spaces follow each
-- line, so that every letter begins a run.
CREATE VIRTUAL TABLE IF NOT EXISTS trigrams USING fts5(
    words, content='', detail=none, columnsize=0, tokenize=trigram
);
CREATE VIRTUAL TABLE IF NOT EXISTS runs USING fts5vocab(trigrams, row);
CREATE TABLE IF NOT EXISTS chapters (mark INTEGER NOT NULL);
"""
_SEEN = "+audience IN (SELECT value FROM json_each(:audiences))"
"""The plus sign keeps SQLite from going by the audience's index, and sorting the whole log."""
_PASSAGE = "group_concat(iif(:gm OR words = '', coalesce(gm_words, words), words), ' ')"
_END = 2**62


def audience_of(said: Said) -> str:
    if said.between:
        return " ".join(map(str, sorted(said.between)))
    return EVERYBODY if said.text else GM_ALONE


def read_log(file: Path, history: History, asked: ReadLog, listener: int, gm: bool) -> LogPage:
    words = folded(text("search", "A search", longest=LONGEST_SEARCH).read(asked.search)).split()

    def read(file: Path | None) -> LogPage:
        with _caught_up(file, history) as db:
            _add(db, history.recent, to_the_end=True)
            return _Reader(db, listener, gm).page(words, asked.before)

    if history.chapters:
        with suppress(sqlite3.Error, OSError):
            return read(file)
    return read(None)  # A short log needs no file, and on a full disk a long one does without.


def update_index(file: Path, history: History) -> bool:
    """So that the next question finds the work done. Says whether there was any."""
    with suppress(sqlite3.Error, OSError, Damaged), _caught_up(file, history) as db:
        return db.total_changes > 0
    return False


@contextmanager
def _caught_up(file: Path | None, history: History) -> Iterator[sqlite3.Connection]:
    """An index of exactly the sealed chapters, in a transaction that will be rolled back."""
    if file:
        file.parent.mkdir(exist_ok=True)
    try:
        with closing(sqlite3.connect(file or ":memory:", timeout=120, isolation_level=None)) as db:
            if db.execute("PRAGMA user_version").fetchone() == (0,):
                db.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} COMMIT;")
            if _add_chapters(db, history):
                db.execute("COMMIT")
                _add_chapters(db, history)  # Another thread may have had a turn in between.
            yield db
    except sqlite3.DatabaseError as error:
        if file and not isinstance(error, sqlite3.OperationalError):  # The file is damaged.
            file.unlink(missing_ok=True)
        raise


def _add_chapters(db: sqlite3.Connection, history: History) -> bool:
    """Opens a transaction, and says whether there was anything to add in it."""
    db.execute("BEGIN IMMEDIATE")
    marks = [chapter.mark for chapter in history.chapters]
    done = [mark for [mark] in db.execute("SELECT mark FROM chapters ORDER BY rowid")]
    if done != marks[: len(done)]:  # The log was trimmed, mended or restored.
        db.execute("DELETE FROM lines")
        db.execute("DELETE FROM chapters")
        db.execute("INSERT INTO trigrams (trigrams) VALUES ('delete-all')")
        done = []
    for number in range(len(done), len(marks)):
        _add(db, history.chapter(number), to_the_end=False)
        db.execute("INSERT INTO chapters VALUES (?)", [marks[number]])
    return done != marks


def _add(db: sqlite3.Connection, entries: Iterable[Entry[Event]], to_the_end: bool) -> None:
    """The last open paragraph may yet grow, so it gets its trigrams only `to_the_end`."""
    last = "SELECT number, paragraph FROM lines {} ORDER BY number DESC LIMIT 1"
    number, paragraph = db.execute(last.format("")).fetchone() or (0, 0)
    _, first = db.execute(last.format("WHERE audience = ''")).fetchone() or (0, 0)
    public, counts = first, dict[str, int]()
    for entry in entries:
        said = entry.event
        if isinstance(said, Undone):
            db.execute(
                "UPDATE lines SET struck = 1 WHERE number IN (SELECT number FROM lines"
                " WHERE NOT lasting AND NOT struck ORDER BY number DESC LIMIT ?)",
                [min(said.lines + said.secret_lines, number)],
            )
        elif isinstance(said, Said) and (said.text or said.secret):
            number, audience = number + 1, audience_of(said)
            paragraph = number if said.heading else paragraph
            if audience == EVERYBODY:  # A secret heading must not part what the players read.
                paragraph = public = number if said.heading else public
            counts[audience] = (counts.get(audience) or _count(db, audience, _END)) + 1
            wordings = folded(said.text), folded(said.secret) if said.secret else None
            row = number, audience, counts[audience], paragraph, *wordings, said.lasting
            db.execute(
                "INSERT INTO lines VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?)", (*row, json.encode(said))
            )
    db.execute(
        "INSERT INTO trigrams (rowid, words)"
        " SELECT paragraph, group_concat(words || ' ' || coalesce(gm_words, '') || '  ', '')"
        " FROM lines WHERE paragraph >= ? AND paragraph < ? GROUP BY paragraph",
        (first, _END if to_the_end else public),
    )


def _count(db: sqlite3.Connection, audience: str, up_to: int) -> int:
    query = "SELECT nth FROM lines WHERE audience = ? AND number <= ? ORDER BY number DESC LIMIT 1"
    [count] = db.execute(query, (audience, up_to)).fetchone() or [0]
    return int(count)


class _Reader:
    def __init__(self, db: sqlite3.Connection, listener: int, gm: bool) -> None:
        self._db, self._gm = db, gm
        self._open = [EVERYBODY, GM_ALONE] if gm else [EVERYBODY]
        whispers = db.execute("SELECT number, audience FROM lines WHERE audience > ?", [GM_ALONE])
        heard = {number: pair for number, pair in whispers if str(listener) in pair.split()}
        self._whispers, self._audiences = sorted(heard), {*self._open, *heard.values()}

    def page(self, words: list[str], before: int | None) -> LogPage:
        [[end]] = self._db.execute("SELECT coalesce(max(number), 0) + 1 FROM lines")
        if before is not None:
            end = bisect_left(range(end), before, key=self._own_number)
        audiences = json.encode(self._audiences).decode()
        values = {"gm": self._gm, "audiences": audiences, "end": end, "most": PAGE + 1}
        values |= {f"word{index}": word for index, word in enumerate(words)}
        values["trigrams"] = " AND ".join(f"({self._trigrams(word)})" for word in words)
        found = f"AND paragraph IN ({_holding(len(words))})" if words else ""
        rows = self._db.execute(
            f"SELECT number, struck, said FROM lines WHERE number < :end AND {_SEEN} {found}"
            " ORDER BY number DESC LIMIT :most",
            values,
        ).fetchall()
        lines = (
            replace(line, struck=bool(struck))
            for number, struck, said in reversed(rows[:PAGE])
            if (line := line_of(json.decode(said, type=Said), self._own_number(number), self._gm))
        )
        return LogPage(tuple(lines), more=len(rows) > PAGE)

    def _own_number(self, number: int) -> int:
        """A seat counts only the lines that it sees, so a secret leaves no gap."""
        whispers = bisect_right(self._whispers, number)
        return whispers + sum(_count(self._db, audience, number) for audience in self._open)

    def _trigrams(self, word: str) -> str:
        """An FTS5 query for every run in the word or, if it is too short, any that it begins."""
        if runs := [word[at : at + 3] for at in range(len(word) - 2)]:
            return " ".join(map(_quoted, runs))
        query = "SELECT term FROM runs WHERE term BETWEEN :word AND :word || char(127)"
        begun = (run for [run] in self._db.execute(query, {"word": word}))
        return " OR ".join(map(_quoted, (word, *begun)))


def _quoted(run: str) -> str:
    return '"' + run.replace('"', '""') + '"'


def _holding(words: int) -> str:
    """A query for the latest paragraphs that have every word, as this seat reads them."""
    has_them = " AND ".join(f"instr({_PASSAGE}, :word{index})" for index in range(words))
    return (
        "SELECT rowid AS heading FROM trigrams(:trigrams) WHERE heading < :end"
        f" AND (SELECT {has_them} FROM lines WHERE paragraph = heading AND {_SEEN})"
        " ORDER BY heading DESC LIMIT :most"
    )
