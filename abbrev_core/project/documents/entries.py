"""Loading documents with their decisions and suggestions, and storing what follows from them."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import filterfalse, islice
from typing import Literal, NamedTuple, TypeVar

from abbrev_core.json_text import as_json
from abbrev_core.project import gold
from abbrev_core.project.documents import misses
from abbrev_core.project.documents.misses import Miss
from abbrev_core.project.documents.spellings import spelling_of
from abbrev_core.project.storage import curators, slots
from abbrev_core.project.storage.store import Store
from abbrev_core.project.storage.values import MalformedValue, read_stored
from abbrev_core.records import GOLD_STATUSES, Block, Document, Pair, overlap

TRANSACTION_SIZE, _SIZE_WHILE_CURATING = 64, 8
# Decisions are looked up by the stretches of so many characters that they touch.
_STRETCH = 128
# In the `meta` of a text that has been corrected: the id of the document that had it.
EARLIER_TEXT_OF = "earlier_text_of"

Item = TypeVar("Item")
# The condition "is one of these keys", for a parameter that is a JSON array.
AMONG = "IN (SELECT value FROM json_each(?))"


def paced_batches(store: Store, items: Iterable[Item]) -> Iterator[list[Item]]:
    """Batches for one transaction each, small enough that a decision hardly has to wait."""
    rest = iter(items)
    while batch := list(
        islice(rest, _SIZE_WHILE_CURATING if store.give_way() else TRANSACTION_SIZE)
    ):
        yield batch


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def answers(decision: Pair, suggestion: Pair) -> bool:
    """Whether a decision leaves nothing to ask about a suggestion, whichever model made it."""
    return gold.same_site(decision, suggestion) or (
        bool(decision.replaces) and overlap(decision.replaces[0], suggestion.short_span)
    )


def _answered_by(decisions: Sequence[Pair]) -> Callable[[Pair], bool]:
    """Tells whether a decision answers a pair. Only those near its short form are compared."""
    near = defaultdict(list)
    for decision in decisions:
        for start, end in (*decision.spans, *decision.replaces):
            # From one stretch earlier, where a short form that touches the span may begin.
            for stretch in range(start // _STRETCH - 1, end // _STRETCH + 1):
                near[stretch].append(decision)

    def is_answered(pair: Pair) -> bool:
        start, end = pair.short_span
        candidates = near.get(start // _STRETCH) if end - start <= _STRETCH else decisions
        return any(answers(decision, pair) for decision in candidates) if candidates else False

    return is_answered


def unanswered(pairs: Iterable[Pair], decisions: Sequence[Pair]) -> list[Pair]:
    """The pairs that no decision answers."""
    return list(filterfalse(_answered_by(decisions), pairs) if decisions else pairs)


@dataclass(frozen=True)
class Entry:
    """A document of the project: every curator's decisions, and all that the model found."""

    key: int
    document: Document
    suggestions: tuple[Pair, ...] = ()
    removed: bool = False
    misses: tuple[Miss, ...] = ()

    @cached_property
    def open_suggestions(self) -> list[Pair]:
        if self.document.status == "complete":
            return []
        return unanswered(self.suggestions, self.document.pairs)

    @cached_property
    def open_misses(self) -> list[Miss]:
        """Those of which no reading has been decided, likeliest first."""
        if self.document.status == "complete":
            return []
        found = list(self.misses)
        if self.document.pairs:
            is_answered = _answered_by(self.document.pairs)
            found = [miss for miss in found if not any(map(is_answered, miss.readings))]
        return sorted(found, key=lambda miss: -miss.probability)

    @property
    def is_listed_in_table(self) -> bool:
        """The Pairs page leaves the test set alone, and documents that are removed or excluded."""
        return not (self.removed or self.document.reserved or gold.is_excluded(self.document))

    @property
    def miss_score(self) -> float:
        """The probability of the likeliest open miss."""
        return self.open_misses[0].probability if self.open_misses else 0.0


class Summary(NamedTuple):
    """The columns of the documents table that follow from an entry."""

    status: str
    removed: bool
    reserved: bool
    excluded: bool
    flagged: bool
    disputed: bool
    open: int
    decided: int
    kept: int
    certainty: float | None
    screened: bool


def summarise(entry: Entry) -> Summary:
    document, waiting = entry.document, entry.open_suggestions
    settled = gold.settle(document)
    agreed = settled.document.pairs
    disputes = sum(1 for found in settled.disagreements if found.pairs and not found.ruling)
    return Summary(
        status=document.status,
        removed=entry.removed,
        reserved=document.reserved,
        excluded=gold.is_excluded(document),
        flagged=any(remark.flagged for review in document.reviews for remark in review.remarks),
        disputed=settled.disputed,
        open=len(waiting),
        decided=len({pair.spans for pair in agreed}) + disputes,
        kept=len({pair.spans for pair in agreed if pair.status in GOLD_STATUSES}),
        certainty=min((pair.confidence or 0.0 for pair in waiting), default=None),
        screened=any(review.screened for review in document.reviews),
    )


PlaceState = Literal["suggested", "miss", "kept", "rejected"]
# A row of the places table, without its document: state, owner, item, spelling and confidence.
PlaceRow = tuple[PlaceState, str, str, str, float]


def place_rows(entry: Entry, curator_ids: Mapping[str, str]) -> list[PlaceRow]:
    """What the Pairs page lists of a document."""
    if not entry.is_listed_in_table:
        return []

    def row(state: PlaceState, pair: Pair, confidence: float | None) -> PlaceRow:
        owner = curator_ids.get(pair.curator or "", "")
        return state, owner, slots.item_of(pair.spans), spelling_of(pair), confidence or 0.0

    return [
        *(row("suggested", pair, pair.confidence) for pair in entry.open_suggestions),
        *(row("miss", miss.readings[0], miss.probability) for miss in entry.open_misses),
        *(
            row("rejected" if pair.status == "rejected" else "kept", pair, pair.confidence)
            for pair in entry.document.pairs
        ),
    ]


def insert_places(store: Store, rows: Iterable[tuple[int, list[PlaceRow]]]) -> None:
    # Two sites can have the same best reading.
    store.write_many(
        "INSERT OR IGNORE INTO places VALUES (?, ?, ?, ?, ?, ?)",
        [(key, *row) for key, own in rows for row in own],
    )


def store_summaries(store: Store, entries: Iterable[Entry]) -> None:
    """Store all that is derived from these entries: their summaries and their places."""
    entries = list(entries)
    assignments = ", ".join(f"{name} = ?" for name in ("miss_score", *Summary._fields))
    curator_ids = {name: id_ for id_, name in curators.names(store).items()}
    with store.writing():
        store.write_many(
            f"UPDATE documents SET {assignments} WHERE key = ?",
            [(entry.miss_score, *summarise(entry), entry.key) for entry in entries],
        )
        for entry in entries:
            _update_places(store, entry.key, place_rows(entry, curator_ids))


def _update_places(store: Store, key: int, rows: list[PlaceRow]) -> None:
    """Only the differences are written: a long text has thousands of places."""
    query = "SELECT state, owner, item, spelling, confidence FROM places WHERE document = ?"
    stored = set(store.rows(query, key))
    store.write_many(
        "DELETE FROM places WHERE document = ? AND state = ? AND owner = ? AND item = ?",
        [(key, *row[:3]) for row in stored.difference(rows)],
    )
    insert_places(store, [(key, [row for row in rows if row not in stored])])


def refresh_summaries(store: Store, keys: Iterable[int]) -> None:
    for batch in batches(keys, 500):
        store_summaries(store, load(store, batch))


def load(store: Store, keys: Iterable[int], *, suggestions: bool = True) -> Iterator[Entry]:
    """The entries with these keys, in that order, read a batch at a time."""
    names = curators.names(store)
    for batch in batches(keys, 500):
        with store.snapshot():
            entries = _load_batch(store, batch, names, suggestions)
        yield from entries


def load_one(store: Store, key: int) -> Entry:
    return next(load(store, [key]))


def bare_documents(store: Store, keys: Sequence[int]) -> dict[int, Document]:
    """The documents by key, without their decisions."""
    query = "SELECT key, id, text, meta, blocks FROM documents JOIN texts ON document = key"
    rows = store.rows(f"{query} WHERE key {AMONG}", as_json(keys))
    return {key: _bare(*stored) for key, *stored in rows}


def _bare(id_: object, text: object, meta: object, blocks: object) -> Document:
    if not (isinstance(id_, str) and isinstance(text, str)):
        raise MalformedValue("a document's id or text is not text")
    return Document(
        id_,
        text,
        read_stored(meta, dict, "a document's metadata"),
        blocks=_read_blocks(blocks),
    )


# A paper is loaded again after each decision on it.
@lru_cache(maxsize=8)
def _read_blocks(value: object) -> tuple[Block, ...]:
    blocks: tuple[Block, ...] = read_stored(value, tuple[Block, ...], "a document's structure")
    return blocks


def _load_batch(
    store: Store, keys: Sequence[int], names: dict[str, str], with_suggestions: bool
) -> list[Entry]:
    wanted = as_json(keys)
    decided = defaultdict(list)
    for key, kind, owner, author, value in store.rows(
        "SELECT document, kind, owner, author, value FROM decisions "
        f"WHERE document {AMONG} AND value IS NOT NULL ORDER BY document, owner, kind, item",
        wanted,
    ):
        if author not in names:
            names |= curators.names(store)
            if author not in names:
                raise MalformedValue("a decision has no curator")
        decided[key].append(slots.Decided(kind, names.get(owner, ""), names[author], value))
    suggested, missed = defaultdict(list), {}
    if with_suggestions:
        missed = dict(store.rows(f"SELECT * FROM misses WHERE document {AMONG}", wanted))
        query = f"SELECT document, value FROM suggestions WHERE document {AMONG} ORDER BY rowid"
        for key, value in store.rows(query, wanted):
            suggested[key].append(slots.read_pair(value))
    entries = {}
    for key, document in bare_documents(store, keys).items():
        if decided[key]:
            document = slots.assemble(document, decided[key])
        removed = any(decision.kind == "removed" for decision in decided[key])
        entries[key] = Entry(
            key, document, tuple(suggested[key]), removed, misses.read_value(missed.get(key))
        )
    return [entries[key] for key in keys if key in entries]


def earlier_texts(store: Store) -> list[tuple[int, int]]:
    """The key of each document whose text was corrected, with that of its earlier version."""
    return store.rows(
        "SELECT now.key, earlier.key FROM documents earlier "
        "CROSS JOIN texts ON document = earlier.key "
        f"JOIN documents now ON now.id = json_extract(meta, '$.{EARLIER_TEXT_OF}') "
        "WHERE earlier.removed"
    )


def listed_keys(store: Store, condition: str = "1", *parameters: object) -> list[int]:
    """The keys of the documents that users see, in import order."""
    return store.column(f"SELECT key FROM listed WHERE {condition} ORDER BY key", *parameters)
