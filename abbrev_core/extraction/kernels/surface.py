"""What each reading looks like, and what stands around it, whatever its alignment."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.words import (
    find_tail,
    hash_of,
    latin,
    mix,
    roles,
    word_class,
    word_continues,
    word_end,
    word_start,
)
from abbrev_core.extraction.tables.arrays import CALLING, NUMBER, STOP_WORD
from abbrev_core.extraction.tables.characters import (
    CLOSER,
    DIGIT,
    LOWER,
    MARK,
    OPENER,
    SPACE,
    UPPER,
)

# Other mentions are sought only this near, so that time stays linear in a document's length.
_NEARBY = 2000
_BLOCK = 32


@helper
def _next_likely(codes: np.ndarray, at: int, stop: int, model: int, reach: int) -> int:
    """The next place that may repeat the codes from `model` to `reach` further on."""
    first, middle, last = codes[model], codes[model + reach // 2], codes[model + reach]
    # Whole blocks are tested without a branch, which the processor does many codes at a time.
    while at + _BLOCK <= stop:
        hits = np.uint16(0)
        for offset in range(_BLOCK):
            here = np.uint64(at + offset)
            ends = (codes[here] == first) & (codes[here + np.uint64(reach)] == last)
            hits |= np.uint16(ends & (codes[here + np.uint64(reach // 2)] == middle))
        if hits:
            break
        at += _BLOCK
    while at < stop and (codes[at + reach] != last or codes[at] != first):
        at += 1
    return at


@helper
def _ending(codes: np.ndarray, kinds: np.ndarray, end: int) -> tuple[bool, bool, bool, bool]:
    """A hint at a word's part of speech: whether it ends in -ed, -ing, -s, or as adjectives do."""
    last, second = codes[end - 1] * (kinds[end - 1] == LOWER), codes[end - 2]
    is_adjective = (second == ord("a") and last in (ord("l"), ord("r"), ord("n"))) or (
        (second == ord("i") and last == ord("c")) or (second == ord("v") and last == ord("e"))
    )
    return (
        second == ord("e") and last == ord("d"),
        second == ord("n") and last == ord("g"),
        last == ord("s") and second not in (ord("u"), ord("s"), ord("i")),
        is_adjective,
    )


@helper
def _measure_short_form(
    codes: np.ndarray, kinds: np.ndarray, window: np.record, found: np.record
) -> None:
    start, end = window.short_start, window.short_end
    run = 0
    for at in range(start, end):
        kind = kinds[at]
        found.short_upper += kind == UPPER
        found.short_lower += kind == LOWER
        found.short_digits += kind == DIGIT
        found.short_spaces += kind == SPACE
        found.short_full_stops += codes[at] == ord(".")
        found.short_marks += SPACE < kind < DIGIT
        found.short_hyphens += codes[at] == ord("-") or codes[at] == ord("/")
        found.short_greek += ord("α") <= codes[at] <= ord("ω")
        run = run + 1 if kind == LOWER else 0
        found.short_lower_run = max(found.short_lower_run, np.float32(run))
    plural = end - start > 2 and codes[end - 1] == ord("s") and kinds[end - 1] != UPPER
    found.short_length, found.short_plural = end - start, plural
    found.short_first_upper, found.short_first_digit = kinds[start] == UPPER, kinds[start] == DIGIT
    found.short_last_digit = kinds[end - 1] == DIGIT
    found.short_all_lower, found.short_first_lower = found.short_upper == 0, kinds[start] == LOWER
    found.short_capitalised = kinds[start] == UPPER and 0 < run == end - start - 1
    found.short_single, found.short_double = end - start == 1, end - start == 2
    found.short_long = end - start > 5
    size = end - start - plural
    stop = min(window.text_end - size + 1, end + _NEARBY)
    at = _next_likely(codes, max(window.text_start, start - _NEARBY), stop, start, size - 1)
    while at < stop:
        same = 0
        while (
            same < size
            and codes[at + same] == codes[start + same]
            and kinds[at + same] == kinds[start + same]
        ):
            same += 1
        if same == size and kinds[at - 1] < LOWER:
            whole = kinds[at + size] < LOWER or codes[at + size] == ord("s")
            found.short_later += whole and at > start
            found.short_earlier += whole and at < start
        at = _next_likely(codes, at + 1, stop, start, size - 1)


@helper
def _measure_setting(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    vocabulary: np.ndarray,
    found: np.record,
) -> None:
    """Describe the words before the short form and after the site."""
    end = window.short_start - 1
    for _ in range(2):
        start = word_start(kinds, end)
        if start < end and roles(codes, kinds, start, end, vocabulary, False) & CALLING:
            found.short_after_calling = 1
        end = max(start - 1, window.text_start)
    after = window.site_end
    found.before_hyphen = codes[after] == ord("-")
    found.before_mark = kinds[after] == MARK and not found.before_hyphen
    end = word_end(kinds, after + 1)
    found.before_stop_word = roles(codes, kinds, after + 1, end, vocabulary, False) & STOP_WORD


@helper
def _recurring_from(codes: np.ndarray, window: np.record) -> int:
    """The earliest start of a long form that is also found elsewhere nearby."""
    reach = np.int64(3)
    model, longest = window.end - 1 - reach, 0
    near = max(window.text_start, window.short_start - _NEARBY)
    stop = min(window.text_end, window.short_end + _NEARBY) - reach
    at = _next_likely(codes, near, stop, model, reach)
    while at < stop:
        same, most = 0, min(window.end - window.start, at + reach + 1 - near)
        while same < most and codes[at + reach - same] == codes[window.end - 1 - same]:
            same += 1
        if at != model:
            longest = max(longest, same)
        at = _next_likely(codes, at + 1, stop, model, reach)
    return window.end - longest


@helper
def _measure_edges(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    vocabulary: np.ndarray,
    reading: np.record,
    found: np.record,
) -> None:
    """Describe the first word of a reading, and what comes before it."""
    start, initial = reading.start, codes[window.short_start]
    end = start + 1
    while end < window.end and word_continues(kinds, end):
        end += 1
    reading.first_hash = hash_of(codes, kinds, start, end)
    found.first_stop_word = word_class(codes, kinds, start, end, vocabulary) == STOP_WORD
    found.first_capital, found.first_digit = kinds[start] == UPPER, kinds[start] == DIGIT
    found.first_bracket, found.first_length = kinds[start] == OPENER, end - start
    found.first_same_initial, found.first_acronym = (
        codes[start] == initial,
        kinds[start + 1] == UPPER,
    )
    found.first_ed, found.first_ing, found.first_s, found.first_adjective = _ending(
        codes, kinds, end
    )
    while end < window.end and kinds[end] != SPACE:
        found.first_token_parts += kinds[end] < DIGIT
        end += 1

    found.at_edge = start == window.start
    found.after_hyphen = codes[start - 1] == ord("-")
    found.after_slash = codes[start - 1] == ord("/")
    found.after_mark = kinds[start - 1] != SPACE
    token = start
    while token > window.start and kinds[token - 1] != SPACE:
        token -= 1
    found.token_same_initial = token < start and codes[token] == initial
    end = start
    while end > start - 3 and kinds[end - 1] < DIGIT:
        end -= 1
        found.after_comma += codes[end] == ord(",")
        found.after_bracket += kinds[end] == CLOSER
        found.after_full_stop += codes[end] == ord(".") or codes[end] == ord(":")
    reading.before_hash = 0
    if kinds[end - 1] >= DIGIT:
        at = end - 1
        while at > end - 40 and word_continues(kinds, at):
            at -= 1
        reading.before_hash = hash_of(codes, kinds, at, end)
        sort = word_class(codes, kinds, at, end, vocabulary)
        found.after_stop_word, found.after_number = sort == STOP_WORD, sort == NUMBER
        # As in "2,4-dinitrophenyl" and "c-Jun".
        found.after_locant = found.after_mark and (sort == NUMBER or end - at == 1)
        found.after_capital, found.after_acronym = kinds[at] == UPPER, kinds[end - 1] == UPPER
        endings = _ending(codes, kinds, end)
        found.after_ed, found.after_ing, found.after_s, found.after_adjective = endings
        found.before_same_initial = codes[at] == initial and sort != STOP_WORD


@kernel
def measure_surface(
    codes: np.ndarray,
    kinds: np.ndarray,
    windows: np.ndarray,
    readings: np.ndarray,
    vocabulary: np.ndarray,
    unused: np.ndarray,
    measures: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Walk each window leftward. `rows` is `measures` as a matrix, whose last row is scratch."""
    running, running_row = measures[-1], rows[-1]
    for window in windows:
        if window.first == window.last:
            continue
        short, size = window.short_start, window.short_end - window.short_start
        running_row[:] = 0
        _measure_short_form(codes, kinds, window, running)
        short_hash = hash_of(codes, kinds, short, short + size - int(running.short_plural))
        recurs_from = _recurring_from(codes, window)
        _measure_setting(codes, kinds, window, vocabulary, running)
        _, tail_source = find_tail(codes, kinds, window)
        unused[:] = 0
        for at in range(short, short + size - int(running.short_plural)):
            if kinds[at] >= DIGIT:
                unused[0, codes[at] & 127] += 1
                running.free_initials += 1
                # A piece is a capital, a number or a run of small letters, as in "TNF-alpha1".
                if kinds[at] == UPPER or not word_continues(kinds, at) or codes[at] >= ord("α"):
                    unused[1, latin(codes[at]) & 127] += 1
                    running.free_pieces += 1
        running.ends_in_mark = kinds[window.end - 1] == MARK
        running.tokens = 1

        index, stop = window.first, window.end
        long_hash = last_hash = seen = 0
        for at in range(window.end - 1, window.start - 1, -1):
            kind, code = kinds[at], codes[at]
            if kind >= DIGIT:
                long_hash = mix(long_hash, code)
                seen |= 1 << (code & 63)
                if not word_continues(kinds, at):
                    sort = word_class(codes, kinds, at, stop, vocabulary)
                    if running.words == 0:
                        last_hash = long_hash
                        running.last_stop_word = sort == STOP_WORD
                        running.last_number = sort == NUMBER
                    running.words += 1
                    running.stop_words += sort == STOP_WORD
                    running.small_words += sort != STOP_WORD and kind == LOWER
                    running.digits += sort == NUMBER
                    running.first_fills = unused[1, latin(code) & 127] > 0 and sort != STOP_WORD
                    if running.first_fills:
                        unused[1, latin(code) & 127] -= 1
                        running.free_pieces -= 1
                    if unused[0, code & 127]:
                        unused[0, code & 127] -= 1
                        running.free_initials -= 1
                    else:
                        running.spare_words += sort != STOP_WORD and sort != NUMBER
                    stop, same = at, 0
                    while same < size and codes[at + same] == codes[short + same]:
                        same += 1
                    running.holds_short += same == size and kinds[at + size] < LOWER
            else:
                stop = at
                running.tokens += kind == SPACE and kinds[at + 1] != SPACE
                running.commas += code == ord(",") and kinds[at + 1] == SPACE
                running.colons += code == ord(":") or code == ord(".") or code == ord('"')
                running.brackets += kind == OPENER
            if at != readings[index].start:
                continue
            reading, found = readings[index], measures[index]
            row = rows[index]
            for column in range(len(row)):
                row[column] = running_row[column]
            reading.short_hash, reading.long_hash = short_hash, long_hash
            reading.last_hash = last_hash
            found.length, found.one_word = window.end - at, running.words == 1
            found.proper_name = running.tokens > 1 and running.small_words == 0
            found.tail_inside, found.tail_before = tail_source >= at, 0 < tail_source < at
            found.tail_first = at <= tail_source <= at + len("class ")
            for other in range(short, short + size - int(running.short_plural)):
                found.absent_letters += (
                    kinds[other] >= LOWER and not seen >> (codes[other] & 63) & 1
                )
                found.first_initial_in_short += codes[other] == code
            found.long_recurs = at >= recurs_from
            found.longer_recurs = (
                index + 1 < window.last and readings[index + 1].start >= recurs_from
            )
            found.shorter_recurs = index > window.first and readings[index - 1].start >= recurs_from
            _measure_edges(codes, kinds, window, vocabulary, reading, found)
            index += 1
