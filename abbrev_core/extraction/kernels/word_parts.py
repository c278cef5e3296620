"""Where the parts of a word start, as in "electro|cardio|gram", by the letters on either side."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.words import mix
from abbrev_core.extraction.tables.arrays import PART_CONTEXTS, PART_SLOTS
from abbrev_core.extraction.tables.characters import LOWER

# In nats. With more than the most, a letter would sooner be left without a source.
_MOST_PENALTY = 2.5
_MOST_AFTER_A_MATCH = 1.6
# A place with this logit has half of the most.
_USUAL_LOGIT = -1.5


@helper
def _find_slots(codes: np.ndarray, kinds: np.ndarray, at: int, slots: np.ndarray) -> None:
    """The slots of the weights of the two to five letters from `at` on, and of those before it."""
    place = 0
    for step in (1, -1):
        value, here = np.int64(step), at if step == 1 else at - 1
        for size in range(PART_CONTEXTS // 2 + 1):
            is_letter = kinds[here] >= LOWER
            value = mix(value, codes[here] if is_letter else 0)
            here += step if is_letter else 0
            if size:
                slots[place] = (value >> 32) & (PART_SLOTS - 1)
                place += 1


@helper
def penalty_for_inner_letter(
    codes: np.ndarray,
    kinds: np.ndarray,
    at: int,
    letter: int,
    follows_on: bool,
    weights: np.ndarray,
    slots: np.ndarray,
) -> float:
    """How much less likely the short form's `letter` is to come from `at` than from a part's start.

    With `follows_on`, the two forms also share the character before, as in a clipping.
    """
    if not len(weights) or kinds[at] != LOWER or (follows_on and kinds[letter] == LOWER):
        return 0.0
    _find_slots(codes, kinds, at, slots)
    logit = 0.0
    for slot in slots:
        logit += weights[slot]
    most = _MOST_AFTER_A_MATCH if follows_on else _MOST_PENALTY
    return most / (1 + np.exp(0.8 * (logit - _USUAL_LOGIT)))


@kernel
def find_part_slots(
    codes: np.ndarray, kinds: np.ndarray, places: np.ndarray, slots: np.ndarray
) -> None:
    for index in range(len(places)):
        _find_slots(codes, kinds, places[index], slots[index])
