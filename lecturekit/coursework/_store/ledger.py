"""An append-only record of values, in SQLite. What a key holds now is its latest entry."""

import contextlib
import getpass
import json
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from .._files.errors import CourseError

WAIT = 60  # seconds, for another command's transaction
_SCHEMA = """
CREATE TABLE changes (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, who TEXT NOT NULL, command TEXT NOT NULL, why TEXT NOT NULL
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    change INTEGER NOT NULL REFERENCES changes,
    assignment TEXT NOT NULL, student TEXT NOT NULL, kind TEXT NOT NULL, item TEXT NOT NULL,
    value TEXT NOT NULL,
    undoes INTEGER REFERENCES entries
);
CREATE INDEX by_key ON entries (assignment, student, kind, item, id);
""" + "".join(
    f"CREATE TRIGGER no_{verb}_{table} BEFORE {verb} ON {table} "
    "BEGIN SELECT RAISE(ABORT, 'the history is append-only'); END;"
    for table in ("changes", "entries")
    for verb in ("update", "delete")
)


class Key(NamedTuple):
    assignment: str
    student: str
    kind: str
    item: str = ""


@dataclass
class Change:
    """One command. It gets its number and time when it first alters something."""

    command: str
    who: str = ""
    why: str = ""
    id: int | None = None
    at: str = ""


@dataclass(frozen=True)
class Entry:
    id: int
    change: int
    key: Key
    value: Any  # None once the key is cleared
    undoes: int | None


class Ledger:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._change: Change | None = None
        if not create and not path.is_file():
            raise CourseError(f"{path} is missing. Restore it from a backup.")
        with self._explained():
            self._db = sqlite3.connect(path, timeout=WAIT, isolation_level=None)  # a URI cannot name a share
            if create:
                self._db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")

    def close(self) -> None:
        self._db.close()

    @contextlib.contextmanager
    def transaction(self, change: Change) -> Iterator[None]:
        """Keep other writers waiting, and store all that is put or none of it. A change may have several."""
        self._rows("BEGIN IMMEDIATE")
        self._change, number = change, change.id
        try:
            yield
            self._rows("COMMIT")
        except BaseException:
            change.id = number
            self._db.rollback()
            raise
        finally:
            self._change = None

    def put(self, key: Key, value: Any, *, undoes: int | None = None) -> None:
        change, text = self._change, json.dumps(value)
        assert change is not None, "put needs a transaction"
        if json.loads(text) == self.get(key):
            return
        if change.id is None:
            change.at, change.who = datetime.now(UTC).isoformat(timespec="seconds"), change.who or _login()
            row = change.at, change.who, change.command, change.why
            self._rows("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?)", *map(_storable, row))
            change.id = self._rows("SELECT last_insert_rowid()")[0][0]
        self._rows("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", change.id, *key, text, undoes)

    def get(self, key: Key) -> Any:
        rows = self._rows(f"SELECT value FROM entries WHERE {_KEY} ORDER BY id DESC LIMIT 1", *key)
        return json.loads(rows[0][0]) if rows else None

    def history(self, key: Key) -> list[Entry]:
        return self._entries(_KEY, *key)

    def current(self, assignment: str) -> list[Entry]:
        """Each key's latest entry, all as of one moment, in the order in which the keys first appeared."""
        rows = self._rows(
            "SELECT entries.* FROM entries JOIN (SELECT min(id) AS first, max(id) AS last FROM entries "
            "WHERE assignment = ? GROUP BY student, kind, item) ON id = last ORDER BY first",
            assignment,
        )
        return [entry for entry in map(_entry, rows) if entry.value is not None]

    def entries(self) -> list[Entry]:
        return self._entries("1")

    def changes(self) -> dict[int, Change]:
        rows = self._rows("SELECT command, who, why, id, at FROM changes ORDER BY id")
        return {row[3]: Change(*row) for row in rows}

    def assignments(self) -> list[str]:
        names = self._rows("SELECT DISTINCT assignment FROM entries ORDER BY assignment")
        return [name for (name,) in names if self.get(Key(name, "", "release"))]

    def _entries(self, condition: str, *values: str) -> list[Entry]:
        return list(map(_entry, self._rows(f"SELECT * FROM entries WHERE {condition} ORDER BY id", *values)))

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise CourseError(f"{self.path} cannot be used ({error}). {remedy(error)}") from None


def remedy(error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    remedies = {
        "SQLITE_BUSY": "Another command or program is using it. Try again when that has finished.",
        "SQLITE_FULL": "Free some space, and repeat the command.",
        "SQLITE_IOERR_WRITE": "Free some space, and repeat the command.",
        "SQLITE_IOERR": "Its disk failed to read or lock it. If that is a network share, use a local copy.",
        "SQLITE_READONLY": "You need permission to write to it and its folder.",
        "SQLITE_CANTOPEN": "You need permission to read and write it and its folder.",
    }
    return next(
        (text for start, text in remedies.items() if name.startswith(start)), "Restore it from a backup."
    )


_KEY = "assignment = ? AND student = ? AND kind = ? AND item = ?"


def _entry(row: Any) -> Entry:
    return Entry(row[0], row[1], Key(*row[2:6]), json.loads(row[6]), row[7])


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"
