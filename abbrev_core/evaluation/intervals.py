"""How far a score may be from the one that more documents of the same kind would give."""

from collections.abc import Sequence

import numpy as np

from abbrev_core.evaluation.scores import Score

_RESAMPLES = 1000


def f1_interval(by_document: Sequence[Score]) -> tuple[float, float]:
    """The 95% interval, by a seeded Bayesian bootstrap over documents."""
    rows = [(score.right, score.spurious + score.missed) for score in by_document]
    # Half a document of each sort keeps a perfect score from claiming certainty.
    kinds, counts = np.unique([*rows, (1, 0), (0, 2)], axis=0, return_counts=True)
    counts = counts - 0.5 * ((kinds == (1, 0)).all(1) | (kinds == (0, 2)).all(1))
    right, wrong = (np.random.default_rng(0).dirichlet(counts, _RESAMPLES) @ kinds).T
    low, high = np.percentile(200 * right / (2 * right + wrong), [2.5, 97.5]).tolist()
    f1 = sum(by_document, Score()).f1
    return min(low, f1), max(high, f1)
