"""The default model's edit operations, stated again on plain strings and without any pruning.

A long form has words of small letters, digits, single spaces, hyphens and round brackets.
"""

import re

from abbrev_core.extraction.alignment.substitutions import SUBSTITUTIONS
from abbrev_core.extraction.candidates.vocabulary import STOP_WORDS
from abbrev_core.extraction.tables import operations as op

# What an inner letter costs where the word parts' weights sum to their usual logit.
PENALTY, PENALTY_AFTER_A_MATCH = 1.25, 0.8


def operations_at(short, long, row, column):
    """State, operation, penalty and next cell."""
    word = next((w for w in re.finditer(r"[a-z]+|\d+", long) if column in range(*w.span())), None)
    inside = bool(word) and column > word.start()
    gaps = [op.LG] * (row <= 2) + [op.IG] * (row > 0)
    if column < len(long) and not inside:
        for state in gaps:
            yield from skips(short, long, row, column, word, state)
    if row < len(short):
        yield from drops(short, long, row, column, word, inside)
        if short[row].lower() == long[column : column + 1]:
            yield from (inner_matches if inside else first_matches)(short, long, row, column, word)
        if word:
            yield from substitutions(short, long, row, column, word)


def skips(short, long, row, column, word, state):
    if not word:
        yield op.M if state == op.IG else op.LG, op.SKIP_GAP, 0, row, column + 1
        if long[column] == "(":
            yield state, op.SKIP_BRACKET, 0, row, long.index(")", column) + 1
        return
    skip = op.SKIP_STOP_WORD if word[0] in STOP_WORDS else op.SKIP_WORD
    yield state, op.SKIP_NUMBER if word[0].isdigit() else skip, 0, row, word.end()
    for end in range(column + 1, word.end()):
        if long[end] == short[row : row + 1].lower():
            yield state, op.SKIP_PART, 0, row, end


def is_plural(short, row):
    return 0 < row == len(short) - 1 and short[row] == "s"


def drops(short, long, row, column, word, inside):
    letter = short[row]
    # The last parts that may stand for an earlier word, in the short forms that are tested.
    is_word = short[row - 1 :] in ("&B", "-A") and letter.lower() in re.findall("[a-z]+", long)
    is_subscript = (short, row) == ("Bab", 1) and has_subscript_source(long)
    if column == len(long) and (is_word or is_subscript):
        yield op.IG, op.MOVED_PART, 0, len(short), column
    drop = op.DROP_DIGIT if letter.isdigit() else op.DROP_MARK
    if letter.isalpha():
        if inside:
            return
        initials = [found[0] for found in re.findall("[a-z]+", long)]
        drop = op.MOVED if letter.lower() in initials else op.UNMATCHED
    for state in [op.LG] * (row < 2) + [op.IG] * (row > 0):
        yield state, drop, 0, row + 1, column
    if is_plural(short, row) and not short[row - 1].islower() and not word:
        yield op.M, op.IMPLIED_PLURAL, 0, row + 1, column


def has_subscript_source(long):
    """A word but the last is clipped to "ab" or spells it with the next, and B's is not before."""
    words = re.findall(r"[a-z]+|\d+", long)
    sources = [
        n for n, word in enumerate(words[:-1]) if "ab" in (word[:2], word[0] + words[n + 1][0])
    ]
    heads = [n for n, word in enumerate(words) if word[0] == "b"]
    return bool(sources) and not (heads and heads[-1] < sources[-1])


def takes_the_rest(short, long, row, word, end):
    return end == word.end() or (long[end : word.end()] == "s" and is_plural(short, row + 1))


def first_matches(short, long, row, column, word):
    if not word:
        yield op.M, op.MATCH_CHAR, 0, row + 1, column + 1
        return
    whole = op.MATCH_STOP_WORD if word[0] in STOP_WORDS else op.MATCH_WORD
    for end in range(column + 1, word.end() + 1):
        match = whole if takes_the_rest(short, long, row, word, end) else op.MATCH_HEAD
        yield op.M, match, 0, row + 1, end
    if len(word[0]) > 1 and short.lower().startswith(word[0], row):
        yield op.M, op.COPY_WORD, 0, row + len(word[0]), word.end()


def inner_matches(short, long, row, column, word):
    follows_on = row > 0 and short[row - 1].lower() == long[column - 1]
    if is_plural(short, row):
        if column + 1 == word.end():
            yield op.M, op.PLURAL, 0, row + 1, word.end()
            return
        if (row > 1 and not short[row - 1].islower()) or (word[0][-1] == "s" and not follows_on):
            return
    penalty = PENALTY_AFTER_A_MATCH if follows_on else PENALTY
    if short[row].isdigit() or (follows_on and short[row].islower()):
        penalty = 0
    for end in range(column + 1, word.end() + 1):
        part = op.MATCH_CHAR if end == column + 1 else op.MATCH_INNER
        match = op.MATCH_TAIL if takes_the_rest(short, long, row, word, end) else part
        yield op.M, match, penalty, row + 1, end


def substitutions(short, long, row, column, word):
    """Here a substitution's long side is always a whole word of fewer than six letters."""
    for rule in SUBSTITUTIONS if column == word.start() else ():
        if rule.long.lower() == word[0] and short.lower().startswith(rule.short.lower(), row):
            yield op.M, rule.operation, 0, row + len(rule.short), word.end()
