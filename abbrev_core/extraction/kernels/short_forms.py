"""What can be a short form."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper
from abbrev_core.extraction.kernels.words import depth_change, roles
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.arrays import LABEL, POINTER, UNIT
from abbrev_core.extraction.tables.characters import DIGIT, LOWER, SPACE, UPPER

LONGEST, _LONGEST_IN_PAPER = 22, 15
_MOST_WORDS = 3


@helper
def _decimal_start(codes: np.ndarray, kinds: np.ndarray, at: int, start: int) -> int:
    """Where the number starts whose decimal point is at `at`, if it is a word of its own; or 0."""
    if codes[at] != ord(".") or not kinds[at - 1] == kinds[at + 1] == DIGIT:
        return 0
    while at > start and (kinds[at - 1] == DIGIT or codes[at - 1] == ord("-")):
        at -= 1
    return at if kinds[at - 1] == SPACE else 0


@helper
def _is_statistic(codes: np.ndarray, kinds: np.ndarray, at: int, start: int) -> bool:
    """Whether the mark at `at` makes a statistic, as in "n = 3", "4 %", "5 +/- 1" or "OR 1.42"."""
    code = codes[at]
    if code == ord("%"):
        return kinds[at - 1] == DIGIT or kinds[at - 2] == DIGIT
    if code == ord("/"):
        return codes[at - 1] == ord("+") and kinds[at + 2] in (SPACE, DIGIT)
    is_relation = ord("<") <= code <= ord(">") or code in (ord("≤"), ord("≥"), ord("±"))
    return is_relation or _decimal_start(codes, kinds, at, start) > 0


@helper
def may_be_version(codes: np.ndarray, kinds: np.ndarray, span: tuple) -> bool:
    """Whether it is a name and a number with one decimal, as "RECIST 1.1" and "OR 1.4" both are."""
    start, end = span
    return _decimal_start(codes, kinds, end - 2, start) > start and stands_out(kinds, span)


@helper
def _is_quantity(
    codes: np.ndarray, kinds: np.ndarray, start: int, end: int, vocabulary: np.ndarray
) -> bool:
    """Whether the first letters, at `start`, are a unit: "5 mg", but not "5 alpha-reductase"."""
    stop = start
    while stop < end and kinds[stop] >= LOWER:
        stop += 1
    is_small = kinds[start] == LOWER and codes[stop] != ord("-")
    return is_small or roles(codes, kinds, start, stop, vocabulary, True) & UNIT != 0


@helper
def _is_label(
    codes: np.ndarray, kinds: np.ndarray, span: tuple, first_space: int, vocabulary: np.ndarray
) -> bool:
    """As "ii", "Fig. 3" and "Sato 1999" are."""
    start, end = span
    if first_space == end:
        # Marks do not count in a word's roles, but "i.v." is no numeral.
        role = POINTER if end - start > 2 and codes[start + 1] == ord(".") else LABEL
        return roles(codes, kinds, start, end, vocabulary, False) & role != 0
    is_year = kinds[end - 5] == SPACE and kinds[end - 1] == kinds[end - 3] == DIGIT
    is_year = is_year and codes[end - 4] in (ord("1"), ord("2")) and kinds[start + 1] == LOWER
    return is_year or roles(codes, kinds, start, first_space, vocabulary, False) & POINTER != 0


@helper
def _is_too_long(kinds: np.ndarray, span: tuple, extended: bool) -> bool:
    start, end = span
    if end - start > (LONGEST if extended else _LONGEST_IN_PAPER):
        return True
    words = 1
    for at in range(start, end):
        # The single characters of "H 2 O 2" do not count.
        is_single = extended and (at + 2 == end or kinds[at + 2] == SPACE)
        words += kinds[at] == SPACE and kinds[at - 1] != SPACE and not is_single
    return words > _MOST_WORDS


@helper
def objection(
    codes: np.ndarray, kinds: np.ndarray, span: tuple, extended: bool, vocabulary: np.ndarray
) -> int:
    """The reason why this cannot be a short form, or zero."""
    start, end = span
    first_letter = first_space = end
    depth, version_point = 0, end - 2 if extended and may_be_version(codes, kinds, span) else -1
    for at in range(start, end):
        if kinds[at] >= LOWER:
            first_letter = min(first_letter, at)
        elif kinds[at] == SPACE:
            first_space = min(first_space, at)
        elif kinds[at] != DIGIT:
            depth += depth_change(kinds[at])
            if not depth and at != version_point and _is_statistic(codes, kinds, at, start):
                return c.STATISTIC
    if first_letter == end:
        return c.NO_LETTERS
    follows_number = first_letter == first_space + 1 and kinds[first_space - 1] == DIGIT
    if follows_number and _is_quantity(codes, kinds, first_letter, end, vocabulary):
        return c.STATISTIC
    if depth or _is_too_long(kinds, span, extended):
        return c.NO_SHORT_FORM
    return c.LABEL if _is_label(codes, kinds, span, first_space, vocabulary) else 0


@helper
def stands_out(kinds: np.ndarray, span: tuple) -> bool:
    """Whether a word looks like a short form even where nothing else says that it is one."""
    start, end = span
    for at in range(start + 1, end):
        if kinds[at] == SPACE:
            break
        if kinds[at] == UPPER or (kinds[at] == DIGIT and kinds[start] >= LOWER):
            return True
    return False
