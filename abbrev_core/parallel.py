"""Processes that work on other cores, and never outlive the program that started them."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from abbrev_core.errors import AbbrevError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Fewer items are done sooner than workers start.
_WORTH_WORKERS = 8
_work: Callable[[Any], Any]


def tune_process() -> None:
    """For the programs, never the library. Call before numpy is imported."""
    # The matrices here are small: more threads only spin, and take a core from the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Records hold no cycles, so frequent searches for them find nothing.
    gc.set_threshold(20_000)


def start_workers(count: int, prepare: Callable[[], None] | None = None) -> ProcessPoolExecutor:
    spawning = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(count, spawning, _become_worker, (prepare,))


def _become_worker(prepare: Callable[[], None] | None) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def map_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], count: int
) -> Iterator[Result]:
    """`map` on up to `count` cores. Each worker gets one copy of `work`, and keeps it.

    Unlike an executor's own `map`, this reads only a little ahead of what it has yielded.
    """
    count, items = min(count, os.cpu_count() or 1), iter(items)
    first = [*islice(items, _WORTH_WORKERS if count > 1 else 0)]
    if len(first) < _WORTH_WORKERS:
        yield from map(work, chain(first, items))
        return
    pool, pending = start_workers(count, partial(_keep, work)), deque[Future[Result]]()
    try:
        for item in chain(first, items):
            pending.append(pool.submit(_work_on, item))
            if len(pending) > 2 * count:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    except BrokenExecutor as error:
        raise AbbrevError("a worker process was ended, perhaps for want of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _keep(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work


def _work_on(item: object) -> Any:
    return _work(item)
