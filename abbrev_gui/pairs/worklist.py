"""The rows that the table shows. They keep their order while they are decided."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial

from abbrev_core.project.documents import entries
from abbrev_core.project.documents.entries import PlaceState
from abbrev_core.project.screening import table
from abbrev_core.project.screening.table import Place, Row, Standing
from abbrev_core.records import Pair
from abbrev_gui.session import Session

RowKey = tuple[PlaceState, str]


@dataclass(eq=False)
class Line:
    """A row that has been looked at. It shows its first place."""

    key: RowKey
    places: list[Place]
    # None if the place is neither open nor this curator's any longer.
    standing: Standing | None = None
    # The standing's pair, aligned.
    pair: Pair | None = None
    # The pair with the curator's edges, until it is accepted.
    draft: Pair | None = None
    # As it was when the row was last open: a decision does not change it.
    confidence: float | None = None
    unticked: set[Place] = field(default_factory=set)
    outdated: bool = True

    @property
    def shown(self) -> Pair | None:
        return self.draft or self.pair

    @property
    def is_open(self) -> bool:
        return bool(self.standing and self.standing.is_open)

    @property
    def ticked(self) -> list[Place]:
        return [place for place in self.places if place not in self.unticked]


def _key_of(item: Row | Line) -> RowKey:
    return item.key if isinstance(item, Line) else (item.state, item.spelling)


class Worklist:
    """A row's places and text are read only when it is asked for."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._items: list[Row | Line] = []
        self._lines: list[Line] = []
        self.entry = lru_cache(maxsize=64)(partial(entries.load_one, session.store))

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, number: int) -> Line:
        line = self._items[number]
        if isinstance(line, Row):
            line = self._items[number] = self._new_line(_key_of(line), self._places(_key_of(line)))
        if line.outdated:
            self._look_up(line)
        return line

    def fill(self, rows: Iterable[Row], keep: int = 0) -> None:
        """Put these rows after the first `keep` that are there. No pair is listed twice."""
        kept: list[Row | Line] = []
        keys: set[RowKey] = set()
        for item in self._items[:keep]:
            if (key := _key_of(item)) not in keys or key[0] not in table.OPEN_STATES:
                kept.append(item)
            keys.add(key)
        self._items = [*kept, *(row for row in rows if row[:2] not in keys)] if keys else [*rows]
        self._lines = [item for item in kept if isinstance(item, Line)]

    def outdate(self, documents: Iterable[int] | None = None) -> None:
        """Have the lines of these documents, or all, read again before they are next shown."""
        self.entry.cache_clear()
        changed = None if documents is None else set(documents)
        for line in self._lines:
            if changed is None or any(place.document in changed for place in line.places):
                line.outdated = True

    def split(self, number: int, former: RowKey) -> bool:
        """Give the places that a decision has left as they were a line of their own, below."""
        line = self[number]
        documents = {place.document for place in line.places}
        left = [place for place in self._places(former) if place.document in documents]
        if line.key == former or not left:
            return False
        moved = set(left)
        line.places = [place for place in line.places if place not in moved]
        self._items.insert(number + 1, self._new_line(former, left))
        return True

    def open_from(self, start: int) -> Iterator[int]:
        """The numbers of the open lines, from `start` to the end and then from the top."""
        size = len(self)
        return (n % size for n in range(start, start + size) if self[n % size].is_open)

    def number_of(self, key: RowKey) -> int | None:
        return next((n for n, item in enumerate(self._items) if _key_of(item) == key), None)

    def looked_at(self) -> Iterator[tuple[int, Line]]:
        return ((n, item) for n, item in enumerate(self._items) if isinstance(item, Line))

    def _places(self, key: RowKey) -> list[Place]:
        return table.places(self._session.store, *key, self._session.curation.curator.id)

    def _new_line(self, key: RowKey, places: list[Place]) -> Line:
        # A document that was read in full changes only if the curator ticks it.
        line = Line(key, places, unticked={p for p in places if p.in_complete_document})
        self._lines.append(line)
        return line

    def _look_up(self, line: Line) -> None:
        before, line.outdated, line.standing = line.standing, False, None
        if line.places:
            entry, name = self.entry(line.places[0].document), self._session.curation.curator.name
            line.standing = table.standing_at(entry, line.places[0].spans, name)
        if not (now := line.standing):
            line.pair = line.draft = None
            return
        pair = now.pair
        line.pair = pair if pair.alignment else self._session.aligned(now.text, pair)
        if before and (before.state, before.pair.spans) != (now.state, pair.spans):
            line.draft = None
        line.key = now.row_key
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
