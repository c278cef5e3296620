"""One connection to a project file: opening it safely, transactions and settings."""

import os
import sqlite3
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json, decode
from abbrev_core.project.storage import backups, integrity, schema
from abbrev_core.project.storage.values import MalformedValue

SUFFIX = ".abbrev"
_WAIT_FOR_WRITER_SECONDS = 20
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# How code fails on a stored value of the wrong shape.
_SURPRISES = (
    MalformedValue,
    ArithmeticError,
    AttributeError,
    LookupError,
    StopIteration,
    TypeError,
    ValueError,
)


class DamagedProject(AbbrevError):
    """The file cannot be read as a project, so a backup of it may be wanted."""


_turns: dict[Path, threading.Lock] = {}


def is_project(path: str | Path) -> bool:
    """Whether `path` is meant as a project, by its name or by its header."""
    path = Path(path)
    if path.suffix.lower() == SUFFIX:
        return True
    return path.is_file() and _application_id(path) == schema.APPLICATION_ID


def _application_id(path: Path) -> int | None:
    """What the file's header says, read without touching the file or its log."""
    # Closing a plain file handle would drop this process's SQLite locks, so SQLite does the look.
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as conn:
            return int(conn.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.Error:
        return None


def _is_writable(path: Path) -> bool:
    # The mode is looked at too, since it does not bind an administrator.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


class Store:
    """A project file, open for the thread that made this object."""

    # Long work calls this between transactions. The window puts in a function that pauses while
    # it is busy, and says whether a curator is at work.
    give_way: Callable[[], bool] = staticmethod(lambda: False)

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).resolve()
        self._name = str(path)
        if not self.path.is_file():
            cause = "is a folder, not a project" if self.path.is_dir() else "no such project"
            raise AbbrevError(f"{path}: {cause}")
        self._opened = self.path.stat()
        if _application_id(self.path) not in (schema.APPLICATION_ID, None):
            raise DamagedProject(f"{path}: not an Abbrev Curator project")
        with self._explained():
            self.conn = self._connect()
            try:
                self._prepare()
            except BaseException:
                self.conn.close()
                raise

    @classmethod
    def create(cls, path: str | Path) -> Self:
        path = Path(path)
        if path.exists():
            raise AbbrevError(f"{path}: already exists")
        if not path.parent.is_dir():
            raise AbbrevError(f"{path}: the folder {path.parent} does not exist")
        # Built under another name, so that a crash cannot leave half a project.
        draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            backups.clear_side_files(path)
            with closing(sqlite3.connect(draft)) as conn:
                schema.migrate(conn)
                conn.execute("PRAGMA journal_mode = WAL")
            # Unlike a rename, a link never replaces a project that has appeared meanwhile.
            with suppress(OSError):
                path.hardlink_to(draft)
            if not path.exists():
                draft.rename(path)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise AbbrevError(f"{path}: cannot be created: {cause}") from error
        finally:
            with suppress(OSError):
                draft.unlink()
        return cls(path)

    def _connect(self) -> sqlite3.Connection:
        # Unless told that it is frozen, SQLite needs side files even to read, and leaves them.
        writable = _is_writable(self.path) and os.access(self.path.parent, os.W_OK)
        self._frozen = not writable and not Path(f"{self.path}-wal").exists()
        address = f"{self.path.as_uri()}?{'mode=ro&immutable=1' if self._frozen else 'mode=rw'}"
        return sqlite3.connect(
            address, uri=True, isolation_level=None, timeout=_WAIT_FOR_WRITER_SECONDS
        )

    def _prepare(self) -> None:
        self.conn.execute("PRAGMA trusted_schema = OFF")
        if self.value("PRAGMA application_id") != schema.APPLICATION_ID:
            raise DamagedProject(f"{self._name}: not an Abbrev Curator project")
        version = self.value("PRAGMA user_version")
        if version > schema.VERSION:
            raise AbbrevError(
                f"{self._name}: made by a newer Abbrev Curator (project format {version}); "
                "upgrade to open it"
            )
        if name := integrity.foreign_program(self.conn, version):
            raise DamagedProject(f"{self._name}: holds SQL that is not Abbrev Curator's ({name})")
        self.conn.execute("PRAGMA foreign_keys = ON")
        # In kilobytes: enough to sort a large queue without a temporary file.
        self.conn.execute("PRAGMA cache_size = -16000")
        self.conn.execute("PRAGMA synchronous = FULL")
        self.conn.execute("PRAGMA fullfsync = ON")
        if version < schema.VERSION:
            backups.take(self.conn, self.path, before_upgrade=True)
            with self.writing():
                schema.migrate(self.conn)

    def close(self) -> None:
        # SQLite itself folds the log in on closing, but not into a file that has been moved.
        if not os.path.lexists(self.path):
            self._fold_log()
        self.conn.close()

    def _fold_log(self) -> None:
        """Empty the log into the file, so that a copy or a move of the file alone has everything.

        Where a reader or a full disk is in the way, the log keeps the work until the next time.
        """
        with suppress(sqlite3.Error):
            self.conn.execute("PRAGMA busy_timeout = 0")
            try:
                self.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                self.conn.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_WRITER_SECONDS * 1000}")

    def verify(self) -> None:
        """Refuse a file whose contents are malformed. This reads all of it."""
        with self._explained():
            if fault := integrity.fault(self.conn):
                raise DamagedProject(f"{self._name}: damaged: {fault}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        with closing(self):
            if isinstance(error, _SURPRISES):
                self.verify()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:
            # SQLite's own message quotes the damage.
            raise DamagedProject(f"{self._name}: damaged (its tables cannot be read)") from error
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE:
                raise DamagedProject(
                    f"{self._name}: damaged, or not an Abbrev Curator project ({error})"
                ) from error
            causes = {
                sqlite3.SQLITE_FULL: "the disk is full",
                sqlite3.SQLITE_READONLY: "the file is read-only",
                sqlite3.SQLITE_BUSY: "another program is still writing to it",
                sqlite3.SQLITE_IOERR: "the disk is full or failing",
            }
            raise AbbrevError(f"{self._name}: {causes.get(code, error)}") from error

    def is_file(self, other: str | Path) -> bool:
        """Whether `other` names the very file that is open."""
        try:
            return os.path.samestat(self._opened, Path(other).stat())
        except OSError:
            return False

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, on disk when the block ends. Nested blocks join the outer one."""
        if self.conn.in_transaction:
            yield
            return
        # SQLite would go on writing, to a log that the moved file never sees.
        if not self.is_file(self.path):
            raise AbbrevError(f"{self._name}: the file has been moved, replaced or deleted")
        if not _is_writable(self.path):
            raise AbbrevError(f"{self._name}: the file is read-only")
        if self._frozen:
            raise AbbrevError(f"{self._name}: it or its folder was read-only when it was opened")
        # SQLite waits in ever longer naps, during which a busy job takes the lock again.
        turn = _turns.setdefault(self.path, threading.Lock())
        if not turn.acquire(timeout=_WAIT_FOR_WRITER_SECONDS):
            raise AbbrevError(f"{self._name}: another job is still writing to it")
        try:
            with self._transaction("BEGIN IMMEDIATE"):
                yield
            self._fold_log()
        finally:
            turn.release()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads that see one state of the project, whoever writes meanwhile."""
        if self.conn.in_transaction:
            yield
            return
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._explained():
            self.conn.execute(begin)
            try:
                yield
                self.conn.commit()
            except BaseException as error:
                self.conn.rollback()
                if isinstance(error, _SURPRISES):
                    # Either the file is at fault, and is named, or the program is.
                    self.verify()
                raise

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        with self._explained():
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
        try:
            return default if value is None else decode(value)
        except msgspec.DecodeError as error:
            raise DamagedProject(f"{self._name}: damaged: the setting {name!r}") from error

    def set_setting(self, name: str, value: Any) -> None:
        self.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, as_json(value))

    def outside_changes(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.value("PRAGMA data_version"))
