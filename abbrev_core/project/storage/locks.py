"""Letting other programs see that a project is open, whatever else this process does."""

import os
import struct
import sys
from contextlib import suppress
from pathlib import Path

# The bytes that an open connection keeps locked, by SQLite's file format: start and length.
_RANGES = {"": (0x40000002, 510), "-shm": (128, 1)}


class Presence:
    """A process loses its POSIX locks on a file when any of its code closes that file, as a file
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
