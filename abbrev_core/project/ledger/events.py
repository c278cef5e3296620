"""The table of events. Rows are added and read; the file itself refuses to change one."""

import os
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from msgspec.structs import astuple, replace

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger.shapes import is_by_sample
from abbrev_core.project.ledger.slots import PROJECT, Slot
from abbrev_core.project.storage.database import AMONG, Database
from abbrev_core.records import Event

Origin = Literal["edit", "import", "merge", "recovery"]
# The clock of a decision whose file did not say when it was made. It ranks below all others.
UNDATED = 0
_FIELDS = ", ".join(Event.__struct_fields__)


class HeldEvent(NamedTuple):
    """An event, and how this file came by it."""

    document: int
    event: Event
    origin: Origin
    batch: int | None = None

    @property
    def slot(self) -> Slot:
        return slot_of(self.document, self.event)


def slot_of(document: int, event: Event) -> Slot:
    return Slot._make((document, event.owner, event.kind, event.item))


def new(slot: Slot, value: str | None, author: str, after: Event | None = None) -> Event:
    """An event that outranks `after`, whatever this computer's clock says."""
    now = time.time()
    clock = after.clock + 1 if after else 1
    # What a sample accepted must yield to a decision that the curator made in another file.
    if not is_by_sample(slot.kind, value):
        clock = max(clock, int(now * 1e6))
    supersedes = after.id if after else None
    return Event(os.urandom(16).hex(), *slot[1:], value, author, now, clock, supersedes)


def undated(slot: Slot, value: str | None, author: str) -> Event:
    return Event(os.urandom(16).hex(), *slot[1:], value, author, time.time(), UNDATED)


def withdrawal(event: Event) -> Event:
    """One that follows from an event, and so is the same in every file that derives it."""
    return replace(event, id=f"{event.id}-", value=None, clock=event.clock + 1, supersedes=event.id)


def people_in(history: Iterable[Event]) -> set[str]:
    return {id_ for event in history for id_ in (event.owner, event.author)} - {PROJECT}


def append(store: Database, rows: Iterable[HeldEvent]) -> None:
    store.write_many(
        f"INSERT INTO events (document, origin, batch, {_FIELDS}, text_version) VALUES "
        f"({', '.join('?' * 12)}, ifnull((SELECT text_version FROM documents WHERE key = ?1), 0))",
        [(row.document, row.origin, row.batch, *astuple(row.event)) for row in rows],
    )


def last_key(store: Database) -> int:
    """It grows with every event, and so marks a moment in this file."""
    return int(store.value("SELECT ifnull(max(key), 0) FROM events"))


def _select(store: Database, source: str, *parameters: object) -> list[HeldEvent]:
    query = f"SELECT document, origin, batch, {_FIELDS} FROM {source} ORDER BY key"
    return [
        HeldEvent(document, Event(*fields), origin, batch)
        for document, origin, batch, *fields in store.rows(query, *parameters)
    ]


def since(store: Database, key: int) -> list[HeldEvent]:
    return _select(store, "current_events WHERE key > ?", key)


def of_batch(store: Database, batch: int) -> list[HeldEvent]:
    return _select(store, "current_events WHERE batch = ?", batch)


def with_reverted(store: Database, documents: Collection[int]) -> list[HeldEvent]:
    """The events of these documents, also those of a merge that was undone."""
    return _select(store, f"current_events WHERE document {AMONG}", as_json([*documents]))


def histories(store: Database, documents: Collection[int]) -> defaultdict[int, list[Event]]:
    """The events that count in each document, oldest first."""
    found = defaultdict(list)
    for row in _select(store, f"live_events WHERE document {AMONG}", as_json([*documents])):
        found[row.document].append(row.event)
    return found


def history_of(store: Database, slot: Slot) -> list[Event]:
    in_slot = "live_events WHERE document = ? AND owner = ? AND kind = ? AND item = ?"
    return [row.event for row in _select(store, in_slot, *slot)]


def reverted_batches(store: Database) -> set[int]:
    return set(store.column("SELECT batch FROM reverted_batches"))


def is_held(store: Database, document_id: str, event: Event) -> bool:
    """Whether the file has ever had it. The id of the project as a whole is ""."""
    key = "iif(?1 = '', 0, (SELECT key FROM documents WHERE documents.id = ?1))"
    query = f"SELECT 1 FROM events WHERE document = {key} AND id = ?2"
    return bool(store.value(query, document_id, event.id))


def discard_unfinished(store: Database, documents: Collection[int]) -> None:
    """Take back what an import that never finished had written on its hidden documents."""
    for table in ("standing", "events"):
        store.write(f"DELETE FROM {table} WHERE document {AMONG}", as_json([*documents]))
