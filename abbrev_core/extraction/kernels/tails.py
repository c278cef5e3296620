"""A short form's last part, where it stands for a word that comes earlier in the long form."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper
from abbrev_core.extraction.kernels.words import common_length, is_greek, latin, word_continues
from abbrev_core.extraction.tables.characters import DIGIT, LOWER


@helper
def is_subscript(codes: np.ndarray, kinds: np.ndarray, tail: int, end: int) -> bool:
    """As the small letters of "Cmax", "VO2peak" and "Tg", but not of "SNPs"."""
    is_plural = end - tail == 1 and codes[tail] == ord("s")
    is_small = kinds[tail] == LOWER and not is_greek(codes[tail])
    return is_small and kinds[tail - 1] >= DIGIT and not is_plural


@helper
def _are_initials(codes: np.ndarray, kinds: np.ndarray, tail: tuple, at: int, stop: int) -> bool:
    """Whether the tail's letters start the words from `at` on, as "oc" does "open-circuit"."""
    wanted, end = tail
    for here in range(at, stop):
        if kinds[here] >= DIGIT and not word_continues(kinds, here):
            if codes[here] != codes[wanted]:
                return False
            wanted += 1
            if wanted == end:
                return True
    return False


@helper
def _subscript_source(codes: np.ndarray, kinds: np.ndarray, window: np.record, tail: int) -> int:
    """The last word but one, or an earlier word, that the subscript clips or starts to spell."""
    size, is_last_word = window.short_end - tail, True
    for at in range(window.end - 1, window.start - 1, -1):
        if kinds[at] < DIGIT or word_continues(kinds, at):
            continue
        if codes[at] == codes[tail] and not is_last_word:
            is_clipped = common_length(codes, at, codes, tail, size) == size
            if is_clipped or _are_initials(codes, kinds, (tail, window.short_end), at, window.end):
                return at
        is_last_word = False
    return 0


@helper
def _is_in_order(codes: np.ndarray, kinds: np.ndarray, window: np.record, source: int) -> bool:
    """Whether the first letter's word comes before `source`, as in "time to peak (Tpeak)"."""
    for at in range(window.end - 1, window.start - 1, -1):
        if codes[at] == codes[window.short_start] and not word_continues(kinds, at):
            return at < source
    return False


@helper
def _part_source(codes: np.ndarray, kinds: np.ndarray, window: np.record, tail: int) -> int:
    """The last word that is the part itself, or the same Greek letter."""
    size = window.short_end - tail
    for at in range(window.end - 1, window.start - 1, -1):
        if latin(codes[at]) == latin(codes[tail]) and not word_continues(kinds, at):
            is_same = common_length(codes, at, codes, tail, size) == size
            is_symbol = is_greek(codes[at]) or (size == 1 and is_greek(codes[tail]))
            if is_symbol or (is_same and not word_continues(kinds, at + size)):
                return at
    return 0


@helper
def note_tail(codes: np.ndarray, kinds: np.ndarray, window: np.record) -> None:
    """Note the last part of a short form such as "IFN-gamma", "DM2" or "Cmax", and its source."""
    end = window.short_end
    tail = end - 1
    while tail > window.short_start and kinds[tail - 1] == kinds[tail]:
        tail -= 1
    window.tail, window.tail_source = tail, 0
    if tail == window.short_start or kinds[tail] < DIGIT:
        return
    is_symbol = end - tail == 1 and is_greek(codes[tail])
    is_part = kinds[tail] == DIGIT or kinds[tail - 1] < DIGIT or end - tail > 3 or is_symbol
    if is_part and tail > window.short_start + 1:
        window.tail_source = _part_source(codes, kinds, window, tail)
    if not window.tail_source and is_subscript(codes, kinds, tail, end):
        source = _subscript_source(codes, kinds, window, tail)
        window.tail_source = 0 if _is_in_order(codes, kinds, window, source) else source
