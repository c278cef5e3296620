"""What unlabelled abstracts say of short forms, long forms and the words around them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from operator import add
from typing import NamedTuple

import numpy as np

from abbrev_core.extraction.candidates.vocabulary import hash_strings
from abbrev_core.extraction.tables.arrays import JOINT_HASH

_WORD = re.compile(r"[^\W\d_]+|\d+")
# Given short forms, a library's pairs for them, each with the number of documents that define it.
KnownPairs = Callable[[set[str]], Iterable[tuple[str, str, int]]]
Column = tuple[np.ndarray, Iterable[int]]


def _joint_hash(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first * JOINT_HASH + second


class Tally:
    """Several counts for each hash. `keys` are sorted, and each has a row of `counts`."""

    def __init__(self, keys: np.ndarray, counts: np.ndarray) -> None:
        self._keys, self._counts = keys, counts
        self.logarithms = np.log1p(np.vstack([counts, np.zeros(counts.shape[1], np.float32)]))
        bits = len(keys).bit_length() + 1
        sizes = np.bincount((keys >> (64 - bits)) + (1 << (bits - 1)), minlength=1 << bits)
        # For the kernel, which finds a key by its top bits.
        self.finder = keys, np.append(0, sizes.cumsum()).astype(np.int32), bits

    @classmethod
    def of(cls, *columns: Column) -> "Tally":
        keys = np.unique(np.concatenate([hashes for hashes, _ in columns]))
        totals = [
            np.bincount(np.searchsorted(keys, hashes), np.fromiter(counts, float), len(keys))
            for hashes, counts in columns
        ]
        return cls(keys, np.column_stack(totals).astype(np.float32))

    def __add__(self, other: "Tally") -> "Tally":
        # A stable sort merges two sorted runs in linear time.
        keys = np.append(self._keys, other._keys)
        order = np.argsort(keys, kind="stable")
        keys, counts = keys[order], np.vstack([self._counts, other._counts])[order]
        repeats = np.flatnonzero(keys[1:] == keys[:-1])
        counts[repeats + 1] += counts[repeats]
        return Tally(np.delete(keys, repeats), np.delete(counts, repeats, axis=0))


class Index(NamedTuple):
    """A lexicon by the hashes that the kernels compute."""

    # In texts, and in vocabularies.
    pairs: Tally
    longs: Tally
    # As a short form, as an aside, and as an ordinary word.
    shorts: Tally
    # As a long form's first word, before one, as its last word, and anywhere.
    words: Tally
    # Two words side by side in a long form.
    couples: Tally


@dataclass(frozen=True)
class Lexicon:
    """Each count is a number of abstracts."""

    # By short form, then by long form.
    pairs: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    # Words seen just before a long form.
    before: Mapping[str, int] = field(default_factory=dict)
    # What brackets hold that defines nothing.
    asides: Mapping[str, int] = field(default_factory=dict)
    # Words that are written in lower case.
    words: Mapping[str, int] = field(default_factory=dict)
    # Words such as "of" that short forms leave out, besides the English ones.
    function_words: tuple[str, ...] = ()
    # By short form, the long forms that vocabularies list. Each count is 1.
    listed: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A model file gives a list.
        object.__setattr__(self, "function_words", tuple(self.function_words))

    @classmethod
    def of_pairs(cls, rows: Iterable[tuple[str, str, int]]) -> "Lexicon":
        pairs: dict[str, dict[str, int]] = {}
        for short, long, count in rows:
            pairs.setdefault(short, {})[long] = count
        return cls(pairs)

    def __add__(self, other: "Lexicon") -> "Lexicon":
        pairs = {short: _sum(self.pairs.get(short, {}), own) for short, own in other.pairs.items()}
        total = Lexicon(
            {**self.pairs, **pairs},
            _sum(self.before, other.before),
            _sum(self.asides, other.asides),
            _sum(self.words, other.words),
            tuple(sorted({*self.function_words, *other.function_words})),
            {**self.listed, **other.listed},
        )
        # Adding the indexes is far quicker than hashing every string again.
        vars(total)["index"] = Index(*map(add, self.index, other.index))
        return total

    @cached_property
    def index(self) -> Index:
        shorts, longs, counts = _hashed(self.pairs)
        listed_shorts, listed_longs, ones = _hashed(self.listed)
        words = [_WORD.findall(long) or [""] for own in self.pairs.values() for long in own]
        common = hash_strings([*self.words]), self.words.values()
        coupled = hash_strings([w for own in words for couple in pairwise(own) for w in couple])
        return Index(
            Tally.of(
                (_joint_hash(shorts, longs), counts),
                (_joint_hash(listed_shorts, listed_longs), ones),
            ),
            Tally.of((longs, counts), (listed_longs, ones)),
            Tally.of(
                (shorts, counts),
                (hash_strings([*map(_singular, self.asides)]), self.asides.values()),
                common,
            ),
            Tally.of(
                (hash_strings([own[0] for own in words]), [1] * len(words)),
                (hash_strings([*self.before]), self.before.values()),
                (hash_strings([own[-1] for own in words], as_long_forms=True), [1] * len(words)),
                common,
            ),
            Tally.of((_joint_hash(coupled[::2], coupled[1::2]), [1] * (len(coupled) // 2))),
        )


def _sum(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, int]:
    return {**first, **{key: first.get(key, 0) + count for key, count in second.items()}}


def _singular(short: str) -> str:
    return short.removesuffix("s") if len(short) > 2 else short


def _hashed(pairs: Mapping[str, Mapping[str, int]]) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """For each pair: the hashes of its short and its long form, and its count."""
    sizes = np.fromiter(map(len, pairs.values()), int, len(pairs))
    shorts = hash_strings([*map(_singular, pairs)]).repeat(sizes)
    longs = hash_strings([long for own in pairs.values() for long in own], as_long_forms=True)
    return shorts, longs, [count for own in pairs.values() for count in own.values()]
