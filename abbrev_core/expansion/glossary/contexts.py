"""What is kept of the place where a sense is defined, and how a sense learns from such places."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from abbrev_core.expansion.acronyms.finder import occurrences
from abbrev_core.expansion.glossary.senses import Sense
from abbrev_core.expansion.language.surroundings import (
    MOST_OCCURRENCES,
    Topic,
    Weights,
    neighbour_tokens,
    telling_words,
    weighted_neighbours,
)
from abbrev_core.records import Span

# A text up to this long is one passage. A longer one is cut into passages that overlap a little.
LONGEST_PASSAGE = 4000
_STEP, _OVERLAP = 2000, 300
_MOST_WORDS = 2000


class Context(NamedTuple):
    short_form: str
    # Both are tokens parted by spaces, in no order that gives the wording back.
    words: str
    neighbours: str

    @classmethod
    def at(cls, text: str, short_form: str, extent: Span) -> "Context":
        words = telling_words(text[slice(*passage_at(text, extent[0]))])
        return cls(short_form, words, neighbours_in(text, short_form, extent))


def extent_of(spans: Sequence[Span]) -> Span:
    return min(spans)[0], max(spans)[1]


def passage_at(text: str, position: int) -> Span:
    if len(text) <= LONGEST_PASSAGE:
        return 0, len(text)
    start = position - position % _STEP
    return max(0, start - _OVERLAP), min(len(text), start + _STEP + _OVERLAP)


def neighbours_in(text: str, short_form: str, extent: Span) -> str:
    """Of the whole definition, where an undefined use would stand, and of the uses after it."""
    later = occurrences(text, short_form, extent[1], extent[1] + LONGEST_PASSAGE)
    return " ".join(neighbour_tokens(text, [extent, *islice(later, MOST_OCCURRENCES - 1)]))


def sample_sizes(senses: Sequence[Sense], total: int) -> list[int]:
    """How many contexts to read for each sense, to read about `total` in all."""
    shares = [sense.count**0.5 for sense in senses]
    return [max(1, int(total * share / sum(shares))) for share in shares]


def learn_context(sense: Sense, sample: Sequence[Context]) -> None:
    """Fills in a sense's words and neighbours from a fair sample of its contexts."""
    if not sample:
        return
    times = sense.count / len(sample)
    words = [Topic(each.words).without(each.short_form) for each in sample]
    neighbours = [weighted_neighbours(each.neighbours.split()) for each in sample]
    sense.words = Weights.joined(words).heaviest(_MOST_WORDS).times(times)
    sense.neighbours = Weights.joined(neighbours).heaviest(_MOST_WORDS).times(times)
