"""What stands around an acronym: as weighted words, and as a direction among word vectors."""

import io
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property
from itertools import filterfalse, islice, repeat
from math import exp, hypot, log, sqrt

import numpy as np
from numpy.typing import NDArray

from abbrev_core.expansion.language.words import read_resource
from abbrev_core.json_text import decode
from abbrev_core.records import Span

Vector = dict[str, float]
Floats = NDArray[np.float32]

_ASCII_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()
_NON_ASCII_MARK = re.compile(r"[^\x00-\x7f](?<!\w)")
_NEIGHBOUR = re.compile(r"[\s(\[\])]*(?:([\d.]*\d)|([^\W\d_]+|\S|))")
_SAYS_LITTLE = frozenset(("", ".", ",", "the", "of", "and", "in"))
MOST_OCCURRENCES = 6
_NEAR_CHARACTERS = 60
# A word in more than one abstract of seven says next to nothing about a sense.
_LEAST_RARITY = log(7)


def tokens(text: str) -> list[str]:
    """Runs of letters and digits, in lower case. Much quicker than a regular expression."""
    if not text.isascii():
        text = _NON_ASCII_MARK.sub(" ", text).lower()
    return text.encode().translate(_ASCII_WORDS).decode().split()


def rows_of(words: Collection[str], rows: dict[str, int]) -> NDArray[np.intp]:
    """Row 0 stands for every word that has none."""
    return np.fromiter(map(rows.get, words, repeat(0)), np.intp, len(words))


class Vocabulary:
    """The words of biomedical abstracts, commonest first."""

    def __init__(self) -> None:
        stored = decode(read_resource("frequencies.json"))
        self.rows = {word: row for row, word in enumerate(stored["words"], 1)}
        counts = np.array([2, *stored["words"].values()], np.float32)
        # Inverse document frequency. Stop words are stored as standing in every abstract.
        self.rarity: Floats = np.log(np.float32(stored["documents"]) / counts)

    @cached_property
    def vectors(self) -> Floats:
        stored = np.load(io.BytesIO(read_resource("vectors.npy"))).astype(np.float32)
        vectors = np.zeros((len(self.rarity), stored.shape[1]), np.float32)
        vectors[1 : len(stored) + 1] = unit_rows(stored)
        return vectors


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


@cache
def _commonest_words() -> frozenset[str]:
    known = vocabulary()
    return frozenset(islice(known.rows, int((known.rarity[1:] < _LEAST_RARITY).sum())))


def telling_words(text: str) -> str:
    """Its words in alphabetical order, repeats included, without numbers and the commonest."""
    words = sorted(filterfalse(_commonest_words().__contains__, tokens(text)))
    return " ".join(words[bisect_left(words, "a") :])


def share_of_abstracts(word: str) -> float:
    known = vocabulary()
    return exp(-known.rarity[known.rows.get(word.lower(), 0)])


def unit(vector: Floats) -> Floats:
    return vector / np.float32(sqrt(vector @ vector) or 1.0)


def unit_rows(matrix: Floats) -> Floats:
    return matrix / np.sqrt(np.einsum("ij,ij->i", matrix, matrix) + np.float32(1e-12))[:, None]


class Topic:
    """The words of a text by TF-IDF, at unit length."""

    def __init__(self, text: str) -> None:
        self.counts = counts = Counter(tokens(text))
        self.words = [word for word in counts if word[0] > "9"]
        self._rows = rows_of(self.words, vocabulary().rows)
        times = np.fromiter(map(counts.__getitem__, self.words), np.float32, len(self.words))
        self.weights = unit(vocabulary().rarity[self._rows] * (np.log(times) + 1))

    def as_vector(self) -> Vector:
        weighted = zip(self.words, self.weights.tolist(), strict=True)
        return {word: weight for word, weight in weighted if weight}

    def direction(self) -> Floats:
        return unit(self.weights @ vocabulary().vectors.take(self._rows, 0))


def direction_near(text: str, spans: Sequence[Span]) -> Floats:
    """The direction of the words within a few of an acronym."""
    near = " ".join(
        [
            f"{text[max(0, start - _NEAR_CHARACTERS) : start]} {text[end : end + _NEAR_CHARACTERS]}"
            for start, end in spans[:MOST_OCCURRENCES]
        ]
    )
    known = vocabulary()
    rows = rows_of(set(tokens(near)), known.rows)
    # Sorted, so that the sum does not depend on the order of a set.
    rows.sort()
    return unit(known.rarity[rows] @ known.vectors.take(rows, 0))


def neighbour_tokens(text: str, spans: Sequence[Span]) -> list[str]:
    """The tokens just before ("<mean") and after (">0") an acronym. Any number is 0."""
    found = set()
    for start, end in spans[:MOST_OCCURRENCES]:
        before = _NEIGHBOUR.match(text[max(0, start - 24) : start][::-1])
        after = _NEIGHBOUR.match(text, end, end + 24)
        assert before and after
        found.add("<0" if before[1] else "<" + before[2][::-1].lower())
        found.add(">0" if after[1] else ">" + after[2].lower())
    return sorted(found)


def weighted_neighbours(tokens: Iterable[str]) -> Vector:
    """At unit length."""
    found = {token: 0.3 if token[1:] in _SAYS_LITTLE else 1.0 for token in tokens}
    length = hypot(*found.values())
    return {token: weight / length for token, weight in found.items()}
