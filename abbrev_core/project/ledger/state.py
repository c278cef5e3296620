"""What stands: in each slot, the event of the highest rank that has not been reverted."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import assembly
from abbrev_core.project.ledger.slots import Kind, Slot
from abbrev_core.project.storage.database import AMONG, Database
from abbrev_core.records import Document, Event

# A slot without its document: owner, kind and item.
SlotName = tuple[str, str, str]


class Decision(NamedTuple):
    slot: Slot
    value: str
    author: str
    at: float


def rank(event: Event) -> tuple[int, float, str]:
    return event.clock, event.at, event.id


def name_of(event: Event) -> SlotName:
    return event.owner, event.kind, event.item


def standing(history: Iterable[Event]) -> dict[SlotName, Event]:
    """What stands after these events of one document, in whatever order they come."""
    return {name_of(event): event for event in sorted(history, key=rank)}


def assembled(document: Document, history: Iterable[Event]) -> Document:
    """A bare document with what stands after these events. Curators go by their ids."""
    decided = (
        assembly.Decided(event.kind, event.owner, event.author, event.value)
        for event in standing(history).values()
        if event.value
    )
    return assembly.assemble(document, decided)


def events_in(store: Database, wanted: Collection[Slot]) -> dict[Slot, Event]:
    """The event that stands in each of these slots that has one, be it a withdrawal."""
    rows = store.rows(
        "SELECT document, event_id, owner, kind, item, decisions.value, author, at, clock, "
        "supersedes FROM json_each(?) AS slot CROSS JOIN decisions "
        "ON document = json_extract(slot.value, '$[0]') "
        "AND owner = json_extract(slot.value, '$[1]') AND kind = json_extract(slot.value, '$[2]') "
        "AND item = json_extract(slot.value, '$[3]')",
        as_json([*wanted]),
    )
    return {Slot(row[0], *row[2:5]): Event(*row[1:]) for row in rows}


def value_in(store: Database, slot: Slot) -> str | None:
    query = "SELECT value FROM decisions WHERE document = ? AND owner = ? AND kind = ? AND item = ?"
    value: str | None = store.value(query, *slot)
    return value


def of_the_project(store: Database, kind: Kind, prefix: str = "") -> dict[str, str]:
    """The values of this kind that stand for the whole project, by item."""
    return dict(
        store.rows(
            "SELECT item, value FROM decisions WHERE document = 0 AND owner = '' AND kind = ?1 "
            "AND item BETWEEN ?2 AND ?2 || char(1114111) AND value IS NOT NULL",
            *(kind, prefix),
        )
    )


def version_of(store: Database, kind: Kind) -> object:
    """It changes whenever `of_the_project` would give something else."""
    query = "SELECT total(event) FROM standing WHERE document = 0 AND owner = '' AND kind = ?"
    return store.value(query, kind)


def documents_with_events(store: Database) -> set[int]:
    return set(store.column("SELECT DISTINCT document FROM standing WHERE document"))


def _where(
    kinds: Collection[Kind], documents: Collection[int] | None, owner: str | None
) -> tuple[str, list[str]]:
    conditions, parameters = ["value IS NOT NULL"], []
    if kinds:
        conditions.append(f"+kind {AMONG}")
        parameters.append(as_json([*kinds]))
    if documents is not None:
        conditions.append(f"document {AMONG}")
        parameters.append(as_json([*documents]))
    if owner is not None:
        conditions.append("owner = ?")
        parameters.append(owner)
    return " AND ".join(conditions), parameters


def decisions(
    store: Database,
    *kinds: Kind,
    documents: Collection[int] | None = None,
    owner: str | None = None,
) -> list[Decision]:
    """All that stands of these kinds, or of any. Withdrawn slots are left out."""
    condition, parameters = _where(kinds, documents, owner)
    query = "SELECT document, owner, kind, item, value, author, at FROM decisions"
    rows = store.rows(f"{query} WHERE {condition}", *parameters)
    return [Decision(Slot(*row[:4]), *row[4:]) for row in rows]


def owners(
    store: Database,
    *kinds: Kind,
    documents: Collection[int] | None = None,
    owner: str | None = None,
) -> dict[int, set[str]]:
    """For each document in which something of these kinds stands, whose it is."""
    condition, parameters = _where(kinds, documents, owner)
    found: dict[int, set[str]] = {}
    query = f"SELECT DISTINCT document, owner FROM decisions WHERE document AND {condition}"
    for key, whose in store.rows(query, *parameters):
        found.setdefault(key, set()).add(whose)
    return found


def curator_names(store: Database) -> dict[str, str]:
    """Each curator's name, by id."""
    return dict(store.rows("SELECT id, name FROM curators"))
