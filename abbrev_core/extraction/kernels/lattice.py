"""Every edit operation that can take part in aligning two strings, as the edges of a grid.

The cell `column * (len(short) + 1) + row` stands before character `row` of the short form and
character `column` of the long form. Edges come out from right to left, and only where the end can
be reached, so one pass over them scores every place where the long form might start.
"""

from typing import NamedTuple

import numpy as np

from abbrev_core.extraction.kernels.compiler import helper, inlined, wide
from abbrev_core.extraction.kernels.word_parts import penalty_for_inner_letter
from abbrev_core.extraction.kernels.words import (
    bit,
    common_length,
    depth_change,
    is_greek,
    word_class,
    word_continues,
)
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.tables.arrays import MAX_EDGES, NUMBER, STOP_WORD, Grammar, Work
from abbrev_core.extraction.tables.characters import DIGIT, LOWER, MARK, OPENER, SPACE

_LONGEST_PART = 30
_MOST_RULES = 24
_MOST_EDGES_OF_A_CELL = 4 * _LONGEST_PART + 2 * _MOST_RULES
# So many characters of the short form may come before its first match.
_LEADING_ROWS = 2


class Grid(NamedTuple):
    """What holds for the whole grid."""

    codes: np.ndarray
    kinds: np.ndarray
    # Where the short form starts and its size, and likewise the long form.
    short: int
    size: int
    start: int
    length: int
    # The row of a final "s", and that of a last part which the long form has earlier; or -1.
    plural_row: int
    moved_row: int
    # The letters with which the long form's words start, as bits.
    initials: int
    extended: bool


class Column(NamedTuple):
    """One character of the long form, or its end."""

    number: int
    code: int
    in_word: bool
    # It is in a word, and not the word's first character.
    inside: bool
    word_end: int
    # The operation that passes over what starts here, and the column to which it leads.
    skip: int
    skip_end: int
    # The column after a bracket that opens here, or 0.
    bracket_end: int


class Cell(NamedTuple):
    """A cell whose edges are being added."""

    row: int
    column: Column
    grid: Grid
    work: Work


@helper
def build_lattice(
    codes: np.ndarray, kinds: np.ndarray, window: np.record, grammar: Grammar, work: Work
) -> int:
    """Fill `work.edges` and return their number, and mark in `work.alive` the cells with any."""
    grid, alive = _grid(codes, kinds, window, grammar.extended), work.alive
    sought = _note_sought_letters(grid, grammar, work)
    count, word_end = 0, grid.length
    for number in range(grid.length, -1, -1):
        at = grid.start + number
        alive[number] = 1 << grid.size if number == grid.length else 0
        if not word_continues(kinds, at + 1) and number < grid.length:
            word_end = number + 1
        # The default model leaves out whole words only, so inside one it has only matches.
        only_matches = grid.extended and 0 < number < grid.length and word_continues(kinds, at)
        if only_matches and not sought & bit(codes[at]):
            continue
        column = _column(grid, number, word_end, grammar.vocabulary)
        for row in range(grid.size, -1, -1):
            if only_matches and not _may_go_on(Cell(row, column, grid, work)):
                continue
            if count > MAX_EDGES - _MOST_EDGES_OF_A_CELL:
                alive[: number + 1] = 0
                return count
            before, count = count, _add_edges(Cell(row, column, grid, work), grammar, count)
            alive[number] |= wide(count > before) << row
    return count


@inlined
def _grid(codes: np.ndarray, kinds: np.ndarray, window: np.record, extended: bool) -> Grid:
    short, start, end = window.short_start, window.start, window.end
    size, last = window.short_end - short, window.short_end - 1
    initials = wide(0)
    for at in range(start, end):
        if kinds[at] >= LOWER and (at == start or kinds[at - 1] < LOWER):
            initials |= bit(codes[at])
    is_plural = extended and size > 1 and codes[last] == ord("s") and kinds[last] == LOWER
    is_moved = extended and window.tail_source > 0 and kinds[window.tail] >= LOWER
    plural_row, moved_row = size - 1 if is_plural else -1, window.tail - short if is_moved else -1
    return Grid(
        codes, kinds, short, size, start, end - start, plural_row, moved_row, initials, extended
    )


@inlined
def _note_sought_letters(grid: Grid, grammar: Grammar, work: Work) -> int:
    """List each row's substitutions, and the letters at which a match of it can start.

    Returns those letters of all rows, as bits.
    """
    sought = wide(0)
    work.sought[grid.size] = work.rule_counts[grid.size] = 0
    for row in range(grid.size):
        at, count = grid.short + row, 0
        letters, bucket = bit(grid.codes[at]), grid.codes[at] & 63
        for index in range(grammar.buckets[bucket], grammar.buckets[bucket + 1]):
            rule = grammar.rules[index]
            size = rule.long - rule.short
            fits = row + size <= grid.size and count < _MOST_RULES
            if fits and common_length(grid.codes, at, grammar.letters, rule.short, size) == size:
                work.rules[row, count] = index
                count += 1
                letters |= bit(grammar.letters[rule.long])
        work.sought[row], work.rule_counts[row] = letters, count
        sought |= letters
    return sought


@inlined
def _column(grid: Grid, number: int, word_end: int, vocabulary: np.ndarray) -> Column:
    codes, kinds, at = grid.codes, grid.kinds, grid.start + number
    if number == grid.length:
        return Column(number, wide(0), False, False, number, wide(op.SKIP_GAP), number, 0)
    in_word, inside = kinds[at] >= DIGIT, number > 0 and word_continues(kinds, at)
    skip, skip_end, bracket_end = op.SKIP_GAP, number + 1, 0
    if inside:
        skip = op.SKIP_CHAR
    elif in_word:
        skip, skip_end = op.SKIP_WORD, word_end
        sort = word_class(codes, kinds, at, grid.start + word_end, vocabulary)
        if grid.extended and sort in (STOP_WORD, NUMBER):
            skip = op.SKIP_STOP_WORD if sort == STOP_WORD else op.SKIP_NUMBER
    elif kinds[at] <= MARK:
        skip_end = _gap_end(grid, at)
    elif kinds[at] == OPENER and grid.extended:
        bracket_end = _bracket_end(grid, at)
    code = wide(codes[at])
    return Column(number, code, in_word, inside, word_end, skip, skip_end, bracket_end)


@inlined
def _gap_end(grid: Grid, start: int) -> int:
    """A run of white space, or of one mark, is one gap."""
    codes, kinds, at = grid.codes, grid.kinds, start + 1
    while at < grid.start + grid.length and (
        codes[at] == codes[start] or kinds[at] == kinds[start] == SPACE
    ):
        at += 1
    return at - grid.start


@inlined
def _bracket_end(grid: Grid, start: int) -> int:
    depth = 0
    for at in range(start, grid.start + grid.length):
        depth += depth_change(grid.kinds[at])
        if depth == 0:
            return at + 1 - grid.start
    return 0


@inlined
def _may_go_on(cell: Cell) -> bool:
    """Inside a word: whether the row matches here, or a later row does, with marks between."""
    later_rows = cell.work.alive[cell.column.number] >> cell.row
    return (cell.work.sought[cell.row] & bit(cell.column.code) | later_rows) != 0


@inlined
def _add_edges(cell: Cell, grammar: Grammar, count: int) -> int:
    grid, column, row = cell.grid, cell.column, cell.row
    if column.number < grid.length and not (grid.extended and column.inside):
        if row <= (_LEADING_ROWS if grid.extended else 0):
            count = _add_skips(cell, op.LG, count)
        if row > 0:
            count = _add_skips(cell, op.IG, count)
    if row == grid.size:
        return count
    count = _add_drops(cell, count)
    if column.number == grid.length or not cell.work.sought[row] & bit(column.code):
        return count
    if column.code == grid.codes[grid.short + row]:
        if column.inside:
            count = _add_inner_matches(cell, grammar, count)
        else:
            count = _add_first_matches(cell, count)
    for place in range(cell.work.rule_counts[row] if column.in_word else 0):
        rule = grammar.rules[cell.work.rules[row, place]]
        count = _add_substitution(cell, rule, grammar.letters, count)
    return count


@inlined
def _link(cell: Cell, target: tuple, operation: int, state: int, count: int) -> int:
    """Add an edge to the `target` row and column, if the end can be reached from there."""
    row, column = target
    if not cell.work.alive[column] >> row & 1:
        return count
    edge, stride = cell.work.edges[count], cell.grid.size + 1
    edge.source, edge.target = cell.column.number * stride + cell.row, column * stride + row
    edge.row, edge.column, edge.operation, edge.state = row, column, operation, state
    edge.penalty = 0
    return count + 1


@inlined
def _add_skips(cell: Cell, state: int, count: int) -> int:
    """Leave out some of the long form, in the leading gap or in an inner one."""
    grid, column, row = cell.grid, cell.column, cell.row
    # A space between two matches is no gap.
    passing = op.M if column.skip == op.SKIP_GAP and state == op.IG else state
    count = _link(cell, (row, column.skip_end), column.skip, passing, count)
    if column.bracket_end:
        count = _link(cell, (row, column.bracket_end), op.SKIP_BRACKET, state, count)
    if not column.in_word or column.inside:
        return count
    if not grid.extended:
        return _link(cell, (row, column.number + 1), op.SKIP_CHAR, state, count)
    if row < grid.size:
        letter = grid.codes[grid.short + row]
        for stop in range(column.number + 1, min(column.word_end, column.number + _LONGEST_PART)):
            if grid.codes[grid.start + stop] == letter:
                count = _link(cell, (row, stop), op.SKIP_PART, state, count)
    return count


@inlined
def _add_drops(cell: Cell, count: int) -> int:
    """Leave a character of the short form, or its last part, without a source here."""
    grid, column, row = cell.grid, cell.column, cell.row
    at, onward = grid.short + row, (row + 1, column.number)
    if column.number == grid.length and row == grid.moved_row:
        count = _link(cell, (grid.size, column.number), op.MOVED_PART, op.IG, count)
    drop = op.DROP_DIGIT if grid.kinds[at] == DIGIT else op.DROP_MARK
    if grid.kinds[at] >= LOWER:
        if column.inside or not grid.extended:
            return count
        drop = op.MOVED if grid.initials & bit(grid.codes[at]) else op.UNMATCHED
    if row > 0:
        count = _link(cell, onward, drop, op.IG, count)
    if grid.extended and row < _LEADING_ROWS:
        count = _link(cell, onward, drop, op.LG, count)
    if row == grid.plural_row and grid.kinds[at - 1] != LOWER and not column.in_word:
        count = _link(cell, onward, op.IMPLIED_PLURAL, op.M, count)
    return count


@inlined
def _takes_the_rest(cell: Cell, stop: int) -> bool:
    """Whether a match that stops here leaves nothing of its word, or only the plural's "s"."""
    grid, word_end = cell.grid, cell.column.word_end
    leaves_s = stop == word_end - 1 and grid.codes[grid.start + stop] == ord("s")
    return stop == word_end or (leaves_s and cell.row + 1 == grid.plural_row)


@inlined
def _add_first_matches(cell: Cell, count: int) -> int:
    """Match a mark, or the first character of a word."""
    grid, column, row = cell.grid, cell.column, cell.row
    if not column.in_word:
        return _link(cell, (row + 1, column.number + 1), op.MATCH_CHAR, op.M, count)
    whole = op.MATCH_STOP_WORD if column.skip == op.SKIP_STOP_WORD else op.MATCH_WORD
    for stop in range(column.number + 1, column.word_end + 1):
        if stop == column.word_end or stop - column.number <= _LONGEST_PART:
            match = whole if _takes_the_rest(cell, stop) else op.MATCH_HEAD
            count = _link(cell, (row + 1, stop), match, op.M, count)
    size, at = column.word_end - column.number, grid.start + column.number
    fits = grid.extended and size > 1 and row + size <= grid.size
    if fits and common_length(grid.codes, at, grid.codes, grid.short + row, size) == size:
        count = _link(cell, (row + size, column.word_end), op.COPY_WORD, op.M, count)
    return count


@inlined
def _add_inner_matches(cell: Cell, grammar: Grammar, count: int) -> int:
    grid, column, row, first = cell.grid, cell.column, cell.row, count
    at, letter = grid.start + column.number, grid.short + row
    follows_on = row > 0 and grid.codes[at - 1] == grid.codes[letter - 1]
    if row == grid.plural_row:
        if column.number + 1 == column.word_end:
            return _link(cell, (row + 1, column.word_end), op.PLURAL, op.M, count)
        # The "s" of SNPs or Tregs is never one from the middle of a word, but that of Lys is.
        is_after_capitals = row > 1 and grid.kinds[letter - 1] != LOWER
        ends_in_s = grid.codes[grid.start + column.word_end - 1] == ord("s")
        if is_after_capitals or (ends_in_s and not follows_on):
            return count
    for stop in range(column.number + 1, column.word_end + 1):
        if stop == column.word_end or stop - column.number <= _LONGEST_PART:
            part = op.MATCH_CHAR if stop == column.number + 1 else op.MATCH_INNER
            match = op.MATCH_TAIL if _takes_the_rest(cell, stop) else part
            count = _link(cell, (row + 1, stop), match, op.M, count)
    if count > first:
        penalty = penalty_for_inner_letter(
            grid.codes, grid.kinds, at, letter, follows_on, grammar.word_parts, cell.work.slots
        )
        for index in range(first, count):
            cell.work.edges[index].penalty = penalty
    return count


@inlined
def _add_substitution(cell: Cell, rule: np.record, letters: np.ndarray, count: int) -> int:
    grid, column = cell.grid, cell.column
    size, row = rule.end - rule.long, cell.row + rule.long - rule.short
    at, stop = grid.start + column.number, column.number + size
    if stop > column.word_end or common_length(grid.codes, at, letters, rule.long, size) < size:
        return count
    # Short spellings turn up inside other words by chance.
    is_beginning = rule.operation == op.BEGINNING and not column.inside
    is_part = (column.inside and size < 5) or (size < 3 and stop < column.word_end)
    if is_part and not is_beginning and not is_greek(column.code):
        return count
    # An ending of a letter or two, as in "hydroxyl", goes with the substitution.
    if column.word_end - stop <= 2 and size > 3:
        stop = column.word_end
    count = _link(cell, (row, stop), rule.operation, op.M, count)
    # "OH" may stand for all of "hydroxyvitamin".
    if (is_beginning or size > 5) and stop < column.word_end:
        count = _link(cell, (row, column.word_end), rule.operation, op.M, count)
    return count
