"""What unlabelled abstracts say of short forms, long forms and the words around them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from abbrev_core.extraction.candidates.vocabulary import hash_strings
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.kernels.tables import BUCKET_BITS

_WORD = re.compile(r"[^\W\d_]+|\d+")
Column = tuple[np.ndarray, Iterable[int]]


def joint_hash(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first * 1_000_003 + second


class Tally:
    """Several counts for each hash."""

    def __init__(self, *columns: Column) -> None:
        self._keys = np.unique(np.concatenate([hashes for hashes, _ in columns]))
        # The last row, of zeros, answers for every other hash.
        self._counts = np.zeros((len(columns), len(self._keys) + 1), np.float32)
        for totals, (hashes, counts) in zip(self._counts, columns, strict=True):
            np.add.at(totals, np.searchsorted(self._keys, hashes), np.fromiter(counts, np.float32))
        np.log1p(self._counts, out=self._counts)
        half = 1 << (BUCKET_BITS - 1)
        tops = self._keys >> (64 - BUCKET_BITS)
        self._buckets = np.searchsorted(tops, np.arange(-half, half + 1)).astype(np.int32)

    def __getitem__(self, hashes: np.ndarray) -> np.ndarray:
        """A row for each column: the logarithm of one more than each count."""
        rows = np.empty(len(hashes), np.int64)
        compiled().find_rows(np.ascontiguousarray(hashes), self._keys, self._buckets, rows)
        return self._counts.take(rows, axis=1)


@dataclass(frozen=True)
class Index:
    """A lexicon by the hashes that the kernels compute."""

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

    @cached_property
    def index(self) -> Index:
        rows = [(short, *row) for short, longs in self.pairs.items() for row in longs.items()]
        counts = [count for _, _, count in rows]
        shorts = hash_strings([_singular(short) for short, _, _ in rows])
        longs = hash_strings([long for _, long, _ in rows])
        words = [_WORD.findall(long) or [""] for _, long, _ in rows]
        common = hash_strings([*self.words]), self.words.values()
        coupled = hash_strings([w for own in words for couple in pairwise(own) for w in couple])
        return Index(
            Tally((joint_hash(shorts, longs), counts)),
            Tally((longs, counts)),
            Tally(
                (shorts, counts),
                (hash_strings([*map(_singular, self.asides)]), self.asides.values()),
                common,
            ),
            Tally(
                _once_each([own[0] for own in words]),
                (hash_strings([*self.before]), self.before.values()),
                _once_each([own[-1] for own in words]),
                common,
            ),
            Tally((joint_hash(coupled[::2], coupled[1::2]), [1] * (len(coupled) // 2))),
        )


def _singular(short: str) -> str:
    return short.removesuffix("s") if len(short) > 2 else short


def _once_each(words: list[str]) -> Column:
    return hash_strings(words), [1] * len(words)
