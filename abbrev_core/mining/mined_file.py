"""Opening a mined file, and looking things up in it on disk."""

import re
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property, lru_cache
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json, decode
from abbrev_core.paths import sqlite_address
from abbrev_core.records import fold

APPLICATION_ID = 0x4142524D  # "ABRM"
VERSION = 2
# The models were trained with the counts of a corpus of about this many abstracts.
_USUAL_DOCUMENTS = 30_000
_MOST_LONG_FORMS = 40
_AMONG = "IN (SELECT value FROM json_each(?))"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full, or that of the temporary files (SQLITE_TMPDIR)",
    sqlite3.SQLITE_READONLY: "the file is read-only",
    sqlite3.SQLITE_BUSY: "another program is still writing to it",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check its folder and its permissions",
    sqlite3.SQLITE_NOTADB: "is not a mined file",
}


class ShortForm(NamedTuple):
    key: str
    form: str
    documents: int
    senses: int
    commonest_sense: str


class MinedSense(NamedTuple):
    name: str
    documents: int
    first_year: int | None
    last_year: int | None
    confidence: float
    examples: list[str]
    spellings: dict[str, int]
    forms: dict[str, int]
    sample: list[int]


@contextmanager
def explained(path: str | Path) -> Iterator[None]:
    """Turns SQLite's failures into messages that name the file."""
    try:
        yield
    except (sqlite3.Error, msgspec.DecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise AbbrevError(f"{path}: {_CAUSES.get(code, f'is damaged ({error})')}") from error


def connect(path: Path, mode: str, wait: float) -> sqlite3.Connection:
    address = sqlite_address(path.absolute(), mode)
    return sqlite3.connect(
        address, uri=True, isolation_level=None, timeout=wait, check_same_thread=False
    )


def is_mined(path: str | Path) -> bool:
    """By the file's header."""
    if not Path(path).is_file():
        return False
    try:
        with closing(connect(Path(path), "immutable=1", 0)) as conn:
            # Or a file that a killed run left between two states would seem damaged.
            conn.execute("PRAGMA writable_schema = ON")
            return bool(conn.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error:
        return False


def check_format(conn: sqlite3.Connection, path: str | Path, schema: str = "main") -> None:
    conn.execute("PRAGMA trusted_schema = OFF")
    if conn.execute(f"PRAGMA {schema}.application_id").fetchone()[0] != APPLICATION_ID:
        raise AbbrevError(f"{path}: is not a mined file")
    if conn.execute(f"PRAGMA {schema}.user_version").fetchone()[0] > VERSION:
        raise AbbrevError(f"{path}: was mined by a newer Abbrev Curator; upgrade to use it")


class MinedFile:
    """Threads may share one, and a worker that is sent one opens the file itself."""

    def __init__(self, path: str | Path, wait: float = 30) -> None:
        """A look-up waits up to `wait` seconds for a run that is adding to the file."""
        self.path, self._wait = Path(path), wait
        self._lock = threading.Lock()
        self._long_forms = lru_cache(maxsize=20_000)(self._read_long_forms)

    def __reduce__(self) -> tuple[type["MinedFile"], tuple[Path, float]]:
        return MinedFile, (self.path.absolute(), self._wait)

    @cached_property
    def _conn(self) -> sqlite3.Connection:
        if not self.path.is_file():
            raise AbbrevError(f"{self.path}: no such file")
        # Not read-only, so that SQLite can roll back what a killed run left half written.
        conn = connect(self.path, "mode=rw", self._wait)
        conn.execute("PRAGMA query_only = ON")
        check_format(conn, self.path)
        return conn

    def close(self) -> None:
        if conn := vars(self).pop("_conn", None):
            conn.close()

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, explained(self.path):
            return self._conn.execute(sql, parameters).fetchall()

    @cached_property
    def documents(self) -> int:
        """How many documents were counted. Raises if the file cannot be used."""
        [(documents,)] = self._rows("SELECT max(documents) FROM status")
        if documents is None:
            raise AbbrevError(f"{self.path}: is unfinished; mine into it again to finish it")
        return int(documents)

    def checked(self) -> "MinedFile":
        _ = self.documents
        return self

    def count_pairs(self) -> int:
        return int(self._rows("SELECT max(rowid) FROM pairs")[0][0] or 0)

    def short_forms(self, key: str, words: str, most: int) -> list[ShortForm]:
        """The commonest of those whose key begins so, and of those with such words in a sense."""
        query = "SELECT * FROM short_forms WHERE {} ORDER BY documents DESC LIMIT ?"
        if not words:
            return [ShortForm(*row) for row in self._rows(query.format("1"), most)]
        rows = self._rows(query.format("form_key = ?"), key, most)
        if key:
            starting_so = query.format("form_key > ? AND form_key < ?")
            rows += self._rows(starting_so, key, key + "\uffff", most)
        if len(words) > 3:
            phrase = 'name: "{}"*'.format(re.sub(r"[\W_]+", " ", words))
            in_a_name = (
                "form_key IN (SELECT form_key FROM senses WHERE key IN "
                "(SELECT rowid FROM senses_fts WHERE senses_fts MATCH ? LIMIT 100000))"
            )
            rows += self._rows(query.format(in_a_name), phrase, most)
        return [ShortForm(*row) for row in dict.fromkeys(rows)]

    def senses(self, key: str, most: int) -> list[MinedSense]:
        """Those under a glossary key, the commonest first."""
        columns = ", ".join(MinedSense._fields)
        query = f"SELECT {columns} FROM senses WHERE form_key = ? ORDER BY key LIMIT ?"
        rows = self._rows(query, key, most)
        with explained(self.path):
            return [MinedSense._make([*row[:5], *map(decode, row[5:])]) for row in rows]

    def contexts(self, definitions: list[int]) -> list[tuple[str, str, str]]:
        """The short form, the passage's words and the neighbours of each of these definitions."""
        return self._rows(
            "SELECT short_form, words, neighbours FROM definitions "
            f"JOIN passages ON passages.key = passage WHERE definitions.key {_AMONG}",
            as_json(definitions),
        )

    def times_defined(self, short_forms: Iterable[str]) -> float:
        """In a corpus of the usual size: in a huge one, every word is defined somewhere."""
        query = f"SELECT total(documents) FROM pairs WHERE short_form {_AMONG}"
        return float(self._rows(query, as_json(list(short_forms)))[0][0] * self._scale**0.5)

    @property
    def _scale(self) -> float:
        return min(1.0, _USUAL_DOCUMENTS / max(self.documents, 1))

    def known_pairs(self, short_forms: Iterable[str]) -> list[tuple[str, str, int]]:
        """For the extractor: these short forms' pairs, counted as in a corpus of the usual size."""
        return [pair for short_form in short_forms for pair in self._long_forms(short_form)]

    def _read_long_forms(self, short_form: str) -> list[tuple[str, str, int]]:
        # A pair that was seen once may be the extractor's own mistake, and must not confirm it.
        rows = self._rows(
            "SELECT long_form, documents FROM pairs WHERE short_form = ? AND documents > 1 "
            "ORDER BY documents DESC LIMIT ?",
            *(short_form, _MOST_LONG_FORMS),
        )
        return [(short_form, fold(words), ceil(count * self._scale)) for words, count in rows]
