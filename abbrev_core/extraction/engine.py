"""A model at work on texts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from abbrev_core.extraction.alignment.alignments import Placed, aligned_pairs
from abbrev_core.extraction.candidates import selection
from abbrev_core.extraction.candidates.batch import Batch
from abbrev_core.extraction.candidates.layouts import REASONS, Cue
from abbrev_core.extraction.kernels.tables import MAX_SHORT
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.ranking.ranker import THRESHOLD, Ranker, Ranking, in_batches
from abbrev_core.extraction.results import Analysis, Site
from abbrev_core.records import Pair, Span, overlap

MOST_READINGS = 9
# Where a site has a reading this many nats likelier, a reading beyond the first three is not shown.
_NEGLIGIBLE = 9.0
_TAUGHT_CONFIDENCE = 0.95
# The ranker knows only long forms that touch their short form; others are this much less likely.
_DISTANT_PENALTY = 7.0


class Engine:
    """Holds no state between calls, so threads may share one."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._ranker = Ranker(model)
        # Compiles or loads the kernels now, on the thread that chose to wait.
        self.sites("warm up (WU)")

    def __reduce__(self) -> tuple[Callable[[bytes], "Engine"], tuple[bytes]]:
        """Only the model goes to a helper process."""
        return _engine_of, (self.model.to_bytes(),)

    def extract(self, text: str) -> list[Pair]:
        return self.extract_many([text])[0]

    def extract_many(self, texts: Iterable[str]) -> list[list[Pair]]:
        return [pairs for batch in in_batches(texts) for pairs in self._analyse(batch)[0]]

    def analyse_many(self, texts: Iterable[str]) -> list[Analysis]:
        batches = (self._analyse(batch) for batch in in_batches(texts))
        return [analysis for found in batches for analysis in map(Analysis, *found)]

    def align(self, text: str, pair: Pair) -> Pair:
        """The pair with the alignment of exactly its spans, or with none."""
        if not pair.long_spans or any(not 0 <= a < b <= len(text) for a, b in pair.spans):
            return replace(pair, alignment=(), log_probability=None)
        [found] = self._align([Placed(text, pair.short_span, pair.long_spans)])
        return replace(pair, alignment=found.alignment, log_probability=found.log_probability)

    def sites(self, text: str) -> list[Site]:
        """Every bracket or cue, in text order, with its readings."""
        batch = self._ranker.batch([text])
        readings: dict[int, list[Pair]] = defaultdict(list)
        for ranking in self._ranker.rank(batch):
            best = ranking.best_of_each_site(MOST_READINGS, _NEGLIGIBLE)
            pairs = self._align(self._placed(ranking, best))
            for site, pair in zip(ranking.sites[best].tolist(), pairs, strict=True):
                readings[site].append(pair)
        likely = [own[0] for own in readings.values() if (own[0].confidence or 0) > THRESHOLD]
        by_short = {pair.short_span: pair for pair in self._settled(text, likely)}
        offset, sites = int(batch.bounds[0, 0]), []
        for site, (start, end, _, reason) in enumerate(batch.sites.tolist()):
            own = readings[site]
            taken = [by_short.pop(pair.short_span) for pair in own if pair.short_span in by_short]
            why = "" if taken else REASONS[reason] or self._why_not(own)
            span = start - offset, end - offset
            sites.append(Site(span, _distinct([*taken, *own]), bool(taken), why))
        # What is left was taught, and stands where no cue would have led to it.
        for pair in by_short.values():
            sites = [s for s in sites if s.taken or not overlap(s.span, pair.short_span)]
            sites.append(Site(pair.short_span, (pair,), True, ""))
        return sorted(sites, key=lambda site: site.span)

    def readings(self, text: str, short_span: Span) -> list[Pair]:
        """The best long forms for this short form, be it in a bracket or not."""
        start, end = short_span
        if not 0 <= start < end <= min(len(text), start + MAX_SHORT):
            return []
        bracket = (max(0, start - 1), min(len(text), end + 1))
        batch = Batch([text])
        batch.add_cues([(0, Cue(bracket, selection.beside(text, short_span)))])
        batch.add_cues((0, Cue(bracket, [found])) for found in selection.nearby(text, short_span))
        scored = []
        for ranking in self._ranker.rank(batch):
            logits = ranking.logits - _DISTANT_PENALTY * (ranking.sites > 0)
            odds = np.exp(np.clip(logits, -60, 60))
            ranking = replace(ranking, confidences=odds / (1 + odds.sum()))
            best = np.argsort(-logits, kind="stable")[: 2 * MOST_READINGS]
            scored += self._align(self._placed(ranking, best))
        cued = [p for site in self.sites(text) for p in site.readings if p.short_span == short_span]
        found = sorted([*cued, *scored], key=lambda pair: -(pair.confidence or 0))
        return [
            *_distinct(p for p in found if not any(overlap(short_span, s) for s in p.long_spans))
        ]

    def _analyse(self, texts: Sequence[str]) -> tuple[list[list[Pair]], list[float]]:
        found: list[list[Pair]] = [[] for _ in texts]
        expected_misses = np.zeros(len(texts))
        for ranking in self._ranker.rank(self._ranker.batch(texts)):
            taken = ranking.taken()
            pairs = self._align(self._placed(ranking, taken))
            for number, pair in zip(ranking.texts[taken].tolist(), pairs, strict=True):
                found[number].append(pair)
            passed_over = ranking.confidences.copy()
            passed_over[taken] = 0
            expected_misses += np.bincount(ranking.texts, passed_over, len(texts))
        miss_scores = (-np.expm1(-expected_misses)).round(4).tolist()
        return list(map(self._settled, texts, found)), miss_scores

    def _settled(self, text: str, pairs: list[Pair]) -> list[Pair]:
        """One pair for each short form, in text order, as curators would have it."""
        lessons = self.model.lessons
        chosen: dict[Span, Pair] = {}
        for pair in pairs:
            rival = chosen.get(pair.short_span)
            is_best = rival is None or (pair.confidence or 0) > (rival.confidence or 0)
            if is_best and not lessons.objection(pair):
                chosen[pair.short_span] = pair
        for taught in lessons.taught_in(text):
            rival = chosen.get(taught.short_span)
            if rival is None or not lessons.prefers(rival, taught):
                # A reading of the same words the other way round, or cut otherwise, gives way.
                for short in [span for span in chosen if overlap(span, taught.short_span)]:
                    del chosen[short]
                [chosen[taught.short_span]] = self._align(_as_taught(text, [taught]))
        return [chosen[short] for short in sorted(chosen)]

    def _why_not(self, readings: list[Pair]) -> str:
        if readings and (objection := self.model.lessons.objection(readings[0])):
            return objection
        if not any(pair.alignment for pair in readings):
            return "The letters of the short form are not in the words beside it."
        if sum(pair.confidence or 0 for pair in readings) > 0.5:
            return "It probably defines something, but no one long form stands out."
        return f"Its best reading has a confidence of only {readings[0].confidence:.0%}."

    def _placed(self, ranking: Ranking, chosen: np.ndarray) -> list[Placed]:
        batch, keys = ranking.readings.batch, ranking.readings.keys
        windows = ranking.readings.windows[keys["window"][chosen]]
        # The paper's leading gap is all the rest of the window; the default window is too wide.
        furthest = np.minimum(chosen + (1 if self.model.wide else len(keys)), windows["last"] - 1)
        leads = keys["start"][chosen] - keys["start"][furthest]
        return [
            Placed(batch.texts[number], *spans, confidence, lead)
            for number, spans, confidence, lead in zip(
                ranking.texts[chosen].tolist(),
                ranking.spans(chosen),
                ranking.confidences[chosen].round(4).tolist(),
                leads.tolist(),
                strict=True,
            )
        ]

    def _align(self, placed: Sequence[Placed]) -> list[Pair]:
        return aligned_pairs(self._ranker.aligner, placed)


def _engine_of(model: bytes) -> Engine:
    return Engine(Model.from_bytes(model))


def _as_taught(text: str, pairs: list[Pair]) -> list[Placed]:
    return [Placed(text, pair.short_span, pair.long_spans, _TAUGHT_CONFIDENCE) for pair in pairs]


def _distinct(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    first: dict[tuple[Span, ...], Pair] = {}
    for pair in pairs:
        first.setdefault(pair.spans, pair)
    return tuple(first.values())[:MOST_READINGS]
