"""Expectation maximisation for the HMM, on unlabelled candidates and on gold pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.ranking.ranker import Ranker, in_batches
from abbrev_core.extraction.rules import Forms
from abbrev_core.extraction.tables import operations as op
from abbrev_core.progress import Progress, silent

# One pair that a curator has checked counts for so many that nobody has.
_GOLD_WEIGHT = 3.0
_TOLERANCE = 1e-3


@dataclass(frozen=True)
class Estimate:
    counts: Counts
    # Of the pairs that align, before each M step.
    log_likelihoods: list[float]
    converged: bool


def valid_candidates(
    model: Model, texts: Sequence[str], progress: Progress = silent
) -> list[Forms]:
    """Short form and whole window, leading gap and all, of each candidate that the model takes."""
    ranker, found, done = Ranker(model), [], 0
    for batch in in_batches(texts):
        progress("Reading texts", done / len(texts))
        done += len(batch)
        for ranking in ranker.rank(ranker.batch(batch)):
            readings, taken = ranking.readings, ranking.taken()
            longest = readings.windows["last"][readings.keys["window"][taken]] - 1
            for number, (short, window) in zip(
                ranking.texts[taken], ranking.spans(longest), strict=True
            ):
                text = batch[number]
                found.append((text[slice(*short)], " ".join(text[slice(*part)] for part in window)))
    return found


def maximise(
    model: Model,
    prior: Counts,
    unlabelled: Sequence[Forms],
    gold: Sequence[Forms] = (),
    iterations: int = 20,
    progress: Progress = silent,
) -> Estimate:
    """Start from the model's counts, and add those of `prior` at each M step."""
    counts, history = model.counts, list[float]()
    for iteration in range(iterations):
        progress("Training the alignment model", iteration / iterations)
        # A letter may lack a source only in a pair that a curator has checked.
        expected, likelihoods = model.aligner(counts.without_lost_letters()).expect(unlabelled)
        from_gold, gold_likelihoods = model.aligner(counts).expect(gold)
        # A gold long form comes without a window, so it says nothing about leading gaps.
        from_gold.transitions[[op.LG, op.START]] = from_gold.emissions[op.LG] = 0
        counts = prior + expected + from_gold * _GOLD_WEIGHT
        likelihoods = np.append(likelihoods, gold_likelihoods)
        history.append(float(np.log(likelihoods[likelihoods > 0]).sum()))
        if iteration and abs(history[-1] - history[-2]) <= _TOLERANCE * len(likelihoods):
            return Estimate(counts, history, converged=True)
    return Estimate(counts, history, converged=False)
