"""What stands around an acronym: as weighted words, and as a direction among word vectors."""

import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property
from itertools import repeat
from math import exp, hypot, sqrt

import numpy as np
from numpy.typing import NDArray

from abbrev_core.expansion.language.words import read_resource
from abbrev_core.json_text import decode
from abbrev_core.records import Span

Vector = dict[str, float]
Floats = NDArray[np.float32]

_ASCII_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()
_NON_ASCII_MARK = re.compile(r"[^\x00-\x7f](?<!\w)")
_NEIGHBOUR = re.compile(r"[\s(\[\])]*([^\W\d_]+|[\d.]*\d|\S|)")
_SAYS_LITTLE = frozenset(("", ".", ",", "the", "of", "and", "in"))
_MOST_OCCURRENCES = 6
_NEAR_CHARACTERS = 60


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
            for start, end in spans[:_MOST_OCCURRENCES]
        ]
    )
    known = vocabulary()
    rows = rows_of(set(tokens(near)), known.rows)
    # Sorted, so that the sum does not depend on the order of a set.
    rows.sort()
    return unit(known.rarity[rows] @ known.vectors.take(rows, 0))


def neighbours(text: str, spans: Iterable[Span]) -> Vector:
    """The tokens just before ("<mean") and after (">0") an acronym, at unit length."""
    found: Vector = {}
    for _, (start, end) in zip(range(_MOST_OCCURRENCES), spans, strict=False):
        before = _NEIGHBOUR.match(text[max(0, start - 24) : start][::-1])
        after = _NEIGHBOUR.match(text, end, end + 24)
        assert before and after
        for side, token in (("<", before[1][::-1]), (">", after[1])):
            token = "0" if token[-1:].isdigit() or token[:1].isdigit() else token.lower()
            found[side + token] = 0.3 if token in _SAYS_LITTLE else 1.0
    length = hypot(*found.values())
    return {token: weight / length for token, weight in found.items()}
