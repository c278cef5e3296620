"""What the best alignment of each reading is like."""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, kernel
from abbrev_core.extraction.kernels.lattice import build_lattice
from abbrev_core.extraction.kernels.paths import entry, viterbi
from abbrev_core.extraction.kernels.words import word_class, word_continues
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.tables.arrays import ANCHORED, STOP_WORD
from abbrev_core.extraction.tables.characters import DIGIT, LOWER, SPACE, UPPER

_VOWELS = sum(1 << (ord(vowel) & 63) for vowel in "aeiouy")


@helper
def _measure_path(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    at: int,
    following: int,
    vocabulary: np.ndarray,
    work: tuple,
    found: np.record,
) -> None:
    edges, choice = work[0], work[4]
    stride = window.short_end - window.short_start + 1
    row = run = previous_match = 0
    token_matched = token_has_word = False
    while following >= 0:
        edge = edges[following]
        operation, leading = edge.operation, edge.state == op.LG
        end = window.start + edge.column
        letter_kind = kinds[window.short_start + row]
        found.match_steps += edge.state == op.M
        found.gap_steps += edge.state == op.IG
        if operation == op.SKIP_GAP:
            if kinds[at] == SPACE:
                silent = token_has_word and not token_matched
                found.lead_tokens += silent and leading
                found.silent_tokens += silent and not leading
                token_matched = token_has_word = False
        elif operation >= op.MATCH_WORD:
            if operation == op.MATCH_WORD or operation == op.MATCH_HEAD:
                found.initials += 1
                found.heads += operation == op.MATCH_HEAD
                if operation == op.MATCH_WORD and end - at < 5:
                    sort = word_class(codes, kinds, at, end, vocabulary)
                    found.matched_stop_words += sort == STOP_WORD
            elif operation == op.PLURAL:
                found.plural = 1
            elif operation >= op.COPY_WORD:
                found.copied += operation == op.COPY_WORD
                found.substituted += operation != op.COPY_WORD
            elif letter_kind < DIGIT:
                found.same_marks += 1
            else:
                found.inner_upper += letter_kind != LOWER and kinds[at] != UPPER
                found.inner_lower += letter_kind == LOWER
                found.inner_adjacent += at == previous_match + 1
                found.inner_vowels += at > previous_match + 1 and _VOWELS >> (codes[at] & 63) & 1
            if letter_kind >= DIGIT and end > at:
                found.matched_capitals += kinds[at] == UPPER
                run, previous_match, token_matched = 0, at, True
        elif operation == op.MOVED_PART:
            found.moved_part = 1
        elif operation == op.DROP_MARK:
            found.dropped_marks += 1
        elif operation == op.DROP_DIGIT:
            found.dropped_digits += 1
            found.dropped_last_digit = row == stride - 2
        elif operation == op.UNMATCHED or operation == op.MOVED:
            found.moved += operation == op.MOVED
            found.unmatched_upper += letter_kind == UPPER
            found.unmatched_lower += letter_kind == LOWER
            found.unmatched_first += row == 0
            found.unmatched_last += row == stride - 2
        elif operation == op.SKIP_WORD:
            token_has_word = True
            found.lead_words += leading
            if not leading:
                run += 1
                found.skipped_words += 1
                found.skipped_letters += end - at
                found.skipped_capitals += kinds[at] == UPPER
                found.longest_skip = max(found.longest_skip, np.float32(run))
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
        row, at = int(edge.row), end
        following = choice[edge.target, edge.state]
    found.silent_tokens += token_has_word and not token_matched
    found.trailing_words = run


@kernel
def measure_alignments(
    codes: np.ndarray,
    kinds: np.ndarray,
    windows: np.ndarray,
    readings: np.ndarray,
    grammar: tuple,
    transitions: np.ndarray,
    emissions: np.ndarray,
    work: tuple,
    measures: np.ndarray,
) -> None:
    best, choice = work[3], work[4]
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
                _measure_path(codes, kinds, window, start, first, grammar[3], work, found)
