"""Adding events together with what follows from them. Only the ledger's own modules call this."""

from collections.abc import Mapping, Sequence

from abbrev_core.project.ledger import events, indexes, state
from abbrev_core.project.ledger.events import HeldEvent, Origin
from abbrev_core.project.ledger.slots import Changes, Slot
from abbrev_core.project.storage.database import Database
from abbrev_core.records import Event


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
) -> None:
    """Let these values stand."""
    with store.writing():
        now = state.events_in(store, changes)
        supersede(store, differing(changes, now), now, author, origin, batch)


def differing(changes: Changes, now: Mapping[Slot, Event]) -> Changes:
    return {
        slot: value
        for slot, value in changes.items()
        if value != (now[slot].value if slot in now else None)
    }


def supersede(
    store: Database,
    changes: Changes,
    now: Mapping[Slot, Event],
    author: str,
    origin: Origin,
    batch: int | None,
) -> None:
    """`now` has the events that stand in these slots."""
    new = (
        (slot, events.new(slot, value, author, now.get(slot))) for slot, value in changes.items()
    )
    record(store, [HeldEvent(slot.document, event, origin, batch) for slot, event in new])
