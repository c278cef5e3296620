"""Finding what this program would never have written in a project file."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Annotated, Any

from msgspec import Meta

from abbrev_core.project.ledger.safekeeping import checks
from abbrev_core.project.storage.values import MalformedValue, read_stored
from abbrev_core.project.store import schema
from abbrev_core.records import Block

# SQLite's own tables, and those of its full-text index.
_NOT_OURS = ("sqlite", "search")
_SETTINGS: dict[str, Any] = {
    "active model": Annotated[int, Meta(ge=1, le=2**31)],
    "assignee": str,
    "blind": bool,
    "chosen model": tuple[int, int] | None,
    "curator of": str,
    "handed out by": str,
    "handed out": float,
    "practice": bool,
    "received model": int,
}


def _programs(conn: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT name, sql FROM sqlite_master WHERE lower(type) NOT IN ('table', 'index')"
    return set(conn.execute(query))


@contextmanager
def _empty_project(version: int) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:")) as conn:
        for migration in schema.MIGRATIONS[:version]:
            migration(conn)
        yield conn


@cache
def _own_programs(version: int) -> set[tuple[str, str]]:
    with _empty_project(version) as conn:
        return _programs(conn)


def _own_tables() -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    with _empty_project(schema.VERSION) as conn:
        return {name for (name,) in conn.execute(query) if not name.startswith(_NOT_OURS)}


def foreign_program(conn: sqlite3.Connection, version: int) -> str | None:
    """A trigger or view that is not ours: SQL that would run unasked, or for ever."""
    return min((repr(name) for name, _ in _programs(conn) - _own_programs(version)), default=None)


def fault(conn: sqlite3.Connection) -> str | None:
    """The first thing that is malformed, if any. It reads the whole file."""
    if (verdict := conn.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        return " ".join(verdict.split())
    tests = (_broken_link, _wrong_time, _wrong_metadata, checks.fault, _wrong_suggestion)
    found = (test(conn) for test in tests)
    return _wrong_type(conn, sorted(_own_tables())) or next(filter(None, found), None)


def fault_in_small_tables(conn: sqlite3.Connection) -> str | None:
    """What is quick enough to check at every opening, so that later code can rely on it."""
    if fault := _wrong_type(conn, ("settings", "curators", "imports")):
        return fault
    try:
        for name, value in conn.execute("SELECT name, value FROM settings"):
            shape = next((s for start, s in _SETTINGS.items() if name.startswith(start)), Any)
            read_stored(value, shape, f"the setting {name!r}")
        for (details,) in conn.execute("SELECT details FROM models"):
            read_stored(details, dict, "a model's description")
    except MalformedValue as error:
        return str(error)
    return None


def _wrong_type(conn: sqlite3.Connection, tables: Iterable[str]) -> str | None:
    for table in tables:
        for _, column, declared, required, _, key in conn.execute(f"PRAGMA table_info({table})"):
            allowed = {declared.lower()} if required or key else {declared.lower(), "null"}
            quoted = column.replace('"', '""')
            held = conn.execute(f'SELECT DISTINCT typeof("{quoted}") FROM {table}')
            if not {kind for (kind,) in held} <= allowed:
                return f"{table}.{column} holds a value of the wrong type"
    return None


def _broken_link(conn: sqlite3.Connection) -> str | None:
    if row := conn.execute("PRAGMA foreign_key_check").fetchone():
        return f"a row of {row[0]} refers to a missing one of {row[2]}"
    textless = "documents WHERE key NOT IN (SELECT document FROM texts)"
    return "a document has no text" if _exists(conn, textless) else None


def _exists(conn: sqlite3.Connection, rows: str) -> bool:
    return bool(conn.execute(f"SELECT 1 FROM {rows} LIMIT 1").fetchone())


def _wrong_time(conn: sqlite3.Connection) -> str | None:
    for table in ("imports", "models"):
        if _exists(conn, f"{table} WHERE at NOT BETWEEN 0 AND {checks.LATEST}"):
            return f"{table} holds an impossible time"
    return None


def _wrong_metadata(conn: sqlite3.Connection) -> str | None:
    try:
        for meta, blocks in conn.execute("SELECT meta, blocks FROM texts"):
            read_stored(meta, dict, "a document's metadata")
            read_stored(blocks, tuple[Block, ...], "a document's structure")
    except MalformedValue as error:
        return str(error)
    return None


def _wrong_suggestion(conn: sqlite3.Connection) -> str | None:
    for id_, text, value in conn.execute(
        "SELECT id, text, value FROM suggestions "
        "JOIN texts USING (document) JOIN documents ON key = document"
    ):
        if found := checks.fault_of_value("pair", value, text):
            return f"document {id_}: {found}"
    return None
