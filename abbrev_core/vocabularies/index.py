"""Finding a few likely names among a million. It is made in memory, so nothing is stored."""

from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from abbrev_core.vocabularies.spelling import plain_lines

Numbers = NDArray[np.intp]

# A word is filed under its first eight bytes, read as one number.
_STEM = 8
_MASKS = np.array([2**64 - 256 ** (_STEM - size) for size in range(_STEM + 1)], np.uint64)
# Words that share only this much, as "hepatic" and "hepatitis" do, still count for something.
_ROOT = 5
_BYTE_VALUES = np.random.default_rng(0).integers(2**32, size=256, dtype=np.uint32)
_BYTE_VALUES[list(b" \n")] = 0


class NameIndex:
    """Names go in as lines, and come out as line numbers. Queries are `plain_words`."""

    def __init__(self, names: str) -> None:
        padded = plain_lines(names) + b"\n" * _STEM
        text = np.frombuffer(padded, np.uint8)[: 1 - _STEM]
        line_ends = np.flatnonzero(text == ord("\n"))
        sums = np.add.reduceat(_BYTE_VALUES[text], np.r_[0, line_ends[:-1]], dtype=np.uint32)
        self._by_sum = np.argsort(sums).astype(np.int32)
        self._sums = sums[self._by_sum]

        in_word = text > ord(" ")
        edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
        starts, lengths = edges[::2], edges[1::2] - edges[::2]
        eight_bytes = np.ndarray(len(text), ">u8", padded, strides=(1,))
        stems = eight_bytes[starts].astype(np.uint64) & _MASKS[np.minimum(lengths, _STEM)]
        name_of_word = np.searchsorted(line_ends, starts).astype(np.int32)
        order = np.argsort(stems)
        self._stems, self._name_of_stem = stems[order], name_of_word[order]
        self._sizes = np.bincount(name_of_word, lengths, len(line_ends)).astype(np.float32)

    def anagrams(self, words: Sequence[bytes]) -> list[int]:
        """The names with just these letters, however they are spaced and ordered."""
        total = _BYTE_VALUES[list(b"".join(words))].sum(dtype=np.uint32)
        start, end = self._sums.searchsorted(total), self._sums.searchsorted(total, "right")
        return sorted(self._by_sum[start:end].tolist())

    def completing(self, words: Sequence[bytes], limit: int) -> list[int]:
        """The shortest names in which some word begins with each of these."""
        rarest, *others = sorted(map(self._beginning, words), key=len)
        found = self._marked(rarest)
        for names in others:
            found &= self._marked(names)
        numbers = np.flatnonzero(found)
        return _lowest(numbers, self._sizes[numbers], limit)

    def resembling(self, words: Sequence[bytes], limit: int) -> list[int]:
        """The names that have most of these words, the rare ones above all, and least besides."""
        shared = np.zeros(len(self._sizes), np.float32)
        for word in set(words):
            whole = word.ljust(_STEM, b"\0")
            for beginning in (whole, whole[:_ROOT]):
                names = self._beginning(beginning)
                shared[names] += self._rarity(names) * len(word) ** 0.5
        numbers = np.flatnonzero(shared > shared.max() / 4)
        size = sum(map(len, words))
        return _lowest(numbers, -shared[numbers] / (size + self._sizes[numbers]), limit)

    def rarity(self, word: bytes) -> float:
        return self._rarity(self._beginning(word.ljust(_STEM, b"\0")))

    def _rarity(self, names: NDArray[np.int32]) -> float:
        return log(2 + len(self._sizes) / (1 + len(names)))

    def _beginning(self, prefix: bytes) -> NDArray[np.int32]:
        first, last = (
            np.uint64(int.from_bytes(prefix[:_STEM].ljust(_STEM, fill)))
            for fill in (b"\0", b"\xff")
        )
        stems = self._stems
        return self._name_of_stem[stems.searchsorted(first) : stems.searchsorted(last, "right")]

    def _marked(self, names: NDArray[np.int32]) -> NDArray[np.bool_]:
        marks = np.zeros(len(self._sizes), bool)
        marks[names] = True
        return marks


def _lowest(numbers: Numbers, costs: NDArray[np.floating], limit: int) -> list[int]:
    """Ties go to the earlier name, so that every machine gives the same answer."""
    if len(numbers) > limit:
        low = costs <= np.partition(costs, limit)[limit]
        numbers, costs = numbers[low], costs[low]
    return numbers[np.argsort(costs, kind="stable")[:limit]].tolist()
