"""A model at work on texts."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, pairwise
from math import prod
from operator import attrgetter

import numpy as np

from abbrev_core.extraction.alignment.alignments import Placed, aligned_pairs, unaligned_pairs
from abbrev_core.extraction.candidates import selection
from abbrev_core.extraction.candidates.batch import Batch, surroundings
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.ranking.lexicon import KnownPairs
from abbrev_core.extraction.ranking.network import site_starts
from abbrev_core.extraction.ranking.ranker import Ranker, Ranking, in_batches
from abbrev_core.extraction.results import Analysis, RankedSite
from abbrev_core.extraction.rules import Rules
from abbrev_core.extraction.tables.arrays import MAX_SHORT
from abbrev_core.extraction.tables.layouts import REASONS, Proposal
from abbrev_core.records import BLOCK_BREAK, Pair, Span, overlap

MOST_READINGS = 9
_READINGS_OF_A_MISS = 3
# An untaken site that is less likely than this is not listed among the misses.
_LEAST_MISS = 0.002
_KNOWN_CONFIDENCE = 0.95
# The ranker knows only long forms that touch their short form; others are this much less likely.
_DISTANT_PENALTY = 7.0
_TOKEN = re.compile(r"[^\s()\[\],;:.]{2,}")


class Engine:
    """Holds no state between calls, so threads may share one."""

    def __init__(self, model: Model, known_pairs: KnownPairs | None = None) -> None:
        self.model, self._known_pairs = model, known_pairs
        self._ranker = Ranker(model, known_pairs)
        self._has_rules = model.rules != Rules()
        # Compiles or loads the kernels now, on the thread that chose to wait.
        self.sites("warm up (WU)")

    def __reduce__(self) -> tuple[Callable[..., "Engine"], tuple[bytes, KnownPairs | None]]:
        """A worker process makes its own engine from the model."""
        return _engine_of, (self.model.to_bytes(), self._known_pairs)

    def extract(self, text: str) -> list[Pair]:
        return self.extract_many([text])[0]

    def extract_many(self, texts: Iterable[str], aligned: bool = True) -> list[list[Pair]]:
        return [pairs for batch in in_batches(texts) for pairs in self._extract(batch, aligned)]

    def analyse_many(self, texts: Iterable[str], aligned: bool = True) -> list[Analysis]:
        return [found for batch in in_batches(texts) for found in self._analyse(batch, aligned)]

    def align(self, text: str, pair: Pair) -> Pair:
        """The pair with the alignment of exactly its spans, or with none."""
        if not pair.long_spans or any(not 0 <= a < b <= len(text) for a, b in pair.spans):
            return replace(pair, alignment=(), log_probability=None)
        [found] = aligned_pairs(self._ranker.aligner, Placed.of(text, [pair], None))
        return replace(pair, alignment=found.alignment, log_probability=found.log_probability)

    def align_many(self, texts: Sequence[str], pairs: Sequence[Pair]) -> list[Pair]:
        """Each pair, which lies in the text beside it, as an aligned suggestion."""
        spans = [(pair.short_span, pair.long_spans) for pair in pairs]
        placed = Placed(texts, spans, [None] * len(pairs), [0] * len(pairs))
        return aligned_pairs(self._ranker.aligner, placed)

    def sites(
        self, text: str, within: Span | None = None, aligned: bool = True
    ) -> list[RankedSite]:
        """Every site with its readings, in text order; or only those that touch a stretch."""
        batch = self._ranker.batch([text], within)
        readings: dict[int, list[Pair]] = defaultdict(list)
        probabilities, likely = np.zeros(len(batch.sites)), list[Pair]()
        for ranking in self._ranker.rank(batch):
            best = ranking.best_of_each_site(np.arange(len(ranking.sites)), MOST_READINGS)
            pairs = self._pairs(ranking, best, aligned)
            for site, pair in zip(ranking.sites[best].tolist(), pairs, strict=True):
                readings[site].append(pair)
            likely += compress(pairs, np.isin(best, ranking.taken()).tolist())
            probabilities[ranking.sites] = ranking.site_probabilities().round(4)
        by_short = {pair.short_span: pair for pair in self._settled(text, likely, within)}
        origin, sites = int(batch.origins[0]), []
        for site in np.flatnonzero(batch.wanted()).tolist():
            start, end, _, _, reason = batch.sites[site].tolist()
            own = readings.pop(site, [])
            taken = [by_short.pop(pair.short_span) for pair in own if pair.short_span in by_short]
            offered, probability = _distinct([*taken, *_offered(own)]), float(probabilities[site])
            why = "" if taken else self._why_not(offered, probability, REASONS[reason])
            span = start - origin, end - origin
            sites.append(RankedSite(span, offered, bool(taken), why, probability))
        # The rest are pairs that curators gave, in a layout that has no finder.
        known = sorted(by_short)
        sites = [site for site in sites if site.taken or not _touches(site.span, known)]
        sites += (
            RankedSite(span, (by_short[span],), True, "", _KNOWN_CONFIDENCE) for span in known
        )
        return sorted(sites, key=lambda site: site.span)

    def readings(self, text: str, short_span: Span) -> list[Pair]:
        """The best long forms for this short form, be it in a bracket or not."""
        start, end = short_span
        if not 0 <= start < end <= min(len(text), start + MAX_SHORT):
            return []
        batch = Batch([text], short_span, self._ranker.function_words)
        nearby = selection.nearby(text, short_span, batch.stop_words)
        rivals = [selection.beside(text, short_span), *([found] for found in nearby)]
        bracket = max(0, start - 1), min(len(text), end + 1)
        batch.add((Proposal(bracket, own) for own in rivals), int(batch.origins[0]))
        found = []
        for ranking in self._ranker.rank(batch):
            logits = ranking.logits - _DISTANT_PENALTY * (ranking.sites > 0)
            odds = np.exp(np.clip(logits, -60, 60))
            ranking = replace(ranking, confidences=odds / (1 + odds.sum()))
            found += self._pairs(ranking, np.argsort(-logits, kind="stable")[: 3 * MOST_READINGS])
        # The site of "SF (long form)" starts just after the short form.
        for site in self.sites(text, (start, end + 3)):
            found += (pair for pair in site.readings if pair.short_span == short_span)
        return [*_distinct(sorted(_offered(found), key=lambda pair: -(pair.confidence or 0)))]

    def _extract(
        self, texts: Sequence[str], aligned: bool, also: Callable[[Ranking], None] | None = None
    ) -> list[list[Pair]]:
        found: list[list[Pair]] = [[] for _ in texts]
        for ranking in self._ranker.rank(self._ranker.batch(texts)):
            taken = ranking.taken()
            pairs = self._pairs(ranking, taken, aligned)
            for number, pair in zip(ranking.texts[taken].tolist(), pairs, strict=True):
                found[number].append(pair)
            if also:
                also(ranking)
        return [
            self._settled(text, pairs) if len(pairs) > 1 or self._has_rules else pairs
            for text, pairs in zip(texts, found, strict=True)
        ]

    def _analyse(self, texts: Sequence[str], aligned: bool) -> Iterator[Analysis]:
        untaken: dict[int, list[RankedSite]] = defaultdict(list)

        def keep_untaken(ranking: Ranking) -> None:
            for number, site in self._untaken(ranking):
                untaken[number].append(site)

        for number, pairs in enumerate(self._extract(texts, aligned, keep_untaken)):
            shorts = [pair.short_span for pair in pairs]
            misses = [s for s in untaken[number] if not _touches(s.readings[0].short_span, shorts)]
            miss_score = round(1 - prod(1 - site.probability for site in misses), 4)
            yield Analysis(pairs, miss_score, tuple(sorted(misses, key=lambda site: site.span)))

    def _untaken(self, ranking: Ranking) -> Iterator[tuple[int, RankedSite]]:
        """The sites that have some chance but gave no pair, each with the number of its text."""
        batch, probabilities = ranking.readings.batch, ranking.site_probabilities()
        is_taken = np.isin(ranking.sites, ranking.sites[ranking.taken()])
        among = np.flatnonzero((probabilities >= _LEAST_MISS) & ~is_taken)
        best = ranking.best_of_each_site(among, _READINGS_OF_A_MISS)
        pairs, firsts = self._pairs(ranking, best, False), site_starts(ranking.sites[best])
        for first, last in pairwise([*firsts.tolist(), len(best)]):
            offered = _distinct(_offered(pairs[first:last]))
            if offered and not self.model.rules.objection(offered[0]):
                start, end, _, number, _ = batch.sites[ranking.sites[best[first]]].tolist()
                origin, chance = int(batch.origins[number]), float(probabilities[best[first]])
                span = start - origin, end - origin
                yield number, RankedSite(span, offered, False, "", round(chance, 4))

    def _settled(self, text: str, pairs: list[Pair], within: Span | None = None) -> list[Pair]:
        """One pair for each short form, in text order, after the model's rules."""
        rules = self.model.rules
        if not self._has_rules and len({pair.short_span for pair in pairs}) == len(pairs):
            return sorted(pairs, key=attrgetter("short_span"))
        chosen: dict[Span, Pair] = {}
        for pair in pairs:
            rival = chosen.get(pair.short_span)
            is_best = rival is None or (pair.confidence or 0) > (rival.confidence or 0)
            if is_best and not rules.objection(pair):
                chosen[pair.short_span] = pair
        known = [
            pair
            for pair in self._known_in(text, within)
            if pair.short_span not in chosen or not rules.prefers(chosen[pair.short_span], pair)
        ]
        if known:
            # A reading of the same words the other way round, or cut otherwise, gives way.
            shorts = sorted(pair.short_span for pair in known)
            chosen = {span: pair for span, pair in chosen.items() if not _touches(span, shorts)}
            placed = Placed.of(text, known, _KNOWN_CONFIDENCE)
            chosen |= {p.short_span: p for p in aligned_pairs(self._ranker.aligner, placed)}
        return [chosen[short] for short in sorted(chosen)]

    def _known_in(self, text: str, within: Span | None) -> Iterator[Pair]:
        """Where the text defines a pair that curators gave."""
        start, end = surroundings(text, within) if within else (0, len(text))
        for pair in self.model.rules.known_in(text[start:end]):
            short, *fragments = spans = [(a + start, b + start) for a, b in pair.spans]
            whole = min(spans)[0], max(spans)[1]
            if BLOCK_BREAK not in text[slice(*whole)] and (not within or overlap(whole, within)):
                yield Pair.at(text, short, fragments)

    def _why_not(self, readings: Sequence[Pair], probability: float, doubt: str) -> str:
        if readings and (objection := self.model.rules.objection(readings[0])):
            return objection
        if doubt:
            return doubt
        if probability > 0.5:
            return "It probably defines something, but no one long form stands out."
        if not any(map(_has_the_letters, readings)):
            return "The letters of the short form are not in the words beside it."
        return f"Its best reading has a confidence of only {readings[0].confidence:.0%}."

    def _pairs(self, ranking: Ranking, chosen: np.ndarray, aligned: bool = True) -> list[Pair]:
        batch, keys = ranking.readings.batch, ranking.readings.keys
        last = ranking.readings.windows["last"][keys["window"][chosen]] - 1
        # The paper's leading gap is all the rest of the window; the default model shows one word.
        furthest = np.minimum(chosen + 1, last) if self.model.extended else last
        texts = [batch.texts[number] for number in ranking.texts[chosen].tolist()]
        confidences = ranking.confidences[chosen].round(4).tolist()
        leads = (keys["start"][chosen] - keys["start"][furthest]).tolist()
        placed = Placed(texts, ranking.spans(chosen), confidences, leads)
        return aligned_pairs(self._ranker.aligner, placed) if aligned else unaligned_pairs(placed)


def _engine_of(model: bytes, known_pairs: KnownPairs | None) -> Engine:
    return Engine(Model.from_bytes(model), known_pairs)


def _touches(span: Span, others: Sequence[Span]) -> bool:
    """Whether the span overlaps one of these, which are in text order."""
    place = bisect_left(others, (span[1], 0))
    return any(overlap(span, other) for other in others[max(0, place - 2) : place])


def _has_the_letters(pair: Pair) -> bool:
    letters = [letter for letter in pair.short_form.casefold() if letter.isalpha()]
    return 3 * sum(letter not in pair.long_form.casefold() for letter in letters) <= len(letters)


def _offered(readings: Iterable[Pair]) -> Iterator[Pair]:
    """The readings whose long form does not hold the short form itself."""
    for pair in readings:
        if pair.short_form not in pair.long_form or not (
            pair.short_form in _TOKEN.findall(pair.long_form)
            or any(overlap(pair.short_span, span) for span in pair.long_spans)
        ):
            yield pair


def _distinct(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    first: dict[tuple[Span, ...], Pair] = {}
    for pair in pairs:
        first.setdefault(pair.spans, pair)
    return tuple(first.values())[:MOST_READINGS]
