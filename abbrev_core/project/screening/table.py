"""The project's pairs as a table: a row for each distinct pair, and the places where it stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import curators, entries, pooling, remarks, slots, spellings
from abbrev_core.project.ledger.entries import Entry, answers
from abbrev_core.project.ledger.indexes import PlaceState
from abbrev_core.project.store import Store
from abbrev_core.records import Pair, Span

# A pair that has this confidence in all its places is nearly always right, and can be skimmed.
SURE = 0.98

Listing = Literal["sure", "doubtful", "misses", "decided", "flagged"]
Order = Literal["short form", "long form", "places", "confidence"]
OPEN_STATES = ("suggested", "miss")
RowKey = tuple[PlaceState, str]

_LISTINGS: dict[Listing, tuple[tuple[PlaceState, ...], str]] = {
    "sure": (("suggested",), f"min(confidence) >= {SURE}"),
    "doubtful": (("suggested",), f"min(confidence) < {SURE}"),
    "misses": (("miss",), "1"),
    "decided": (("kept", "rejected"), "1"),
}
# For a few places this join is quicker than the view `listed_places` while an import runs.
_OF_ONE_ROW = (
    "FROM places CROSS JOIN imported ON key = document "
    "WHERE state = ? AND owner = ? AND spelling = ?"
)


# A large project has a hundred thousand, which the garbage collector should not have to visit.
class Row(Struct, frozen=True, gc=False):
    state: PlaceState
    spelling: str
    places: int
    # That of its least sure place or, for a miss, the probability of its likeliest.
    confidence: float
    # Where other systems were run: those that suggest each place, as JSON arrays joined by commas.
    sources: str | None = None
    # Whether, at some place, a system was run that does not suggest it.
    differs: bool = False
    # The spelling of the rival reading under which it is listed.
    leader: str | None = None


class Place(NamedTuple):
    document: int
    spans: tuple[Span, ...]
    in_complete_document: bool = False


@dataclass(frozen=True)
class AtPlace:
    """What stands at a place now, as one curator sees it."""

    entry: Entry
    pair: Pair
    state: PlaceState
    confidence: float | None

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES

    @property
    def text(self) -> str:
        return self.entry.document.text

    @property
    def sources(self) -> tuple[str, ...]:
        """The systems that suggest it, be it decided or not. Empty if only ours was run."""
        pooled = self.entry.pooled if self.entry.outputs else ()
        return next((pair.sources for pair in pooled if pair.spans == self.pair.spans), ())

    @property
    def rivals(self) -> list[Pair]:
        """The open readings that other systems have of its site."""
        return pooling.rivals(self.entry.open_suggestions).get(self.pair.spans, [])

    @property
    def row_key(self) -> RowKey:
        return self.state, spellings.spelling_of(self.pair)


def _owner(state: PlaceState, curator_id: str) -> str:
    return "" if state in OPEN_STATES else curator_id


def rows(store: Store, listing: Listing, curator_id: str) -> list[Row]:
    """Decided pairs are this curator's own. The test set is in no listing.

    An open row that is flagged waits among the flagged ones, and in no other listing.
    """
    waiting = flagged(store, curator_id)
    if listing == "flagged":
        return [row for row, _ in waiting.values()]
    states, condition = _LISTINGS[listing]
    query = (
        f"SELECT spelling, count(*), {'max' if listing == 'misses' else 'min'}(confidence), "
        "group_concat(sources), max(differs), max(nullif(leader, spelling)) "
        f"FROM listed_places WHERE state = ? AND owner = ? GROUP BY spelling HAVING {condition}"
    )
    return [
        Row(state, *fields)
        for state in states
        for fields in store.rows(query, state, _owner(state, curator_id))
        if listing == "decided" or (state, fields[0]) not in waiting
    ]


def flagged(store: Store, curator_id: str = "") -> dict[RowKey, tuple[Row, Place]]:
    """The open rows that anybody has flagged and the curator's own, each with a flagged place."""
    name, found = curators.names(store).get(curator_id, ""), {}
    for entry in entries.load(store, entries.listed_keys(store, "flagged")):
        for talk in remarks.flagged(entry.document):
            here = at_place(entry, talk.spans, name) if talk.spans else None
            if here and (here.is_open or name in talk.flagged_by):
                place = Place(entry.key, here.pair.spans, entry.document.status == "complete")
                found[here.row_key] = place
    return {
        key: (row, place) for key, place in found.items() for row in _row(store, key, curator_id)
    }


def _row(store: Store, key: RowKey, curator_id: str) -> list[Row]:
    state, spelling = key
    extreme = "max" if state == "miss" else "min"
    query = f"SELECT spelling, count(*), {extreme}(confidence) {_OF_ONE_ROW} GROUP BY spelling"
    return [
        Row(state, *row) for row in store.rows(query, state, _owner(state, curator_id), spelling)
    ]


def rows_spelt(
    store: Store, wanted: Sequence[str], state: PlaceState, curator_id: str
) -> list[Row]:
    """The rows in this state that have these spellings, in that order. Flagged ones too."""
    listings = [name for name, (states, _) in _LISTINGS.items() if state in states]
    listings.append("flagged")
    found = (row for listing in listings for row in rows(store, listing, curator_id))
    by_spelling = {row.spelling: row for row in found if row.state == state}
    return [by_spelling[spelling] for spelling in wanted if spelling in by_spelling]


def listing_of(store: Store, spelling: str, curator_id: str) -> tuple[Listing, PlaceState] | None:
    """The first listing that has a row of this spelling, and the row's state."""
    for state, each in flagged(store, curator_id):
        if each == spelling and state in OPEN_STATES:
            return "flagged", state
    for listing, (states, condition) in _LISTINGS.items():
        for state in states:
            if store.value(
                f"SELECT 1 {_OF_ONE_ROW} GROUP BY spelling HAVING {condition}",
                *(state, _owner(state, curator_id), spelling),
            ):
                return listing, state
    return None


_SORT_KEYS: dict[Order, Callable[[Row], Any]] = {
    "short form": attrgetter("spelling"),
    "long form": lambda row: row.spelling.partition(" ")[2],
    "places": attrgetter("places"),
    "confidence": attrgetter("confidence"),
}


def arranged(found: list[Row], order: Order, descending: bool, search: str = "") -> list[Row]:
    """The rows that hold `search` in either form, sorted. Those with that short form come first."""
    if not (wanted := spellings.plain(search)):
        return _rivals_together(sorted(found, key=_SORT_KEYS[order], reverse=descending))
    short, ending = spellings.short_key(search) + " ", spellings.long_key(search.strip())
    matching = [
        row
        for row in found
        if wanted in row.spelling or row.spelling.startswith(short) or row.spelling.endswith(ending)
    ]
    in_order = arranged(matching, order, descending)
    return sorted(in_order, key=lambda row: not row.spelling.startswith(short))


def _rivals_together(found: list[Row]) -> list[Row]:
    if not (leaders := {row.leader for row in found if row.leader}):
        return found
    first = {row.spelling: n for n, row in enumerate(found) if row.spelling in leaders}
    numbered = sorted(
        (first.get(row.leader, n) if row.leader else n, bool(row.leader), n)
        for n, row in enumerate(found)
    )
    return [found[n] for *_, n in numbered]


def of_system(found: list[Row], system: str) -> list[Row]:
    """The rows that this system suggests somewhere. Where no other was run, all are ours."""
    quoted, is_ours = as_json(system), system == pooling.OURS
    return [
        row
        for row in found
        if (quoted in row.sources if row.sources else is_ours and row.state == "suggested")
    ]


def places(store: Store, state: PlaceState, spelling: str, curator_id: str) -> list[Place]:
    """A row's places, led by the one to judge it by: the least sure, or the likeliest miss."""
    found = store.rows(
        f"SELECT document, item, status = 'complete' AS complete {_OF_ONE_ROW} "
        f"ORDER BY complete, confidence {'DESC' if state == 'miss' else 'ASC'}, document",
        *(state, _owner(state, curator_id), spelling),
    )
    return [Place(key, slots.spans_of(item), bool(complete)) for key, item, complete in found]


def documents_with(store: Store, pair: Pair, other_than: int, most: int = -1) -> list[int]:
    """The other documents in which this pair's row has an open suggestion."""
    return store.column(
        f"SELECT DISTINCT document {_OF_ONE_ROW} AND document != ? LIMIT ?",
        *("suggested", "", spellings.spelling_of(pair), other_than, most),
    )


def at_place(entry: Entry, spans: tuple[Span, ...], curator: str) -> AtPlace | None:
    """The curator's decision at a place, or what is open there. None if there is neither."""
    if not entry.is_listed_in_table:
        return None
    found = [
        *(
            AtPlace(entry, p, "rejected" if p.status == "rejected" else "kept", p.confidence)
            for p in entry.document.pairs
            if p.curator == curator
        ),
        *(AtPlace(entry, p, "suggested", p.confidence) for p in entry.open_suggestions),
        *(AtPlace(entry, m.readings[0], "miss", m.probability) for m in entry.open_misses),
    ]
    if exact := next((each for each in found if each.pair.spans == spans), None):
        return exact
    # The place has been given another reading.
    listed = Pair.at(entry.document.text, spans[0], spans[1:])
    readings = next((m.readings for m in entry.misses if m.readings[0].spans == spans), [listed])
    return next((each for each in found if any(answers(each.pair, r) for r in readings)), None)
