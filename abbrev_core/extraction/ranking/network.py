"""The ranker: a small network that scores each reading against its rivals and against "no pair"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.tables.features import FEATURES


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer of rectifiers, beside a direct weight for each feature."""

    features: tuple[str, ...]
    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray
    direct: np.ndarray

    @property
    def layer(self) -> np.ndarray:
        """A row for each of today's features. The last column holds the direct weights."""
        return by_name(np.column_stack([self.hidden, self.direct]), self.features)

    def logits(self, features: np.ndarray) -> np.ndarray:
        sums = features.astype(np.float32) @ self.layer
        return np.maximum(sums[:, :-1] + self.bias, 0) @ self.output + sums[:, -1]


def by_name(rows: np.ndarray, names: Sequence[str]) -> np.ndarray:
    """Rows that were stored under these names, in today's order. A new feature gets zeros."""
    stored = dict(zip(names, rows, strict=True))
    nothing = np.zeros(rows.shape[1:], rows.dtype)
    return np.array([stored.get(name, nothing) for name in FEATURES])


class Scorer:
    """A network and a project's adjustment, laid out for the kernel. Inputs are square roots."""

    def __init__(self, network: Network | None, adjustment: Mapping[str, float]) -> None:
        units = len(network.bias) if network else 0
        # The last column holds the direct weights.
        self._weights = np.zeros((len(FEATURES), units + 1), np.float32)
        self._bias, self._output = np.zeros(units + 1, np.float32), np.zeros(units, np.float32)
        if network:
            self._weights[:] = network.layer
            self._bias[:-1], self._output[:] = network.bias, network.output
        self._weights[:, -1] += [adjustment.get(name, 0) for name in FEATURES]

    def logits(self, measured: np.ndarray, derived: np.ndarray) -> np.ndarray:
        logits, sums = np.empty(len(measured)), np.empty_like(self._bias)
        layers = self._weights, self._bias, self._output
        compiled().score(
            measured, derived, *layers, np.empty(len(FEATURES), np.uint64), sums, logits
        )
        return logits


def site_starts(sites: np.ndarray) -> np.ndarray:
    """Where each run of equal numbers begins."""
    return np.flatnonzero(np.diff(sites, prepend=-1))


def spread(values: np.ndarray, starts: np.ndarray, size: int) -> np.ndarray:
    """Each run's value, at every member of the run."""
    return np.repeat(values, np.diff(starts, append=size), axis=0)


def probabilities(logits: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """A softmax over each site's readings and "no pair", whose logit is zero."""
    odds = np.exp(np.clip(logits, -60, 60))
    return odds / spread(1 + np.add.reduceat(odds, starts), starts, len(odds))
