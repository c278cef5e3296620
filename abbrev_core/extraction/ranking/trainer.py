"""Training the ranker on examples."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.ranking.network import Network, probabilities
from abbrev_core.extraction.tables.features import FEATURES
from abbrev_core.progress import Progress, silent

Adjustment = Mapping[str, float]

# The hidden units form so many small networks. They err differently, so their logits are averaged.
_MEMBERS = 3
_UNITS = 16
_BATCHES = 16
_DECAY = 3e-3
_DROPOUT = 0.3
# A rare feature is not scaled up by more than this allows, lest it be trusted too soon.
_LEAST_SPREAD = 0.25
# How firmly an adjustment is held to where it started, in sites of weight 1.
_PULL = 300.0
_NEWTON_STEPS = 6
# Beside a project's examples, one in so many of the easy shipped sites is kept.
SHIPPED_THINNING = 4
_CONSTANT = FEATURES.index("constant")


class Schedule(NamedTuple):
    epochs: int
    learning_rate: float


FROM_NOTHING = Schedule(30, 0.01)
QUICK_SCHEDULE = Schedule(12, 0.015)
_FROM_A_NETWORK = Schedule(6, 0.005)


class _Batch(NamedTuple):
    # Standardised, with the rows of a project's own examples last, from `first_own` on.
    features: np.ndarray
    first_own: int
    # For each of those rows: whether it trains the adjustment.
    adjusted: np.ndarray
    examples: Examples


class Trainer:
    """Shipped examples and a project's own, prepared once for several fits.

    All train the network. The project's complete documents also train the adjustment, which so
    takes up whatever its curators do differently. Decisions in unread documents do not: they
    may be one-sided, and no shipped example would hold the adjustment back.
    """

    def __init__(self, shipped: Examples, own: Examples | None = None) -> None:
        examples = Examples.joined([shipped, own or Examples()])
        sample = examples.features[:: 1 + len(examples.right) // 5000].astype(np.float32)
        self._mean, self._scale = sample.mean(0), np.maximum(sample.std(0), _LEAST_SPREAD)
        self._mean[_CONSTANT], self._scale[_CONSTANT] = 0, 1
        is_own = np.arange(len(examples)) >= len(shipped)
        self._shipped_weights = shipped.weights
        self._dealt = np.random.default_rng(0).permutation(len(examples)) % _BATCHES
        self._batches: dict[int, _Batch] = {}
        for number in np.unique(self._dealt).tolist():
            part = examples.at(chosen := self._dealt == number)
            features = part.features.astype(np.float32)
            features -= self._mean
            features /= self._scale
            first_own = part.sizes[~is_own[chosen]].sum()
            adjusted = ~part.partial.repeat(part.sizes)[first_own:]
            self._batches[number] = _Batch(features, first_own, adjusted, part)

    def train(
        self,
        own_weights: np.ndarray,
        start: Network | None = None,
        adjustment: Adjustment | None = None,
        progress: Progress = silent,
        without_start: Schedule = FROM_NOTHING,
    ) -> tuple[Network, dict[str, float]]:
        """Adam, with dropout on the features. The same examples give the same result."""
        weights = np.append(self._shipped_weights, own_weights).astype(np.float32)
        total = float(weights.sum())
        weights *= len(self._batches) / total
        shares = {number: weights[self._dealt == number] for number in self._batches}
        random = np.random.default_rng(0)
        if start and len(start.bias) != _MEMBERS * _UNITS:
            start = None
        epochs, learning_rate = _FROM_A_NETWORK if start else without_start
        held = self._standardised(as_weights(adjustment or {}))
        arrays = *(self._unfolded(start) if start else _random_start(random)), held
        parameters = [array.astype(np.float32) for array in arrays]
        moments = [(np.zeros_like(array), np.zeros_like(array)) for array in parameters]
        order = np.concatenate([random.permutation([*self._batches]) for _ in range(epochs)])
        for step, number in enumerate(order.tolist(), 1):
            progress("Training the ranker", step / len(order))
            slopes = _slopes(self._batches[number], shares[number], parameters, random)
            slopes[-1] += _PULL / total * (parameters[-1] - held)
            rate = learning_rate * (1 - step / len(order)) / (1 - 0.9**step)
            for array, (first, second), slope in zip(parameters, moments, slopes, strict=True):
                first += 0.1 * (slope - first)
                second += 0.01 * (slope * slope - second)
                array -= rate * first / (np.sqrt(second / (1 - 0.99**step)) + 1e-5)
        return self._folded(*parameters[:-1]), _as_adjustment(self._plain(parameters[-1]))

    def _standardised(self, weights: np.ndarray) -> np.ndarray:
        """The weights that do for standardised features what these do for plain ones."""
        found = weights * self._scale
        found[_CONSTANT] += self._mean @ weights
        return found

    def _plain(self, weights: np.ndarray) -> np.ndarray:
        found = weights / self._scale
        found[_CONSTANT] -= self._mean @ found
        return found

    def _unfolded(self, network: Network) -> tuple[np.ndarray, ...]:
        layer = np.column_stack([*map(self._standardised, network.layer.T)])
        layer[_CONSTANT, :-1] += network.bias
        return layer, network.output * _MEMBERS

    def _folded(self, layer: np.ndarray, output: np.ndarray) -> Network:
        layer = np.column_stack([*map(self._plain, layer.T)])
        bias = layer[_CONSTANT, :-1].copy()
        layer[_CONSTANT, :-1] = 0
        return Network(FEATURES, layer[:, :-1], bias, output / _MEMBERS, layer[:, -1])


def _random_start(random: np.random.Generator) -> tuple[np.ndarray, ...]:
    layer = random.normal(0, 0.5 / len(FEATURES) ** 0.5, (len(FEATURES), _MEMBERS * _UNITS + 1))
    layer[_CONSTANT], layer[_CONSTANT, -1] = 0, -4
    return layer, random.normal(0, 0.1, _MEMBERS * _UNITS)


def _slopes(
    batch: _Batch, weights: np.ndarray, parameters: list[np.ndarray], random: np.random.Generator
) -> list[np.ndarray]:
    """Each member has its own loss. All share the direct weights, the layer's last column."""
    (features, first_own, adjusted, examples), (layer, output, adjustment) = batch, parameters
    kept = (random.random((len(layer), _MEMBERS + 1)) > _DROPOUT) / np.float32(1 - _DROPOUT)
    kept[_CONSTANT] = 1
    kept = kept.repeat([_UNITS] * _MEMBERS + [1], axis=1)
    # A row for each unit, which makes the sums over members and sites run along memory.
    sums = (layer * kept).T @ features.T
    sums[-1, first_own:] += features[first_own:] @ adjustment * adjusted
    active = np.maximum(sums[:-1], 0).reshape(_MEMBERS, _UNITS, -1)
    outputs = output.reshape(_MEMBERS, 1, _UNITS)
    residuals = _residuals((outputs @ active)[:, 0] + sums[-1], examples, weights)
    np.multiply(active > 0, residuals[:, None], out=sums[:-1].reshape(active.shape))
    sums[-1] = residuals.mean(0)
    decay = _DECAY * layer
    decay[_CONSTANT] = 0
    return [
        (sums @ features).T * np.append(output, np.float32(1)) * kept + decay,
        (active @ residuals[:, :, None]).ravel() + _DECAY * output,
        sums[-1, first_own:] * adjusted @ features[first_own:],
    ]


def _chances(logits: np.ndarray, examples: Examples) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each reading's odds, and for each site the sums over all answers and over the right ones."""
    odds = np.exp(np.clip(logits, -40, 40))
    whole = 1 + np.add.reduceat(odds, examples.starts, axis=-1)
    right = examples.none_right + np.add.reduceat(odds * examples.right, examples.starts, axis=-1)
    return odds, whole, np.maximum(right, 1e-30)


def _residuals(logits: np.ndarray, examples: Examples, weights: np.ndarray) -> np.ndarray:
    """The slope of the loss at each logit."""
    odds, whole, right = _chances(logits, examples)
    believed, wanted = ((weights / sums).repeat(examples.sizes, -1) for sums in (whole, right))
    return odds * (believed - wanted * examples.right)


def losses(examples: Examples, network: Network, adjustment: Adjustment) -> np.ndarray:
    """For each site, minus the log probability that it is read rightly."""
    features = examples.features.astype(np.float32)
    _, whole, right = _chances(
        network.logits(features) + features @ as_weights(adjustment), examples
    )
    return np.log(whole / right)


def train_network(examples: Examples, progress: Progress = silent) -> Network:
    """A network from nothing."""
    return Trainer(examples).train(np.zeros(0), progress=progress)[0]


def train_again(
    shipped: Network, adjustment: Adjustment, own: Examples, texts: Collection[int]
) -> tuple[Network, Adjustment]:
    """Today's shipped network, trained on the examples that a model kept from these texts."""
    if not own.is_telling.any():
        return shipped, adjustment
    others = Examples.shipped().without(texts).thinned(SHIPPED_THINNING)
    return Trainer(others, own).train(own.weights, shipped, adjustment)


def train_adjustment(examples: Examples, start: Adjustment, pull: float) -> dict[str, float]:
    """For a model with no network: weights to add to the logits, each held to where it started."""
    if not len(examples):
        return dict(start)
    features, weights = examples.features.astype(float), np.zeros(len(FEATURES))
    shares = examples.weights.repeat(examples.sizes)
    for _ in range(_NEWTON_STEPS):
        logits = examples.logits + features @ weights
        weighted = features * probabilities(logits, examples.starts)[:, None]
        means = np.add.reduceat(weighted, examples.starts)
        curvature = (weighted.T * shares) @ features - (means.T * examples.weights) @ means
        slope = features.T @ _residuals(logits, examples, examples.weights) + pull * weights
        step = np.linalg.solve(curvature + pull * np.eye(len(weights)), slope)
        # Far from the optimum the curvature misleads, so no logit moves far at once.
        weights -= step / max(1.0, np.abs(features @ step).max(initial=0) / 4)
    return _as_adjustment(weights + as_weights(start))


def as_weights(adjustment: Adjustment) -> np.ndarray:
    return np.array([adjustment.get(name, 0) for name in FEATURES], np.float32)


def _as_adjustment(weights: np.ndarray) -> dict[str, float]:
    rounded = zip(FEATURES, weights.astype(float).round(5).tolist(), strict=True)
    return {name: weight for name, weight in rounded if weight}
