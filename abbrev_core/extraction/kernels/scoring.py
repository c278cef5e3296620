"""The network's forward pass. Unlike a matrix product, this uses one thread, and a reading's score
does not depend on what else is in its batch."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel


@helper
def _add_weighted(row: np.ndarray, weights: np.ndarray, used: np.ndarray, sums: np.ndarray) -> None:
    # Most features are zero. Listing the others first takes no branch.
    count = np.uint64(0)
    for feature in range(len(row)):
        used[count] = feature
        count += np.uint64(row[feature] != 0)
    # Four features a pass save most of the loads and stores of the sums.
    fours = np.int64(count) & ~3
    for index in range(0, fours, 4):
        a, b, c, d = used[index], used[index + 1], used[index + 2], used[index + 3]
        w, x, y, z = np.sqrt(row[a]), np.sqrt(row[b]), np.sqrt(row[c]), np.sqrt(row[d])
        for unit in range(len(sums)):
            first = w * weights[a, unit] + x * weights[b, unit]
            sums[unit] += first + (y * weights[c, unit] + z * weights[d, unit])
    for feature in used[fours:count]:
        value = np.sqrt(row[feature])
        for unit in range(len(sums)):
            sums[unit] += value * weights[feature, unit]


@kernel
def score(
    measured: np.ndarray,
    derived: np.ndarray,
    weights: np.ndarray,
    bias: np.ndarray,
    output: np.ndarray,
    used: np.ndarray,
    sums: np.ndarray,
    logits: np.ndarray,
) -> None:
    for index in range(len(logits)):
        for unit in range(len(sums)):
            sums[unit] = bias[unit]
        _add_weighted(measured[index], weights, used, sums)
        _add_weighted(derived[index], weights[measured.shape[1] :], used, sums)
        total = sums[-1]
        for unit in range(len(output)):
            total += max(sums[unit], np.float32(0)) * output[unit]
        logits[index] = total
