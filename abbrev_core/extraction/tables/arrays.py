"""The layout of the arrays that kernels read and write. Needs no compiler."""

from typing import NamedTuple

import numpy as np

from abbrev_core.extraction.tables.layouts import DOUBTS, LAYOUTS, REASONS

MAX_SHORT = 40
MAX_LONG = 400
MAX_READINGS = 28
MAX_EDGES = 30_000
MAX_CELLS = (MAX_SHORT + 1) * (MAX_LONG + 1)
# A further row of transitions: from the start straight to M, with no leading gap.
ANCHORED = 4
# The weights that say where a part of a word starts: how many there are, and how many are summed.
PART_SLOTS = 1 << 16
PART_CONTEXTS = 8

# The classes of word.
CONTENT_WORD, STOP_WORD, NUMBER = range(3)
# The roles of a word in the vocabulary, as bits beside that of STOP_WORD.
NAMING, CALLING, LINKING, DEFINING, JOINING, LABEL, POINTER = (2 << bit for bit in range(7))
UNIT, METRIC_UNIT, METRIC_PREFIX, PEOPLE, PLACE, CLOSING = (256 << bit for bit in range(6))
# The hash of two things is the first one's times this, plus the second one's.
JOINT_HASH = 1_000_003


def _record(kind: type, names: str, *others: tuple[str, type]) -> np.dtype:
    # As `np.record`s, the fields are attributes also where the kernels run uncompiled.
    return np.dtype((np.record, [*((name, kind) for name in names.split()), *others]))


# A site, the numbers of its block and its text, and its number in `layouts.REASONS`.
SITE = _record(np.int64, "start end block text reason")
# A short form, and the stretch from `start` to `end` in which its long form is sought. The long
# form starts before `latest`; `floor` is `start` before narrowing. A window of several fragments is
# a copy, `shift` places after its original. Its readings are those from `first` to `last`.
# The short form's last part starts at `tail`, and is the word at `tail_source`, if not 0.
WINDOW = _record(
    np.int64,
    "site layout short_start short_end start end latest floor shift rest text_start text_end "
    "site_start site_end reason tail tail_source first last",
)
# An operation that leads from one cell of the alignment grid to another, in that row and column.
# Its penalty, in nats, is for a letter that is taken from an unlikely place in a word.
EDGE = _record(np.uint16, "source target row column operation state", ("penalty", np.float32))
# Where a substitution's two sides are in the array of their letters.
RULE = _record(np.int64, "short long end operation")
# Where a long form may start, and hashes to look it up by.
READING = _record(np.int64, "window start short_hash long_hash first_hash before_hash last_hash")


class Grammar(NamedTuple):
    """What decides which edges a lattice has."""

    # The substitutions, in 64 `buckets` by their first character, and the `letters` of their sides.
    rules: np.ndarray
    letters: np.ndarray
    buckets: np.ndarray
    vocabulary: np.ndarray
    # Empty in a model that takes every inner letter to be as likely as any other.
    word_parts: np.ndarray
    extended: bool


class Work(NamedTuple):
    """Room for aligning one pair."""

    edges: np.ndarray
    # For each column: the rows from which the end can be reached, as bits.
    alive: np.ndarray
    # For each row: its substitutions, their number, and the letters at which a match can start.
    rules: np.ndarray
    rule_counts: np.ndarray
    sought: np.ndarray
    # For each cell and the state before it: the score of the way to the end, and its first edge.
    best: np.ndarray
    choice: np.ndarray
    slots: np.ndarray


_ALIGNMENT = """aligned anchored cost lead_cost match_steps gap_steps initials heads inner_upper
    inner_lower inner_vowels inner_adjacent same_marks copied substituted plural unmatched_upper
    unmatched_lower unmatched_first unmatched_last moved dropped_digits dropped_last_digit
    dropped_marks skipped_words skipped_stop_words skipped_numbers skipped_brackets skipped_parts
    skipped_letters skipped_capitals longest_skip trailing_words lead_words lead_stop_words
    lead_numbers lead_parts lead_tokens silent_tokens matched_stop_words matched_capitals
    moved_part inner_penalty elements atom_counts"""
_LONG_FORM = """words tokens length stop_words commas colons brackets digits free_initials
    spare_words absent_letters holds_short at_edge after_hyphen after_locant after_slash after_mark
    after_comma after_bracket after_stop_word after_full_stop after_number after_capital
    before_same_initial first_stop_word first_capital first_digit first_bracket first_length
    first_same_initial first_initial_in_short first_token_parts last_stop_word last_number
    ends_in_mark long_recurs longer_recurs shorter_recurs token_same_initial after_acronym after_ed
    after_ing after_s after_adjective first_ed first_ing first_s first_adjective first_acronym
    small_words one_word proper_name free_pieces first_fills tail_inside tail_first tail_before
    subscript_inside subscript_first subscript_before after_bracketed_locant"""
_SHORT_FORM = """short_length short_upper short_lower short_digits short_spaces short_marks
    short_first_upper short_first_digit short_plural short_lower_run short_later short_earlier
    short_last_digit short_full_stops short_all_lower short_first_lower short_capitalised
    short_greek short_hyphens short_single short_double short_long short_after_calling
    before_hyphen before_stop_word before_mark short_trade_mark"""
# What the kernels measure of each reading.
MEASURES = _record(np.float32, f"{_ALIGNMENT} {_LONG_FORM} {_SHORT_FORM}")

# The plain layout has no feature, so a layout that gold says little of is treated like it.
_LAYOUT_FEATURES = [f"layout_{layout.name}" for layout in LAYOUTS[1:]]
_COMPARED = """reversed fragments fills_bracket part_of_bracket glued_before glued_after
    cost_gap total_gap cost_per_letter initial_share flaws flaw_gap clean shorter_clean
    shorter_flaws longer_flaws known_pair known_long known_short known_rival known_aside known_first
    known_before known_previous_first known_previous_before known_last common_first common_previous
    common_short known_couple known_own_couple listed_pair listed_rival known_share
    known_despite_flaws known_shorter known_longer reordered weak whole_entry"""
# What comparing.py adds. Column 0 is always 1, so it can stand for "no column" below.
_FLAGS = ["constant", *_LAYOUT_FEATURES, *DOUBTS.values()]
DERIVED = _record(np.float32, f"{' '.join(_FLAGS)} {_COMPARED}")
_COLUMN = {layout.name: number for number, layout in enumerate(LAYOUTS)}
LAYOUT_COLUMNS = np.array([[_COLUMN[own.name], _COLUMN.get(own.like, 0)] for own in LAYOUTS])
REASON_COLUMNS = np.array([_FLAGS.index(DOUBTS.get(n, "constant")) for n in range(len(REASONS))])
