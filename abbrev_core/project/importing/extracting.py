"""Extraction for an import, on other cores while this one reads and writes."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from abbrev_core.parallel import Workers, cores
from abbrev_core.project.ledger import entries, indexes
from abbrev_core.project.models import independence, suggestions
from abbrev_core.project.models.independence import IndependentEngine
from abbrev_core.project.store import Store
from abbrev_core.records import Document

# A text's miss score and summary, and the rows of what the model found in it.
Analysed = tuple[tuple[object, ...], suggestions.Rows]

# A worker takes a second or two to start, which a small import would not repay.
TEXTS_BEFORE_HELP = 1000
_UNDECIDED = entries.Entry(0, Document("", ""))


def _as_stored(entry: entries.Entry) -> Analysed:
    return (entry.miss_score, *indexes.summarise(entry)), suggestions.rows_of(entry)


def _analysed(engine: IndependentEngine, texts: list[str]) -> list[Analysed]:
    found = engine.analyse_many(texts)
    return [_as_stored(suggestions.with_analysis(_UNDECIDED, each)) for each in found]


@cache
def _engine(project: Path, version: int) -> IndependentEngine:
    with Store(project) as store:
        return independence.engine(store, version)


def _analyse_in_worker(project: Path, version: int, texts: list[str]) -> list[Analysed]:
    return _analysed(_engine(project, version), texts)


class Extraction:
    """Extracts for one import: in this process at first, and in workers once it is large."""

    def __init__(self, store: Store, version: int, *, parallel: bool) -> None:
        self._store, self._version = store, version
        self._may_start = parallel
        self._workers: Workers | None = None
        self._started: list[Future[list[Analysed]]] = []
        self._seen = 0

    def begin(self, texts: list[str]) -> Callable[[], list[Analysed]]:
        """Start on these texts. The function that is returned gives the result."""

        if self._store.setting("blind", False):
            return lambda: [_as_stored(_UNDECIDED)] * len(texts)

        def here() -> list[Analysed]:
            return _analysed(independence.engine(self._store, self._version), texts)

        def from_worker() -> list[Analysed]:
            # A worker can be killed, for want of memory say; the import does not need it.
            return here() if future.exception() else future.result()

        self._seen += len(texts)
        with suppress(BrokenExecutor, OSError):
            if self._may_start and self._seen > TEXTS_BEFORE_HELP:
                self._start()
            if self._workers and all(start.done() for start in self._started):
                future = self._workers.submit(texts)
                return from_worker
        return here

    def _start(self) -> None:
        self._may_start = False
        # This process keeps a core, and cannot write faster than two others extract.
        if count := cores(3) - 1:
            work = partial(_analyse_in_worker, self._store.path, self._version)
            self._workers = Workers(work, count)
            self._started = [self._workers.submit([]) for _ in range(count)]

    def close(self) -> None:
        if self._workers:
            # Nobody should wait for a worker that is still starting.
            threading.Thread(target=self._workers.close).start()
