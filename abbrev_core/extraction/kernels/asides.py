"""Brackets that only look like definitions: units, labels, people's initials and addresses."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper
from abbrev_core.extraction.kernels.words import roles, word_start
from abbrev_core.extraction.tables import arrays
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.characters import CLOSER, DIGIT, LOWER, OPENER, SPACE, UPPER

# Panel labels stand within so many characters of one another, and a unit's name of its symbol.
_LABELS_APART = 600
_LONGEST_UNIT_NAME = 40


@helper
def _is_unit(
    codes: np.ndarray, kinds: np.ndarray, site: np.record, outside: tuple, vocabulary: np.ndarray
) -> bool:
    """As in "graft weight (kg)", but not in "kilograms (kg)"."""
    start = end = site.start + 1
    while kinds[end] >= DIGIT:
        end += 1
    if kinds[start] != LOWER or (end < site.end - 1 and codes[end] != ord("/")):
        return False
    if not roles(codes, kinds, start, end, vocabulary, True) & arrays.METRIC_UNIT:
        return False
    for at in range(max(outside[0], outside[1] - _LONGEST_UNIT_NAME), outside[1] - 6):
        is_start = kinds[at - 1] < LOWER and kinds[at] >= LOWER
        if is_start and roles(codes, kinds, at, at + 4, vocabulary, True) & arrays.METRIC_PREFIX:
            return False
    return True


@helper
def _is_panel_label(codes: np.ndarray, kinds: np.ndarray, site: np.record, block: tuple) -> bool:
    """As in "(A) … (B) … (C)": a letter in brackets beside its neighbour in the alphabet."""
    letter = codes[site.start + 1]
    if site.end - site.start != 3 or kinds[site.start + 1] != UPPER or letter > ord("h"):
        return False
    start, end, wanted = max(block[0], site.start - _LABELS_APART), site.start, letter - 1
    if letter == ord("a"):
        start, end, wanted = site.end, min(block[1], site.end + _LABELS_APART), letter + 1
    for at in range(start, end):
        if codes[at] == wanted and kinds[at - 1] == OPENER and kinds[at + 1] == CLOSER:
            return True
    return False


@helper
def _are_initials(
    codes: np.ndarray, kinds: np.ndarray, site: np.record, outside: tuple, vocabulary: np.ndarray
) -> bool:
    """As in "two reviewers (TR and AB)", but not in "principal investigator (PI)"."""
    last = word_start(kinds, outside[1])
    if not roles(codes, kinds, last, outside[1], vocabulary, False) & arrays.PEOPLE:
        return False
    start = end = site.start + 1
    while kinds[end] == UPPER:
        end += 1
    is_whole = end + np.int64(kinds[end] == LOWER) == site.end - 1
    spells = is_whole and codes[end - 1] == codes[last]
    return kinds[start] == UPPER and end - start <= 3 and not spells


@helper
def aside(
    codes: np.ndarray,
    kinds: np.ndarray,
    site: np.record,
    block: tuple,
    outside: tuple,
    vocabulary: np.ndarray,
) -> int:
    """A reason to doubt or to rule out this bracket, whatever its letters, or zero."""
    if kinds[site.start - 1] >= DIGIT and kinds[site.end] == DIGIT:
        return c.FORMULA
    if _is_unit(codes, kinds, site, outside, vocabulary):
        return c.UNIT
    if _is_panel_label(codes, kinds, site, block):
        return c.PANEL
    return c.INITIALS if _are_initials(codes, kinds, site, outside, vocabulary) else 0


@helper
def ends_in_address(
    codes: np.ndarray, kinds: np.ndarray, start: int, end: int, vocabulary: np.ndarray
) -> bool:
    """As in "…, San Jose, CA", but not in "Myocardial Infarction, MI"."""
    place = end
    while place > start and (kinds[place - 1] >= LOWER or codes[place - 1] == ord(".")):
        place -= 1
    if kinds[place] != UPPER or codes[place - 2] != ord(","):
        return False
    if not roles(codes, kinds, place, end, vocabulary, True) & arrays.PLACE:
        return False
    town, words = place - 2, 1
    while town > start and codes[town - 2] not in (ord(","), ord(";")):
        town -= 1
        words += kinds[town] == SPACE
    spells = words > 1 and codes[town] == codes[place]
    is_named = kinds[town + 1] == LOWER or (kinds[place + 1] == LOWER or end - place > 2)
    return kinds[town] == UPPER and is_named and not spells
