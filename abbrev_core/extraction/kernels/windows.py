"""Where a long form may start."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.tails import note_tail
from abbrev_core.extraction.kernels.words import common_length, depth_change, singular_end
from abbrev_core.extraction.tables.arrays import MAX_READINGS, MAX_SHORT
from abbrev_core.extraction.tables.characters import DIGIT, LOWER, OPENER, SPACE, UPPER
from abbrev_core.extraction.tables.layouts import IS_NAMED, IS_WHOLE, LONG_FOLLOWS, MARKED_OFF

_BEYOND_INITIALS = 2


@helper
def add_window(windows: np.ndarray, count: int, short: tuple, long: tuple, layout: int) -> int:
    window = windows[count]
    window.short_start, window.short_end = short
    window.start, window.end = long
    window.layout, window.shift, window.rest = layout, 0, 0
    return count + 1


@helper
def _full_stop_ends(codes: np.ndarray, kinds: np.ndarray, at: int) -> bool:
    """Whether this full stop ends a sentence, unlike that of "E. coli" or "St. Louis"."""
    following = at + 1
    while kinds[following] == SPACE:
        following += 1
    is_title = kinds[at - 1] == LOWER and kinds[at - 2] == UPPER and kinds[at - 3] == SPACE
    is_initial = kinds[at - 1] == UPPER and codes[at - 2] == ord(".")
    is_word = kinds[at - 1] != UPPER and kinds[at - 2] >= LOWER and kinds[at - 3] >= LOWER
    return not (is_title or is_initial) and (kinds[following] != LOWER or is_word)


@helper
def _sentence_ends(codes: np.ndarray, kinds: np.ndarray, at: int) -> bool:
    """Whether the character at `at`, which white space follows, closes a sentence or heading."""
    code = codes[at]
    if code == ord("\n"):
        return codes[at + 1] == ord("\n") or codes[at + 2] == ord("\n")
    if code == ord(":"):
        return kinds[at - 1] == UPPER and kinds[at - 2] == UPPER
    if code == ord("."):
        return _full_stop_ends(codes, kinds, at)
    return code == ord(";") or code == ord("?") or code == ord("!") or code == ord("。")


@helper
def _opens_with_unrelated_word(codes: np.ndarray, kinds: np.ndarray, window: np.record) -> bool:
    """As "group A" does, but not "Lyso PC", whose first word starts one of its window's."""
    short, end = window.short_start, window.short_start + 1
    while kinds[end] == LOWER:
        end += 1
    if end - short < 4 or end >= window.short_end or kinds[end] != SPACE:
        return False
    for at in range(window.start, window.end):
        if kinds[at - 1] < LOWER and common_length(codes, at, codes, short, 2) == 2:
            return False
    return True


@helper
def _is_mere_word(codes: np.ndarray, kinds: np.ndarray, window: np.record) -> bool:
    """Whether the short form is ordinary words, and no clipping of anything in its window."""
    size = window.short_end - window.short_start
    if IS_NAMED[window.layout] or size < 5 or window.tail_source:
        return False
    if _opens_with_unrelated_word(codes, kinds, window):
        return True
    others = words = run = 0
    for at in range(window.short_start + 1, window.short_end):
        others += kinds[at] == UPPER or kinds[at] == DIGIT
        run = run + 1 if kinds[at] == LOWER else 0
        words += run == 3
    if others and words < 2:
        return False
    at = window.start
    for wanted in range(window.short_start, window.short_end):
        if kinds[wanted] >= LOWER:
            while at < window.end and codes[at] != codes[wanted]:
                at += 1
            at += 1
    return at > window.end


@helper
def _can_start(kinds: np.ndarray, at: int, extended: bool) -> bool:
    """A long form may start with "(R)-" or "[3H]", but not with another definition's "(TNF)"."""
    if kinds[at] == OPENER and extended:
        return not kinds[at + 1] == kinds[at + 2] == kinds[at + 3] == UPPER
    return kinds[at] >= DIGIT


@helper
def _around_initials(
    codes: np.ndarray, kinds: np.ndarray, window: np.record, readings: np.ndarray, count: int
) -> int:
    """Where the last words' initials are just the short form, keep only the readings near that."""
    wanted = window.short_end - 1
    if kinds[wanted - 1] == UPPER:
        wanted = singular_end(codes, kinds, window.short_start, window.short_end) - 1
    for index in range(window.first, count):
        while kinds[wanted] < DIGIT and wanted > window.short_start:
            wanted -= 1
        if codes[readings[index].start] != codes[wanted]:
            break
        if wanted == window.short_start:
            first, last = max(window.first, index - 1), min(count, index + 1 + _BEYOND_INITIALS)
            for offset in range(last - first):
                readings[window.first + offset].start = readings[first + offset].start
            return window.first + last - first
        wanted -= 1
    return count


@helper
def _most_words(kinds: np.ndarray, window: np.record, extended: bool, spare_words: int) -> int:
    """Park and Byrd's bound, which the default model widens."""
    size = window.short_end - window.short_start
    if not extended:
        return min(size + 5, size * 2) + spare_words
    if LONG_FOLLOWS[window.layout]:
        # The author has marked off a long form that follows its short form.
        return MAX_READINGS
    run = 0
    for at in range(window.short_start, window.short_end):
        # A space, and the end of a word that is spelled out, stand for no word.
        run = run + 1 if kinds[at] == LOWER else 0
        size -= run > 3 or kinds[at] == SPACE
    return min(size + 6, size * 2 + 2) + spare_words


@helper
def _add_starts(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    extended: bool,
    most_words: int,
    readings: np.ndarray,
) -> int:
    """List the starts within the sentence and the bracket, from right to left."""
    count, depth, words = window.first, 0, 0
    for at in range(window.end - 1, window.start - 1, -1):
        kind = kinds[at]
        if kind < DIGIT:
            depth -= depth_change(kind)
            if depth < 0 or (extended and codes[at] == ord("\t")):
                break
            if depth == 0 and kinds[at + 1] != SPACE:
                words += kind == SPACE
            elif depth == 0 and at + 1 < window.end and _sentence_ends(codes, kinds, at):
                break
        if words >= most_words or count - window.first == MAX_READINGS:
            break
        if kinds[at - 1] < DIGIT and _can_start(kinds, at, extended) and not depth:
            readings[count].start = at
            count += at < window.latest
    return count


@kernel
def find_starts(
    codes: np.ndarray,
    kinds: np.ndarray,
    windows: np.ndarray,
    extended: bool,
    spare_words: int,
    readings: np.ndarray,
) -> int:
    """Narrow each window to its sentence, its bracket and its words, and list its readings."""
    count = 0
    for index in range(len(windows)):
        window = windows[index]
        window.first = window.last = count
        if not 0 < window.short_end - window.short_start <= MAX_SHORT:
            continue
        if IS_WHOLE[window.layout]:
            readings[count].start = window.start
            count += 1
        else:
            most_words = _most_words(kinds, window, extended, spare_words)
            count = _add_starts(codes, kinds, window, extended, most_words, readings)
            if extended and not MARKED_OFF[window.layout]:
                count = _around_initials(codes, kinds, window, readings, count)
            window.start = readings[count - 1].start if count > window.first else window.end
        note_tail(codes, kinds, window)
        if extended and not IS_WHOLE[window.layout] and _is_mere_word(codes, kinds, window):
            count = window.first
        window.last = count
        for number in range(window.first, count):
            readings[number].window = index
    return count
