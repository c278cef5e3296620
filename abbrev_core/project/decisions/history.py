"""Everything that has been decided about one pair, oldest first."""

from dataclasses import dataclass

from abbrev_core.project.documents.entries import answers
from abbrev_core.project.storage import curators, slots
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Pair


@dataclass(frozen=True)
class Event:
    at: float
    curator: str
    # A pair's status, or "withdrawn".
    verdict: str
    pair: Pair


def of_pair(store: Store, key: int, pair: Pair) -> list[Event]:
    names = curators.names(store)
    events = []
    for at, owner, value, before in store.rows(
        "SELECT r.at, r.owner, r.value, previous.value FROM revisions r "
        "LEFT JOIN revisions previous ON previous.key = r.previous "
        "WHERE r.document = ? AND r.kind = 'pair' ORDER BY r.at, r.key",
        key,
    ):
        if value or before:
            decided = slots.read_pair(value or before)
            if answers(decided, pair) or answers(pair, decided):
                verdict = decided.status if value else "withdrawn"
                events.append(Event(at, names[owner], verdict, decided))
    return events
