"""The one thread on which the window's edits are written, in the order in which they came."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage.database import Busy
from abbrev_core.project.store import Store


@dataclass(eq=False)
class Write:
    change: Callable[[Curation], Any]
    curator: Curator
    then: Callable[[Any], object] | None = None
    # What the window already shows of it.
    shown: Notice | None = None
    holds_keys: bool = False
    # Housekeeping, which the curator has not asked for and is not told of.
    quiet: bool = False


class Writer(QObject):
    # Carries a Write, and the Future with its result. It has left `waiting` by then.
    ended = Signal(object, object)
    _done = Signal(object)

    def __init__(self, project: Path, parent: QObject) -> None:
        super().__init__(parent)
        # The first of these is being written.
        self.waiting: deque[Write] = deque()
        # Set while nothing is waiting, for jobs that must see every decision.
        self.idle = threading.Event()
        self.idle.set()
        self._thread = ThreadPoolExecutor(1, "Saving")
        self._running: Future[Any] | None = None
        # Opened now, while the path is sure to lead to the file that the window shows.
        self._store = self._thread.submit(Store, project).result()
        # The window is reading, to paint its next screen, just when an edit is written.
        self._store.waits_for_readers_ms = 100
        self._closing = False
        self._done.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def commits(self) -> int:
        return self._store.own_commits

    def add(self, write: Write) -> None:
        self.waiting.append(write)
        self.idle.clear()
        self._start_next()

    def drop_waiting(self) -> list[Write]:
        """For use when a write has just ended, before the next has begun."""
        dropped = list(self.waiting)
        self.waiting.clear()
        return dropped

    def close(self) -> tuple[list[Write], BaseException | None]:
        """Write what is waiting, and call nobody back. Gives what is left unsaved, and why."""
        self._closing, error = True, None
        while self.waiting and not error:
            self._start_next()
            assert self._running
            error, self._running = self._running.exception(), None
            if not error or self.waiting[0].quiet:
                self.waiting.popleft()
                error = None
        self._thread.submit(self._store.close)
        self._thread.shutdown()
        self.idle.set()
        return [write for write in self.drop_waiting() if not write.quiet], error

    def _start_next(self) -> None:
        if not self.waiting:
            self.idle.set()
        elif not self._running:
            self._running = self._thread.submit(self._write, self.waiting[0])
            self._running.add_done_callback(self._done.emit)

    def _write(self, write: Write) -> object:
        curation = Curation(self._store, write.curator.name)
        curation.curator = write.curator
        while True:
            try:
                return write.change(curation)
            except Busy:
                # Each try has waited its while for the lock. A long merge may need several.
                if self._closing:
                    raise

    def _finish(self, outcome: Future[Any]) -> None:
        if outcome is self._running:
            self._running = None
            self.ended.emit(self.waiting.popleft(), outcome)
            self._start_next()
