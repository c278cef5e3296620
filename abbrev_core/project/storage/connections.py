"""Opening SQLite on a file that may be read-only, on a full disk or on a network drive."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import psutil

from abbrev_core.paths import sqlite_address

WAIT_SECONDS = 20
# Unless told that a file is frozen, SQLite needs side files even to read it, and leaves them.
FROZEN, WRITABLE = "mode=ro&immutable=1", "mode=rw"
# Keeps the index of the log in memory, and other programs out. Windows has no such mode.
WITHOUT_SHM = "mode=rw&vfs=unix-excl"
# File systems that only this computer's kernel writes to. `fuseblk` is a disk driven through FUSE.
_LOCAL_SYSTEMS = {
    *("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "jfs", "ecryptfs"),
    *("tmpfs", "overlay", "fuseblk", "apfs", "hfs", "ufs", "ntfs", "ntfs3", "refs"),
    *("vfat", "exfat", "msdos"),
}


def connect(path: Path, options: str) -> sqlite3.Connection:
    return sqlite3.connect(
        sqlite_address(path, options), uri=True, isolation_level=None, timeout=WAIT_SECONDS
    )


def application_id(path: Path) -> int | None:
    """What the file's header says, read without touching the file or its log."""
    # Closing a plain file handle would drop this process's SQLite locks, so SQLite does the look.
    try:
        with closing(connect(path.resolve(), FROZEN)) as conn:
            return int(conn.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.Error:
        return None


def is_writable(path: Path) -> bool:
    # The mode is looked at too, since it does not bind an administrator.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def log_holds_work(path: Path) -> bool:
    try:
        return Path(f"{path}-wal").stat().st_size > 0
    except OSError:
        return False


def is_on_local_disk(path: Path) -> bool:
    """`path` is resolved, which on Windows turns a mapped drive into its server's name."""
    # On Windows, `all` would add the network drives, and wait for those that do not answer.
    partitions = psutil.disk_partitions(all=os.name != "nt")
    mounts = [mount for mount in partitions if path.is_relative_to(mount.mountpoint)]
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    return nearest is not None and nearest.fstype.lower() in _LOCAL_SYSTEMS


def choose_journal(conn: sqlite3.Connection, path: Path) -> None:
    """A write-ahead log needs memory that all its users share, as only a local disk ensures."""
    wanted = "wal" if is_on_local_disk(path) else "delete"
    if journal_mode(conn) != wanted:
        # A rollback journal is safe anywhere, so only leaving the log has to succeed.
        with suppress(*([sqlite3.OperationalError] if wanted == "wal" else [])):
            conn.execute(f"PRAGMA journal_mode = {wanted}")


def journal_mode(conn: sqlite3.Connection) -> str:
    return str(conn.execute("PRAGMA journal_mode").fetchone()[0])


def error_code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
