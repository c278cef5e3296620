"""Finding brackets, and the candidates that each of them holds."""

import numpy as np

from abbrev_core.extraction.kernels.asides import aside, ends_in_address
from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.short_forms import LONGEST, objection, stands_out
from abbrev_core.extraction.kernels.windows import add_window
from abbrev_core.extraction.kernels.words import roles
from abbrev_core.extraction.tables import layouts as c
from abbrev_core.extraction.tables.arrays import JOINING, NAMING, SUPPLIER
from abbrev_core.extraction.tables.characters import CLOSER, DIGIT, LOWER, OPENER, SPACE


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
def _trimmed(codes: np.ndarray, kinds: np.ndarray, start: int, end: int) -> tuple[int, int]:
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
def _part_end(codes: np.ndarray, kinds: np.ndarray, start: int, end: int) -> int:
    """Where a bracket's content is next divided. The comma of "2,4-D" does not divide it."""
    depth = 0
    for at in range(start, end):
        if kinds[at] < DIGIT:
            depth += (kinds[at] == OPENER) - (kinds[at] == CLOSER)
            code, spaced = codes[at], kinds[at + 1] == SPACE
            wordy = kinds[at + 1 + spaced] >= LOWER and kinds[at + 2 + spaced] >= LOWER
            is_pause = code in (ord(","), ord(":"))
            divides = (
                code == ord(";")
                or (is_pause and spaced)
                or (wordy and code in (ord(","), ord("=")))
            )
            if divides and not depth:
                return at
    return end


@helper
def _unnamed(
    codes: np.ndarray, kinds: np.ndarray, start: int, end: int, vocabulary: np.ndarray
) -> tuple[int, int]:
    """What is left of "hereafter called SF" or "SF for short" without the words that name it."""
    for at in range(start, end):
        if kinds[at] == SPACE and at > start:
            if not roles(codes, kinds, start, at, vocabulary, False) & NAMING:
                break
            start = at + 1
    for at in range(end - 1, start, -1):
        if kinds[at] == SPACE:
            if not roles(codes, kinds, at + 1, end, vocabulary, False) & NAMING:
                break
            end = at
    return _trimmed(codes, kinds, start, end)


@helper
def _first_alternative(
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
def _token_before(codes: np.ndarray, kinds: np.ndarray, position: int) -> tuple[int, int]:
    """The last run of characters without white space, less any bracket that it leaves open."""
    _, end = _trimmed(codes, kinds, max(0, position - LONGEST), position)
    start, depth = end, 0
    while start > end - LONGEST - 1 and kinds[start - 1] != SPACE:
        depth += (kinds[start - 1] == CLOSER) - (kinds[start - 1] == OPENER)
        if depth < 0:
            break
        start -= 1
    return _trimmed(codes, kinds, start, end)


@helper
def _without_citation(codes: np.ndarray, kinds: np.ndarray, span: tuple) -> tuple[int, int]:
    """Less a closing "[12]" or "[3, 5-7]"."""
    start, end = span
    if codes[end - 1] == ord("]") and kinds[end - 2] == DIGIT:
        at = end - 2
        while at > start and kinds[at] < LOWER and kinds[at] != OPENER:
            at -= 1
        if codes[at] == ord("[") and kinds[at - 1] == SPACE:
            return _trimmed(codes, kinds, start, at)
    return start, end


@helper
def _without_glued_citation(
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
    comma = _part_end(codes, kinds, start, end)
    if codes[comma] == ord(","):
        rest = _trimmed(codes, kinds, comma + 1, end)
        if objection(codes, kinds, rest, False, vocabulary) in (
            c.STATISTIC,
            c.NO_LETTERS,
        ):
            end = comma
    inside = _trimmed(codes, kinds, start, end)
    site.reason = objection(codes, kinds, inside, False, vocabulary)
    if not site.reason:
        return add_window(windows, count, inside, outside, c.PLAIN)
    before = _token_before(codes, kinds, site.start)
    may_follow = site.reason == c.NO_SHORT_FORM and before[0] >= outside[0]
    if may_follow and not objection(codes, kinds, before, False, vocabulary):
        return add_window(windows, count, before, inside, c.REVERSED)
    return count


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
    start, end = site.start + 1, min(site.end - 1, site.start + c.REACH)
    parts = c.MOST_PARTS
    if ends_in_address(codes, kinds, start, end, vocabulary):
        name = _trimmed(codes, kinds, start, _part_end(codes, kinds, start, end))
        role = roles(codes, kinds, name[0], name[1], vocabulary, True)
        site.reason = c.ADDRESS
        if role & SUPPLIER and codes[name[1]] == ord(","):
            return count
        # What follows the first part is neither a short form nor a long form.
        parts = 1
    before = _token_before(codes, kinds, site.start)
    may_follow = before[0] >= outside[0] and before[1] - before[0] > 1
    may_follow = may_follow and not objection(codes, kinds, before, True, vocabulary)
    first = previous = (start, start)
    at, previous_reason = start, 0
    for position in range(parts):
        stop = _part_end(codes, kinds, at, end)
        part = _without_citation(codes, kinds, _trimmed(codes, kinds, at, stop))
        name = _unnamed(codes, kinds, part[0], part[1], vocabulary)
        reason = objection(codes, kinds, name, True, vocabulary)
        is_wordy = reason in (0, c.NO_SHORT_FORM)
        if position == 0:
            first, site.reason = name, reason
            if not reason:
                layout = c.NAMED if name != part else c.PLAIN if stop == end else c.FIRST
                count = add_window(windows, count, name, outside, layout)
            cut = name[0], _first_alternative(codes, kinds, name[0], name[1], vocabulary)
            if is_wordy and stands_out(kinds, cut) and cut[1] - cut[0] <= LONGEST:
                count = add_window(windows, count, cut, outside, c.CUT)
            may_follow &= is_wordy
        elif not reason and stands_out(kinds, name):
            # As in "(from here on: SF)".
            is_named = position == 1 and codes[previous[1]] == ord(":") and kinds[start] == LOWER
            count = add_window(windows, count, name, outside, c.NAMED if is_named else c.LATER)
            # A second "long form, SF" after a semicolon is a site of its own.
            is_second = position == 3 and codes[first[1]] == codes[previous[1]] == ord(",")
            if previous_reason in (0, c.NO_SHORT_FORM) and not is_second:
                count = add_window(windows, count, name, (first[0], previous[1]), c.INSIDE)
        if position == 1 and is_wordy and not site.reason and stands_out(kinds, first):
            count = add_window(windows, count, first, (name[0], part[1]), c.LISTED)
        if may_follow and position == 0:
            # A long form may hold commas, but no semicolon.
            last = stop
            while last < end and codes[last] != ord(";"):
                last += 1
            if last > stop:
                count = add_window(windows, count, before, (name[0], part[1]), c.REVERSED_FIRST)
            count = add_window(
                windows, count, before, _trimmed(codes, kinds, name[0], last), c.REVERSED
            )
        if stop == end:
            break
        at, previous, previous_reason = stop + 1, part, reason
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
    """List each bracket's candidates, or note why it has none."""
    count = 0
    for index in range(len(sites)):
        site, first = sites[index], count
        outside = _trimmed(
            codes, kinds, max(bounds[site.block, 0], site.start - c.REACH), site.start
        )
        if extended:
            outside = _without_citation(codes, kinds, outside)
            outside = _without_glued_citation(codes, kinds, outside, site)
            block = bounds[site.block, 0], bounds[site.block, 1]
            site.reason = aside(codes, kinds, site, block, outside, vocabulary)
            if not site.reason:
                count = _extended_candidates(
                    codes, kinds, site, outside, vocabulary, windows, count
                )
        else:
            count = _paper_candidates(codes, kinds, site, outside, vocabulary, windows, count)
        for window in windows[first:count]:
            window.site, site.reason = index, 0
    return count
