"""Learning where the parts of a word start, from the inner letters that short forms take."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set

import numpy as np

from abbrev_core.extraction.candidates.encoding import encode
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.rules import Forms
from abbrev_core.extraction.tables import operations as op
from abbrev_core.extraction.tables.arrays import PART_CONTEXTS, PART_SLOTS

_WORD = re.compile(r"[a-z]+")
_HYPHENATED = re.compile(r"\b([a-z]{2,})-([a-z]{4,})\b")
_INNER = (op.MATCH_INNER, op.MATCH_TAIL, op.MATCH_CHAR)
_SHORTEST_HEAD, _SHORTEST_TAIL = 2, 5
_STEPS = 100
_LEARNING_RATE = 0.25
_DECAY = 0.2


def train_word_parts(model: Model, texts: Sequence[str]) -> np.ndarray:
    """A logistic regression on the letters either side of each place inside a word."""
    starts: dict[str, set[int]] = defaultdict(set)
    pairs = [(short, long) for short, longs in model.lexicon.pairs.items() for long in longs]
    words = {*model.lexicon.words, *(word for _, long in pairs for word in _WORD.findall(long))}
    for word, place in (*_matched(model, pairs), *_hyphenated(model, texts), *_compounds(words)):
        starts[word].add(place)
    places, labels, origin = list[int](), list[bool](), 1
    for word, own in starts.items():
        places += range(origin + 1, origin + len(word))
        labels += (place in own for place in range(1, len(word)))
        origin += len(word) + 1
    slots = np.empty((len(places), PART_CONTEXTS), np.int64)
    compiled().find_part_slots(*encode(" ".join(["", *starts, ""])), np.array(places), slots)
    return _regression(slots, np.array(labels))


def _matched(model: Model, pairs: list[Forms]) -> Iterator[tuple[str, int]]:
    """The words of which a short form's capital takes an inner letter, and that letter's place.

    Only a letter that the word has once shows where its part starts.
    """
    paths = model.aligner().best_paths(pairs)
    for (short, long), first, last in zip(pairs, paths.bounds, paths.bounds[1:], strict=False):
        letter = at = last_match = 0
        for state, operation, row, column in paths.steps[first:last].tolist():
            # A letter that follows the last match is only a clipping's next one.
            if operation in _INNER and short[letter].isupper() and at > last_match + 1:
                for word in _WORD.finditer(long):
                    is_only = word[0].count(long[at], 1) == 1
                    if is_only and word.start() < at < word.end() - 2:
                        yield word[0], at - word.start()
            last_match = at if state == op.M else last_match
            letter, at = row, column


def _hyphenated(model: Model, texts: Sequence[str]) -> Iterator[tuple[str, int]]:
    """The words that some authors write with a hyphen, and its place."""
    for head, tail in sorted({found for text in texts for found in _HYPHENATED.findall(text)}):
        if head + tail in model.lexicon.words:
            yield head + tail, len(head)


def _compounds(words: Set[str]) -> list[tuple[str, int]]:
    """The words that are another word after a beginning that several such words share."""
    found = [
        (word, place)
        for word in sorted(words)
        for place in range(_SHORTEST_HEAD, len(word) - _SHORTEST_TAIL + 1)
        if word[place:] in words
    ]
    heads = Counter(word[:place] for word, place in found)
    return [
        (word, place)
        for word, place in found
        # Short beginnings recur by chance more often, and long tails less.
        if heads[word[:place]] >= (20 if place < 3 else 1 if len(word) - place > 8 else 3)
    ]


def _regression(slots: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """By AdaGrad. The weights are rounded as a model file rounds them."""
    weights, squares = np.zeros(PART_SLOTS), np.ones(PART_SLOTS)
    for _ in range(_STEPS):
        errors = 1 / (1 + np.exp(-weights[slots].sum(axis=1))) - labels
        sums = np.bincount(slots.ravel(), errors.repeat(PART_CONTEXTS), PART_SLOTS)
        slopes = sums + _DECAY * weights
        squares += slopes**2
        weights -= _LEARNING_RATE * slopes / np.sqrt(squares)
    return weights.astype(np.float16).astype(np.float32)
