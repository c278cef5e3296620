"""Finding brackets, and the candidates that each of them holds."""

import numpy as np

from abbrev_core.extraction.kernels.asides import aside, ends_in_address
from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.short_forms import (
    LONGEST,
    may_be_version,
    objection,
    stands_out,
)
from abbrev_core.extraction.kernels.spans import (
    first_alternative,
    other_short_form,
    part_end,
    token_before,
    trimmed,
    unnamed,
    without_citation,
    without_glued_citation,
    without_numeral,
)
from abbrev_core.extraction.kernels.windows import add_window
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.characters import LOWER, OPENER


@kernel
def find_brackets(
    kinds: np.ndarray, places: np.ndarray, bounds: np.ndarray, stack: np.ndarray, sites: np.ndarray
) -> int:
    """Pair the openers and closers at `places`, of any kind. A row of `bounds` is a block."""
    count = block = depth = 0
    for at in places:
        while at >= bounds[block, 1]:
            block, depth = block + 1, 0
        if kinds[at] == OPENER:
            stack[depth] = at
            depth += 1
        elif depth:
            depth -= 1
            site = sites[count]
            site.start, site.end, site.block = stack[depth], at + 1, block
            count += 1
    return count


@helper
def _paper_candidates(
    codes: np.ndarray,
    kinds: np.ndarray,
    site: np.record,
    outside: tuple,
    vocabulary: np.ndarray,
    windows: np.ndarray,
    count: int,
) -> int:
    """Either "long form (SF)" or "SF (long form)", less what follows a semicolon."""
    if codes[site.start] != ord("("):
        site.reason = c.NOT_ROUND
        return count
    start = end = site.start + 1
    while end < min(site.end - 1, start + c.REACH) and codes[end] != ord(";"):
        end += 1
    comma = part_end(codes, kinds, start, end)
    if codes[comma] == ord(","):
        rest = trimmed(codes, kinds, comma + 1, end)
        if objection(codes, kinds, rest, False, vocabulary) in (
            c.STATISTIC,
            c.NO_LETTERS,
        ):
            end = comma
    inside = trimmed(codes, kinds, start, end)
    site.reason = objection(codes, kinds, inside, False, vocabulary)
    if not site.reason:
        return add_window(windows, count, inside, outside, c.PLAIN)
    before = token_before(codes, kinds, site.start)
    may_follow = site.reason == c.NO_SHORT_FORM and before[0] >= outside[0]
    if may_follow and not objection(codes, kinds, before, False, vocabulary):
        site.reason = 0
        return add_window(windows, count, before, inside, c.REVERSED)
    return count


@helper
def _add_first_part(
    codes: np.ndarray,
    kinds: np.ndarray,
    name: tuple,
    layout: int,
    outside: tuple,
    vocabulary: np.ndarray,
    windows: np.ndarray,
    count: int,
) -> int:
    """The bracket's first part as the short form, unless `layout` is -1, or its first name."""
    if layout >= 0:
        count = add_window(windows, count, name, outside, layout)
        shorter = without_numeral(kinds, outside, name)
        if shorter != outside:
            count = add_window(windows, count, name, shorter, c.NUMBERED)
    cut = name[0], first_alternative(codes, kinds, name[0], name[1], vocabulary)
    if stands_out(kinds, cut) and cut[1] - cut[0] <= LONGEST:
        count = add_window(windows, count, cut, outside, c.CUT)
    return count


@helper
def _add_reversed(
    codes: np.ndarray,
    kinds: np.ndarray,
    site: np.record,
    first: tuple,
    floor: int,
    vocabulary: np.ndarray,
    windows: np.ndarray,
    count: int,
) -> int:
    """The word before the bracket as the short form. `first` is the bracket's first part."""
    # A long form may hold commas, but no semicolon.
    end, last = min(site.end - 1, site.start + c.REACH), first[1]
    stop = part_end(codes, kinds, first[1], end)
    while last < end and codes[last] != ord(";"):
        last += 1
    whole = trimmed(codes, kinds, first[0], last)
    token = token_before(codes, kinds, site.start)
    if _may_precede(codes, kinds, token, floor, vocabulary):
        if last > stop:
            count = add_window(windows, count, token, first, c.REVERSED_FIRST)
        count = add_window(windows, count, token, whole, c.REVERSED)
    other = other_short_form(codes, kinds, token)
    if other != token and _may_precede(codes, kinds, other, floor, vocabulary):
        layout = c.REVERSED_PART if other[0] > token[0] else c.REVERSED
        count = add_window(windows, count, other, whole, layout)
    return count


@helper
def _may_precede(
    codes: np.ndarray, kinds: np.ndarray, token: tuple, floor: int, vocabulary: np.ndarray
) -> bool:
    is_long_enough = token[0] >= floor and token[1] - token[0] > 1
    return is_long_enough and not objection(codes, kinds, token, True, vocabulary)


@helper
def _add_later_parts(
    codes: np.ndarray,
    kinds: np.ndarray,
    site: np.record,
    outside: tuple,
    vocabulary: np.ndarray,
    windows: np.ndarray,
    count: int,
) -> int:
    """A later part as the short form, or the second part as the first one's long form."""
    start, end = site.start + 1, min(site.end - 1, site.start + c.REACH)
    stop, previous, first, first_reason = _read_part(codes, kinds, start, end, vocabulary)
    previous_reason = first_reason
    for position in range(1, c.MOST_PARTS):
        if stop == end:
            break
        stop, part, name, reason = _read_part(codes, kinds, stop + 1, end, vocabulary)
        if not reason and stands_out(kinds, name):
            # As in "(from here on: SF)".
            is_named = position == 1 and codes[previous[1]] == ord(":") and kinds[start] == LOWER
            count = add_window(windows, count, name, outside, c.NAMED if is_named else c.LATER)
            # A second "long form, SF" after a semicolon is a site of its own.
            is_second = position == 3 and codes[first[1]] == codes[previous[1]] == ord(",")
            if _is_wordy(previous_reason) and not is_second:
                count = add_window(windows, count, name, (first[0], previous[1]), c.INSIDE)
        if position == 1 and _is_wordy(reason) and not first_reason and stands_out(kinds, first):
            count = add_window(windows, count, first, (name[0], part[1]), c.LISTED)
        previous, previous_reason = part, reason
    return count


@helper
def _is_wordy(reason: int) -> bool:
    """Whether a part to which there is this objection may still be a long form."""
    return reason == 0 or reason == c.NO_SHORT_FORM


@helper
def _read_part(
    codes: np.ndarray, kinds: np.ndarray, start: int, end: int, vocabulary: np.ndarray
) -> tuple[int, tuple, tuple, int]:
    """The next part's end, its span, that less its naming words, and any objection to that."""
    stop = part_end(codes, kinds, start, end)
    part = without_citation(codes, kinds, trimmed(codes, kinds, start, stop))
    name = unnamed(codes, kinds, part[0], part[1], vocabulary)
    return stop, part, name, objection(codes, kinds, name, True, vocabulary)


@helper
def _extended_candidates(
    codes: np.ndarray,
    kinds: np.ndarray,
    site: np.record,
    outside: tuple,
    vocabulary: np.ndarray,
    windows: np.ndarray,
    count: int,
) -> int:
    """Any of a bracket's first parts may be the short form, and any may be the long form."""
    start, end, before = site.start + 1, min(site.end - 1, site.start + c.REACH), count
    stop, part, name, reason = _read_part(codes, kinds, start, end, vocabulary)
    if _is_wordy(reason):
        layout = c.NAMED if name != part else c.PLAIN if stop == end else c.FIRST
        layout = -1 if reason else layout
        count = _add_first_part(codes, kinds, name, layout, outside, vocabulary, windows, count)
        first = name[0], part[1]
        count = _add_reversed(codes, kinds, site, first, outside[0], vocabulary, windows, count)
    if ends_in_address(codes, kinds, start, end, vocabulary):
        # No later part is a form, and only a semicolon sets the first apart from the address.
        is_apart = stop < end and codes[stop] == ord(";")
        site.reason = site.reason if is_apart else c.ADDRESS
    elif stop < end:
        count = _add_later_parts(codes, kinds, site, outside, vocabulary, windows, count)
    if count == before:
        site.reason = site.reason or reason
    elif may_be_version(codes, kinds, name):
        site.reason = c.DECIMAL
    return count


@kernel
def propose(
    codes: np.ndarray,
    kinds: np.ndarray,
    bounds: np.ndarray,
    sites: np.ndarray,
    vocabulary: np.ndarray,
    extended: bool,
    windows: np.ndarray,
) -> int:
    """List each bracket's candidates, and note any reason against it."""
    count = 0
    for index in range(len(sites)):
        site, first = sites[index], count
        outside = trimmed(
            codes, kinds, max(bounds[site.block, 0], site.start - c.REACH), site.start
        )
        if extended:
            outside = without_citation(codes, kinds, outside)
            outside = without_glued_citation(codes, kinds, outside, site)
            block = bounds[site.block, 0], bounds[site.block, 1]
            site.reason = aside(codes, kinds, site, block, outside, vocabulary)
            if site.reason != c.FORMULA:
                count = _extended_candidates(
                    codes, kinds, site, outside, vocabulary, windows, count
                )
        else:
            count = _paper_candidates(codes, kinds, site, outside, vocabulary, windows, count)
        for window in windows[first:count]:
            window.site = index
    return count
