"""Places in a text that may define an abbreviation. `kernels/brackets.py` finds most of them."""

from typing import NamedTuple

from abbrev_core.records import Span

# No long form is sought further back than this many characters.
REACH = 240
# So many of a bracket's parts are read. Each gives at most four candidates.
MOST_PARTS = 4

# How a candidate's two forms are set out.
LAYOUTS = {
    "plain": "long form (SF)",
    "first": "long form (SF; more)",
    "named": "long form (termed SF)",
    "cut": "long form (SF or other)",
    "later": "long form (more; SF)",
    "inside": "(long form, SF)",
    "reversed": "SF (long form)",
    "reversed_first": "SF (long form, more)",
    "listed": "(SF, long form)",
    "shared_tail": "long (SF) and other (SF) form",
    "shared_head": "long form (SF) and other (SF)",
}
PLAIN, FIRST, NAMED, CUT, LATER, INSIDE, REVERSED, REVERSED_FIRST, LISTED = range(9)
SHARED_TAIL, SHARED_HEAD = 9, 10

# Why a bracket has no candidate.
REASONS = (
    "",
    "It holds no letters.",
    "It looks like a statistic or a quantity.",
    "It looks like a list label or a reference.",
    "It looks like part of a formula.",
    "Neither the bracket nor the word before it looks like a short form.",
    "This model reads round brackets only.",
)
NO_LETTERS, STATISTIC, LABEL, FORMULA, NO_SHORT_FORM, NOT_ROUND = range(1, len(REASONS))


class Candidate(NamedTuple):
    """A short form, and the fragments of text at whose end its long form would end."""

    short: Span
    window: tuple[Span, ...]
    layout: int


class Cue(NamedTuple):
    """A phrase or other place that is no bracket, with the rival candidates for it."""

    span: Span
    candidates: list[Candidate]


def trimmed(text: str, start: int, end: int, also: str = "") -> Span:
    """The span without white space, or the characters of `also`, at either end."""
    while start < end and (text[start].isspace() or text[start] in also):
        start += 1
    while end > start and (text[end - 1].isspace() or text[end - 1] in also):
        end -= 1
    return start, end


def stretch_before(text: str, position: int, also: str = "") -> Span:
    """The text in which a long form that ends before `position` is sought."""
    return trimmed(text, max(0, position - REACH), position, also)
