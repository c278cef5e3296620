"""Noticing that an open project's files were changed behind SQLite's back.

SQLite would write on regardless: to a file that has no name any more, to a log that no other
program reads, or over pages that it has never seen.
"""

import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from weakref import WeakSet, WeakValueDictionary

from abbrev_core.project.storage import connections

MOVED = "the file has been moved, replaced or deleted"
OVERWRITTEN = "another copy has been written over the file"
SIDE_FILES_LOST = "its -wal or -shm file was deleted while it was open; open it again"
_LAST_COMMIT = "SELECT number, token FROM commits ORDER BY number DESC LIMIT 1"


def _identity(path: str | Path) -> tuple[int, int] | None:
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


class FileGuard:
    """One for all of a process's connections to a file, since they share its side files."""

    def __init__(self, path: Path, conn: sqlite3.Connection) -> None:
        self._path, self._file = path, _identity(path)
        self._last_commit = conn.execute(_LAST_COMMIT).fetchone()
        self._side_files = self._side_files_now()
        self._overwritten = False
        # Those who have the file open.
        self.users: WeakSet[object] = WeakSet()
        # SQLite waits in ever longer naps, during which a busy job takes the write lock again.
        self.turn = threading.Lock()

    def _side_files_now(self) -> list[tuple[int, int] | None]:
        return [_identity(f"{self._path}{ending}") for ending in ("-wal", "-shm")]

    def is_file(self, other: str | Path) -> bool:
        return _identity(other) == self._file

    def misplaced(self) -> str:
        """Why the files that are open are not those on the disk, or nothing."""
        if not self.is_file(self._path):
            return MOVED
        return SIDE_FILES_LOST if self._side_files_now() != self._side_files else ""

    def was_overwritten(self, options: str, writer: sqlite3.Connection | None = None) -> bool:
        """`writer` holds the write lock, so it must see just what a new connection sees."""
        if self._overwritten or self.misplaced():
            return self._overwritten
        seen = self._last_commit
        # A new connection, because an old one answers from the pages that it remembers.
        with closing(connections.connect(self._path, options)) as fresh:
            try:
                last = fresh.execute(_LAST_COMMIT).fetchone()
                query = "SELECT 1 FROM commits WHERE number = ? AND token = ?"
                follows = not seen or fresh.execute(query, seen).fetchone()
            except sqlite3.DatabaseError as error:
                if connections.error_code(error) not in _NO_LONGER_THE_PROJECT:
                    raise
                follows = last = None
        if follows and (not writer or writer.execute(_LAST_COMMIT).fetchone() == last):
            self._last_commit = last
        else:
            self._overwritten = True
        return self._overwritten

    def mark_commit(self, conn: sqlite3.Connection) -> tuple[int, int]:
        conn.execute("INSERT INTO commits (token) VALUES (random())")
        number, token = conn.execute(_LAST_COMMIT).fetchone()
        return number, token

    def committed(self, mark: tuple[int, int]) -> None:
        self._last_commit = mark


_NO_LONGER_THE_PROJECT = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_guards: WeakValueDictionary[object, FileGuard] = WeakValueDictionary()
_guards_lock = threading.Lock()


def guard_of(path: Path, conn: sqlite3.Connection, user: object) -> FileGuard:
    """One whose users have all closed is not used again, though a traceback may still hold it."""
    with _guards_lock:
        key = os.getpid(), path, _identity(path)
        guard = _guards.get(key)
        if guard is None or not guard.users:
            guard = _guards[key] = FileGuard(path, conn)
        guard.users.add(user)
        return guard
