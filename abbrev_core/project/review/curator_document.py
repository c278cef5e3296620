"""One document as one curator sees it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Self

from abbrev_core.project import gold
from abbrev_core.project.ledger import pooling
from abbrev_core.project.ledger.entries import Entry, unanswered
from abbrev_core.project.ledger.misses import Miss
from abbrev_core.records import Document, Mention, Pair, Remark, Review, Span

Spans = tuple[Span, ...]
# In characters: how far apart the short forms of rival readings may lie.
_NEAR = 300


def _as_others_left_it(site: gold.Site, curator: str) -> list[Pair]:
    """What to show at a site where this curator has decided nothing."""
    if site.state == "disputed":
        assert site.disagreement
        return list(next(filter(None, site.disagreement.pairs.values())))
    shown = site.gold or site.standing[:1] or [replace(site.decisions[0], status="rejected")]
    # The curator's ruling is not one of their decisions.
    return [replace(pair, curator=None) if pair.curator == curator else pair for pair in shown]


def _in_order(pair: Pair) -> tuple[Span, bool, Spans]:
    """Of rival readings ours comes first, as it is the likelier."""
    return pair.short_span, pooling.is_from_others(pair), pair.long_spans


def _without_colleagues(document: Document, curator: str) -> Document:
    """An exclusion says nothing of the pairs, and spares the curator a needless reading."""
    own = gold.only_by(document, curator)
    others = (r for r in document.reviews if r.curator != curator and r.excluded is not None)
    exclusions = (Review(review.curator, excluded=review.excluded) for review in others)
    return replace(own, reviews=(*own.reviews, *exclusions))


@dataclass(frozen=True)
class CuratorDocument:
    key: int
    document: Document
    # The curator's own decisions; elsewhere what colleagues left; elsewhere open suggestions.
    pairs: tuple[Pair, ...]
    review: Review
    removed: bool
    # What stands at each of those pairs, where a colleague has a say in it.
    sites: Mapping[Spans, gold.Site] = field(default_factory=dict)
    # The sites that gave no suggestion and that nobody has decided, likeliest first.
    open_misses: Sequence[Miss] = ()
    # All that the model found, whether or not it has been answered.
    suggestions: tuple[Pair, ...] = ()
    misses: tuple[Miss, ...] = ()
    # Colleagues have worked on it, and none of that is in the other fields.
    hides_colleagues: bool = False

    @classmethod
    def of(cls, entry: Entry, curator: str, *, blind: bool = False, alone: bool = False) -> Self:
        """`alone` gives it as it would be if nobody else had worked on it."""
        if alone:
            own_entry = replace(entry, document=_without_colleagues(entry.document, curator))
            return replace(cls.of(own_entry, curator, blind=blind), hides_colleagues=not blind)
        document = entry.document
        review = next((r for r in document.reviews if r.curator == curator), Review(curator))
        own = [pair for pair in document.pairs if pair.curator == curator]
        if blind:
            return cls(entry.key, document, tuple(own), review, entry.removed)
        others: list[Pair] = []
        sites: dict[Spans, gold.Site] = {}
        if len(own) < len(document.pairs) or set(gold.completers(document)) - {curator}:
            for site in gold.sites(document):
                here = [pair for pair in site.decisions if pair.curator == curator]
                if len(here) == len(site.decisions) and site.deciders == (curator,):
                    continue
                if not here:
                    others += (here := _as_others_left_it(site, curator))
                sites |= {pair.spans: site for pair in here}
        shown = [*own, *unanswered(others, own), *entry.open_suggestions]
        pairs = tuple(sorted(shown, key=_in_order))
        found = entry.open_misses, entry.suggestions, entry.misses
        return cls(entry.key, document, pairs, review, entry.removed, sites, *found)

    @property
    def text(self) -> str:
        return self.document.text

    def is_own(self, item: Pair | Mention | Review) -> bool:
        return item.curator == self.review.curator

    @cached_property
    def open_pairs(self) -> list[Pair]:
        """The pairs that wait for this curator's decision."""
        return self._those_open(self.pairs)

    @cached_property
    def questions(self) -> list[Pair]:
        """The open pairs, each at its first place only."""
        return self._those_open(self.distinct_pairs)

    @cached_property
    def distinct_pairs(self) -> list[Pair]:
        """All pairs, each at its first place only."""
        return [places[0] for places in self._places.values()]

    def places_of(self, pair: Pair) -> list[Pair]:
        """Each place where the document defines this pair, with the same decision or none."""
        return self._places.get(self._likeness(pair)) or [pair]

    @cached_property
    def _places(self) -> dict[Hashable, list[Pair]]:
        places = defaultdict(list)
        for pair in self.pairs:
            places[self._likeness(pair)].append(pair)
        return places

    def _likeness(self, pair: Pair) -> Hashable:
        site = self.sites.get(pair.spans) if self.sites else None
        return pair.forms, pair.status, pair.curator, site and site.state

    def _those_open(self, pairs: Sequence[Pair]) -> list[Pair]:
        if self.review.complete:
            return []
        return [p for p in pairs if p.curator != self.review.curator and p.status != "rejected"]

    def pairs_between(self, start: int, end: int) -> Sequence[Pair]:
        """Those whose short form starts in this stretch."""
        first, last = (
            bisect_left(self.pairs, (at,), key=attrgetter("short_span")) for at in (start, end)
        )
        return self.pairs[first:last]

    def kept_at(self, short_span: Span) -> list[Pair]:
        """The curator's readings of a short form: one, unless they added a second on purpose."""
        return self._kept.get(short_span, [])

    @cached_property
    def _kept(self) -> dict[Span, list[Pair]]:
        kept = defaultdict(list)
        for pair in gold.kept(filter(self.is_own, self.pairs)):
            kept[pair.short_span].append(pair)
        return kept

    def rivals_of(self, pair: Pair) -> list[Pair]:
        """The other readings that the curator has kept at this pair's site."""
        kept = (other for readings in self._kept.values() for other in readings)
        return [
            other for other in kept if gold.same_site(other, pair) and other.spans != pair.spans
        ]

    def suggested_rivals(self, pair: Pair) -> list[Pair]:
        """The open readings that other systems have of a suggestion's site."""
        start = pair.short_span[0]
        near = self.pairs_between(start - _NEAR, start + _NEAR) if pair.sources else ()
        return pooling.rivals(near).get(pair.spans, [])

    def pair_at(self, spans: Spans) -> Pair | None:
        there = self.pairs_between(spans[0][0], spans[0][0] + 1)
        return next((pair for pair in there if pair.spans == spans), None)

    def remark(self, spans: Spans = ()) -> Remark:
        return next((r for r in self.review.remarks if r.spans == spans), Remark(spans))
