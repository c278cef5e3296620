"""Words: runs of letters, or of digits."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, inlined, kernel, wide
from abbrev_core.extraction.tables.arrays import CONTENT_WORD, NUMBER, STOP_WORD
from abbrev_core.extraction.tables.characters import CLOSER, DIGIT, LOWER, OPENER, SPACE, UPPER

_LONGEST_LISTED_WORD = 13
_GREEK_INITIALS = np.array([*map(ord, "abgdezetiklmnxoprsstupcpo")])


@inlined
def bit(code: int) -> int:
    """A character as one of 64 bits. Latin letters have a bit each."""
    return wide(1) << (wide(code) & 63)


@inlined
def depth_change(kind: int) -> int:
    return wide(kind == OPENER) - wide(kind == CLOSER)


@inlined
def is_greek(code: int) -> bool:
    return ord("α") <= code <= ord("ω")


@inlined
def common_length(codes: np.ndarray, at: int, others: np.ndarray, other: int, most: int) -> int:
    """How many codes from `at` on equal the `others` from `other` on."""
    same = 0
    while same < most and codes[at + same] == others[other + same]:
        same += 1
    return same


@inlined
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


@inlined
def mix(value: int, code: int) -> int:
    """One step of a hash, which takes characters from right to left."""
    return (wide(value) ^ wide(code)) * 0x2545F4914F6CDD1D + 0x632BE5AB


@inlined
def mix_spelling(value: int, codes: np.ndarray, kinds: np.ndarray, at: int) -> int:
    """As `mix`, but "haem", "oestr", "tumour" and "ise" count as "hem", "estr", "tumor", "ize"."""
    code, following = codes[at], codes[at + 1] if kinds[at + 1] == LOWER else 0
    if following == ord("e") and (code == ord("a") or code == ord("o")):
        return value
    is_our = following == ord("r") and code == ord("u") and codes[at - 1] == ord("o")
    if is_our and kinds[at - 2] >= LOWER and kinds[at - 3] >= LOWER:
        return value
    return mix(value, ord("s") if code == ord("z") and following else code)


@helper
def hash_of(codes: np.ndarray, kinds: np.ndarray, start: int, end: int) -> int:
    """A hash of the letters and digits alone, so that "beta-cell" and "Beta cell" agree."""
    value = wide(0)
    for at in range(end - 1, start - 1, -1):
        if kinds[at] >= DIGIT:
            value = mix(value, codes[at])
    return value


@inlined
def singular_end(codes: np.ndarray, kinds: np.ndarray, start: int, end: int) -> int:
    """Where a form ends without its plural "s"."""
    is_plural = end - start > 2 and codes[end - 1] == ord("s") and kinds[end - 1] == LOWER
    return end - 1 if is_plural else end


@inlined
def pass_bracket(value: int, after_bracket: int, kinds: np.ndarray, at: int) -> tuple[int, int]:
    """Going left, note the hash at a closer, and return to it at an opener that follows a space."""
    if kinds[at] == OPENER and kinds[at - 1] == SPACE and after_bracket:
        return after_bracket, after_bracket
    return value, value if kinds[at] == CLOSER else after_bracket


@helper
def long_form_hash(codes: np.ndarray, kinds: np.ndarray, start: int, end: int) -> int:
    """As `hash_of`, but the plural, British spelling and a nested "(LV)" make no difference."""
    value = after_bracket = wide(0)
    for at in range(singular_end(codes, kinds, start, end) - 1, start - 1, -1):
        if kinds[at] >= DIGIT:
            value = mix_spelling(value, codes, kinds, at)
        elif at > start:
            value, after_bracket = pass_bracket(value, after_bracket, kinds, at)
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
    last = end - 2 if kinds[end - 1] < DIGIT else end - 1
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
    return _GREEK_INITIALS[code - ord("α")] if is_greek(code) else wide(code)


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
    codes: np.ndarray, kinds: np.ndarray, spans: np.ndarray, as_long: bool, hashes: np.ndarray
) -> None:
    for index in range(len(hashes)):
        start, end = spans[index, 0], spans[index, 1]
        if as_long:
            hashes[index] = long_form_hash(codes, kinds, start, end)
        else:
            hashes[index] = hash_of(codes, kinds, start, end)
