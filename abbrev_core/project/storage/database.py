"""One connection to a project file: opening it safely, transactions and settings."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json
from abbrev_core.project.storage import backups, connections
from abbrev_core.project.storage.connections import FROZEN, WAIT_SECONDS, WITHOUT_SHM, WRITABLE
from abbrev_core.project.storage.file_guard import OVERWRITTEN, FileGuard, guard_of
from abbrev_core.project.storage.locks import log_lock
from abbrev_core.project.storage.values import MalformedValue, read_stored

SUFFIX = ".abbrev"
APPLICATION_ID = 0x41425256  # "ABRV"
# The condition "is one of these", for a parameter that is a JSON array.
AMONG = "IN (SELECT value FROM json_each(?))"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file is read-only",
    sqlite3.SQLITE_BUSY: "another program is still writing to it",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}
# Bytes for the pages that a transaction changes without adding them.
_SPARE_ROOM = 128 * 1024


class DamagedProject(AbbrevError):
    """The file cannot be read as a project, so a backup of it may be wanted."""


class Busy(AbbrevError):
    """Another job or program is writing, so the same change may succeed later."""


def is_project(path: str | Path) -> bool:
    """Whether `path` is meant as a project, by its name or by its header."""
    path = Path(path)
    if path.suffix.lower() == SUFFIX:
        return True
    return path.is_file() and connections.application_id(path) == APPLICATION_ID


class Database:
    """A project file, open for the thread that made this object. `Store` knows its format."""

    def __init__(self, path: str | Path, *, read_only: bool = False) -> None:
        self.path = Path(path).resolve()
        self._name = str(path)
        if not self.path.is_file():
            cause = "is a folder, not a project" if self.path.is_dir() else "no such project"
            raise AbbrevError(f"{path}: {cause}")
        if connections.application_id(self.path) not in (APPLICATION_ID, None):
            raise DamagedProject(f"{path}: not an Abbrev Curator project")
        # Why this connection cannot write, or nothing.
        self.unwritable = "it was opened for reading only" if read_only else ""
        self._in_memory = False
        # How many of the project's commits this connection has made.
        self.own_commits = 0
        # For how long it lets readers finish, so that its log can be emptied into the file.
        self.waits_for_readers_ms = 0
        with self.explaining_damage():
            self._connect()
            try:
                self._prepare()
                self.created = backups.creation(self.conn)
                self._guard: FileGuard = guard_of(self.path, self.conn, self)
            except BaseException:
                self.conn.close()
                raise

    def _connect(self) -> None:
        if not (connections.is_writable(self.path) and os.access(self.path.parent, os.W_OK)):
            self.unwritable = "it or its folder was read-only when it was opened"
            self._open(WRITABLE if Path(f"{self.path}-wal").exists() else FROZEN)
            return
        try:
            self._open(WRITABLE)
        except sqlite3.OperationalError as error:
            if connections.error_code(error) not in _NO_ROOM:
                raise
            # No side file can be made, but the work can still be read and taken elsewhere.
            self.unwritable = "the disk was full when it was opened; make room and open it again"
            has_log = connections.log_holds_work(self.path)
            if has_log and os.name == "nt":
                raise
            self._open(WITHOUT_SHM if has_log else FROZEN)

    def _open(self, options: str) -> None:
        self.conn, self._options = connections.connect(self.path, options), options
        try:
            self.conn.execute("PRAGMA trusted_schema = OFF")
            self.conn.execute("PRAGMA user_version")
        except sqlite3.Error:
            self.conn.close()
            raise

    def _prepare(self) -> None:
        if self.value("PRAGMA application_id") != APPLICATION_ID:
            raise DamagedProject(f"{self._name}: not an Abbrev Curator project")
        self._check_format()
        if not self.unwritable:
            connections.choose_journal(self.conn, self.path)
        self.conn.execute("PRAGMA foreign_keys = ON")
        # In kilobytes: enough to sort a large queue without a temporary file.
        self.conn.execute("PRAGMA cache_size = -16000")
        self.conn.execute("PRAGMA synchronous = FULL")
        self.conn.execute("PRAGMA fullfsync = ON")

    def _check_format(self) -> None:
        """Refuse a file that must not be touched. Nothing has been written to it yet."""

    def close(self) -> str:
        """Gives a warning if the file is not whole without its log, and logs that too."""
        warning = ""
        if not hasattr(self, "_guard"):
            return warning
        # SQLite itself folds the log in on closing, but not into a file that has been moved.
        is_replaced = self.path.exists() and not self.is_file(self.path)
        if not is_replaced and connections.log_holds_work(self.path) and not self._fold_log():
            warning = (
                f"{self._name}: the disk is full, so part of the project is still in "
                f"{self.path.name}-wal. Keep the two files together until you have made room and "
                "opened the project once."
            )
            logging.getLogger("abbrev_core").warning(warning)
        self.conn.close()
        self._guard.users.discard(self)
        del self._guard
        return warning

    def _fold_log(self) -> bool:
        """Empty the log into the file, so that a copy or a move of the file alone has everything.

        Where a reader or a writer is in the way, the log keeps the work until the next time.
        False if the disk is.
        """
        self.conn.execute(f"PRAGMA busy_timeout = {self.waits_for_readers_ms}")
        try:
            with log_lock(self.path, 0) as is_held:
                if is_held:
                    self.conn.execute("PRAGMA main.wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            return connections.error_code(error) not in _NO_ROOM
        finally:
            self.conn.execute(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000}")
        return True

    def cut_off(self) -> bool:
        """From another thread: end its query and bar its writes. True once it holds no lock."""
        self.unwritable = "it has been closed"
        try:
            self.conn.interrupt()
            return not self.conn.in_transaction
        except sqlite3.ProgrammingError:
            return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        if isinstance(error, MalformedValue):
            raise DamagedProject(f"{self._name}: damaged: {error}") from error

    @contextmanager
    def explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except MalformedValue as error:
            raise DamagedProject(f"{self._name}: damaged: {error}") from error
        except UnicodeDecodeError as error:
            # SQLite's own message quotes the damage.
            raise DamagedProject(f"{self._name}: damaged (its tables cannot be read)") from error
        except sqlite3.DatabaseError as error:
            code = connections.error_code(error)
            if code in _DAMAGE:
                raise DamagedProject(
                    f"{self._name}: damaged, parted from its -wal file, or not an Abbrev Curator "
                    f"project ({error})"
                ) from error
            kind = Busy if code == sqlite3.SQLITE_BUSY else AbbrevError
            raise kind(f"{self._name}: {_CAUSES.get(code, error)}") from error

    @property
    def is_writable(self) -> bool:
        return (
            not self.unwritable and self.is_file(self.path) and connections.is_writable(self.path)
        )

    def is_file(self, other: str | Path) -> bool:
        """Whether `other` names the very file that is open."""
        return self._guard.is_file(other)

    def was_overwritten(self) -> bool:
        """If so, what this connection reads is a mixture of two projects."""
        with self.explaining_damage():
            return not self._in_memory and self._guard.was_overwritten(self._options)

    def backup_is_due(self, *, on_closing: bool = False) -> bool:
        with self.explaining_damage():
            is_sound = not self.was_overwritten()
            return is_sound and backups.due(self.path, self.conn, on_closing=on_closing)

    def size(self) -> int:
        """In bytes."""
        return int(self.value("PRAGMA page_count") * self.value("PRAGMA page_size"))

    def trouble(self) -> str:
        """What has happened to the open file that stops it from being written, or nothing."""
        cause = OVERWRITTEN if self.was_overwritten() else self._guard.misplaced()
        return cause and f"{self._name}: {cause}"

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, on disk when the block ends. Nested blocks join the outer one."""
        if self.conn.in_transaction:
            yield
            return
        guard = self._guard
        if cause := guard.misplaced():
            raise AbbrevError(f"{self._name}: {cause}")
        if not connections.is_writable(self.path):
            raise AbbrevError(f"{self._name}: the file is read-only")
        if self.unwritable:
            raise AbbrevError(f"{self._name}: {self.unwritable}")
        if not guard.turn.acquire(timeout=WAIT_SECONDS):
            raise Busy(f"{self._name}: another job is still writing to it")
        try:
            mark = None
            with self._write_transaction():
                if guard.was_overwritten(self._options, self.conn):
                    raise AbbrevError(f"{self._name}: {OVERWRITTEN}")
                changes, pages = self.conn.total_changes, self.value("PRAGMA page_count")
                yield
                if self.conn.total_changes != changes:
                    mark = guard.mark_commit(self.conn)
                    self.own_commits += 1
                    self._require_room(self.value("PRAGMA page_count") - pages)
            if mark:
                guard.committed(mark)
            self._fold_log()
        finally:
            guard.turn.release()

    def _require_room(self, new_pages: int) -> None:
        """New pages go to the log, then to the file, which is unreadable if that stops short."""
        needed = 2 * new_pages * self.value("PRAGMA page_size") + _SPARE_ROOM
        with suppress(OSError):
            disk = shutil.disk_usage(self.path.parent)
            # Some network drives report no size at all.
            if disk.total and disk.free < needed:
                raise AbbrevError(f"{self._name}: the disk is full")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads that see one state of the project, whoever writes meanwhile."""
        if self.conn.in_transaction:
            yield
            return
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def _write_transaction(self) -> Iterator[None]:
        with log_lock(self.path, WAIT_SECONDS) as is_held:
            if not is_held:
                raise Busy(f"{self._name}: {_CAUSES[sqlite3.SQLITE_BUSY]}")
            with self._transaction("BEGIN IMMEDIATE"):
                yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self.explaining_damage():
            self.conn.execute(begin)
            try:
                yield
                self.conn.commit()
            except BaseException:
                self.conn.rollback()
                raise

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        with self.explaining_damage():
            return self.conn.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first cell of the result, or None if it has no rows."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def write(self, sql: str, *parameters: Any) -> int:
        """Run one statement, and give the key of the row that it inserts."""
        with self.writing():
            return self.conn.execute(sql, parameters).lastrowid or 0

    def write_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.writing():
            self.conn.executemany(sql, rows)

    def setting(self, name: str, default: Any = None) -> Any:
        value = self.value("SELECT value FROM settings WHERE name = ?", name)
        with self.explaining_damage():
            return default if value is None else read_stored(value, Any, f"the setting {name!r}")

    def set_setting(self, name: str, value: Any) -> None:
        self.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, as_json(value))

    def outside_changes(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.value("SELECT max(number) FROM commits") or 0) - self.own_commits
