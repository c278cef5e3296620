"""Adding to a mined file. Any number of processes may do so at once, each in turn."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.mining.mined_file import (
    APPLICATION_ID,
    VERSION,
    check_format,
    connect,
    explained,
    is_mined,
)
from abbrev_core.paths import resource_path

_WAIT_SECONDS = 1800
# Format 1 kept no revisions. A text that is short enough to be an abstract is taken for the first.
_REVISION_IN_FORMAT_1 = "characters < 12000"
_UPGRADE_FROM_FORMAT_1 = (
    "ALTER TABLE documents ADD COLUMN revision INTEGER NOT NULL DEFAULT 0",
    f"UPDATE documents SET revision = {_REVISION_IN_FORMAT_1}",
    "CREATE TABLE deletions (identity INTEGER NOT NULL, version INTEGER NOT NULL, "
    "file INTEGER NOT NULL, PRIMARY KEY (identity, version, file)) WITHOUT ROWID",
    "PRAGMA user_version = 2",
)

# The identity and the version of a PubMed record, and the key of the file that deletes it.
Deletion = tuple[int, int, int]


class Mark(NamedTuple):
    """How far an input file has been mined."""

    key: int
    name: str
    state: Literal["started", "done", "bad"]
    position: int = 0
    problem: str | None = None


@dataclass
class Rows:
    """Rows without their own keys. They refer to a document or a passage by its place, from 1."""

    documents: list[tuple[Any, ...]] = field(default_factory=list)
    passages: list[tuple[Any, ...]] = field(default_factory=list)
    definitions: list[tuple[Any, ...]] = field(default_factory=list)
    deletions: list[Deletion] = field(default_factory=list)


class Writer:
    def __init__(self, path: Path) -> None:
        """Makes the file if it is missing or empty. Any other file has to be a mined one."""
        if path.exists() and not (path.is_file() and (is_mined(path) or not path.stat().st_size)):
            raise AbbrevError(f"{path}: exists, and is not a mined file; name a new one")
        self.path = path
        with explained(path):
            # A rollback journal, because a write-ahead log is unsafe on a cluster's shared disk.
            self.conn = connect(path, "mode=rwc", _WAIT_SECONDS)
            self.conn.execute("PRAGMA synchronous = NORMAL")
            self.conn.execute("PRAGMA cache_size = -64000")
        with self.transaction():
            if not self.conn.execute("SELECT 1 FROM sqlite_master").fetchone():
                self.conn.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.conn.execute(f"PRAGMA user_version = {VERSION}")
                for statement in resource_path("schema/mined.sql").read_text("utf-8").split(";\n"):
                    self.conn.execute(statement)
            check_format(self.conn, path)
            if self.value("PRAGMA user_version") == 1:
                for statement in _UPGRADE_FROM_FORMAT_1:
                    self.conn.execute(statement)

    def close(self) -> None:
        self.conn.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with explained(self.path), self.conn:
            self.conn.execute("BEGIN IMMEDIATE")
            yield

    def value(self, sql: str, *parameters: object) -> Any:
        with explained(self.path):
            rows = self.conn.execute(sql, parameters).fetchall()
        return rows[0][0] if rows else None

    def position_in(self, file: int) -> int | None:
        """Where to go on with a file; None if it is done."""
        query = (
            "SELECT CASE state WHEN 'done' THEN -1 WHEN 'started' THEN position ELSE 0 END "
            "FROM files WHERE key = ?"
        )
        position = self.value(query, file) or 0
        return None if position < 0 else position

    def mark(self, marks: Iterable[Mark], model: str) -> None:
        with self.transaction():
            self.conn.executemany(
                "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)",
                [(*mark, model) for mark in marks],
            )

    def _last_keys(self) -> list[int]:
        """Of documents and of passages. The summary is out of date from here on."""
        self.conn.execute("UPDATE main.status SET finished = 0 WHERE finished")
        tables = "documents", "passages"
        return [self.value(f"SELECT max(key) FROM main.{table}") or 0 for table in tables]

    def append(self, rows: Rows) -> None:
        insert = self.conn.executemany
        with self.transaction():
            document, passage = self._last_keys()
            insert("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows.documents)
            insert("INSERT OR IGNORE INTO deletions VALUES (?, ?, ?)", rows.deletions)
            insert(f"INSERT INTO passages VALUES (NULL, ? + {document}, ?)", rows.passages)
            insert(
                "INSERT INTO definitions "
                f"VALUES (NULL, ? + {document}, ? + {passage}, ?, ?, ?, ?, ?)",
                rows.definitions,
            )

    def merge(self, other: Path) -> bool:
        """Append all of another mined file, and say whether its run had finished."""
        run = self.conn.execute
        with explained(other):
            run("ATTACH ? AS other", (str(other.absolute()),))
        try:
            with explained(other):
                check_format(self.conn, other, "other")
                finished = bool(run("SELECT min(finished) FROM other.status").fetchone()[0])
            with explained(f"{other}, merged into {self.path}"), self.conn:
                run("BEGIN")
                self._copy_rows()
            return finished
        finally:
            run("DETACH other")

    def _copy_rows(self) -> None:
        run = self.conn.execute
        document, passage = self._last_keys()
        is_format_1 = self.value("PRAGMA other.user_version") == 1
        if not is_format_1:
            run("INSERT OR IGNORE INTO main.deletions SELECT * FROM other.deletions")
        run(
            "INSERT INTO main.documents SELECT key + ?, identity, id, year, characters, file, "
            f"{_REVISION_IN_FORMAT_1 if is_format_1 else 'revision'} FROM other.documents",
            (document,),
        )
        run(
            "INSERT INTO main.passages SELECT key + ?, document + ?, words FROM other.passages",
            (passage, document),
        )
        run(
            "INSERT INTO main.definitions SELECT NULL, document + ?, passage + ?, form_key, "
            "short_form, long_form, confidence, neighbours FROM other.definitions",
            (document, passage),
        )
        run(
            "INSERT OR REPLACE INTO main.files SELECT * FROM other.files "
            "WHERE key NOT IN (SELECT key FROM main.files WHERE state = 'done')"
        )
