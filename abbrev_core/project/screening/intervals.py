"""What a random sample of documents says about a rate in the documents that were not read."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

# The normal quantile for 95%.
_Z = 1.96
# A sample with few errors cannot show how they cluster. So the pairs of one document are taken to
# be right or wrong together with at least this correlation.
_LEAST_CORRELATION = 0.25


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
    # The unread documents vary by chance too, and the more so the fewer they are.
    documents = 1 / (1 / (len(sample) + more) + 1 / (unread - more))
    trials = documents * total / len(sample) / clustering
    # Wilson's score interval, with continuity correction.
    low = _wilson_bound(rate - 0.5 / trials, trials, -_Z) if rate > 0.5 / trials else 0.0
    high = _wilson_bound(rate + 0.5 / trials, trials, _Z) if rate < 1 - 0.5 / trials else 1.0
    return Interval(rate, low, high)


def _wilson_bound(rate: float, trials: float, z: float) -> float:
    margin = z * sqrt(rate * (1 - rate) / trials + z * z / (4 * trials * trials))
    return (rate + z * z / (2 * trials) + margin) / (1 + z * z / trials)
