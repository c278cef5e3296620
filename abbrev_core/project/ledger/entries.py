"""Loading documents with the decisions that stand in them, and with their suggestions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import filterfalse, islice
from typing import TypeVar

from abbrev_core.hashes import text_sha256
from abbrev_core.json_text import as_json
from abbrev_core.project import gold
from abbrev_core.project.ledger import assembly, misses, pooling, shapes, slots, state
from abbrev_core.project.ledger.misses import Miss
from abbrev_core.project.storage.database import AMONG, Database
from abbrev_core.project.storage.values import MalformedValue, read_stored
from abbrev_core.records import Block, Document, Pair, Span, overlap

# Long work writes so many documents at a time, and a decision waits for no more than that.
# Documents in one transaction of long work. A decision waits for at most one, in the background.
TRANSACTION_SIZE = 256
# Decisions are looked up by the stretches of so many characters that they touch.
_STRETCH = 128
# In the `meta` of a text that has been corrected: the id of the document that had it.
EARLIER_TEXT_OF = "earlier_text_of"

Item = TypeVar("Item")
_EVERYWHERE = (0, 2**31)


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def text_hash(text: str) -> str:
    return text_sha256(text)[:20]


def answers(decision: Pair, suggestion: Pair) -> bool:
    """Whether a decision leaves nothing to ask about a suggestion, whichever model made it."""
    if decision.status == "rejected" and any(map(pooling.is_from_others, (decision, suggestion))):
        # That one system is wrong here does not make the other wrong.
        return decision.spans == suggestion.spans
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
    # What each other system that was run on it has found, by name.
    outputs: Mapping[str, shapes.StoredOutput] = field(default_factory=dict)

    @cached_property
    def pooled(self) -> tuple[Pair, ...]:
        """The suggestions of every system, ours included."""
        return pooling.pooled(self.suggestions, self.outputs) if self.outputs else self.suggestions

    @cached_property
    def open_suggestions(self) -> list[Pair]:
        if self.document.status == "complete":
            return []
        return unanswered(self.pooled, self.document.pairs)

    @cached_property
    def open_misses(self) -> list[Miss]:
        """Those of which no reading has been decided, likeliest first."""
        if self.document.status == "complete":
            return []
        found = list(self.misses)
        # A site that another system has read is asked about as that system's suggestion.
        read = filter(pooling.is_from_others, self.open_suggestions) if self.outputs else ()
        if taken := (*self.document.pairs, *read):
            is_answered = _answered_by(taken)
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


def load(
    store: Database, keys: Iterable[int], *, suggestions: bool = True, with_misses: bool = True
) -> Iterator[Entry]:
    """The entries with these keys, in that order, read a batch at a time."""
    for batch in batches(keys, 500):
        with store.snapshot():
            entries = _load_batch(store, batch, suggestions, with_misses=with_misses)
        yield from entries


def load_one(store: Database, key: int) -> Entry:
    return next(load(store, [key]))


def load_as_if(
    store: Database, keys: Sequence[int], unsaved: slots.Changes, curator: tuple[str, str]
) -> list[Entry]:
    """The entries as they will be once a curator, given by id and name, has saved these changes."""
    with store.snapshot():
        return _load_batch(store, keys, True, unsaved=(unsaved, curator))


def load_near(store: Database, key: int, stretch: Span) -> Entry:
    """An entry with only those pairs, uses and misses that start in this stretch of its text."""
    return _load_batch(store, [key], True, stretch)[0]


def bare_documents(store: Database, keys: Sequence[int]) -> dict[int, Document]:
    """The documents by key, without their decisions."""
    query = "SELECT key, id, text, meta, blocks FROM documents JOIN texts ON document = key"
    rows = store.rows(f"{query} WHERE key {AMONG}", as_json(keys))
    return {key: bare_document(*stored) for key, *stored in rows}


def bare_document(id_: object, text: object, meta: object, blocks: object) -> Document:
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
    store: Database,
    keys: Sequence[int],
    with_suggestions: bool,
    stretch: Span | None = None,
    unsaved: tuple[slots.Changes, tuple[str, str]] | None = None,
    with_misses: bool = True,
) -> list[Entry]:
    wanted, names = as_json(keys), {slots.PROJECT: "", **state.curator_names(store)}
    decided, outputs = defaultdict(list), defaultdict[int, dict[str, shapes.StoredOutput]](dict)
    is_near = "(state IS NULL OR CAST(item AS INTEGER) BETWEEN ? AND ?)" if stretch else "1"
    rows = store.rows(
        f"SELECT document, owner, kind, item, author, value FROM decisions WHERE document {AMONG} "
        f"AND {is_near} AND value IS NOT NULL ORDER BY document, owner, kind, item",
        *(wanted, *(stretch or ())),
    )
    if unsaved:
        changes, (id_, name) = unsaved
        names[id_] = name
        new = [(*slot, id_, value) for slot, value in changes.items() if value]
        rows = sorted([*(row for row in rows if row[:4] not in changes), *new])
    for key, owner, kind, item, author, value in rows:
        if owner not in names or author not in names:
            raise MalformedValue("a decision has no curator")
        if kind == "output":
            outputs[key][item] = _output_near(value, stretch)
        else:
            decided[key].append(assembly.Decided(kind, names[owner], names[author], value))
    suggested, missed = defaultdict(list), {}
    if with_suggestions and with_misses:
        missed = dict(store.rows(f"SELECT * FROM misses WHERE document {AMONG}", wanted))
    if with_suggestions:
        for key, value in store.rows(
            f"SELECT document, value FROM suggestions WHERE document {AMONG} "
            "AND start BETWEEN ? AND ? ORDER BY rowid",
            *(wanted, *(stretch or _EVERYWHERE)),
        ):
            suggested[key].append(shapes.read_pair(value))
    entries = {}
    for key, document in bare_documents(store, keys).items():
        if decided[key]:
            document = assembly.assemble(document, decided[key])
        sites = misses.read_value(missed.get(key))
        if stretch:
            sites = tuple(miss for miss in sites if stretch[0] <= miss.span[0] <= stretch[1])
        removed = _is_removed(decided[key])
        entries[key] = Entry(key, document, tuple(suggested[key]), removed, sites, outputs[key])
    return [entries[key] for key in keys if key in entries]


def _output_near(value: str, stretch: Span | None) -> shapes.StoredOutput:
    output: shapes.StoredOutput = shapes.read_value("output", value)
    if stretch:
        output.pairs = [p for p in output.pairs if stretch[0] <= p.spans[0][0] <= stretch[1]]
    return output


def _is_removed(decided: Sequence[assembly.Decided]) -> bool:
    """A removal in one curator's own file does not hide what a colleague has decided."""
    removers = {each.owner for each in decided if each.kind in slots.HIDING}
    if not removers or slots.PROJECT in removers:
        return bool(removers)
    work = {*slots.ON_THE_TEXT} - {*slots.NOT_SUMMARISED}
    return all(each.owner in removers for each in decided if each.kind in work)


def earlier_texts(store: Database) -> list[tuple[int, int]]:
    """The key of each document whose text was corrected, with that of its earlier version."""
    return store.rows(
        "SELECT now.key, earlier.key FROM documents earlier "
        "CROSS JOIN texts ON document = earlier.key "
        f"JOIN documents now ON now.id = json_extract(meta, '$.{EARLIER_TEXT_OF}') "
        "WHERE earlier.removed"
    )


def listed_keys(store: Database, condition: str = "1", *parameters: object) -> list[int]:
    """The keys of the documents that users see, in import order."""
    return store.column(f"SELECT key FROM listed WHERE {condition} ORDER BY key", *parameters)


def key_of(store: Database, id_: str) -> int | None:
    """Of the listed document that has this id."""
    return next(iter(listed_keys(store, "id = ?", id_)), None)


def is_empty(store: Database) -> bool:
    """Whether nothing has been imported, not even what is now removed."""
    return not store.value("SELECT 1 FROM imported LIMIT 1")
