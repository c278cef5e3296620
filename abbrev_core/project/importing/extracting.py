"""Extraction for an import, on other cores while this one reads and writes."""

import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from abbrev_core.parallel import start_workers
from abbrev_core.project.documents import entries
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine

# A text's miss score and summary, and the rows of its suggestions.
Analysed = tuple[tuple[object, ...], list[suggestions.Row]]

# A worker takes a second or two to start, which a small import would not repay.
TEXTS_BEFORE_HELP = 1000
_UNDECIDED = Document("", "")


def _analysed(engine: "Engine", texts: list[str]) -> list[Analysed]:
    return [
        (
            (
                found.miss_score,
                *entries.summarise(entries.Entry(0, _UNDECIDED, (*found.pairs,))),
            ),
            suggestions.rows_of(found.pairs),
        )
        for found in engine.analyse_many(texts)
    ]


@cache
def _engine(project: Path, version: int) -> "Engine":
    with Store(project) as store:
        return versions.engine(store, version)


def _help(project: Path, version: int, texts: list[str]) -> list[Analysed]:
    return _analysed(_engine(project, version), texts)


class Analyst:
    def __init__(self, store: Store, version: int, *, parallel: bool) -> None:
        self._store, self._version = store, version
        self._workers = min((os.cpu_count() or 1) - 1, 2) if parallel else 0
        self._pool: ProcessPoolExecutor | None = None
        self._started: list[Future[list[Analysed]]] = []
        self._seen = 0
        self._help = partial(_help, store.path, version)

    def begin(self, texts: list[str]) -> Callable[[], list[Analysed]]:
        """Start on these texts. The function that is returned gives the result."""

        def here() -> list[Analysed]:
            return _analysed(versions.engine(self._store, self._version), texts)

        def from_worker() -> list[Analysed]:
            # A worker can be killed, for want of memory say; the import does not need it.
            return here() if future.exception() else future.result()

        self._seen += len(texts)
        with suppress(BrokenExecutor, OSError):
            if self._workers and self._seen > TEXTS_BEFORE_HELP:
                self._start()
            if self._pool and all(start.done() for start in self._started):
                future = self._pool.submit(self._help, texts)
                return from_worker
        return here

    def _start(self) -> None:
        workers, self._workers = self._workers, 0
        self._pool = start_workers(workers)
        self._started = [self._pool.submit(self._help, []) for _ in range(workers)]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
