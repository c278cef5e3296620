"""Adding events together with what follows from them. Only the ledger's own modules call this."""

from collections.abc import Sequence

from abbrev_core.project.ledger import events, indexes, state
from abbrev_core.project.ledger.events import HeldEvent, Origin
from abbrev_core.project.ledger.slots import Changes
from abbrev_core.project.storage.database import Database


def record(store: Database, rows: Sequence[HeldEvent]) -> None:
    if rows:
        with store.writing():
            after = events.last_key(store)
            events.append(store, rows)
            indexes.follow(store, rows, after)


def revise(
    store: Database,
    changes: Changes,
    author: str,
    origin: Origin = "edit",
    batch: int | None = None,
) -> Changes:
    """Let these values stand. Gives those that did not stand already."""
    with store.writing():
        now, rows, changed = state.events_in(store, changes), [], {}
        for slot, value in changes.items():
            old = now.get(slot)
            if value != (old and old.value):
                changed[slot] = value
                rows.append(
                    HeldEvent(slot.document, events.new(slot, value, author, old), origin, batch)
                )
        record(store, rows)
    return changed
