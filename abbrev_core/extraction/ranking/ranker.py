"""From texts to a probability for every reading."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from abbrev_core.extraction.alignment.aligner import Aligner, Readings
from abbrev_core.extraction.candidates.batch import Batch
from abbrev_core.extraction.candidates.finders import find_as_in_paper, find_in_every_layout
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.ranking import baseline
from abbrev_core.extraction.ranking.features import FeatureMaker
from abbrev_core.extraction.ranking.lexicon import KnownPairs
from abbrev_core.extraction.ranking.network import Scorer, probabilities, site_starts, spread
from abbrev_core.extraction.tables.arrays import DERIVED
from abbrev_core.extraction.tables.layouts import IS_DOUBTFUL, IS_WHOLE
from abbrev_core.records import Document, Span

# A reading is suggested from this confidence on.
THRESHOLD = 0.5
# What authors list as an abbreviation is one, nine times in ten, even if it does not align.
_LEAST_FOR_AN_ENTRY = 2.2
# In a doubtful layout, a reading with so many flaws can be a likely miss, but not a suggestion.
_MOST_FLAWS = 1.5
_MOST_FOR_A_WEAK_READING = -1.0
# Gold has too few pairs whose words are out of order for the network to trust them enough.
_BONUS_FOR_ALL_INITIALS = 1.5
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
        return np.flatnonzero(self.confidences > THRESHOLD)


class Ranker:
    def __init__(self, model: Model, known_pairs: KnownPairs | None = None) -> None:
        lexicon = model.whole_lexicon
        self.function_words = lexicon.function_words
        substitutions = model.rules.substitutions
        self.aligner = Aligner(model.counts, model.extended, substitutions, self.function_words)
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
        layouts = readings.windows["layout"][readings.keys["window"]]
        logits = np.zeros(len(readings)) if self._has_network else baseline.logits(readings)
        if self._scorer:
            derived = self.features.derived(readings)
            logits += self._scorer.logits(readings.matrix, derived)
            logits[_is_reordered(readings.measures)] += _BONUS_FOR_ALL_INITIALS
            doubtful = np.flatnonzero(IS_DOUBTFUL[layouts])
            found = derived[doubtful].view(DERIVED)[:, 0]
            is_weak = found["flaws"] + readings.measures["one_word"][doubtful] >= _MOST_FLAWS
            weak = doubtful[is_weak & (found["known_pair"] == 0)]
            logits[weak] = np.minimum(logits[weak], _MOST_FOR_A_WEAK_READING)
        is_whole = IS_WHOLE[layouts]
        logits[is_whole] = np.maximum(logits[is_whole], _LEAST_FOR_AN_ENTRY)
        return logits


def _is_reordered(measures: np.ndarray) -> np.ndarray:
    """As in "receptor for nerve growth factor (NGFR)": all the initials, in another order."""
    found = np.flatnonzero(measures["free_pieces"] + measures["spare_words"] == 0)
    own = measures.take(found)
    is_moved = (own["first_fills"] > 0) & (own["first_same_initial"] == 0)
    return found[is_moved & (own["short_upper"] > 2) & (own["stop_words"] > 0)]
