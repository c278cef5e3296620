"""Looking up and scoring readings. Unlike a matrix product, this uses one thread, and a reading's
score does not depend on what else is in its batch."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel


@kernel
def find_rows(
    hashes: np.ndarray, keys: np.ndarray, buckets: np.ndarray, bits: int, rows: np.ndarray
) -> None:
    """Where each hash is among the sorted keys, or -1. `buckets` index them by their top bits."""
    for index in range(len(hashes)):
        bucket = (hashes[index] >> (64 - bits)) + (1 << (bits - 1))
        rows[index] = -1
        for row in range(buckets[bucket], buckets[bucket + 1]):
            if keys[row] == hashes[index]:
                rows[index] = row


@helper
def _add_weighted(row: np.ndarray, weights: np.ndarray, used: np.ndarray, sums: np.ndarray) -> None:
    # Most features are zero. Listing the others first takes no branch.
    count = np.uint64(0)
    for feature in range(len(row)):
        used[count] = feature
        count += np.uint64(row[feature] != 0)
    for index in range(count):
        value, own = np.sqrt(row[used[index]]), weights[used[index]]
        for unit in range(len(sums)):
            sums[unit] += value * own[unit]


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
