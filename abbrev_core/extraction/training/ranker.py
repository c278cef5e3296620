"""Fitting the ranker to examples."""

from collections.abc import Sequence

import numpy as np

from abbrev_core.extraction.ranking.feature_names import FEATURES
from abbrev_core.extraction.ranking.network import Network, probabilities, site_starts, spread
from abbrev_core.extraction.training.examples import Examples
from abbrev_core.progress import Progress, silent

# Networks that start from different weights err differently, so their logits are averaged.
_MEMBERS = 3
_UNITS = 16
_EPOCHS = 30
_BATCHES = 16
_LEARNING_RATE = 0.01
_DECAY = 1.5e-3
_DROPOUT = 0.2
# A rare feature is not scaled up by more than this allows, lest it be trusted too soon.
_LEAST_SPREAD = 0.25
_NEWTON_STEPS = 6
# Readings that are this unlikely, and wrong, have nothing to teach.
_NEGLIGIBLE = -14.0


def residuals(logits: np.ndarray, right: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The slope, at each logit, of minus the log probability that a site is read rightly."""
    believed = probabilities(logits, starts)
    wanted = (believed + 1e-30) * right
    total = spread(np.add.reduceat(wanted, starts), starts, len(wanted))
    return believed - wanted / np.maximum(total, 1e-30)


def fit_network(examples: Examples, progress: Progress = silent) -> Network:
    """The same examples give the same network."""
    mean, scale = examples.features.mean(0), np.maximum(examples.features.std(0), _LEAST_SPREAD)
    standard = (examples.features - mean) / scale
    sites = spread(np.arange(len(examples.starts)), examples.starts, len(standard))
    members = []
    for seed in range(_MEMBERS):
        progress("Training the ranker", seed / _MEMBERS)
        random = np.random.default_rng(seed)
        dealt = random.permutation(len(examples.starts))[sites] % _BATCHES
        chosen = (dealt == batch for batch in np.unique(dealt))
        batches = [(standard[own], examples.right[own], site_starts(sites[own])) for own in chosen]
        members.append(_descend(batches, random))
    layers, biases, outputs = zip(*members, strict=True)
    layer = np.hstack([own[:, :-1] for own in layers] + [np.mean(layers, axis=0)[:, -1:]])
    bias = np.append([own[:-1] for own in biases], np.mean(biases, axis=0)[-1])
    # Standardising is folded into the weights.
    layer /= scale[:, None]
    bias -= mean @ layer
    layer[FEATURES.index("constant"), -1] += bias[-1]
    return Network(FEATURES, layer[:, :-1], bias[:-1], np.hstack(outputs) / _MEMBERS, layer[:, -1])


def _descend(
    batches: Sequence[tuple[np.ndarray, ...]], random: np.random.Generator
) -> list[np.ndarray]:
    """Adam, with dropout on the features. The layer's last unit is the direct, linear one."""
    size = len(FEATURES)
    start = (
        random.normal(0, 0.5 / size**0.5, (size, _UNITS + 1)),
        np.append(np.zeros(_UNITS), -4),
        random.normal(0, 0.1, _UNITS),
    )
    parameters = layer, bias, output = [array.astype(np.float32) for array in start]
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in parameters]
    order = np.concatenate([random.permutation(len(batches)) for _ in range(_EPOCHS)])
    for step, batch in enumerate(order.tolist(), 1):
        features, right, starts = batches[batch]
        kept = (random.random((size, 1)) > _DROPOUT).astype(np.float32) / (1 - _DROPOUT)
        sums = features @ (layer * kept) + bias
        active = np.maximum(sums[:, :-1], 0)
        slope = residuals(active @ output + sums[:, -1], right, starts) / len(starts)
        inner = slope[:, None] * np.column_stack([(active > 0) * output, np.ones_like(slope)])
        slopes = (
            features.T @ inner * kept + _DECAY * layer,
            inner.sum(0),
            slope @ active + _DECAY * output,
        )
        rate = _LEARNING_RATE * (1 - step / len(order))
        for array, (first, second), own in zip(parameters, moments, slopes, strict=True):
            first += 0.1 * (own - first)
            second += 0.01 * (own * own - second)
            array -= rate * first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.99**step)) + 1e-6)
    return parameters


def fit_adjustment(examples: Examples, pull: float) -> dict[str, float]:
    """Weights to add to the prior's logits, each pulled toward zero with this strength."""
    if not len(examples.starts):
        return {}
    # Each site keeps its first reading, so that none is left empty.
    kept = (examples.logits > _NEGLIGIBLE) | examples.right
    kept[examples.starts] = True
    features, right = examples.features[kept].astype(float), examples.right[kept]
    prior, starts = examples.logits[kept], np.cumsum(kept)[examples.starts] - 1
    weights = np.zeros(len(FEATURES))
    for _ in range(_NEWTON_STEPS):
        logits = prior + features @ weights
        believed = probabilities(logits, starts)
        weighted = features * believed[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ features - means.T @ means + pull * np.eye(len(weights))
        slope = features.T @ residuals(logits, right, starts) + pull * weights
        step = np.linalg.solve(curvature, slope)
        # Far from the optimum the curvature misleads, so no logit moves far at once.
        weights -= step / max(1.0, np.abs(features @ step).max(initial=0) / 4)
    return dict(zip(FEATURES, weights.round(5).tolist(), strict=True))
