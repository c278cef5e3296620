"""What stands around an acronym: as weighted words, and as a direction among word vectors."""

import io
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import count, filterfalse, islice
from math import exp, log, sqrt
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from abbrev_core.expansion.language.words import read_resource
from abbrev_core.json_text import decode
from abbrev_core.records import Span

Ids = NDArray[np.uint32]
Floats = NDArray[np.float32]

_ASCII_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()
_NON_ASCII_MARK = re.compile(r"[^\x00-\x7f](?<!\w)")
_NEIGHBOUR = re.compile(r"[\s(\[\])]*(?:([\d.]*\d)|([^\W\d_]+|\S|))")
_SAYS_LITTLE = frozenset(("", ".", ",", "the", "of", "and", "in"))
MOST_OCCURRENCES = 6
_NEAR_CHARACTERS = 60
# A word in more than one abstract of seven says next to nothing about a sense.
_LEAST_RARITY = log(7)
# With the vocabulary's own ids, these fit the 24 bits that the built-in glossary has for a word.
_HASHED_IDS = 16_000_000


def tokens(text: str) -> list[str]:
    """Runs of letters and digits, in lower case. Much quicker than a regular expression."""
    if not text.isascii():
        text = _NON_ASCII_MARK.sub(" ", text).lower()
    return text.encode().translate(_ASCII_WORDS).decode().split()


class Weights(NamedTuple):
    """Words, by their ids, with a weight each. A word that comes twice has the sum of both."""

    ids: Ids = np.zeros(0, np.uint32)
    values: Floats = np.zeros(0, np.float32)

    @classmethod
    def joined(cls, parts: Sequence["Weights"]) -> "Weights":
        ids, values = zip(*parts, strict=True)
        return cls(np.concatenate(ids), np.concatenate(values))

    def times(self, factor: float) -> "Weights":
        return Weights(self.ids, self.values * np.float32(factor))

    def heaviest(self, most: int) -> "Weights":
        """Each word once, and in the order of the ids."""
        ids, places = np.unique(self.ids, return_inverse=True)
        values = np.bincount(places, self.values).astype(np.float32)
        kept = np.sort(np.argsort(-values, kind="stable")[:most])
        return Weights(ids[kept], values[kept])


class _WordIds(dict[str, int]):
    def __missing__(self, word: str) -> int:
        return len(self) + crc32(word.encode(errors="replace")) % _HASHED_IDS


class Vocabulary:
    """The words of biomedical text, commonest first. Any other word gets an id from its hash."""

    def __init__(self) -> None:
        stored = decode(read_resource("frequencies.json"))
        self.ids = _WordIds(zip(stored["words"], count()))
        # Both tables end with a row for all the words that they lack.
        counts = np.array([*stored["words"].values(), 2], np.float32)
        # Inverse document frequency. Stop words are stored as standing in every passage.
        self._rarity: Floats = np.log(np.float32(stored["documents"]) / counts)

    @cached_property
    def _vectors(self) -> Floats:
        stored = np.load(io.BytesIO(read_resource("vectors.npy"))).astype(np.float32)
        # In any other order, `take` copies the whole table at each call.
        return np.ascontiguousarray(unit_rows(np.vstack([stored, np.zeros_like(stored[0])])))

    def ids_of(self, words: Collection[str]) -> Ids:
        return np.fromiter(map(self.ids.__getitem__, words), np.uint32, len(words))

    def rarity(self, ids: Ids) -> Floats:
        return self._rarity.take(ids, mode="clip")

    def vectors(self, ids: Ids) -> Floats:
        return self._vectors.take(ids, 0, mode="clip")

    @cached_property
    def commonest(self) -> frozenset[str]:
        return frozenset(islice(self.ids, int((self._rarity < _LEAST_RARITY).sum())))

    def share_of_passages(self, word: str) -> float:
        return exp(-self._rarity[self.ids.get(word.lower(), -1)])


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


@cache
def _undefined_uses() -> dict[str, int]:
    return decode(read_resource("uses.json"))


def times_undefined(form: str) -> int:
    """How many passages behind the built-in glossary use this very form without defining it."""
    return _undefined_uses().get(form, 0)


def telling_words(text: str) -> str:
    """Its words in alphabetical order, repeats included, without numbers and the commonest."""
    words = sorted(filterfalse(vocabulary().commonest.__contains__, tokens(text)))
    return " ".join(words[bisect_left(words, "a") :])


def unit(vector: Floats) -> Floats:
    return vector / np.float32(sqrt(vector @ vector) or 1.0)


def unit_rows(matrix: Floats) -> Floats:
    return matrix / np.sqrt(np.einsum("ij,ij->i", matrix, matrix) + np.float32(1e-12))[:, None]


class Topic:
    """The words of a text by TF-IDF, at unit length."""

    def __init__(self, text: str) -> None:
        self.counts = counts = Counter(tokens(text))
        self.words = [word for word in counts if word[0] > "9"]
        ids = vocabulary().ids_of(self.words)
        times = np.fromiter(map(counts.__getitem__, self.words), np.float32, len(ids))
        self.weights = Weights(ids, unit(vocabulary().rarity(ids) * (np.log(times) + 1)))

    def without(self, short_form: str) -> Weights:
        """Every sense stands beside its short form, which therefore speaks for none of them."""
        ids, values = self.weights
        kept = (ids != vocabulary().ids[short_form.lower()]) & (values > 0)
        return Weights(ids[kept], values[kept])

    def direction(self) -> Floats:
        return unit(self.weights.values @ vocabulary().vectors(self.weights.ids))


def direction_near(text: str, spans: Sequence[Span]) -> Floats:
    """The direction of the words within a few of an acronym."""
    near = " ".join(
        [
            f"{text[max(0, start - _NEAR_CHARACTERS) : start]} {text[end : end + _NEAR_CHARACTERS]}"
            for start, end in spans[:MOST_OCCURRENCES]
        ]
    )
    known = vocabulary()
    ids = known.ids_of(dict.fromkeys(tokens(near)))
    return unit(known.rarity(ids) @ known.vectors(ids))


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


def weighted_neighbours(tokens: Sequence[str]) -> Weights:
    """At unit length."""
    values = np.array([0.3 if token[1:] in _SAYS_LITTLE else 1 for token in tokens], np.float32)
    return Weights(vocabulary().ids_of(tokens), unit(values))
