"""The tables of a project file, as the migrations that build them."""

import sqlite3
from collections.abc import Callable

from abbrev_core.paths import resource_path
from abbrev_core.project.ledger.safekeeping import upgrade
from abbrev_core.project.storage.database import APPLICATION_ID

# The number of migrations. It stands in the file's header, so that an older program can refuse it.
VERSION = 3


def _run_scripts(conn: sqlite3.Connection, version: int) -> None:
    """The SQL of a format is in resources/schema/project/, in files that run in name order."""
    for script in sorted(resource_path(f"schema/project/{version}").glob("*.sql")):
        for statement in script.read_text("utf-8").split(";\n"):
            conn.execute(statement)
    conn.execute(f"PRAGMA user_version = {version}")


def create_tables(conn: sqlite3.Connection) -> None:
    conn.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    _run_scripts(conn, 1)


def upgrade_to_format_2(conn: sqlite3.Connection) -> None:
    _run_scripts(conn, 2)


def upgrade_to_format_3(conn: sqlite3.Connection) -> None:
    _run_scripts(conn, 3)
    upgrade.convert(conn)


# A released migration never changes, nor does its name. Each sets `user_version` to its number.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [
    create_tables,
    upgrade_to_format_2,
    upgrade_to_format_3,
]


def migrate(conn: sqlite3.Connection) -> None:
    """Apply the migrations that the file lacks."""
    # Imported late: it loads numpy and pandas, for which opening a project should not wait.
    from sqlite_utils import Database, Migrations

    migrations = Migrations("abbrev")
    for step in MIGRATIONS:
        migrations(name=step.__name__)(lambda db, step=step: step(db.conn))
    migrations.apply(Database(conn, execute_plugins=False))
