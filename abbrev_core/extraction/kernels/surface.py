"""What each reading looks like, and what stands around it, whatever its alignment."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, inlined, kernel
from abbrev_core.extraction.kernels.tails import is_subscript
from abbrev_core.extraction.kernels.words import (
    bit,
    common_length,
    hash_of,
    is_greek,
    latin,
    mix_spelling,
    pass_bracket,
    roles,
    singular_end,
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
    TRADE_MARK,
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
        found.short_greek += is_greek(codes[at])
        run = run + 1 if kind == LOWER else 0
        found.short_lower_run = max(found.short_lower_run, np.float32(run))
    plural = singular_end(codes, kinds, start, end) < end
    found.short_length, found.short_plural = end - start, plural
    found.short_first_upper, found.short_first_digit = kinds[start] == UPPER, kinds[start] == DIGIT
    found.short_last_digit = kinds[end - 1] == DIGIT
    found.short_all_lower, found.short_first_lower = found.short_upper == 0, kinds[start] == LOWER
    found.short_capitalised = kinds[start] == UPPER and 0 < run == end - start - 1
    found.short_single, found.short_double = end - start == 1, end - start == 2
    found.short_long = end - start > 5
    found.short_trade_mark = codes[end] == TRADE_MARK


@helper
def _count_uses(codes: np.ndarray, kinds: np.ndarray, window: np.record, found: np.record) -> None:
    """Count the short form's other places nearby."""
    start, end = window.short_start, window.short_end
    size = singular_end(codes, kinds, start, end) - start
    stop = min(window.text_end - size + 1, end + _NEARBY)
    at = _next_likely(codes, max(window.text_start, start - _NEARBY), stop, start, size - 1)
    while at < stop:
        same = common_length(kinds, at, kinds, start, common_length(codes, at, codes, start, size))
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
def _measure_first_word(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    vocabulary: np.ndarray,
    reading: np.record,
    found: np.record,
) -> None:
    """Describe the first word of a reading."""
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


@helper
def _measure_word_before(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    vocabulary: np.ndarray,
    reading: np.record,
    found: np.record,
) -> None:
    start, initial = reading.start, codes[window.short_start]
    found.at_edge = start == window.start
    found.after_hyphen = codes[start - 1] == ord("-")
    found.after_slash = codes[start - 1] == ord("/")
    found.after_mark = kinds[start - 1] != SPACE
    token = start
    while token > window.start and kinds[token - 1] != SPACE:
        token -= 1
    found.token_same_initial = token < start and codes[token] == initial
    # As in "[6,6]-phenyl" and "(R)-warfarin", but not in "(TNF)-related".
    is_locant = kinds[start - 3] == DIGIT or kinds[start - 4] == OPENER or kinds[start - 3] == MARK
    found.after_bracketed_locant = (
        kinds[token] == OPENER and kinds[start - 2] == CLOSER and is_locant
    )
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


@helper
def _note_initials(
    codes: np.ndarray, kinds: np.ndarray, window: np.record, unused: np.ndarray, found: np.record
) -> None:
    """Count by their initial the short form's characters (row 0), and its pieces (row 1)."""
    unused[:] = 0
    start = window.short_start
    for at in range(start, singular_end(codes, kinds, start, window.short_end)):
        if kinds[at] >= DIGIT:
            unused[0, codes[at] & 127] += 1
            found.free_initials += 1
            # A piece is a capital, a number or a run of small letters, as in "TNF-alpha1".
            if kinds[at] == UPPER or not word_continues(kinds, at) or is_greek(codes[at]):
                unused[1, latin(codes[at]) & 127] += 1
                found.free_pieces += 1


@inlined
def _count_word(code: int, kind: int, sort: int, unused: np.ndarray, found: np.record) -> None:
    """Count a word of this class, whose first character takes up an `unused` initial if it can."""
    if found.words == 0:
        found.last_stop_word, found.last_number = sort == STOP_WORD, sort == NUMBER
    found.words += 1
    found.stop_words += sort == STOP_WORD
    found.small_words += sort != STOP_WORD and kind == LOWER
    found.digits += sort == NUMBER
    found.first_fills = unused[1, latin(code) & 127] > 0 and sort != STOP_WORD
    if found.first_fills:
        unused[1, latin(code) & 127] -= 1
        found.free_pieces -= 1
    if unused[0, code & 127]:
        unused[0, code & 127] -= 1
        found.free_initials -= 1
    else:
        found.spare_words += sort != STOP_WORD and sort != NUMBER


@inlined
def _count_mark(codes: np.ndarray, kinds: np.ndarray, at: int, found: np.record) -> None:
    found.tokens += kinds[at] == SPACE and kinds[at + 1] != SPACE
    found.commas += codes[at] == ord(",") and kinds[at + 1] == SPACE
    found.colons += codes[at] == ord(":") or codes[at] == ord(".") or codes[at] == ord('"')
    found.brackets += kinds[at] == OPENER


@helper
def _measure_whole(
    codes: np.ndarray, kinds: np.ndarray, window: np.record, at: int, seen: int, found: np.record
) -> None:
    """Describe the reading from `at` on, whose characters are the bits of `seen`."""
    found.length, found.one_word = window.end - at, found.words == 1
    found.proper_name = found.tokens > 1 and found.small_words == 0
    source = window.tail_source
    if is_subscript(codes, kinds, window.tail, window.short_end):
        size = window.short_end - window.tail
        found.subscript_inside, found.subscript_first = size * (source > at), size * (source == at)
        found.subscript_before = size * (0 < source < at)
    else:
        found.tail_inside, found.tail_before = source >= at, 0 < source < at
        found.tail_first = at <= source <= at + len("class ")
    short = window.short_start
    for letter in range(short, singular_end(codes, kinds, short, window.short_end)):
        found.absent_letters += kinds[letter] >= LOWER and not seen & bit(codes[letter])
        found.first_initial_in_short += codes[letter] == codes[at]


@helper
def _measure_readings(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    readings: np.ndarray,
    vocabulary: np.ndarray,
    unused: np.ndarray,
    measures: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Walk the window leftward, and copy the running counts to each reading as it is reached."""
    running, index, stop = measures[-1], window.first, window.end
    short, size = window.short_start, window.short_end - window.short_start
    singular = singular_end(codes, kinds, window.start, window.end)
    long_hash = last_hash = after_bracket = seen = np.int64(0)
    for at in range(window.end - 1, window.start - 1, -1):
        if kinds[at] < DIGIT:
            stop = at
            _count_mark(codes, kinds, at, running)
            if at > readings[index].start:
                long_hash, after_bracket = pass_bracket(long_hash, after_bracket, kinds, at)
        else:
            long_hash = mix_spelling(long_hash, codes, kinds, at) if at < singular else long_hash
            seen |= bit(codes[at])
            if not word_continues(kinds, at):
                last_hash = last_hash if running.words else long_hash
                sort, stop = word_class(codes, kinds, at, stop, vocabulary), at
                _count_word(codes[at], kinds[at], sort, unused, running)
                is_same = common_length(codes, at, codes, short, size) == size
                running.holds_short += is_same and kinds[at + size] < LOWER
        if at == readings[index].start:
            reading, found = readings[index], measures[index]
            row, running_row = rows[index], rows[-1]
            for column in range(len(row)):
                row[column] = running_row[column]
            reading.long_hash, reading.last_hash = long_hash, last_hash
            _measure_whole(codes, kinds, window, at, seen, found)
            _measure_first_word(codes, kinds, window, vocabulary, reading, found)
            _measure_word_before(codes, kinds, window, vocabulary, reading, found)
            index += 1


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
    """`rows` is `measures` as a matrix. Its last row holds what a window's readings share."""
    shared = measures[-1]
    for window in windows:
        if window.first == window.last:
            continue
        rows[-1][:] = 0
        shared.ends_in_mark, shared.tokens = kinds[window.end - 1] == MARK, 1
        _measure_short_form(codes, kinds, window, shared)
        _count_uses(codes, kinds, window, shared)
        _measure_setting(codes, kinds, window, vocabulary, shared)
        _note_initials(codes, kinds, window, unused, shared)
        _measure_readings(codes, kinds, window, readings, vocabulary, unused, measures, rows)
        short = window.short_start
        short_hash = hash_of(
            codes, kinds, short, singular_end(codes, kinds, short, window.short_end)
        )
        recurs_from = _recurring_from(codes, window)
        for index in range(window.first, window.last):
            found, readings[index].short_hash = measures[index], short_hash
            found.long_recurs = readings[index].start >= recurs_from
            if index > window.first:
                found.shorter_recurs = measures[index - 1].long_recurs
                measures[index - 1].longer_recurs = found.long_recurs
