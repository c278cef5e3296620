"""What is derived from the events, so that pages need no joins. All of it can be made again."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries, pooling, remarks, rules, shapes, slots, state
from abbrev_core.project.ledger.entries import Entry
from abbrev_core.project.ledger.events import HeldEvent
from abbrev_core.project.ledger.slots import WHOLE_PROJECT
from abbrev_core.project.ledger.spellings import spelling_of
from abbrev_core.project.storage.database import AMONG, Database
from abbrev_core.records import GOLD_STATUSES, Pair, Span

# No definition is affected by a decision that lies so many characters away.
_REACH = 3000


class Summary(NamedTuple):
    """The columns of the documents table that follow from an entry."""

    status: str
    removed: bool
    reserved: bool
    excluded: bool
    flagged: bool
    # These count sites and pairs.
    disputed: int
    open: int
    decided: int
    kept: int
    faulty: int
    certainty: float | None
    screened: bool


_COUNTS = ("disputed", "open", "decided", "kept", "faulty")
PlaceState = Literal["suggested", "miss", "kept", "rejected"]
# A row of the places table, without its document: state, owner, item, spelling, confidence,
# sources, whether the systems differ, and the spelling of the first of its rivals.
PlaceRow = tuple[PlaceState, str, str, str, float, str | None, bool, str | None]
# A suggestion that has a rival reading is listed with no more confidence, so that it is not sure.
_CONTESTED = 0.97

# This is `state.standing`, for many events at once.
_LET_STAND = """
INSERT INTO standing
SELECT document, owner, kind, item, key,
    CASE kind WHEN 'pair' THEN json_extract(value, '$.short_form')
        WHEN 'mention' THEN json_extract(value, '$.text') END,
    CASE kind WHEN 'pair' THEN json_extract(value, '$.long_form')
        WHEN 'mention' THEN json_extract(value, '$.expansion') END,
    CASE WHEN kind IN ('pair', 'mention') THEN json_extract(value, '$.status') END
FROM live_events WHERE {} ORDER BY key
ON CONFLICT (document, owner, kind, item) DO UPDATE
SET (event, short_form, long_form, state)
    = (excluded.event, excluded.short_form, excluded.long_form, excluded.state)
WHERE (SELECT clock, at, id FROM events WHERE key = excluded.event)
    >= (SELECT clock, at, id FROM events WHERE key = standing.event)
"""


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
        flagged=bool(remarks.flagged(document)),
        disputed=disputes,
        open=len(waiting),
        decided=len({pair.spans for pair in agreed}) + disputes,
        kept=len({pair.spans for pair in agreed if pair.status in GOLD_STATUSES}),
        faulty=sum(bool(rules.fault_of_pair(document, pair)) for pair in gold.kept(agreed)),
        certainty=min((pair.confidence or 0.0 for pair in waiting), default=None),
        screened=any(review.screened for review in document.reviews),
    )


def place_rows(entry: Entry, curator_ids: Mapping[str, str]) -> list[PlaceRow]:
    """What the Pairs page lists of a document."""
    if not entry.is_listed_in_table:
        return []
    sources = {pair.spans: pair.sources for pair in entry.pooled} if entry.outputs else {}
    leaders = pooling.leaders(entry.open_suggestions) if sources else {}

    def row(state: PlaceState, pair: Pair, confidence: float | None) -> PlaceRow:
        owner = curator_ids.get(pair.curator or "", "")
        systems, leader = sources.get(pair.spans, ()), leaders.get(pair.spans)
        return (
            state,
            owner,
            slots.item_of(pair.spans),
            spelling_of(pair),
            min(confidence or 0.0, _CONTESTED if leader else 1.0),
            as_json(systems) if systems else None,
            0 < len(systems) <= len(entry.outputs),
            spelling_of(leader) if leader else None,
        )

    found = [
        *(row("suggested", pair, pair.confidence) for pair in entry.open_suggestions),
        *(row("miss", miss.readings[0], miss.probability) for miss in entry.open_misses),
        *(
            row("rejected" if pair.status == "rejected" else "kept", pair, pair.confidence)
            for pair in entry.document.pairs
        ),
    ]
    # Two misses can have the same best reading; the likelier one is listed.
    return [*{row[:3]: row for row in reversed(found)}.values()]


def insert_places(store: Database, rows: Iterable[tuple[int, Iterable[PlaceRow]]]) -> None:
    store.write_many(
        "INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(key, *row) for key, own in rows for row in own],
    )


def _change_places(store: Database, key: int, old: set[PlaceRow], new: set[PlaceRow]) -> None:
    store.write_many(
        "DELETE FROM places WHERE document = ? AND state = ? AND owner = ? AND item = ?",
        [(key, *row[:3]) for row in old - new],
    )
    insert_places(store, [(key, new - old)])


def _curator_ids(store: Database) -> dict[str, str]:
    return {name: id_ for id_, name in state.curator_names(store).items()}


def store_summaries(store: Database, loaded: Iterable[Entry]) -> None:
    """Store all that is derived from these entries: their summaries and their places."""
    loaded, ids = list(loaded), _curator_ids(store)
    assignments = ", ".join(f"{name} = ?" for name in ("miss_score", *Summary._fields))
    with store.writing():
        store.write_many(
            f"UPDATE documents SET {assignments} WHERE key = ?",
            [(entry.miss_score, *summarise(entry), entry.key) for entry in loaded],
        )
        keys = as_json([entry.key for entry in loaded])
        store.write(f"DELETE FROM places WHERE document {AMONG}", keys)
        insert_places(store, [(entry.key, place_rows(entry, ids)) for entry in loaded])


def refresh_summaries(store: Database, keys: Iterable[int]) -> None:
    for batch in entries.batches(keys, 500):
        store_summaries(store, entries.load(store, batch))


def follow(store: Database, rows: Sequence[HeldEvent], after: int) -> None:
    """Bring the indexes up to date with these rows, which are the events after that key."""
    kinds = {row.event.kind for row in rows}
    documents = {row.document for row in rows if row.event.kind not in slots.NOT_SUMMARISED}
    documents.discard(WHOLE_PROJECT)
    stretch = _stretch(rows) if len(documents) == 1 else None
    before = stretch and entries.load_near(store, rows[0].document, stretch)
    store.write(_LET_STAND.format("key > ?"), after)
    if "name" in kinds:
        _list_curators(store)
    if reverted := [int(row.event.item) for row in rows if row.event.kind == "reverted"]:
        query = f"SELECT DISTINCT document FROM events WHERE batch {AMONG}"
        restate(store, store.column(query, as_json(reverted)))
    near = stretch and entries.load_near(store, rows[0].document, stretch)
    if before and near and before.is_listed_in_table and near.is_listed_in_table:
        _follow_near(store, before, near)
    elif kinds == {"screened"}:
        _follow_screening(store, documents)
    else:
        refresh_summaries(store, documents)


def _stretch(rows: Sequence[HeldEvent]) -> Span | None:
    """The part of the text that these events can affect. None if that is all of it."""
    if any(row.event.kind not in slots.AT_SPANS for row in rows):
        return None
    offsets = [offset for row in rows for span in slots.spans_of(row.event.item) for offset in span]
    return min(offsets, default=0) - _REACH, max(offsets, default=0) + _REACH


def _follow_near(store: Database, before: Entry, after: Entry) -> None:
    """Apply the difference between two states of one stretch, whatever the size of the text."""
    ids, key = _curator_ids(store), after.key
    _change_places(store, key, set(place_rows(before, ids)), set(place_rows(after, ids)))
    old, new = summarise(before), summarise(after)
    is_started = "SELECT 1 FROM standing WHERE document = ? AND state IS NOT NULL LIMIT 1"
    status = "started" if new.status == "new" and store.value(is_started, key) else new.status
    confidences = "(confidence) FROM places WHERE document = key AND state"
    store.write(
        f"UPDATE documents SET {', '.join(f'{name} = {name} + ?' for name in _COUNTS)}, "
        f"status = ?, flagged = ?, certainty = (SELECT min{confidences} = 'suggested'), "
        f"miss_score = ifnull((SELECT max{confidences} = 'miss'), 0) WHERE key = ?",
        *(getattr(new, name) - getattr(old, name) for name in _COUNTS),
        status,
        new.flagged,
        key,
    )


def _follow_screening(store: Database, documents: Collection[int]) -> None:
    """A screening changes two columns, and may cover a whole project."""
    keys, own = as_json([*documents]), "SELECT 1 FROM decisions WHERE document = documents.key"
    store.write(
        f"UPDATE documents SET screened = EXISTS ({own} AND kind = 'screened' AND value NOT NULL) "
        f"WHERE key {AMONG}",
        keys,
    )
    store.write(
        f"UPDATE documents SET status = iif(screened OR EXISTS ({own} AND state NOT NULL), "
        f"'started', 'new') WHERE key {AMONG} AND status != 'complete'",
        keys,
    )
    # Whether a curator's removal holds depends on who else has worked on the document.
    refresh_summaries(store, state.owners(store, "removed", documents=documents))


def _list_curators(store: Database) -> None:
    """Of two curators with one name, the one who had it first in this file keeps it as it is."""
    named: dict[str, str] = {}
    for id_, value in store.rows(
        "SELECT owner, value FROM decisions WHERE document = 0 AND kind = 'name' "
        "AND value IS NOT NULL ORDER BY event"
    ):
        name = shapes.read_value("name", value)
        named[beside_a_namesake(name, id_) if name in named else name] = id_
    if len(named) > 1 == len(state.curator_names(store)):
        _outdate_suggestions(store)
    store.write("DELETE FROM curators")
    store.write_many("INSERT INTO curators (name, id) VALUES (?, ?)", named.items())


def _outdate_suggestions(store: Database) -> None:
    """With a second curator, a model trained here may not suggest where the first has decided."""
    if store.value("SELECT 1 FROM models WHERE data IS NOT NULL") and not store.setting("assignee"):
        store.write("UPDATE documents SET model = 0")


def beside_a_namesake(name: str, id_: str) -> str:
    return f"{name} ({id_[:6]})"


def restate(store: Database, documents: Collection[int]) -> None:
    """Work out afresh what stands in these documents."""
    keys = as_json([*documents])
    store.write(f"DELETE FROM standing WHERE document {AMONG} AND kind != 'reverted'", keys)
    store.write(_LET_STAND.format(f"document {AMONG}"), keys)
    refresh_summaries(store, set(documents) - {WHOLE_PROJECT})


def rebuild(store: Database, documents: Iterable[int] | None = None) -> None:
    """Drop the indexes and make them again. `documents` limits whose summaries are made."""
    with store.writing():
        store.write("DELETE FROM standing")
        store.write(_LET_STAND.format("document = 0 AND kind = 'reverted'"))
        store.write(_LET_STAND.format("kind != 'reverted'"))
        _list_curators(store)
        everything = "SELECT key FROM documents"
        refresh_summaries(store, store.column(everything) if documents is None else documents)
