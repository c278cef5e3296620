"""The rows that the table shows. They keep their order while they are decided."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from math import inf

from abbrev_core.project.ledger.indexes import PlaceState
from abbrev_core.project.ledger.remarks import Conversation
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.review.editor import Align
from abbrev_core.project.screening import table
from abbrev_core.project.screening.table import AtPlace, Place, Row, RowKey
from abbrev_core.records import Pair, Span

# Only so many lines keep their documents in memory.
_MOST_LOADED = 200


@dataclass(eq=False)
class PairLine:
    """A row that has been looked at. It shows its first place."""

    key: RowKey
    places: list[Place]
    # None if the place is neither open nor this curator's any longer.
    standing: AtPlace | None = None
    # The standing's pair, aligned.
    pair: Pair | None = None
    # The pair with the curator's edges, until it is accepted.
    draft: Pair | None = None
    # As it was when the row was last open: a decision does not change it.
    confidence: float | None = None
    # When a new model last put another reading in the place of the open one.
    replaced_at: float = -inf
    is_flagged: bool = False
    unticked: set[Place] = field(default_factory=set)
    # The state and spans of the last standing, which outlast it.
    last_seen: tuple[PlaceState, tuple[Span, ...]] | None = None

    @property
    def shown(self) -> Pair | None:
        return self.draft or self.pair

    @property
    def is_open(self) -> bool:
        return bool(self.standing and self.standing.is_open)

    @property
    def ticked(self) -> list[Place]:
        return [place for place in self.places if place not in self.unticked]


def _key_of(item: Row | PairLine) -> RowKey:
    return item.key if isinstance(item, PairLine) else (item.state, item.spelling)


class Worklist:
    """A row's places and text are read only when it is asked for."""

    def __init__(self, curation: Curation, align: Align) -> None:
        self._curation, self._align = curation, align
        self._items: list[Row | PairLine] = []
        # In the list of flagged rows, the place that each shows. Elsewhere such rows are passed by.
        self.flagged_places: dict[RowKey, Place] = {}
        # The lines that are up to date, oldest first, and the lines that each document is in.
        self._loaded: dict[PairLine, None] = {}
        self._by_document: defaultdict[int, set[PairLine]] = defaultdict(set)
        self.entry = lru_cache(maxsize=64)(curation.entry)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, number: int) -> PairLine:
        line = self._items[number]
        if isinstance(line, Row):
            line = self._items[number] = self._new_line(_key_of(line), self._places(_key_of(line)))
        if line not in self._loaded:
            self._look_up(line)
            self._loaded[line] = None
            for place in line.places:
                self._by_document[place.document].add(line)
            if len(self._loaded) > _MOST_LOADED:
                self._unload(next(iter(self._loaded)))
        return line

    def fill(self, rows: Iterable[Row], keep: int = 0) -> None:
        """Put these rows after the first `keep` that are there. No pair is listed twice."""
        kept: list[Row | PairLine] = []
        keys: set[RowKey] = set()
        for item in self._items[:keep]:
            if (key := _key_of(item)) not in keys or key[0] not in table.OPEN_STATES:
                kept.append(item)
            keys.add(key)
        self._items = (
            [*kept, *(row for row in rows if (row.state, row.spelling) not in keys)]
            if keys
            else [*rows]
        )
        if not kept:
            self.outdate()

    def outdate(self, documents: Iterable[int] | None = None) -> None:
        """Have the lines of these documents, or all, read again before they are next shown."""
        self.entry.cache_clear()
        for key in list(self._by_document) if documents is None else documents:
            for line in self._by_document.pop(key, ()):
                self._unload(line)

    def split(self, number: int, former: RowKey) -> bool:
        """Give the places that a decision has left as they were a line of their own, below."""
        line = self[number]
        documents = {place.document for place in line.places}
        left = [place for place in self._places(former) if place.document in documents]
        if self._curation.unsaved:
            # The index of places lacks what has not been saved yet.
            left = [p for p in left if (now := self.at_place(p)) and now.row_key == former]
        if line.key == former or not left:
            return False
        moved = set(left)
        line.places = [place for place in line.places if place not in moved]
        self._items.insert(number + 1, self._new_line(former, left))
        return True

    def waits(self, line: PairLine) -> bool:
        """Whether the line asks for a decision in this list."""
        return line.is_open and (not line.is_flagged or bool(self.flagged_places))

    def open_from(self, start: int) -> Iterator[int]:
        """The numbers of the open lines, from `start` to the end and then from the top."""
        numbers = chain(range(start, len(self)), range(start))
        unsettled = (n for n in numbers if _key_of(self._items[n])[0] in table.OPEN_STATES)
        return (n for n in unsettled if self.waits(self[n]))

    def number_of(self, key: RowKey) -> int | None:
        return next((n for n, item in enumerate(self._items) if _key_of(item) == key), None)

    def looked_at(self) -> Iterator[tuple[int, PairLine]]:
        return ((n, item) for n, item in enumerate(self._items) if isinstance(item, PairLine))

    def at_place(self, place: Place) -> AtPlace | None:
        name = self._curation.curator.name
        return table.at_place(self.entry(place.document), place.spans, name)

    def _places(self, key: RowKey) -> list[Place]:
        found = table.places(self._curation.store, *key, self._curation.curator.id)
        first = self.flagged_places.get(key)
        return sorted(found, key=lambda place: place != first) if first else found

    def _new_line(self, key: RowKey, places: list[Place]) -> PairLine:
        # A document that was read in full changes only if the curator ticks it.
        return PairLine(key, places, unticked={p for p in places if p.in_complete_document})

    def _unload(self, line: PairLine) -> None:
        self._loaded.pop(line, None)
        line.standing = line.pair = None

    def _look_up(self, line: PairLine) -> None:
        before = line.last_seen
        if line.places:
            line.standing = self.at_place(line.places[0])
        if not (now := line.standing):
            line.draft = None
            return
        pair = now.pair
        line.pair = pair if pair.alignment else self._align(now.text, pair)
        line.last_seen = now.state, pair.spans
        if before != line.last_seen:
            line.draft = None
            if before and before[0] in table.OPEN_STATES and now.is_open:
                line.replaced_at = time.monotonic()
        line.key = now.row_key
        line.is_flagged = bool(Conversation.on(now.entry.document, pair.spans).flagged_by)
        if now.is_open or not before:
            line.confidence = now.confidence
        if before and now.is_open:
            first = Place(now.entry.key, pair.spans)
            line.places = [first, *(place for place in self._places(line.key) if place != first)]
        elif before:
            # A document may have been completed since its place was listed.
            listed = {p.document for p in self._places(line.key) if p.in_complete_document}
            for number, place in enumerate(line.places):
                if place.document in listed and not place.in_complete_document:
                    line.places[number] = place._replace(in_complete_document=True)
                    line.unticked.add(line.places[number])
