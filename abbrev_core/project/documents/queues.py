"""The orders in which a curator can go through the documents, and searching among them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from abbrev_core.json_text import as_json, decode
from abbrev_core.project.documents import spot_sample
from abbrev_core.project.ledger import choices
from abbrev_core.project.ledger.indexes import Summary
from abbrev_core.project.ledger.queries import help
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store

DEFAULT = "all"
SAMPLE = "sample"
REMOVED = "removed"
MISSES = "misses"
SPOT_CHECK = "spot check"
_TO_DO = "status != 'complete' AND NOT excluded"
# A shorter prefix begins so many words that the search would be slow, and useless.
_SHORTEST_PREFIX = 3


@dataclass(frozen=True)
class Queue:
    name: str
    label: str
    when_empty: str
    condition: str = "1"
    order: str = "key"


_ALL_DONE = "Every document is complete."
_NONE_SCREENED = "Nothing is screened yet. That is step 4 on the Pairs page."
_STARTED = "status = 'started' AND NOT excluded"
_FIXED = (
    Queue(DEFAULT, "Import order", "No documents yet."),
    Queue("uncertain", "Least certain first", _ALL_DONE, _TO_DO, "ifnull(certainty, 2)"),
    Queue(MISSES, "Likely misses first", _ALL_DONE, _TO_DO, "miss_score DESC"),
    Queue(SAMPLE, "Random sample", "No documents yet."),
    Queue("reserved", "Test set", "Reserve the random sample to get a test set.", "reserved"),
    Queue("flagged", "Flagged", "Nothing is flagged.", "flagged"),
    Queue("faulty", "To mend", "No kept pair breaks a rule of gold.", "faulty"),
    Queue("new", "Unread", "Nothing is unread.", "status = 'new' AND NOT excluded"),
    Queue("started", "Started", "Nothing is half done.", f"{_STARTED} AND NOT screened"),
    Queue("screened", "Screened", _NONE_SCREENED, f"{_STARTED} AND screened"),
    Queue(SPOT_CHECK, "Spot check", _NONE_SCREENED),
    Queue("complete", "Complete", "Nothing is complete yet.", "status = 'complete'"),
    Queue("excluded", "Excluded", "Nothing is excluded.", "excluded"),
    Queue(REMOVED, "Removed", "Nothing has been removed.", "removed"),
)


class Sample(NamedTuple):
    size: int = 200
    seed: int = 1


class ListedDocument(NamedTuple):
    """What the list shows of one document."""

    id: str
    opening: str
    summary: Summary
    # A colleague's decisions on it are not for this curator to see yet.
    is_hidden: bool


def available(store: Store) -> list[Queue]:
    imports = store.rows("SELECT key, name FROM imports WHERE finished ORDER BY key")
    return [
        *_FIXED,
        *(
            Queue(f"import {key}", f"Import: {name}", "All were removed.", f"import_key = {key:d}")
            for key, name in imports
        ),
    ]


def named(store: Store, name: str) -> Queue:
    return next((queue for queue in available(store) if queue.name == name), _FIXED[0])


def test_set(store: Store) -> list[int]:
    return _key_list(store, "SELECT key FROM listed WHERE reserved ORDER BY key")


def sample_of(store: Store) -> Sample:
    return Sample(*choices.read(store, SAMPLE, ()))


def _key_list(store: Store, query: str, *parameters: str) -> list[int]:
    # Python reads one JSON array several times quicker than the same keys as rows.
    found: list[int] = decode(
        store.value(f"SELECT json_group_array(key) FROM ({query})", *parameters)
    )
    return found


def sampled(store: Store, sample: Sample) -> list[int]:
    listed = _key_list(store, "SELECT key FROM listed ORDER BY key")
    return random.Random(sample.seed).sample(listed, min(sample.size, len(listed)))


def keys(store: Store, queue: Queue, search: str = "") -> list[int]:
    """The queue as it is now. Those that define the searched short form come first."""
    source = "imported" if queue.name == REMOVED else "listed"
    if queue.name == SPOT_CHECK:
        found = spot_sample.keys(store)
    elif queue.name == SAMPLE:
        found = sampled(store, sample_of(store))
    else:
        query = f"SELECT key FROM {source} WHERE {queue.condition} ORDER BY {queue.order}"
        found = _key_list(store, query)
    # SQLite cannot take a NUL or half a surrogate pair in a query, and no word holds one.
    search = " ".join(search.replace("\0", " ").encode(errors="replace").decode().split())
    if not search:
        return found
    exact = set(_defining(store, search))
    matching = set(
        _key_list(store, "SELECT rowid AS key FROM search WHERE search MATCH ?", _as_query(search))
    )
    matching -= exact
    return [key for key in found if key in exact] + [key for key in found if key in matching]


def _defining(store: Store, search: str) -> list[int]:
    return _key_list(
        store,
        "SELECT key FROM documents WHERE id = ?1 "
        "UNION SELECT document FROM suggestions WHERE short_form IN (?1, ?2)",
        search,
        search.upper(),
    )


def _as_query(search: str) -> str:
    """Every word as plain text: "IL-2" is a phrase, not an operator. The last may be partial."""
    words = search.split()
    quoted = " ".join('"' + word.replace('"', '""') + '"' for word in words)
    unfinished = words[-1].isalpha() and len(words[-1]) >= _SHORTEST_PREFIX
    return quoted + ("*" if unfinished else "")


def _first_line(text: str) -> str:
    return " ".join(text.strip().partition("\n")[0].split())


def rows(store: Store, wanted: Sequence[int], curator_id: str) -> dict[int, ListedDocument]:
    hidden = help.hidden_from(store, curator_id, wanted)
    found = store.rows(
        f"SELECT key, id, substr(text, 1, 200), {', '.join(Summary._fields)} "
        f"FROM documents JOIN texts ON document = key WHERE key {AMONG}",
        as_json(wanted),
    )
    return {
        key: ListedDocument(id_, _first_line(opening), Summary(*summary), key in hidden)
        for key, id_, opening, *summary in found
    }


def first_to_do(store: Store, among: Sequence[int], *, with_suggestion: bool = False) -> int | None:
    """The first of these documents that still needs work."""
    condition = _TO_DO + (" AND open" if with_suggestion else "")
    start, size = 0, 32
    while batch := among[start : start + size]:
        query = f"SELECT key FROM listed WHERE key {AMONG} AND {condition}"
        waiting = set(store.column(query, as_json(batch)))
        if waiting:
            return next(key for key in batch if key in waiting)
        start, size = start + size, size * 4
    return None
