"""Automatic copies of a project, kept in the user's data folder and thinned with age."""

import hashlib
import math
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams.output import whole_file
from abbrev_core.paths import data_folder
from abbrev_core.progress import Progress, silent
from abbrev_core.project.storage import connections

INTERVAL = timedelta(minutes=30)
_STAMP = "%Y%m%dT%H%M%S.%f"
_UPGRADE = "before-upgrade"
_PAGES_A_STEP = 2000
_CREATED = "SELECT min(applied_at) FROM _sqlite_migrations"
# The last transaction; and a number that grows with each import and with the first decision.
_STATE = (
    "SELECT (SELECT token FROM commits ORDER BY number DESC LIMIT 1), "
    "(SELECT count(*) FROM imports WHERE finished) "
    "+ EXISTS (SELECT 1 FROM documents WHERE status IN ('started', 'complete'))"
)


@dataclass(frozen=True)
class Backup:
    path: Path
    taken: datetime
    before_upgrade: bool


def folder(project: Path) -> Path:
    # By place, not by anything inside the file: a damaged file must still find its backups.
    place = hashlib.sha256(os.fsencode(project.resolve())).hexdigest()[:10]
    return data_folder() / "backups" / f"{project.stem}-{place}"


def creation(conn: sqlite3.Connection) -> object:
    """When the project was made. This tells it from an earlier one that had its name."""
    return conn.execute(_CREATED).fetchone()


def available(project: Path) -> list[Backup]:
    """The backups of all the projects that have had this place, newest first."""
    found = []
    for path in folder(project).glob("*.abbrev"):
        stamp, _, reason = path.stem.partition("_")
        try:
            taken = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
        except ValueError:
            continue
        found.append(Backup(path, taken, reason == _UPGRADE))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def of_one_project(project: Path, created: object) -> Iterator[Backup]:
    """Those of the project that was made then, newest first. Each is opened only when reached."""
    return (backup for backup in available(project) if _ask(backup, _CREATED) == created)


def begin(project: Path) -> None:
    """Have every program log this project's decisions from now on."""
    with suppress(OSError):
        folder(project).mkdir(parents=True, exist_ok=True)


def due(project: Path, conn: sqlite3.Connection, *, on_closing: bool = False) -> bool:
    """A changed project is backed up every half hour, after an import, after the first
    decision, and on closing."""
    newest = next(of_one_project(project, creation(conn)), None)
    if not newest or not (then := _ask(newest, _STATE)):
        return True
    commit, stage = conn.execute(_STATE).fetchone()
    is_time = on_closing or stage > then[1] or datetime.now(UTC) - newest.taken >= INTERVAL
    return commit != then[0] and is_time


def _ask(backup: Backup, query: str) -> Any:
    """The first row of a query on a backup, or None if that cannot be read."""
    try:
        with closing(connections.connect(backup.path.resolve(), connections.FROZEN)) as conn:
            return conn.execute(query).fetchone()
    except sqlite3.Error:
        return None


def take(
    conn: sqlite3.Connection,
    project: Path,
    *,
    before_upgrade: bool = False,
    progress: Progress = silent,
) -> Path:
    now = datetime.now(UTC)
    name = now.strftime(_STAMP) + (f"_{_UPGRADE}" if before_upgrade else "")
    target = folder(project) / f"{name}.abbrev"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_copy(conn, target, progress)
        for backup in surplus([*of_one_project(project, creation(conn))], now):
            backup.path.unlink(missing_ok=True)
        _clear_abandoned_drafts(target.parent, now)
    except (OSError, sqlite3.Error) as error:
        raise AbbrevError(f"{project}: no backup could be made: {error}") from error
    return target


def write_copy(conn: sqlite3.Connection, target: Path, progress: Progress = silent) -> None:
    """A sound copy of what the connection sees, or no file at all."""

    def report(status: int, left: int, total: int) -> None:
        progress("Backing up", 1 - left / max(total, 1))

    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    try:
        with closing(sqlite3.connect(draft)) as copy, _one_state(conn):
            conn.backup(copy, pages=_PAGES_A_STEP, progress=report)
            if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(f"the project is damaged ({verdict})")
        clear_side_files(target)
        draft.rename(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _one_state(conn: sqlite3.Connection) -> Iterator[None]:
    """Without this, the copy would start again at each decision made meanwhile."""
    conn.execute("SAVEPOINT backup")
    try:
        conn.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield
    finally:
        conn.execute("RELEASE backup")


def _clear_abandoned_drafts(place: Path, now: datetime) -> None:
    for draft in place.glob("*.tmp*"):
        if draft.name < (now - INTERVAL).strftime(_STAMP):
            draft.unlink(missing_ok=True)


def clear_side_files(path: Path) -> None:
    """Before a new project takes this name: SQLite would replay a dead one's log into it."""
    for ending in ("-wal", "-shm", "-journal"):
        Path(f"{path}{ending}").unlink(missing_ok=True)


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """All but the newest, and the oldest of each doubling of age: 1, 2, 4, 8... half hours."""
    oldest_of_band: dict[int, Backup] = {}
    routine = [backup for backup in backups if not backup.before_upgrade]
    for backup in routine:
        oldest_of_band[int(math.log2(max((now - backup.taken) / INTERVAL, 0) + 1))] = backup
    return [backup for backup in routine[1:] if backup not in oldest_of_band.values()]


def contents(backup: Backup) -> tuple[int, int] | None:
    """How many documents and how many decisions it holds, if it can be read."""
    counts: tuple[int, int] | None = _ask(
        backup,
        "SELECT count(*), ifnull(sum(decided + (status = 'complete')), 0) FROM listed",
    )
    return counts


def restored_name(backup: Backup, project: Path) -> Path:
    """A free name beside the project, so that restoring overwrites nothing."""
    when = backup.taken.astimezone().strftime("%Y-%m-%d %H.%M")
    target = project.with_name(f"{project.stem} (restored from {when}).abbrev")
    copies = 1
    while target.exists():
        copies += 1
        target = project.with_name(f"{project.stem} (restored from {when}, {copies}).abbrev")
    return target


def copy_to(backup: Backup, target: Path) -> Path:
    try:
        clear_side_files(target)
        with backup.path.open("rb") as kept, whole_file(target) as copy:
            shutil.copyfileobj(kept, copy)
    except OSError as error:
        raise AbbrevError(f"{target}: cannot be written: {error.strerror}") from error
    return target
