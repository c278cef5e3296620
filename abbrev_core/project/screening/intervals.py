"""What a random sample of documents says about a rate in the documents that were not read."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

# The normal quantile for 95%.
_Z = 1.96
# A sample with few errors cannot show how they cluster. So the pairs of one document are taken to
# be right or wrong together with at least this correlation.
_LEAST_CORRELATION = 0.15


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def __str__(self) -> str:
        return f"{self.value:.1%} (95% interval: {self.low:.1%} to {self.high:.1%})"


def predict(sample: Sequence[tuple[int, int]], unread: int, more: int = 0) -> Interval | None:
    """The rate among the `unread` documents, from each read one's (right pairs, all pairs).

    With `more`, the interval to expect after reading so many more. None if the sample has no pair.
    """
    if not (total := sum(pairs for _, pairs in sample)):
        return None
    rate = sum(right for right, _ in sample) / total
    # Errors come in clusters, so a pair counts for less than one independent trial.
    spread = sum((right - rate * pairs) ** 2 for right, pairs in sample)
    observed = spread / (total * rate * (1 - rate)) if 0 < rate < 1 else 1
    neighbours = sum(pairs * (pairs - 1) for _, pairs in sample) / total
    clustering = max(observed, 1 + _LEAST_CORRELATION * neighbours)
    trials_a_document = total / len(sample) / clustering
    read, rest = (trials_a_document * n for n in (len(sample) + more, unread - more))
    return Interval(rate, _bound(rate, read, rest, -1), _bound(rate, read, rest, 1))


def _bound(rate: float, read: float, rest: float, side: int) -> float:
    """The furthest rate of the rest that a test for two proportions would not tell from `rate`.

    The test is the score test with continuity correction. For an endless rest, that is Wilson's.
    """
    spread, weight = 1 / read + 1 / rest, rest / (read + rest)
    if not 0 < (rate := rate + side * spread / 2) < 1:
        return 1.0 if side > 0 else 0.0
    # The distance d solves d² = z² spread p (1 - p), with the pooled rate p = rate + weight d.
    scale = _Z * _Z * spread
    a, b, c = 1 + scale * weight**2, scale * weight * (2 * rate - 1), -scale * rate * (1 - rate)
    distance = (-b + side * sqrt(b * b - 4 * a * c)) / (2 * a)
    return min(max(rate + distance, 0.0), 1.0)
