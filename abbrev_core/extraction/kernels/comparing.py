"""The features that set a reading beside its rivals, its layout and the lexicon."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.tables.arrays import JOINT_HASH, LAYOUT_COLUMNS, REASON_COLUMNS
from abbrev_core.extraction.tables.characters import DIGIT, SPACE
from abbrev_core.extraction.tables.layouts import (
    HAS_FRAGMENTS,
    IS_DOUBTFUL,
    IS_WHOLE,
    LONG_FOLLOWS,
    MARKED_OFF,
)

_NO_ALIGNMENT_COST = 80.0
_NO_ALIGNMENT_FLAWS = 8.0
_MANY_FLAWS = 1.5


@helper
def _row(tally: tuple, key: int) -> int:
    """A hash's row in a `Tally`. The last row, of zeros, answers for every other hash."""
    keys, buckets, bits = tally
    bucket = (key >> (64 - bits)) + (1 << (bits - 1))
    for row in range(np.int64(buckets[bucket]), np.int64(buckets[bucket + 1])):
        if keys[row] == key:
            return row
    return len(keys)


@kernel
def look_up_readings(readings: np.ndarray, keys: tuple, counts: tuple, derived: np.ndarray) -> None:
    """Raise the lexicon's features to what an `Index` says."""
    pair_keys, long_keys, short_keys, word_keys, couple_keys = keys
    pairs, longs, shorts, words, couples = counts
    for number in range(len(readings)):
        reading, found = readings[number], derived[number]
        long = _row(long_keys, reading.long_hash)
        if longs[long, 0] + longs[long, 1] > 0:
            pair = _row(pair_keys, reading.short_hash * JOINT_HASH + reading.long_hash)
            found.known_long = max(found.known_long, longs[long, 0])
            found.known_pair = max(found.known_pair, pairs[pair, 0])
            found.listed_pair = max(found.listed_pair, pairs[pair, 1])
        couple = _row(couple_keys, reading.before_hash * JOINT_HASH + reading.first_hash)
        found.known_couple = max(found.known_couple, couples[couple, 0])
        short = _row(short_keys, reading.short_hash)
        found.known_short = max(found.known_short, shorts[short, 0])
        found.known_aside = max(found.known_aside, shorts[short, 1])
        found.common_short = max(found.common_short, shorts[short, 2])
        first, previous = _row(word_keys, reading.first_hash), _row(word_keys, reading.before_hash)
        found.known_first = max(found.known_first, words[first, 0])
        found.known_before = max(found.known_before, words[first, 1])
        found.common_first = max(found.common_first, words[first, 3])
        found.known_previous_first = max(found.known_previous_first, words[previous, 0])
        found.known_previous_before = max(found.known_previous_before, words[previous, 1])
        found.common_previous = max(found.common_previous, words[previous, 3])
        found.known_last = max(found.known_last, words[_row(word_keys, reading.last_hash), 2])


@helper
def _flaws(own: np.record) -> float:
    return (
        2 * (own.unmatched_upper + own.unmatched_lower)
        - own.moved
        + own.skipped_words
        + own.lead_words
        + own.lead_stop_words
        + own.lead_parts
        + 0.5 * own.inner_upper
        + 0.25 * own.skipped_stop_words
        + _NO_ALIGNMENT_FLAWS * (1 - own.aligned)
    )


@helper
def _is_reordered(own: np.record) -> bool:
    """As in "receptor for nerve growth factor (NGFR)": all the initials, in another order."""
    has_all = own.free_pieces + own.spare_words == 0 and own.short_upper > 2
    return has_all and own.first_fills > 0 and not own.first_same_initial and own.stop_words > 0


@helper
def _combine(window: np.record, own: np.record, found: np.record) -> None:
    """Signs that several features make together, which are too rare in gold to be found there."""
    found.reordered, found.whole_entry = _is_reordered(own), IS_WHOLE[window.layout]
    is_flawed = found.flaws + own.one_word >= _MANY_FLAWS
    found.weak = IS_DOUBTFUL[window.layout] and is_flawed and not found.known_pair
    found.known_despite_flaws = found.known_pair if found.flaws >= _MANY_FLAWS else 0
    # How usual this meaning of the short form is. The two are logarithms of counts.
    found.known_share = np.exp(found.known_pair - found.known_short) if found.known_pair else 0


@helper
def _describe_window(
    kinds: np.ndarray,
    window: np.record,
    readings: np.ndarray,
    measures: np.ndarray,
    derived: np.ndarray,
    rows: np.ndarray,
) -> None:
    layout, end = window.layout, window.site_end
    glued = kinds[window.site_start - 1] != SPACE
    # One letter or a number after the bracket marks a note.
    is_note = not glued and (kinds[end] == DIGIT or kinds[end + 1] < DIGIT)
    flaws, couple, clean = _NO_ALIGNMENT_FLAWS, 0.0, 0
    for number in range(window.first, window.last):
        own, found = measures[number], derived[number]
        for column in LAYOUT_COLUMNS[layout]:
            rows[number, column] = 1
        rows[number, REASON_COLUMNS[window.reason]] = 1
        found.constant, found.reversed = 1, LONG_FOLLOWS[layout]
        found.fragments = HAS_FRAGMENTS[layout]
        is_whole = readings[number].start == window.floor
        found.fills_bracket = MARKED_OFF[layout] and is_whole
        found.part_of_bracket = MARKED_OFF[layout] and not is_whole
        found.glued_before, found.glued_after = glued, kinds[end] >= DIGIT and not is_note

        found.cost_gap = own.cost if own.aligned else _NO_ALIGNMENT_COST
        found.total_gap = found.cost_gap + own.lead_cost
        found.cost_per_letter = found.cost_gap / own.short_length
        letters = own.short_upper + own.short_lower + own.short_digits - own.plural
        found.initial_share = 3 * own.initials / max(letters, 1)
        found.shorter_flaws, found.known_own_couple, found.shorter_clean = flaws, couple, clean
        flaws, couple = _flaws(own), found.known_couple
        found.flaws, found.clean, found.longer_flaws = flaws, flaws < 1, _NO_ALIGNMENT_FLAWS
        clean += flaws < 1
        _combine(window, own, found)
        if number > window.first:
            shorter = derived[number - 1]
            shorter.longer_flaws, shorter.known_longer = flaws, found.known_pair
            found.known_shorter = shorter.known_pair


@kernel
def compare_readings(
    kinds: np.ndarray,
    windows: np.ndarray,
    readings: np.ndarray,
    measures: np.ndarray,
    derived: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Fill in all but the lexicon's features. `rows` is `derived` as a matrix."""
    first = 0
    for index in range(len(windows)):
        window = windows[index]
        _describe_window(kinds, window, readings, measures, derived, rows)
        if index + 1 < len(windows) and windows[index + 1].site == window.site:
            continue
        # A gap is how far a reading is behind the best of its site.
        cost, total, flaws, known, listed = np.inf, np.inf, np.inf, 0.0, 0.0
        for found in derived[first : window.last]:
            cost, total = min(cost, found.cost_gap), min(total, found.total_gap)
            flaws, known = min(flaws, found.flaws), max(known, found.known_pair)
            listed = max(listed, found.listed_pair)
        for found in derived[first : window.last]:
            found.cost_gap -= cost
            found.total_gap -= total
            found.flaw_gap, found.known_rival = found.flaws - flaws, known - found.known_pair
            found.listed_rival = listed - found.listed_pair
        first = window.last
