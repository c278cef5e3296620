"""Words: runs of letters, or of digits."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.tables.arrays import CONTENT_WORD, NUMBER, STOP_WORD
from abbrev_core.extraction.tables.characters import DIGIT, LOWER, UPPER

_LONGEST_LISTED_WORD = 13
_GREEK_INITIALS = np.array([*map(ord, "abgdezetiklmnxoprsstupcpo")])


@helper
def word_continues(kinds: np.ndarray, at: int) -> bool:
    """Whether the character at `at` belongs to the same word as the one before it."""
    return kinds[at - 1] >= LOWER if kinds[at] >= LOWER else kinds[at - 1] == kinds[at] == DIGIT


@helper
def word_start(kinds: np.ndarray, end: int) -> int:
    """Where the letters that end here start, if they are few enough to be a listed word."""
    start = end
    while kinds[start - 1] >= LOWER and end - start <= _LONGEST_LISTED_WORD:
        start -= 1
    return start


@helper
def word_end(kinds: np.ndarray, start: int) -> int:
    end = start
    while kinds[end] >= LOWER and end - start <= _LONGEST_LISTED_WORD:
        end += 1
    return end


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


@helper
def latin(code: int) -> int:
    """The initial of a Greek letter's name. Any other code stays."""
    return _GREEK_INITIALS[code - ord("α")] if ord("α") <= code <= ord("ω") else int(code)


@helper
def find_tail(codes: np.ndarray, kinds: np.ndarray, window: np.record) -> tuple[int, int]:
    """The last part of a short form such as "IFN-gamma" or "DM2", and where the window has it."""
    end = window.short_end
    tail = end - 1
    while tail > window.short_start and kinds[tail - 1] == kinds[tail]:
        tail -= 1
    is_symbol = end - tail == 1 and codes[tail] >= ord("α")
    is_part = kinds[tail] == DIGIT or kinds[tail - 1] < DIGIT or end - tail > 3 or is_symbol
    if tail < window.short_start + 2 or kinds[tail] < DIGIT or not is_part:
        return 0, 0
    for at in range(window.end - 1, window.start - 1, -1):
        if latin(codes[at]) == latin(codes[tail]) and not word_continues(kinds, at):
            same = 0
            while same < end - tail and codes[at + same] == codes[tail + same]:
                same += 1
            is_same = same == end - tail and not word_continues(kinds, at + same)
            if is_same or is_symbol or codes[at] >= ord("α"):
                return tail, at
    return tail, 0


@kernel
def look_up(
    points: np.ndarray,
    code_of: np.ndarray,
    kind_of: np.ndarray,
    codes: np.ndarray,
    kinds: np.ndarray,
) -> None:
    for at in range(len(points)):
        # Emoji and all else past the basic plane count as one and the same mark.
        point = min(points[at], np.uint32(0xFFFF))
        codes[at], kinds[at] = code_of[point], kind_of[point]


@kernel
def hash_strings(
    codes: np.ndarray, kinds: np.ndarray, bounds: np.ndarray, hashes: np.ndarray
) -> None:
    for index in range(len(hashes)):
        hashes[index] = hash_of(codes, kinds, bounds[index], bounds[index + 1])
