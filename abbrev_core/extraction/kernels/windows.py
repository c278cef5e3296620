"""Where a long form may start."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.tables.arrays import MAX_READINGS, MAX_SHORT
from abbrev_core.extraction.tables.characters import CLOSER, DIGIT, LOWER, OPENER, SPACE, UPPER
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
def _sentence_ends(codes: np.ndarray, kinds: np.ndarray, at: int) -> bool:
    """Whether the character at `at`, which white space follows, closes a sentence or heading."""
    code, following = codes[at], at + 1
    while kinds[following] == SPACE:
        following += 1
    if code == ord("\n"):
        return codes[at + 1] == ord("\n") or codes[at + 2] == ord("\n")
    if code == ord(":"):
        return kinds[at - 1] == UPPER and kinds[at - 2] == UPPER
    if code == ord("."):
        # Not in "E. coli" or "St. Louis".
        is_title = kinds[at - 1] == LOWER and kinds[at - 2] == UPPER and kinds[at - 3] == SPACE
        is_initial = kinds[at - 1] == UPPER and codes[at - 2] == ord(".")
        is_word = kinds[at - 1] != UPPER and kinds[at - 2] >= LOWER and kinds[at - 3] >= LOWER
        return not (is_title or is_initial) and (kinds[following] != LOWER or is_word)
    return code == ord(";") or code == ord("?") or code == ord("!") or code == ord("。")


@helper
def _is_mere_word(codes: np.ndarray, kinds: np.ndarray, window: np.record) -> bool:
    """Whether the short form is ordinary words, and no clipping of anything in its window."""
    if IS_NAMED[window.layout] or window.short_end - window.short_start < 4:
        return False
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
def _holds_acronym(kinds: np.ndarray, at: int) -> bool:
    """A long form may start with "(R)-" or "[3H]", but not with another definition's "(TNF)"."""
    return kinds[at + 1] == kinds[at + 2] == kinds[at + 3] == UPPER


@helper
def _around_initials(
    codes: np.ndarray, kinds: np.ndarray, window: np.record, readings: np.ndarray, count: int
) -> int:
    """Where the last words' initials are just the short form, keep only the readings near that."""
    wanted = window.short_end - 1
    wanted -= codes[wanted] == ord("s") and kinds[wanted] == LOWER and kinds[wanted - 1] == UPPER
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
        window.first = count
        depth = words = 0
        size = window.short_end - window.short_start
        if IS_WHOLE[window.layout]:
            readings[count].window, readings[count].start = index, window.start
            count += 0 < size <= MAX_SHORT
            window.last = count
            continue
        # Park and Byrd's bound, which the default model widens.
        max_words = min(size + 6, size * 2 + 2) if extended else min(size + 5, size * 2)
        max_words += spare_words
        if extended and LONG_FOLLOWS[window.layout]:
            # The author has marked off a long form that follows its short form.
            max_words = MAX_READINGS
        earliest = window.end
        for at in range(window.end - 1, window.start - 1, -1):
            kind = kinds[at]
            if kind < DIGIT:
                depth += (kind == CLOSER) - (kind == OPENER)
                if depth < 0 or (extended and codes[at] == ord("\t")):
                    break
                if depth == 0 and kind == SPACE and kinds[at + 1] != SPACE:
                    words += 1
                    if words >= max_words:
                        break
                closes = depth == 0 and at + 1 < window.end and kinds[at + 1] == SPACE
                if closes and _sentence_ends(codes, kinds, at):
                    break
            if depth or kinds[at - 1] >= DIGIT or at >= window.latest:
                continue
            if kind >= DIGIT or (extended and kind == OPENER and not _holds_acronym(kinds, at)):
                readings[count].window, readings[count].start = index, at
                earliest = at
                count += 1
                if count - window.first == MAX_READINGS:
                    break
        if extended and not MARKED_OFF[window.layout]:
            count = _around_initials(codes, kinds, window, readings, count)
            earliest = readings[count - 1].start if count > window.first else earliest
        window.start = earliest
        if not 0 < size <= MAX_SHORT or (extended and _is_mere_word(codes, kinds, window)):
            count = window.first
        window.last = count
    return count
