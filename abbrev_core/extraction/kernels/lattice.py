"""Every edit operation that can take part in aligning two strings, as the edges of a grid.

The cell `column * (len(short) + 1) + row` stands before character `row` of the short form and
character `column` of the long form. Edges come out from right to left, and only where the end can
be reached, so one pass over them scores every place where the long form might start.
"""

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper
from abbrev_core.extraction.kernels.words import find_tail, word_class, word_continues
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.tables.arrays import CONTENT_WORD, MAX_EDGES, STOP_WORD
from abbrev_core.extraction.tables.characters import CLOSER, DIGIT, LOWER, MARK, OPENER, SPACE

_LONGEST_PART = 30
_MOST_RULES = 24
# So many characters of the short form may come before its first match.
_LEADING_ROWS = 2


@helper
def _rules_at(codes: np.ndarray, at: int, end: int, grammar: tuple, found: np.ndarray) -> int:
    """List the substitutions whose short side is at `at`; return a mask of their long initials."""
    rules, letters, buckets = grammar[0], grammar[1], grammar[2]
    count = mask = 0
    bucket = codes[at] & 63
    for index in range(buckets[bucket], buckets[bucket + 1]):
        rule = rules[index]
        size = rule.long - rule.short
        same = 0
        while same < size and at + same < end and codes[at + same] == letters[rule.short + same]:
            same += 1
        if same == size and count < _MOST_RULES:
            count += 1
            found[count] = index
            mask |= 1 << (letters[rule.long] & 63)
    found[0] = count
    return mask


@helper
def _link(
    edges: np.ndarray, count: int, cell: tuple, row: int, column: int, operation: int, state: int
) -> int:
    """Add an edge from `cell`, which is a cell's number and the size of a column."""
    edge = edges[count]
    edge.source, edge.target = cell[0], column * cell[1] + row
    edge.row, edge.column, edge.operation, edge.state = row, column, operation, state
    return count + 1


@helper
def build_lattice(
    codes: np.ndarray,
    kinds: np.ndarray,
    window: np.record,
    grammar: tuple,
    work: tuple,
) -> int:
    """Fill `edges` and return their number. Bit `row` of `alive[column]` marks cells with edges."""
    edges, alive, rows_rules = work[0], work[1], work[2]
    rules, letters, _, vocabulary, extended = grammar
    short, start, end = window.short_start, window.start, window.end
    size, length = window.short_end - short, end - start
    stride = size + 1

    # Masks of characters let most columns inside a word be passed over at once.
    wanted = initials = 0
    for row in range(size):
        rule_mask = _rules_at(codes, short + row, short + size, grammar, rows_rules[row])
        rows_rules[row, -1] = rule_mask
        wanted |= rule_mask | 1 << (codes[short + row] & 63)
    for at in range(start, end):
        if kinds[at] >= LOWER and (at == start or kinds[at - 1] < LOWER):
            initials |= 1 << (codes[at] & 63)
    has_plural = (
        extended
        and size > 1
        and codes[short + size - 1] == ord("s")
        and kinds[short + size - 1] == LOWER
        and kinds[short + size - 2] != LOWER
    )
    moved_row = -1
    if extended:
        window.tail, window.tail_source = find_tail(codes, kinds, window)
        if window.tail_source and kinds[window.tail] >= LOWER:
            moved_row = window.tail - short

    count = 0
    word_end = length
    for column in range(length, -1, -1):
        at = start + column
        kind = kinds[at] if column < length else SPACE
        code = codes[at] if column < length else 0
        in_word = kind >= DIGIT
        inside = in_word and column > 0 and word_continues(kinds, at)
        if in_word and not (column + 1 < length and word_continues(kinds, at + 1)):
            word_end = column + 1
        alive[column] = 1 << size if column == length else 0
        if extended and inside and not wanted >> (code & 63) & 1:
            continue

        # What passing over the long form here would take.
        skip, skip_end, bracket_end = op.SKIP_GAP, column + 1, 0
        if inside:
            skip = op.SKIP_CHAR
        elif in_word:
            skip, skip_end = op.SKIP_WORD, word_end
            if extended:
                sort = word_class(codes, kinds, at, start + word_end, vocabulary)
                if sort != CONTENT_WORD:
                    skip = op.SKIP_STOP_WORD if sort == STOP_WORD else op.SKIP_NUMBER
        elif kind <= MARK:
            # A run of white space, or of one mark, is one gap.
            while skip_end < length and (
                codes[start + skip_end] == code or kinds[start + skip_end] == kind == SPACE
            ):
                skip_end += 1
        elif kind == OPENER and extended:
            depth = 0
            for other in range(at, end):
                depth += (kinds[other] == OPENER) - (kinds[other] == CLOSER)
                if depth == 0:
                    bracket_end = other + 1 - start
                    break

        for row in range(size, -1, -1):
            is_sought = code == codes[short + row] or rows_rules[row, -1] >> (code & 63) & 1
            if extended and inside and not (is_sought or alive[column] >> row):
                continue
            if count > MAX_EDGES - 4 * _LONGEST_PART - 2 * _MOST_RULES:
                alive[: column + 1] = 0
                return count
            before = count
            cell = column * stride + row, stride
            here, onward = 1 << row, 2 << row

            # Deletions, which belong to the leading gap or to an inner one.
            for state in (op.LG, op.IG):
                if row > (_LEADING_ROWS if extended else 0) if state == op.LG else row == 0:
                    continue
                if column < length and not (extended and inside) and alive[skip_end] & here:
                    passing = op.M if skip == op.SKIP_GAP and state == op.IG else state
                    count = _link(edges, count, cell, row, skip_end, skip, passing)
                if bracket_end and alive[bracket_end] & here:
                    count = _link(edges, count, cell, row, bracket_end, op.SKIP_BRACKET, state)
                if in_word and not inside and not extended and alive[column + 1] & here:
                    count = _link(edges, count, cell, row, column + 1, op.SKIP_CHAR, state)
                if row == size:
                    continue
                if in_word and not inside and extended:
                    for stop in range(column + 1, min(word_end, column + _LONGEST_PART)):
                        if alive[stop] & here and codes[start + stop] == codes[short + row]:
                            count = _link(edges, count, cell, row, stop, op.SKIP_PART, state)
            if row == size:
                alive[column] |= here if count > before else 0
                continue

            letter, letter_kind = codes[short + row], kinds[short + row]
            if column == length and row == moved_row:
                count = _link(edges, count, cell, size, column, op.MOVED_PART, op.IG)
            if alive[column] & onward:
                drop = op.DROP_DIGIT if letter_kind == DIGIT else op.DROP_MARK
                if letter_kind >= LOWER:
                    drop = op.MOVED if initials >> (letter & 63) & 1 else op.UNMATCHED
                if letter_kind < LOWER or (extended and not inside):
                    if row > 0:
                        count = _link(edges, count, cell, row + 1, column, drop, op.IG)
                    if extended and row < _LEADING_ROWS:
                        count = _link(edges, count, cell, row + 1, column, drop, op.LG)
                if has_plural and row == size - 1 and not in_word:
                    count = _link(edges, count, cell, row + 1, column, op.PLURAL, op.M)

            if code == letter and column < length:
                last = word_end if in_word else column + 1
                for stop in range(column + 1, last + 1):
                    if alive[stop] & onward and (stop == last or stop - column <= _LONGEST_PART):
                        match = op.MATCH_WORD if stop == last else op.MATCH_HEAD
                        if inside and stop == last:
                            is_plural = has_plural and row == size - 1 and stop == column + 1
                            match = op.PLURAL if is_plural else op.MATCH_TAIL
                        elif inside or not in_word:
                            match = op.MATCH_CHAR if stop == column + 1 else op.MATCH_INNER
                        count = _link(edges, count, cell, row + 1, stop, match, op.M)
                span = last - column
                if extended and not inside and span > 1 and row + span <= size:
                    same = 1
                    while same < span and codes[at + same] == codes[short + row + same]:
                        same += 1
                    if same == span and alive[last] >> (row + span) & 1:
                        count = _link(edges, count, cell, row + span, last, op.COPY_WORD, op.M)

            if in_word and rows_rules[row, -1] >> (code & 63) & 1:
                for index in range(1, rows_rules[row, 0] + 1):
                    rule = rules[rows_rules[row, index]]
                    span, taken = rule.end - rule.long, rule.long - rule.short
                    # Short spellings turn up inside other words by chance.
                    if column + span > word_end or (inside and span < 5):
                        continue
                    is_beginning = rule.operation == op.BEGINNING and not inside
                    if span < 3 and column + span < word_end and not is_beginning:
                        continue
                    same = 0
                    while same < span and codes[at + same] == letters[rule.long + same]:
                        same += 1
                    stop = column + span
                    # An ending of a letter or two, as in "hydroxyl", goes with the substitution.
                    if word_end - stop <= 2 and span > 3:
                        stop = word_end
                    if same == span and alive[stop] >> (row + taken) & 1:
                        count = _link(edges, count, cell, row + taken, stop, rule.operation, op.M)
                    is_rest = is_beginning and same == span and stop < word_end
                    if is_rest and alive[word_end] >> (row + taken) & 1:
                        count = _link(
                            edges, count, cell, row + taken, word_end, rule.operation, op.M
                        )
            if count > before:
                alive[column] |= here
    return count
