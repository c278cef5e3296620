"""From texts to a probability for every reading."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from abbrev_core.extraction.alignment.aligner import Readings
from abbrev_core.extraction.candidates.batch import Batch
from abbrev_core.extraction.candidates.finders import find_as_in_paper, find_in_every_layout
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.ranking import baseline
from abbrev_core.extraction.ranking.features import FeatureMaker
from abbrev_core.extraction.ranking.lexicon import KnownPairs
from abbrev_core.extraction.ranking.network import Scorer, probabilities, site_starts, spread
from abbrev_core.records import SUGGESTED_ABOVE, Document, Span

# In nats.
_FAR_BEHIND = 9.0
_BATCH_CHARACTERS = 400_000

T = TypeVar("T")


def in_batches(items: Iterable[T], size: Callable[[Any], int] = len) -> Iterator[list[T]]:
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item) + 100
        if total >= _BATCH_CHARACTERS:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def document_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    return in_batches(documents, size=lambda document: len(document.text))


@dataclass(frozen=True)
class Ranking:
    readings: Readings
    # Each reading's text and site in the batch, and its chance of being that site's pair.
    texts: np.ndarray
    sites: np.ndarray
    logits: np.ndarray
    confidences: np.ndarray

    def spans(self, chosen: np.ndarray) -> list[tuple[Span, tuple[Span, ...]]]:
        """The short span and the fragments of each of these readings."""
        readings, keys = self.readings, self.readings.keys[chosen]
        return readings.batch.spans(readings.windows[keys["window"]], keys["start"])

    def site_probabilities(self) -> np.ndarray:
        """For each reading, the chance that its site defines a pair at all."""
        starts = site_starts(self.sites)
        return spread(np.add.reduceat(self.confidences, starts), starts, len(self.sites))

    def best_of_each_site(self, among: np.ndarray, most: int) -> np.ndarray:
        """Each site's first three readings, and up to `most` that are not far behind its best."""
        order = among[np.lexsort((-self.logits[among], self.sites[among]))]
        sites, logits = self.sites[order], self.logits[order]
        firsts = np.searchsorted(sites, sites)
        places = np.arange(len(order)) - firsts
        return order[(places < 3) | ((places < most) & (logits > logits[firsts] - _FAR_BEHIND))]

    def taken(self) -> np.ndarray:
        """The best reading of each site, if it is likely enough."""
        likely = np.flatnonzero(self.confidences > SUGGESTED_ABOVE)
        order = likely[np.lexsort((-self.logits[likely], self.sites[likely]))]
        return order[site_starts(self.sites[order])]


class Ranker:
    def __init__(self, model: Model, known_pairs: KnownPairs | None = None) -> None:
        lexicon = model.whole_lexicon
        self.function_words = lexicon.function_words
        self.aligner = model.aligner()
        self.features = FeatureMaker(lexicon, known_pairs)
        self._extended = model.extended
        self._has_network = model.network is not None
        is_learned = model.network or model.adjustment
        self._scorer = Scorer(model.network, model.adjustment) if is_learned else None

    def batch(self, texts: Sequence[str], within: Span | None = None) -> Batch:
        batch = Batch(texts, within, self.function_words, self._extended)
        (find_in_every_layout if self._extended else find_as_in_paper)(batch)
        return batch

    def rank(self, batch: Batch) -> Iterator[Ranking]:
        """The batch's sites in order, a part at a time. A site without readings is left out."""
        for windows in batch.parts():
            if len(readings := self.aligner.read(batch, windows)):
                sites = windows["site"][readings.keys["window"]]
                logits = self._logits(readings)
                confidences = probabilities(logits, site_starts(sites))
                yield Ranking(readings, batch.sites["text"][sites], sites, logits, confidences)

    def _logits(self, readings: Readings) -> np.ndarray:
        if self._has_network:
            logits = np.zeros(len(readings))
        else:
            logits = baseline.logits(readings, self._extended)
        if self._scorer:
            logits += self._scorer.logits(readings.matrix, self.features.derived(readings))
        return logits
