"""Imports into one project take turns, across threads and programs."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import entries
from abbrev_core.project.store import Store

_POLL_SECONDS = 0.2
_holders: set[Store] = set()


@contextmanager
def import_turn(store: Store, progress: Progress = silent) -> Iterator[None]:
    """While this is held, an unfinished import that is found in the file is a dead one.

    Take it before the write lock: the import that has the turn needs that lock in order to end.
    Nested blocks join the outer one.
    """
    if store in _holders:
        yield
        return
    name = f"abbrev-{entries.text_hash(ascii(store.path))}.lock"
    lock = FileLock(Path(tempfile.gettempdir()) / name, mode=0o666)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=_POLL_SECONDS)
        except Timeout:
            if store.conn.in_transaction:
                raise AbbrevError(f"{store.path}: an import is running; try again") from None
            progress("Waiting for an import or a merge", None)
    _holders.add(store)
    try:
        yield
    finally:
        _holders.discard(store)
        lock.release()
