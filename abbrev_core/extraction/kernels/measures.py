"""What the best alignment of each reading is like."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, inlined, kernel
from abbrev_core.extraction.kernels.lattice import build_lattice
from abbrev_core.extraction.kernels.paths import entry, viterbi
from abbrev_core.extraction.kernels.words import bit, word_continues
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.tables.arrays import ANCHORED, Grammar, Work
from abbrev_core.extraction.tables.characters import DIGIT, LOWER, SPACE, UPPER

_VOWELS = sum(1 << (ord(vowel) & 63) for vowel in "aeiouy")


@inlined
def _count_word_match(operation: int, found: np.record) -> None:
    """Count a match of a word's beginning, of a whole word, or of a plural."""
    if operation <= op.MATCH_HEAD:
        found.initials += 1
        found.heads += operation == op.MATCH_HEAD
        found.matched_stop_words += operation == op.MATCH_STOP_WORD
    elif operation == op.PLURAL or operation == op.IMPLIED_PLURAL:
        found.plural = 1
    else:
        found.copied += operation == op.COPY_WORD
        found.substituted += operation != op.COPY_WORD
        found.elements += operation == op.ELEMENT or operation == op.ION


@inlined
def _count_inner_match(
    codes: np.ndarray, kinds: np.ndarray, at: int, letter: int, distance: int, found: np.record
) -> None:
    """The short form's `letter` is matched at `at`, which is `distance` after the last match."""
    if kinds[letter] < DIGIT:
        found.same_marks += 1
        return
    found.inner_upper += kinds[letter] != LOWER and kinds[at] != UPPER
    found.inner_lower += kinds[letter] == LOWER
    found.inner_adjacent += distance == 1
    found.inner_vowels += distance > 1 and _VOWELS & bit(codes[at]) != 0


@inlined
def _count_drop(
    kinds: np.ndarray, window: np.record, operation: int, letter: int, found: np.record
) -> None:
    is_last = letter == window.short_end - 1
    if operation == op.MOVED_PART:
        found.moved_part = 1
    elif operation == op.DROP_MARK:
        found.dropped_marks += 1
    elif operation == op.DROP_DIGIT:
        found.dropped_digits += 1
        found.dropped_last_digit = is_last
        found.atom_counts += found.elements > 0
    else:
        found.moved += operation == op.MOVED
        found.unmatched_upper += kinds[letter] == UPPER
        found.unmatched_lower += kinds[letter] == LOWER
        found.unmatched_first += letter == window.short_start
        found.unmatched_last += is_last


@inlined
def _count_skip(operation: int, leading: bool, kind: int, size: int, found: np.record) -> None:
    """Count what is left out: `size` characters, of which the first is of this `kind`."""
    if operation == op.SKIP_WORD and leading:
        found.lead_words += 1
    elif operation == op.SKIP_WORD:
        found.skipped_words += 1
        found.skipped_letters += size
        found.skipped_capitals += kind == UPPER
        found.trailing_words += 1
        found.longest_skip = max(found.longest_skip, found.trailing_words)
    elif operation == op.SKIP_STOP_WORD:
        found.lead_stop_words += leading
        found.skipped_stop_words += not leading
    elif operation == op.SKIP_NUMBER:
        found.lead_numbers += leading
        found.skipped_numbers += not leading
    elif operation == op.SKIP_BRACKET:
        found.skipped_brackets += 1
    else:
        found.lead_parts += leading
        found.skipped_parts += not leading


@helper
def _measure_path(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    at: int,
    following: int,
    work: Work,
    found: np.record,
) -> None:
    """Follow the best path from `at` in the long form, whose first edge is `following`."""
    letter, last_match = window.short_start, 0
    token_matched = token_has_word = False
    while following >= 0:
        edge = work.edges[following]
        operation, leading, end = edge.operation, edge.state == op.LG, window.start + edge.column
        found.match_steps += edge.state == op.M
        found.gap_steps += edge.state == op.IG
        found.inner_penalty += edge.penalty
        if operation == op.SKIP_GAP:
            if kinds[at] == SPACE:
                silent = token_has_word and not token_matched
                found.lead_tokens += silent and leading
                found.silent_tokens += silent and not leading
                token_matched = token_has_word = False
        elif operation < op.SKIP_GAP:
            token_has_word |= operation == op.SKIP_WORD
            _count_skip(operation, leading, kinds[at], end - at, found)
        elif operation < op.MATCH_WORD:
            _count_drop(kinds, window, operation, letter, found)
        else:
            if op.MATCH_HEAD < operation < op.COPY_WORD:
                _count_inner_match(codes, kinds, at, letter, at - last_match, found)
            else:
                _count_word_match(operation, found)
            if kinds[letter] >= DIGIT and end > at:
                found.matched_capitals += kinds[at] == UPPER
                found.trailing_words, last_match, token_matched = 0, at, True
        letter, at = window.short_start + edge.row, end
        following = work.choice[edge.target, edge.state]
    found.silent_tokens += token_has_word and not token_matched
    # The ranker weighs the two apart.
    found.cost -= found.inner_penalty


@kernel
def measure_alignments(
    codes: np.ndarray,
    kinds: np.ndarray,
    windows: np.ndarray,
    readings: np.ndarray,
    grammar: Grammar,
    transitions: np.ndarray,
    emissions: np.ndarray,
    work: Work,
    measures: np.ndarray,
) -> None:
    best, choice = work.best, work.choice
    for window in windows:
        if window.first == window.last:
            continue
        stride = window.short_end - window.short_start + 1
        count = build_lattice(codes, kinds, window, grammar, work)
        viterbi(window, count, transitions, emissions, work)
        # The cost of the leading gap from the window's start up to each reading.
        lead, at = 0.0, window.start
        for index in range(window.last - 1, window.first - 1, -1):
            start, found = readings[index].start, measures[index]
            while at < start:
                if not word_continues(kinds, at) and not kinds[at] == kinds[at - 1] == SPACE:
                    skip = op.SKIP_WORD if kinds[at] >= DIGIT else op.SKIP_GAP
                    lead += transitions[op.LG, op.LG] + emissions[op.LG, skip]
                at += 1
            found.lead_cost = -lead
            column = start - window.start
            before = entry(column, stride, work)
            if before >= 0:
                found.aligned, found.anchored = 1, before == ANCHORED
                found.cost = -best[column * stride, before]
                first = np.int64(choice[column * stride, before])
                _measure_path(codes, kinds, window, start, first, work, found)
