"""Definitions without a bracket, as in "long form, termed SF" or "SF denotes long form"."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.windows import add_window
from abbrev_core.extraction.kernels.words import roles, singular_end, word_end, word_start
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.arrays import (
    CALLING,
    CLOSING,
    DEFINING,
    JOINING,
    LINKING,
    STOP_WORD,
)
from abbrev_core.extraction.tables.characters import (
    BREAK_CODE,
    DIGIT,
    EM_DASH,
    LOWER,
    MARK,
    SPACE,
    UPPER,
)

_LONGEST = 16
_MOST_LINKING_WORDS = 8
_MOST_ENDS = 2


@helper
def _in_token(codes: np.ndarray, kinds: np.ndarray, at: int) -> bool:
    code = codes[at]
    if code == ord("-"):
        # The dash of "UM- upper molar" is no part of the short form.
        return codes[at - 1] != code and codes[at + 1] != code and kinds[at + 1] != SPACE
    if code == ord("."):
        return kinds[at + 1] >= DIGIT or (kinds[at - 1] == UPPER and codes[at - 2] == code)
    return kinds[at] >= DIGIT or code == ord("/") or code == ord("&") or code == ord("+")


@helper
def _is_blank(codes: np.ndarray, kinds: np.ndarray, at: int) -> bool:
    """A quotation mark, or white space within a block and a cell."""
    if kinds[at] == SPACE:
        return codes[at] != BREAK_CODE and codes[at] != ord("\t")
    return codes[at] == ord('"') or codes[at] == ord("'")


@helper
def _is_pause(codes: np.ndarray, at: int) -> bool:
    return codes[at] == ord(",") or codes[at] == ord("-") or codes[at] == EM_DASH


@helper
def _skip(codes: np.ndarray, kinds: np.ndarray, at: int, step: int) -> int:
    for _ in range(3):
        at += step if _is_blank(codes, kinds, at) else 0
    return at


@helper
def _is_word(kinds: np.ndarray, start: int) -> bool:
    """Whether a word starts here, as against one more name in a list such as "T9, T6"."""
    return kinds[start + 2] == LOWER and kinds[start + 1] in (LOWER, MARK, SPACE)


@helper
def _words_spell(codes: np.ndarray, kinds: np.ndarray, short: tuple, end: int) -> bool:
    """Whether the short form's letters come in order in the few words that end here."""
    wanted, words = singular_end(codes, kinds, short[0], short[1]) - 1, 0
    first = short[0]
    while kinds[first] < LOWER:
        first += 1
    for at in range(end - 1, max(0, end - c.REACH), -1):
        while kinds[wanted] < LOWER:
            wanted -= 1
        if codes[at] == 0 or codes[at] == BREAK_CODE:
            break
        if kinds[at] == SPACE:
            words += 1
            if words > short[1] - short[0] + 1:
                break
        elif codes[at] == codes[wanted] and (wanted > first or kinds[at - 1] < LOWER):
            if wanted <= first:
                return _is_word(kinds, at)
            wanted -= 1
    return False


@helper
def _follows_its_initials(codes: np.ndarray, kinds: np.ndarray, short: tuple) -> bool:
    """Whether the capitals are the initials of the words just before: "initiation factor eIF3"."""
    at, words = short[0] - 1, 0
    for letter in range(short[1] - 1, short[0] - 1, -1):
        if kinds[letter] == UPPER:
            if codes[at] not in (ord(" "), ord("-")) or kinds[at - 1] != LOWER:
                return False
            while kinds[at - 1] >= LOWER:
                at -= 1
            if codes[at] != codes[letter]:
                return False
            at, words = at - 1, words + 1
    return words > 1


@helper
def _is_closed_by_naming(
    codes: np.ndarray, kinds: np.ndarray, at: int, vocabulary: np.ndarray
) -> bool:
    """Whether a phrase of two words, such as "for short", starts here."""
    end = word_end(kinds, word_end(kinds, at) + 1)
    return roles(codes, kinds, at, end, vocabulary, False) & CLOSING != 0


@helper
def _before(
    codes: np.ndarray, kinds: np.ndarray, short: tuple, vocabulary: np.ndarray
) -> tuple[int, int]:
    """Where a long form before the short form would end, and its layout; or -1."""
    at, apposed_end, called_end = _skip(codes, kinds, short[0] - 1, -1), -1, -1
    is_called, is_bare, after_or = False, True, False
    for _ in range(_MOST_LINKING_WORDS):
        if kinds[at] >= LOWER:
            start = word_start(kinds, at + 1)
            role = roles(codes, kinds, start, at + 1, vocabulary, False)
            # The last word of "well-known" links nothing.
            if not role & (CALLING | LINKING) or (kinds[start - 1] == MARK and not is_called):
                break
            is_called |= role & CALLING != 0
            is_bare &= role & JOINING != 0
            after_or |= is_bare
            at = start
        elif not (_is_pause(codes, at) or codes[at] == ord(":")):
            # "…. This is hereafter called SF" names the end of the sentence before.
            if not (is_called and codes[at] == ord(".")):
                break
        else:
            is_bare &= codes[at] != ord(":")
        at = _skip(codes, kinds, at - 1, -1)
        apposed_end = at + 1 if is_bare else apposed_end
        called_end = at + 1
    following = _skip(codes, kinds, short[1], 1)
    if is_called or _is_closed_by_naming(codes, kinds, following, vocabulary):
        return called_end, c.CALLED
    is_closed = kinds[following] < DIGIT or after_or
    if apposed_end > 0 and is_closed and _words_spell(codes, kinds, short, apposed_end):
        return apposed_end, c.APPOSED
    return (short[0] - 1, c.ADJACENT) if _follows_its_initials(codes, kinds, short) else (-1, 0)


@helper
def _after(
    codes: np.ndarray, kinds: np.ndarray, short: tuple, goes_on: bool, vocabulary: np.ndarray
) -> tuple[int, int]:
    """Where a long form after the short form would start, and its layout; or -1."""
    at, layout = _skip(codes, kinds, short[1], 1), c.DEFINED if goes_on else 0
    for position in range(_MOST_LINKING_WORDS):
        end = at + 1
        if kinds[at] == LOWER:
            end = word_end(kinds, at)
            role = roles(codes, kinds, at, end, vocabulary, False)
            # The first word of "mean arterial pressure" or "short form" links nothing.
            may_define = not layout or (position == 0 and codes[at] != codes[short[0]])
            if role & DEFINING and may_define:
                layout = c.DEFINED
            elif not role & LINKING or role & DEFINING or kinds[end] != SPACE:
                break
        elif codes[at] == ord(":") or codes[at] == ord("="):
            layout = c.DEFINED
        elif _is_pause(codes, at) and position < 2:
            layout = layout or c.APPOSED_AFTER
        else:
            break
        at = _skip(codes, kinds, end, 1)
    is_open = layout == c.DEFINED or (layout == c.APPOSED_AFTER and _is_word(kinds, at))
    return at if is_open and kinds[at] >= DIGIT else -1, layout


@helper
def _clause_ends(codes: np.ndarray, kinds: np.ndarray, at: int) -> bool:
    is_line_end = codes[at] == ord("\n") and kinds[at + 1] != LOWER
    return is_line_end or not _is_blank(codes, kinds, at) or _is_pause(codes, at + 1)


@helper
def _phrase_ends(codes: np.ndarray, kinds: np.ndarray, at: int, vocabulary: np.ndarray) -> bool:
    """Whether a small word or a mark follows this space."""
    role = roles(codes, kinds, at + 1, word_end(kinds, at + 1), vocabulary, False)
    return role & STOP_WORD != 0 or kinds[at + 1] < DIGIT


@helper
def _add_following(
    codes: np.ndarray,
    kinds: np.ndarray,
    short: tuple,
    start: int,
    layout: int,
    vocabulary: np.ndarray,
    windows: np.ndarray,
    count: int,
) -> int:
    """Add the first few stretches from `start` that hold the letters and can end a long form."""
    wanted, first, words = short[0], count, 0
    last = singular_end(codes, kinds, short[0], short[1])
    for at in range(start, min(len(codes) - 2, start + c.REACH)):
        while wanted < last and kinds[wanted] < LOWER:
            wanted += 1
        if kinds[at] >= DIGIT:
            is_inner = wanted == short[0] and kinds[at - 1] >= LOWER
            wanted += wanted < last and codes[at] == codes[wanted] and not is_inner
            continue
        if kinds[at] != SPACE and kinds[at + 1] >= DIGIT and codes[at] != EM_DASH:
            continue
        is_end, words = _clause_ends(codes, kinds, at), words + 1
        may_end = is_end or (layout == c.DEFINED and _phrase_ends(codes, kinds, at, vocabulary))
        if may_end and wanted >= last and kinds[at - 1] != SPACE:
            count = add_window(windows, count, short, (start, at), layout)
        is_off = (words == 2 and wanted == short[0]) or words > short[1] - short[0] + 3
        if is_end or is_off or count - first == _MOST_ENDS:
            break
    return count


@kernel
def find_phrases(
    codes: np.ndarray,
    kinds: np.ndarray,
    capitals: np.ndarray,
    vocabulary: np.ndarray,
    windows: np.ndarray,
) -> int:
    """List the windows of each token that has one of `capitals`.

    Windows of one site share `window.site`.
    """
    count, end, defined_to = 0, 0, -_LONGEST
    for capital in capitals:
        if capital < end:
            continue
        start = end = capital
        while start > capital - _LONGEST and _in_token(codes, kinds, start - 1):
            start -= 1
        while end <= start + _LONGEST and _in_token(codes, kinds, end):
            end += 1
        if end - start > _LONGEST or kinds[start] < DIGIT:
            continue
        short = start, end
        long_end, layout = _before(codes, kinds, short, vocabulary)
        if long_end > 0:
            count = add_window(
                windows, count, short, (max(0, long_end - c.REACH), long_end), layout
            )
            windows[count - 1].site = 2 * start
        # As in "CI denotes confidence interval, and OR odds ratio".
        goes_on = 0 < start - defined_to <= len(", and ")
        long_start, layout = _after(codes, kinds, short, goes_on, vocabulary)
        if long_start > 0:
            first = count
            count = _add_following(
                codes, kinds, short, long_start, layout, vocabulary, windows, count
            )
            for window in windows[first:count]:
                window.site = 2 * start + 1
            if count > first and layout == c.DEFINED:
                defined_to = windows[first].end
    return count
