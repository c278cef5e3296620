"""What the model sees in a document besides its pairs: misses, other sites, other readings.

The misses are stored with the suggestions. The rest is worked out only for the place in question,
so the length of the document does not matter.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING

from abbrev_core.project.gold import same_site
from abbrev_core.project.ledger import rules
from abbrev_core.project.ledger.misses import LIKELY, Miss
from abbrev_core.project.review import words
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.records import Pair, Span, overlap

if TYPE_CHECKING:
    from abbrev_core.extraction import Engine, RankedSite

# Tab visits the misses that the Pairs page would list. The likelier ones also have a card.
PLAUSIBLE, _WORTH_A_CARD = LIKELY, 0.1
# Beyond the first few, a reading is offered only if it has some chance.
_ALWAYS_OFFERED, _SOME_CHANCE, _MOST_OFFERED = 5, 0.005, 9
# In characters: how much text is searched at a time for the next site, and how far.
_STRETCH, _FURTHEST = 2000, 200_000
_MOST_REMEMBERED = 200


@dataclass(slots=True)
class Stop:
    """A place that has no pair: a site, or else a use of an acronym."""

    span: Span
    site: Miss | None = field(default=None, compare=False)

    @property
    def is_likely(self) -> bool:
        return bool(self.site and self.site.probability >= _WORTH_A_CARD)

    def touches(self, span: Span) -> bool:
        readings = self.site.readings if self.site else ()
        return overlap(self.span, span) or any(r.short_span == span for r in readings)


def _explains(pair: Pair, site: Span) -> bool:
    start, end = pair.long_spans[0]
    return overlap(pair.short_span, site) or (site[0] <= start and end <= site[1])


class Findings:
    def __init__(self, document: CuratorDocument, engine: "Engine | None", *, blind: bool) -> None:
        """A blind curator is shown where the sites are, but none of their readings."""
        self.engine, self._blind = engine, blind
        self._text = document.document.text_with_breaks
        self._sites: dict[Span, list[RankedSite]] = {}
        self._readings: dict[Span, list[Pair]] = {}
        self.follow(document)

    def follow(self, document: CuratorDocument) -> None:
        """Take in the decisions that have been made on the same text."""
        self._document = document
        plausible = (miss for miss in document.open_misses if miss.probability >= PLAUSIBLE)
        # What Tab visits, in text order.
        self.misses = [Stop(miss.span, miss) for miss in sorted(plausible, key=attrgetter("span"))]

    def misses_between(self, start: int, end: int) -> list[Stop]:
        first, last = (
            bisect_left(self.misses, (at,), key=attrgetter("span")) for at in (start, end)
        )
        return self.misses[first:last]

    def stops_touching(self, span: Span) -> list[Stop]:
        """The sites there that no pair accounts for, however unlikely."""
        sites = self._sites_touching(span)
        if not sites:
            return []
        near = self._document.pairs_between(span[0] - _STRETCH // 4, span[1] + _STRETCH // 4)
        return [
            Stop(s.span, Miss(s.span, *((0.0, ()) if self._blind else (s.probability, s.readings))))
            for s in sites
            if not any(_explains(pair, s.span) for pair in near)
            and not (s.readings and self._document.pair_at(s.readings[0].spans))
        ]

    def stops_beyond(self, place: int, direction: int) -> Iterator[Stop]:
        """Those that start after a place (direction 1) or before it (-1), nearest first."""
        for distance in range(0, _FURTHEST, _STRETCH):
            start = place + 1 + distance if direction > 0 else place - distance - _STRETCH
            stretch = max(start, 0), min(start + _STRETCH, len(self._text))
            if stretch[0] >= stretch[1]:
                return
            stops = self.stops_touching(stretch)[::direction]
            yield from (stop for stop in stops if stretch[0] <= stop.span[0] < stretch[1])

    def reason_at(self, stop: Stop) -> str:
        """Why the model suggested no pair there."""
        site = self._site_of(stop)
        return site.reason if site else ""

    def readings_at(self, stop: Stop) -> list[Pair]:
        site = self._site_of(stop)
        stored = stop.site.readings if stop.site else ()
        listed = stored[0] if stop.site in self._document.open_misses else None
        return self.worth_offering([*stored, *(site.readings if site else ())], listed)

    def readings_of(self, short: Span) -> list[Pair]:
        if not self.engine or self._blind:
            return []
        if short not in self._readings:
            self._readings[short] = self.engine.readings(self._text, short)
        return self._readings[short]

    def readings_for(self, pair: Pair) -> list[Pair]:
        """What the number keys offer: the pair itself, and then the other readings of its site."""
        if miss := next((m for m in self._document.open_misses if m.readings[0] == pair), None):
            return self.readings_at(Stop(miss.span, miss))
        if self._blind:
            return [pair]
        # In "SF (long form)" the site begins after the short form.
        near = self._sites_touching((pair.short_span[0], pair.short_span[1] + 3))
        site = next((s for s in near if any(same_site(pair, other) for other in s.readings)), None)
        readings = site.readings if site else self.readings_of(pair.short_span)
        others = (reading for reading in readings if not self._document.pair_at(reading.spans))
        return self.worth_offering([*self._document.suggested_rivals(pair), *others], pair)

    def worth_offering(self, readings: Iterable[Pair], first: Pair | None = None) -> list[Pair]:
        """Each once, and only what can be gold. `first` is on screen, so it is always number 1."""
        distinct = {first.spans: first} if first else {}
        for reading in readings:
            holds_itself = words.uses_of(reading.long_form, reading.short_form)
            if not (holds_itself or rules.fault_of_pair(self._document.document, reading)):
                distinct.setdefault(reading.spans, reading)
        return [
            reading
            for place, reading in enumerate(distinct.values())
            if place < _ALWAYS_OFFERED or (reading.confidence or 0) >= _SOME_CHANCE
        ][:_MOST_OFFERED]

    def _site_of(self, stop: Stop) -> "RankedSite | None":
        sites = () if self._blind or not stop.site else self._sites_touching(stop.span)
        return next((site for site in sites if site.span == stop.span), None)

    def _sites_touching(self, span: Span) -> "list[RankedSite]":
        span = max(span[0], 0), min(span[1], len(self._text))
        if not self.engine or span[0] >= span[1]:
            return []
        if span not in self._sites:
            if len(self._sites) > _MOST_REMEMBERED:
                self._sites.clear()
            self._sites[span] = self.engine.sites(self._text, span, aligned=False)
        return self._sites[span]
