"""Every 95% interval and bound that the program prints. Rates run from 0 to 1.

Rates over documents come from one Bayesian bootstrap. `most_wrong` is exact instead, because a
decision hangs on it, and its sample may be enlarged until the answer is the one that was hoped for.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from abbrev_core.evaluation.scores import Score

_RESAMPLES = 4000
_RISK = 0.05
# `most_wrong` holds for any rate of errors, and needs the fewest draws at about one in so many.
_USUAL_DRAWS_TO_AN_ERROR = 150

Counts = tuple[int, ...]
Sums = NDArray[np.float64]


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def __str__(self) -> str:
        return f"{self.value:.1%} (95% interval: {self.low:.1%} to {self.high:.1%})"


def _resampled(
    documents: Iterable[Counts], imagined: dict[Counts, float], rest: int = 0, times: float = 1
) -> Sums:
    """For each of the documents' counts, a row of what it may come to in others like them.

    The `imagined` documents keep a sample without errors from claiming certainty. The others are
    `rest` in number, or endless. Each real document counts so many `times`.
    """
    weights = {counts: times * number for counts, number in Counter(documents).items()}
    kinds = sorted(weights | imagined)
    chance = np.random.default_rng(0)
    shares = chance.dirichlet([weights.get(k, 0) + imagined.get(k, 0) for k in kinds], _RESAMPLES)
    drawn = chance.multinomial(rest, shares) if rest else shares
    return (drawn @ np.array(kinds, float)).T


def _share(right: Sums, wrong: Sums) -> Sums:
    return np.divide(right, right + wrong, out=np.ones_like(right), where=right + wrong > 0)


def _around(value: float, resampled: Sums) -> Interval:
    low, high = np.quantile(resampled, [_RISK / 2, 1 - _RISK / 2]).tolist()
    return Interval(value, min(low, value), max(high, value))


def _f1_counts(score: Score) -> Counts:
    return 2 * score.right, score.spurious + score.missed


def f1_of(scores: Sequence[Score]) -> float:
    right, wrong = _f1_counts(sum(scores, Score()))
    # Two who both find nothing agree.
    return right / (right + wrong) if right + wrong else 1.0


def f1_interval(by_document: Sequence[Score]) -> Interval:
    """F1, and what it may be on more documents of the same kind."""
    right, wrong = _resampled(map(_f1_counts, by_document), {(2, 0): 0.5, (0, 2): 0.5})
    return _around(f1_of(by_document), _share(right, wrong))


def f1_difference(before: Sequence[Score], after: Sequence[Score]) -> Interval:
    """By how much the second F1 is higher. Both are of the same documents, in the same order."""
    paired = (_f1_counts(old) + _f1_counts(new) for old, new in zip(before, after, strict=True))
    old_right, old_wrong, right, wrong = _resampled(paired, {(2, 0, 0, 2): 0.5, (0, 2, 2, 0): 0.5})
    return _around(
        f1_of(after) - f1_of(before), _share(right, wrong) - _share(old_right, old_wrong)
    )


def rate_in_the_rest(
    sample: Sequence[tuple[int, int]], unread: int, more: int = 0
) -> Interval | None:
    """The share of right pairs in the `unread` documents, from each read one's (right, wrong).

    With `more`, the interval to expect after reading so many more. None if the sample has no pair.
    """
    right, wrong = sum(found[0] for found in sample), sum(found[1] for found in sample)
    if not right + wrong:
        return None

    def leaning(imagined: dict[Counts, float]) -> Interval:
        sums = _resampled(sample, imagined, unread - more, 1 + more / len(sample))
        return _around(right / (right + wrong), _share(*sums))

    # Each end imagines only what speaks for it, as Clopper and Pearson's do. Errors come in
    # clusters, which a sample with few errors cannot show.
    return leaning({(0, 2): 0.5, (0, 4): 0.5})._replace(high=leaning({(4, 0): 1}).high)


class Draw(NamedTuple):
    """An item that was drawn at random, and its group, which was judged and set aside with it."""

    is_wrong: bool
    in_group: int
    wrong_in_group: int


def most_wrong(draws: Sequence[Draw], undrawn: int) -> int:
    """At most how many of the `undrawn` items are wrong, however often that has been asked.

    A number is ruled out if it makes these draws a twentieth as likely as a forecast does that
    learns from each of them. By Ville's inequality, that befalls the true number in at most one
    sample of twenty, however far the sample is taken (Waudby-Smith and Ramdas 2020).
    """
    is_wrong, in_group, wrong_in_group = np.array(draws, float).reshape(-1, 3).T

    def log_likelihood(chances: Sums) -> float:
        return float(np.log(np.where(is_wrong, chances, 1 - chances)).sum())

    def from_here_on(counts: Sums) -> Sums:
        return np.cumsum(counts[::-1])[::-1]

    earlier_errors = np.cumsum(is_wrong) - is_wrong
    forecast = (earlier_errors + 1) / (np.arange(len(draws)) + 1 + _USUAL_DRAWS_TO_AN_ERROR)
    least = log_likelihood(forecast) + log(_RISK)
    items_left, wrong_left = from_here_on(in_group) + undrawn, from_here_on(wrong_in_group)

    def fit(wrong: int) -> float:
        with np.errstate(divide="ignore"):
            return log_likelihood((wrong_left + wrong) / items_left)

    # The fit rises to one peak and then falls.
    peak = bisect_left(range(undrawn), True, key=lambda wrong: fit(wrong + 1) <= fit(wrong))
    return peak + bisect_left(range(peak + 1, undrawn + 1), True, key=lambda n: fit(n) < least)
