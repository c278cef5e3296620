"""The locks that a project needs beyond SQLite's own."""

import os
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

# The bytes that an open connection keeps locked, by SQLite's file format: start and length.
_RANGES = {"": (0x40000002, 510), "-shm": (128, 1)}
# A lock on Windows keeps others from the bytes that it covers, so it lies beyond any real log.
_BEYOND_THE_LOG = 1 << 42
_NAP_SECONDS = 0.002


@contextmanager
def log_lock(project: Path, wait_seconds: float) -> Iterator[bool]:
    """To be held while writing and while checkpointing. Gives whether it was obtained in time.

    Before 3.51.3, SQLite can lose a transaction that one connection commits while another starts
    a checkpoint (sqlite.org/wal.html#walresetbug). This keeps the two apart in every process.
    The lock is on the -wal file because SQLite has none there that closing the file would drop.
    """
    with ExitStack() as stack:
        try:
            log = os.open(f"{project}-wal", os.O_RDONLY)
        except OSError:
            is_held = True  # There is no log to guard.
        else:
            stack.callback(os.close, log)
            deadline = time.monotonic() + wait_seconds
            while not (is_held := _set_lock(log, held=True)) and time.monotonic() < deadline:
                time.sleep(_NAP_SECONDS)
            if is_held:
                # Closing is not enough if a forked worker has inherited the file.
                stack.callback(_set_lock, log, held=False)
        yield is_held


def _set_lock(file: int, *, held: bool) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(file, _BEYOND_THE_LOG, os.SEEK_SET)
            msvcrt.locking(file, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, (fcntl.LOCK_EX | fcntl.LOCK_NB) if held else fcntl.LOCK_UN)
    except (BlockingIOError, PermissionError):
        return False
    return True


class ProjectLocks:
    """Lets other programs see that a project is open.

    A process loses its POSIX locks on a file when any of its code closes that file, as a file
    dialog does after a look at its type. The next command to end would then take itself for the
    last user, and delete the log that the window is writing to. These locks do not get lost.

    Windows keeps locks by handle, and on macOS the dialogs are in a process of their own.
    """

    def __init__(self, project: Path) -> None:
        self._files: dict[int, tuple[int, int]] = {}
        # A project that is read-only or on a network drive has no log to lose.
        has_log = sys.platform == "linux" and Path(f"{project}-shm").exists()
        for ending, locked in _RANGES.items() if has_log else ():
            with suppress(OSError):
                self._files[os.open(f"{project}{ending}", os.O_RDONLY)] = locked
        self._lock(held=True)

    def withdraw(self) -> None:
        """Before the last connection closes, so that it can tidy the side files away."""
        self._lock(held=False)

    def close(self) -> None:
        """After the last connection has closed, because this too drops the process's locks."""
        while self._files:
            os.close(self._files.popitem()[0])

    def _lock(self, *, held: bool) -> None:
        if sys.platform == "linux":
            import fcntl

            kind = fcntl.F_RDLCK if held else fcntl.F_UNLCK
            for file, locked in self._files.items():
                request = struct.pack("hhqqi4x", kind, os.SEEK_SET, *locked, 0)
                with suppress(OSError):
                    fcntl.fcntl(file, fcntl.F_OFD_SETLK, request)
