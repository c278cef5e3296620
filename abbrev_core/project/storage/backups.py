"""Automatic copies of a project, kept in the user's data folder and thinned with age."""

import hashlib
import math
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams.output import whole_file
from abbrev_core.paths import data_folder
from abbrev_core.progress import Progress, silent

INTERVAL = timedelta(minutes=30)
_STAMP = "%Y%m%dT%H%M%S.%f"
_UPGRADE = "before-upgrade"
_PAGES_A_STEP = 2000


@dataclass(frozen=True)
class Backup:
    path: Path
    taken: datetime
    before_upgrade: bool


def folder(project: Path) -> Path:
    # By place, not by anything inside the file: a damaged file must still find its backups.
    place = hashlib.sha256(os.fsencode(project.resolve())).hexdigest()[:10]
    return data_folder() / "backups" / f"{project.stem}-{place}"


def available(project: Path) -> list[Backup]:
    """The backups of a project, newest first."""
    found = []
    for path in folder(project).glob("*.abbrev"):
        stamp, _, reason = path.stem.partition("_")
        try:
            taken = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
        except ValueError:
            continue
        found.append(Backup(path, taken, reason == _UPGRADE))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def due(project: Path) -> bool:
    backups = available(project)
    return not backups or datetime.now(UTC) - backups[0].taken >= INTERVAL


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
    draft = target.with_suffix(".tmp")

    def report(status: int, left: int, total: int) -> None:
        progress("Backing up", 1 - left / max(total, 1))

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as copy, _one_state(conn):
                conn.backup(copy, pages=_PAGES_A_STEP, progress=report)
                # A copy of a damaged file must not become the newest backup.
                if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(f"the project is damaged ({verdict})")
            draft.rename(target)
        finally:
            draft.unlink(missing_ok=True)
        for backup in surplus(available(project), now):
            backup.path.unlink(missing_ok=True)
        _clear_abandoned_drafts(target.parent, now)
    except (OSError, sqlite3.Error) as error:
        raise AbbrevError(f"{project}: no backup could be made: {error}") from error
    return target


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
    for ending in ("-wal", "-shm"):
        Path(f"{path}{ending}").unlink(missing_ok=True)


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """All but the newest, and the oldest of each doubling of age: 1, 2, 4, 8... half hours."""
    oldest_of_band: dict[int, Backup] = {}
    routine = [backup for backup in backups if not backup.before_upgrade]
    for backup in routine:
        oldest_of_band[int(math.log2(max((now - backup.taken) / INTERVAL, 0) + 1))] = backup
    return [backup for backup in routine[1:] if backup not in oldest_of_band.values()]


def restore(backup: Backup, project: Path) -> Path:
    """Copy a backup beside its project under a new name, so that restoring loses nothing."""
    when = backup.taken.astimezone().strftime("%Y-%m-%d %H.%M")
    target = project.with_name(f"{project.stem} (restored from {when}).abbrev")
    copies = 1
    while target.exists():
        copies += 1
        target = project.with_name(f"{project.stem} (restored from {when}, {copies}).abbrev")
    try:
        clear_side_files(target)
        with backup.path.open("rb") as kept, whole_file(target) as copy:
            shutil.copyfileobj(kept, copy)
    except OSError as error:
        raise AbbrevError(f"{target}: cannot be written: {error.strerror}") from error
    return target
