"""The HMM's states and edit operations."""

from typing import NamedTuple

from abbrev_core.records import State

STATES: tuple[State, ...] = ("LG", "M", "IG")
LG, M, IG = range(3)
# In a table of transitions, the row after the states is the start and the column is the end.
START = END = 3


class Operation(NamedTuple):
    name: str
    description: str
    # The states that may emit it in the paper's model, and in the default one.
    paper: str
    extended: str
    # Its weight in each of those states before any training.
    weight: float


_TABLE: list[Operation] = []


def _add(name: str, description: str, paper: str, extended: str, weight: float) -> int:
    _TABLE.append(Operation(name, description, paper, extended, weight))
    return len(_TABLE) - 1


# Kernels rely on this order: skips, the gap, drops, first letters, inner letters, whole words.
SKIP_CHAR = _add("skip_char", "A letter or digit is left out", "LG IG", "", 0.1)
SKIP_PART = _add("skip_part", "The beginning of a word is left out", "", "LG IG", 0.2)
SKIP_WORD = _add("skip_word", "A word is left out", "LG IG", "LG IG", 10)
SKIP_STOP_WORD = _add("skip_stop_word", "A small word such as “of” is left out", "", "LG IG", 10)
SKIP_NUMBER = _add("skip_number", "A number is left out", "", "LG IG", 3)
SKIP_BRACKET = _add("skip_bracket", "A bracket inside the long form is left out", "", "LG IG", 3)
SKIP_GAP = _add("skip_gap", "A space or punctuation mark is passed over", "LG M", "LG M", 20)
DROP_DIGIT = _add("drop_digit", "A digit of the short form has no source", "IG", "LG IG", 1)
DROP_MARK = _add("drop_mark", "Punctuation in the short form has no source", "IG", "LG IG", 3)
UNMATCHED = _add("unmatched_letter", "A letter of the short form has no source", "", "LG IG", 0.02)
MOVED = _add("moved_letter", "The initial of a word that stands elsewhere", "", "LG IG", 0.1)
MOVED_PART = _add("moved_part", "The last part stands for an earlier word", "", "IG", 0.1)
MATCH_WORD = _add("match_word", "The first letter stands for the word", "M", "M", 20)
MATCH_STOP_WORD = _add("match_stop_word", "The first letter stands for a small word", "", "M", 1)
MATCH_HEAD = _add("match_head", "The first letter stands for the word's first part", "M", "M", 5)
MATCH_INNER = _add("match_inner", "An inner letter stands for part of the word", "M", "M", 1)
MATCH_TAIL = _add("match_tail", "An inner letter stands for the rest of the word", "M", "M", 4)
MATCH_CHAR = _add("match_char", "The same character is in both forms", "M", "M", 2)
COPY_WORD = _add("copy_word", "The whole word is in both forms", "", "M", 1)
PLURAL = _add("plural", "The plural “s”", "", "M", 1)
IMPLIED_PLURAL = _add("implied_plural", "A plural “s” that the long form lacks", "", "M", 0.3)
AMPERSAND = _add("ampersand", "A sign stands for a word, as “&” for “and”", "M", "M", 1)
NUMBER_NAME = _add("number_name", "A digit stands for its name", "M", "M", 1)
ELEMENT = _add("element", "A chemical element's symbol stands for its name", "M", "M", 1)
ION = _add("ion", "A formula stands for an ion or a group, as “NO3” for “nitrate”", "", "M", 1)
GREEK = _add("greek", "A Greek letter and its name or Latin initial", "", "M", 1)
ROMAN = _add("roman", "The same number in Roman and in Arabic numerals", "", "M", 1)
ORDINAL = _add("ordinal", "A digit stands for an ordinal or a multiple", "", "M", 1)
AMINO_ACID = _add("amino_acid", "An amino acid's code stands for its name", "", "M", 1)
CUSTOMARY = _add("customary", "A customary symbol, as “x” for “cross”", "", "M", 1)
BEGINNING = _add(
    "beginning", "A letter stands for a word's first sound, as “X” for “ex…”", "", "M", 1
)
LEARNED = _add("learned", "A substitution learned from curators' pairs", "M", "M", 1)

OPERATIONS = tuple(_TABLE)
OPERATION_DESCRIPTIONS = {operation.name: operation.description for operation in OPERATIONS}
# The operations from here on are driven by rows of `substitutions.py`.
FIRST_SUBSTITUTION = AMPERSAND
