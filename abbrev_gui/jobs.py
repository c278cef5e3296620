"""Work in the background, with progress and cancel. Each job has its own connection."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from abbrev_core.errors import AbbrevError, Cancelled
from abbrev_core.progress import Progress
from abbrev_core.project.store import DamagedProject, Store

Result = TypeVar("Result")
_PATIENCE_SECONDS = 0.8


@dataclass(eq=False)
class Job:
    label: str
    # A quiet job is housekeeping: the status bar does not offer to cancel it.
    quiet: bool
    done: Callable[[Any], object] | None
    failed: Callable[[AbbrevError], object] | None
    stage: str = ""
    share: float | None = None
    cancelled: bool = False
    store: Store | None = None
    thread: threading.Thread = field(init=False)

    def cancel(self) -> None:
        """Stop at the next report of progress. `done` is called only if the work still finishes."""
        self.cancelled = True


class Jobs(QObject):
    # A job has started or ended.
    changed = Signal()
    # The label and the error of a job that has no `failed` of its own.
    failed = Signal(str, str)
    # A job has found the open project damaged.
    damaged = Signal(str)
    _ended = Signal(object, object, object)

    def __init__(self, project: Path, saved: threading.Event, parent: QObject) -> None:
        """A job begins only once `saved` is set, so that it sees every decision made before."""
        super().__init__(parent)
        self._project, self._saved = project, saved
        self.running: list[Job] = []
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        label: str,
        work: Callable[[Store, Progress], Result],
        done: Callable[[Result], object] | None = None,
        *,
        failed: Callable[[AbbrevError], object] | None = None,
        quiet: bool = False,
    ) -> Job:
        """`work` runs on a thread and touches no widget; `done` and `failed` run on this one."""
        job = Job(label, quiet, done, failed)
        job.thread = threading.Thread(target=self._work, args=(job, work), name=label, daemon=True)
        self.running.append(job)
        job.thread.start()
        self.changed.emit()
        return job

    def is_running(self, label: str) -> bool:
        return any(job.label == label for job in self.running)

    def stop(self) -> None:
        """Cancel everything. No callback runs after this, and no job writes.

        A job that is slow to notice, such as the first compile, is left to end by itself.
        """
        stopping, self.running = self.running, []
        for job in stopping:
            job.cancel()
        deadline = time.monotonic() + _PATIENCE_SECONDS
        for job in stopping:
            job.thread.join(max(deadline - time.monotonic(), 0))
        for job in stopping:
            while job.thread.is_alive() and job.store and not job.store.cut_off():
                job.thread.join(_PATIENCE_SECONDS / 20)

    def _work(self, job: Job, work: Callable[[Store, Progress], object]) -> None:
        def progress(stage: str, share: float | None) -> None:
            job.stage, job.share = stage, share
            if job.cancelled:
                raise Cancelled

        try:
            while not self._saved.wait(_PATIENCE_SECONDS / 20):
                progress("", None)
            with Store(self._project) as store:
                job.store = store
                progress("", None)
                # In a list, or Qt would convert a dictionary or a tuple to its own kinds.
                outcome: tuple[object, object] = [work(store, progress)], None
        except Exception as error:
            outcome = None, error
        # The window may be gone.
        with suppress(RuntimeError):
            self._ended.emit(job, *outcome)

    def _finish(self, job: Job, result: list[object], error: Exception | None) -> None:
        if job not in self.running:
            return
        self.running.remove(job)
        try:
            if error is None:
                if job.done:
                    job.done(result[0])
            elif isinstance(error, DamagedProject) and str(error).startswith(f"{self._project}:"):
                self.damaged.emit(str(error))
            elif isinstance(error, AbbrevError):
                if job.failed:
                    job.failed(error)
                else:
                    self.failed.emit(job.label, str(error))
            elif not isinstance(error, Cancelled):
                raise error
        finally:
            self.changed.emit()
