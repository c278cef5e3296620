"""What can be a short form."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper
from abbrev_core.extraction.kernels.words import roles
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.arrays import LABEL, POINTER, UNIT
from abbrev_core.extraction.tables.characters import CLOSER, DIGIT, LOWER, OPENER, SPACE, UPPER

LONGEST, _LONGEST_IN_PAPER = 22, 15
_MOST_WORDS = 3


@helper
def _is_statistic(
    codes: np.ndarray, kinds: np.ndarray, at: int, start: int, extended: bool
) -> bool:
    """Whether the mark at `at` makes a statistic, as in "n = 3", "4 %", "5 +/- 1" or "OR 1.4"."""
    code = codes[at]
    if code == ord("%"):
        return kinds[at - 1] == DIGIT or kinds[at - 2] == DIGIT
    if code == ord("/"):
        return codes[at - 1] == ord("+") and kinds[at + 2] in (SPACE, DIGIT)
    if code == ord(".") and kinds[at - 1] == kinds[at + 1] == DIGIT:
        while at > start and (kinds[at - 1] == DIGIT or codes[at - 1] == ord("-")):
            at -= 1
        is_version = codes[at - 2] == ord("v") and kinds[at - 3] == SPACE
        return kinds[at - 1] == SPACE and not (extended and is_version)
    return ord("<") <= code <= ord(">") or code in (ord("≤"), ord("≥"), ord("±"))


@helper
def objection(
    codes: np.ndarray, kinds: np.ndarray, span: tuple, extended: bool, vocabulary: np.ndarray
) -> int:
    """The reason why this cannot be a short form, or zero."""
    start, end = span
    first_letter = first_space = end
    words, depth = 1, 0
    for at in range(start, end):
        kind = kinds[at]
        if kind >= LOWER:
            first_letter = min(first_letter, at)
        elif kind == SPACE:
            # The single characters of "H 2 O 2" do not count.
            is_single = extended and (at + 2 == end or kinds[at + 2] == SPACE)
            words += kinds[at - 1] != SPACE and not is_single
            first_space = min(first_space, at)
        elif kind != DIGIT:
            depth += (kind == OPENER) - (kind == CLOSER)
            if not depth and _is_statistic(codes, kinds, at, start, extended):
                return c.STATISTIC
    if first_letter == end:
        return c.NO_LETTERS
    if first_letter == first_space + 1 and kinds[first_space - 1] == DIGIT:
        # "5 mg" is a quantity, and "5 alpha-reductase" is not.
        stop = first_letter
        while stop < end and kinds[stop] >= LOWER:
            stop += 1
        is_small = kinds[first_letter] == LOWER and codes[stop] != ord("-")
        if is_small or roles(codes, kinds, first_letter, stop, vocabulary, True) & UNIT:
            return c.STATISTIC
    if end - start > (LONGEST if extended else _LONGEST_IN_PAPER) or words > _MOST_WORDS or depth:
        return c.NO_SHORT_FORM
    if first_space == end:
        # Marks do not count in a word's roles, but "i.v." is no numeral.
        role = POINTER if end - start > 2 and codes[start + 1] == ord(".") else LABEL
        return c.LABEL if roles(codes, kinds, start, end, vocabulary, False) & role else 0
    is_year = kinds[end - 5] == SPACE and kinds[end - 1] == kinds[end - 3] == DIGIT
    is_year = is_year and codes[end - 4] in (ord("1"), ord("2")) and kinds[start + 1] == LOWER
    return (
        c.LABEL
        if is_year or roles(codes, kinds, start, first_space, vocabulary, False) & POINTER
        else 0
    )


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
