"""Words: runs of letters, or of digits."""

import numpy as np

from abbrev_core.extraction.candidates.characters import DIGIT, LOWER, UPPER
from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.tables import CONTENT_WORD, NUMBER, STOP_WORD

_LONGEST_LISTED_WORD = 13


@helper
def word_continues(kinds: np.ndarray, at: int) -> bool:
    """Whether the character at `at` belongs to the same word as the one before it."""
    return kinds[at - 1] >= LOWER if kinds[at] >= LOWER else kinds[at - 1] == kinds[at] == DIGIT


@helper
def mix(value: int, code: int) -> int:
    """One step of a hash, which takes characters from right to left."""
    return (value ^ code) * 0x2545F4914F6CDD1D + 0x632BE5AB


@helper
def hash_of(codes: np.ndarray, kinds: np.ndarray, start: int, end: int) -> int:
    """A hash of the letters and digits alone, so that "beta-cell" and "Beta cell" agree."""
    value = 0
    for at in range(end - 1, start - 1, -1):
        if kinds[at] >= DIGIT:
            value = mix(value, codes[at])
    return value


@helper
def roles(
    codes: np.ndarray,
    kinds: np.ndarray,
    start: int,
    end: int,
    vocabulary: np.ndarray,
    any_case: bool,
) -> int:
    """The roles that a word has in the vocabulary, as bits."""
    # Capitals make a name of it, as in "vitamin A" and "NO synthase".
    last = end - 1 - (kinds[end - 1] < DIGIT)
    if end - start > _LONGEST_LISTED_WORD or (kinds[last] == UPPER and not any_case):
        return 0
    value = hash_of(codes, kinds, start, end)
    slot = (value >> 32) & (len(vocabulary) - 1)
    while vocabulary[slot, 1] and vocabulary[slot, 0] != value:
        slot = (slot + 1) & (len(vocabulary) - 1)
    return vocabulary[slot, 1]


@helper
def word_class(
    codes: np.ndarray, kinds: np.ndarray, start: int, end: int, vocabulary: np.ndarray
) -> int:
    if kinds[start] == DIGIT:
        return NUMBER
    if end - start == 1 and codes[start] == ord("s") and codes[start - 1] == ord("'"):
        return STOP_WORD
    return (
        STOP_WORD
        if roles(codes, kinds, start, end, vocabulary, False) & STOP_WORD
        else CONTENT_WORD
    )


@kernel
def hash_strings(
    codes: np.ndarray, kinds: np.ndarray, bounds: np.ndarray, hashes: np.ndarray
) -> None:
    for index in range(len(hashes)):
        hashes[index] = hash_of(codes, kinds, bounds[index], bounds[index + 1])
