"""Cutting the text in and before a bracket into the stretches that may be forms."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper
from abbrev_core.extraction.kernels.short_forms import LONGEST, stands_out
from abbrev_core.extraction.kernels.words import depth_change, roles
from abbrev_core.extraction.tables.arrays import CALLING, JOINING, LINKING, NAMING
from abbrev_core.extraction.tables.characters import DIGIT, EM_DASH, LOWER, OPENER, SPACE, UPPER


@helper
def trimmed(codes: np.ndarray, kinds: np.ndarray, start: int, end: int) -> tuple[int, int]:
    """Without spaces, commas and quotation marks at either end. A prime, as in 5', stays."""
    quoted = False
    while start < end and (kinds[start] == SPACE or codes[start] in (ord('"'), ord("'"))):
        quoted |= kinds[start] != SPACE
        start += 1
    while end > start:
        code = codes[end - 1]
        is_quote = code == ord("'") and (quoted or kinds[end - 2] == LOWER)
        if not (is_quote or kinds[end - 1] == SPACE or code == ord('"') or code == ord(",")):
            break
        end -= 1
    return start, end


@helper
def _is_term(kinds: np.ndarray, start: int, end: int) -> bool:
    """Whether this is one word that looks like a short form, with any white space around it."""
    while kinds[start] == SPACE and start < end:
        start += 1
    for at in range(start, end - 1):
        if kinds[at] == SPACE:
            return False
    return stands_out(kinds, (start, end))


@helper
def part_end(codes: np.ndarray, kinds: np.ndarray, start: int, end: int) -> int:
    """Where a bracket's content is next divided. The comma of "2,4-D" does not divide it."""
    depth = 0
    for at in range(start, end):
        if kinds[at] < DIGIT:
            depth += depth_change(kinds[at])
            code, spaced = codes[at], kinds[at + 1] == SPACE
            after = at + 2 if spaced else at + 1
            wordy = kinds[after] >= LOWER and kinds[after + 1] >= LOWER
            # The dash of "UM- upper molar" parts a short form from its meaning.
            is_dash = code in (ord("-"), EM_DASH) and wordy and kinds[after + 1] == LOWER
            is_pause = code in (ord(","), ord(":")) or (is_dash and _is_term(kinds, start, at))
            divides = (
                code == ord(";")
                or (is_pause and spaced)
                or (wordy and code in (ord(","), ord("=")))
            )
            if divides and not depth:
                return at
    return end


@helper
def unnamed(
    codes: np.ndarray, kinds: np.ndarray, start: int, end: int, vocabulary: np.ndarray
) -> tuple[int, int]:
    """What is left of "hereafter called SF" or "SF for short" without the words that name it."""
    is_called = False
    for at in range(start, end):
        if kinds[at] == SPACE and at > start:
            # Once a word has called it a name, any small word may follow: "may be called".
            role = roles(codes, kinds, start, at, vocabulary, False)
            is_called |= role & CALLING != 0
            if not role & (NAMING | LINKING if is_called else NAMING):
                break
            start = at + 1
    for at in range(end - 1, start, -1):
        if kinds[at] == SPACE:
            if not roles(codes, kinds, at + 1, end, vocabulary, False) & NAMING:
                break
            end = at
    return trimmed(codes, kinds, start, end)


@helper
def first_alternative(
    codes: np.ndarray, kinds: np.ndarray, start: int, end: int, vocabulary: np.ndarray
) -> int:
    """Where the first name ends in "A or B", "A and B" or "A/B"; `start` if there is one name."""
    for at in range(start, end):
        if codes[at] == ord("/"):
            return at
        if kinds[at] == SPACE:
            stop = at + 1
            while kinds[stop] == LOWER:
                stop += 1
            return at if roles(codes, kinds, at + 1, stop, vocabulary, False) & JOINING else start
    return start


@helper
def token_before(codes: np.ndarray, kinds: np.ndarray, position: int) -> tuple[int, int]:
    """The last run of characters without white space, less any bracket that it leaves open."""
    _, end = trimmed(codes, kinds, max(0, position - LONGEST), position)
    start, depth = end, 0
    while start > end - LONGEST - 1 and kinds[start - 1] != SPACE:
        depth -= depth_change(kinds[start - 1])
        if depth < 0:
            break
        start -= 1
    return trimmed(codes, kinds, start, end)


@helper
def other_short_form(codes: np.ndarray, kinds: np.ndarray, token: tuple) -> tuple[int, int]:
    """The "mTOR" of "PI3K/mTOR", or for the last "2" all of "H 2 O 2"; or else the token."""
    start, end = token
    for at in range(end - 2, start, -1):
        if codes[at] == ord("/"):
            return at + 1, end
    if end - start > 1 or kinds[start] == LOWER:
        return token
    at = start
    while kinds[at - 1] == SPACE and kinds[at - 2] >= DIGIT and end - at < LONGEST:
        # A count, or a symbol such as "H", "CO" or "Fe".
        at -= 3 if kinds[at - 3] == UPPER else 2
        if kinds[at - 1] >= DIGIT or kinds[at] == LOWER:
            break
        start = at if kinds[at] == UPPER else start
    return start, end


@helper
def without_numeral(kinds: np.ndarray, span: tuple, short: tuple) -> tuple[int, int]:
    """Less the number by which a patent points to its drawing, as in "circuit board 210 (CB)"."""
    start, end = span
    at = end
    while at > start and kinds[at - 1] == DIGIT:
        at -= 1
    for letter in range(short[0], short[1]):
        if kinds[letter] == DIGIT:
            return span
    is_numeral = 1 < end - at < 5 and kinds[at - 1] == SPACE and kinds[at - 2] == LOWER
    return (start, at - 1) if is_numeral else span


@helper
def without_citation(codes: np.ndarray, kinds: np.ndarray, span: tuple) -> tuple[int, int]:
    """Less a closing "[12]" or "[3, 5-7]"."""
    start, end = span
    if codes[end - 1] == ord("]") and kinds[end - 2] == DIGIT:
        at = end - 2
        while at > start and kinds[at] < LOWER and kinds[at] != OPENER:
            at -= 1
        if codes[at] == ord("[") and kinds[at - 1] == SPACE:
            return trimmed(codes, kinds, start, at)
    return start, end


@helper
def without_glued_citation(
    codes: np.ndarray, kinds: np.ndarray, span: tuple, site: np.record
) -> tuple[int, int]:
    """Less the numbers of "Scale12,13 (HAS)", but not of "caspase3 (CASP3)"."""
    start, end = span
    at = end
    while at > start and (kinds[at - 1] == DIGIT or codes[at - 1] in (ord(","), ord("-"))):
        at -= 1
    if at == end or at < start + 4 or kinds[at] != DIGIT:
        return start, end
    for before in range(at - 4, at):
        if kinds[before] != LOWER:
            return start, end
    for inside in range(site.start, min(site.end, site.start + LONGEST)):
        if codes[inside] == codes[at]:
            return start, end
    return start, at
