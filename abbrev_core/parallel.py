"""Processes that work on other cores, and never outlive the program that started them."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from itertools import chain, islice
from multiprocessing.synchronize import Event
from typing import Any, Self, TypeVar

from abbrev_core.errors import AbbrevError, Cancelled

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer items are done sooner than workers start.
_WORTH_WORKERS = 8
_LOOK_UP_SECONDS = 0.2
# In a worker: what it does, and the sign that its work is no longer wanted.
_work: Callable[[Any], Any]
_unwanted: Event | None = None


def tune_process() -> None:
    """For the programs, never the library. Call before numpy is imported."""
    # The matrices here are small: more threads only spin, and take a core from the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Records hold no cycles, so frequent searches for them find nothing.
    gc.set_threshold(20_000)


def _become_worker(work: Callable[[Any], Any], unwanted: Event) -> None:
    global _work, _unwanted
    _work, _unwanted = work, unwanted

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def cores(most: int | None = None) -> int:
    """Those that may be used: a cluster's job, a container and Windows each set a limit."""
    if most == 1:
        return 1
    from loky import cpu_count

    allowed: int = cpu_count()
    return min(most or allowed, allowed)


class Workers:
    """`count` processes with a copy of `work` each. With a count of none, this process works.

    `waiting` is called a few times a second while nothing is ready, and may raise to stop.
    """

    def __init__(
        self, work: Callable[[Any], Any], count: int, waiting: Callable[[], object] = lambda: None
    ) -> None:
        self._work, self._count, self._waiting = work, count, waiting
        self._pool: ProcessPoolExecutor | None = None
        if count:
            spawning = multiprocessing.get_context("spawn")
            self._unwanted = spawning.Event()
            start = (work, self._unwanted)
            self._pool = ProcessPoolExecutor(count, spawning, _become_worker, start)

    def submit(self, item: object) -> Future[Any]:
        """For a caller with processes, who goes on meanwhile. Raises if one has been killed."""
        assert self._pool
        return self._pool.submit(_work_on, item)

    def map(self, items: Iterable[Any]) -> Iterator[Any]:
        """In order. Unlike an executor's `map`, it reads only a little ahead of what it yields."""
        if self._pool is None:
            yield from map(self._work, items)
            return
        pending = deque[Future[Any]]()
        try:
            for item in items:
                pending.append(self.submit(item))
                while pending and (len(pending) > 2 * self._count or pending[0].done()):
                    yield self._result(pending.popleft())
            yield from map(self._result, pending)
        except BrokenExecutor as error:
            raise AbbrevError("a worker process was ended, perhaps for want of memory") from error

    def _result(self, future: Future[Any]) -> Any:
        while not wait([future], _LOOK_UP_SECONDS).done:
            self._waiting()
        return future.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        if self._pool:
            self._unwanted.set()
            self._pool.shutdown(cancel_futures=True)


def stop_if_unwanted() -> None:
    """For long work on a worker: raises once nobody waits for its result."""
    if _unwanted and _unwanted.is_set():
        raise Cancelled


def map_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], count: int
) -> Iterator[Result]:
    """`map` on up to `count` cores, if the items are enough to be worth it."""
    count, items = cores(count), iter(items)
    first = [*islice(items, _WORTH_WORKERS if count > 1 else 0)]
    with Workers(work, count if len(first) == _WORTH_WORKERS else 0) as workers:
        yield from workers.map(chain(first, items))


def _work_on(item: object) -> Any:
    return _work(item)
