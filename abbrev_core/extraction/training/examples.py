"""Decisions as examples for the ranker: each site's readings, and which of them are right."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from abbrev_core.extraction.ranking.feature_names import FEATURES
from abbrev_core.extraction.ranking.network import site_starts
from abbrev_core.extraction.ranking.ranker import Ranker, Ranking, document_batches
from abbrev_core.extraction.rules import Rules
from abbrev_core.extraction.training.rules import gold_pairs
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document, Pair, overlap


@dataclass(frozen=True)
class Examples:
    """A row for each reading. At a site with no right reading, "no pair" is right."""

    features: np.ndarray
    logits: np.ndarray
    right: np.ndarray
    starts: np.ndarray


def examples(
    ranker: Ranker, documents: Sequence[Document], lessons: Rules, progress: Progress = silent
) -> Examples:
    """The sites that curators have settled, but for those that a convention already explains."""
    features, logits = [np.zeros((0, len(FEATURES)), np.float32)], [np.zeros(0)]
    right, opens_site = [np.zeros(0, bool)], [np.zeros(0, bool)]
    done = 0
    for batch in document_batches(documents):
        progress("Training the ranker", done / len(documents))
        done += len(batch)
        for ranking in ranker.rank(ranker.batch([document.text for document in batch])):
            is_right, settled = _label(ranking, batch, lessons)
            if settled.any():
                features.append(ranker.features.of(ranking.readings)[settled])
                logits.append(ranking.logits[settled])
                right.append(is_right[settled])
                opens_site.append(np.diff(ranking.sites[settled], prepend=-1) > 0)
    starts = np.flatnonzero(np.concatenate(opens_site))
    return Examples(np.concatenate(features), np.concatenate(logits), np.concatenate(right), starts)


def _label(
    ranking: Ranking, documents: Sequence[Document], lessons: Rules
) -> tuple[np.ndarray, np.ndarray]:
    size = len(ranking.sites)
    right, settled = np.zeros(size, bool), np.zeros(size, bool)
    spans = ranking.spans(np.arange(size))
    starts = site_starts(ranking.sites).tolist()
    for start, end in zip(starts, [*starts[1:], size], strict=False):
        document = documents[ranking.texts[start]]
        gold = gold_pairs(document)
        shorts = {short for short, _ in spans[start:end]}
        forms = {document.text[slice(*short)] for short in shorts}
        # A definition that is repeated need not be marked twice.
        if wanted := {pair.forms for pair in gold if pair.short_form in forms}:
            right[start:end] = [
                Pair.at(document.text, *at).forms in wanted for at in spans[start:end]
            ]
        best = Pair.at(document.text, *spans[start + ranking.logits[start:end].argmax()])
        is_decided = any(
            pair.status != "suggested" and any(overlap(pair.short_span, short) for short in shorts)
            for pair in document.pairs
        )
        settled[start:end] = (
            document.status == "complete" or is_decided
        ) and not lessons.objection(best)
    return right, settled
