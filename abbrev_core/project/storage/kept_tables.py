"""Copies of the tables that are not in the ledger and cannot be made again, such as the models.

Each is written beside the backups whenever it changes, so that a restore has the latest.
"""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams.output import whole_file
from abbrev_core.project.storage.database import Database

# A table comes after those that it refers to.
TABLES = ("settings", "models", "dictionaries", "dictionary_entries", "releases", "vocabularies")


class _Copy(msgspec.Struct):
    at: float
    columns: list[str]
    rows: list[list[Any]]


class TableCopier:
    """`stem` is the path of the copies, but for their endings."""

    def __init__(self, store: Database, stem: Path) -> None:
        self._store, self._stem = store, stem
        self._changed: set[str] = set()
        store.conn.create_function("note_change", 1, self._changed.add)
        for table in TABLES:
            for action in ("INSERT", "UPDATE", "DELETE"):
                store.rows(
                    f"CREATE TEMP TRIGGER {table}_{action} AFTER {action} ON {table} "
                    f"BEGIN SELECT note_change('{table}'); END"
                )

    def copy_changed(self) -> None:
        """The project has them already, so a failure here stops nothing."""
        while self._changed:
            table = self._changed.pop()
            cursor = self._store.conn.execute(f"SELECT * FROM {table}")
            copy = _Copy(time.time(), [name for name, *_ in cursor.description], cursor.fetchall())
            with suppress(AbbrevError), whole_file(self._stem.with_suffix(f".{table}")) as file:
                file.write(msgspec.msgpack.encode(copy))


def restore(store: Database, stem: Path, newer_than: float) -> None:
    from sqlite_utils import Database as Tables

    with store.writing():
        for table in TABLES:
            with suppress(OSError, msgspec.DecodeError):
                data = stem.with_suffix(f".{table}").read_bytes()
                if (copy := msgspec.msgpack.decode(data, type=_Copy)).at > newer_than:
                    store.write(f"DELETE FROM {table}")
                    rows = (dict(zip(copy.columns, row, strict=True)) for row in copy.rows)
                    Tables(store.conn, execute_plugins=False).table(table).insert_all(rows)
